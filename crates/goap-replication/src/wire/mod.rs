//! The wire format, version 1. Each writer stands next to its reader.
//!
//! A packet is a kind byte (`S` or `A`), a version byte, a stream of bits padded with zeros, and the CRC-32C of all
//! that (little-endian). It is at most 65,535 bytes. Bytes are filled from the lowest bit, and numbers are written
//! lowest bit first. A test vector is in `tests/it/version-1.txt`.
//!
//! | code | bits |
//! |---|---|
//! | upto(n) | a number from 0 to n, in as many bits as n has; none for n = 0 |
//! | small | for m = the number + 1, with k + 1 bits: k zeros, a one, and the low k bits of m |
//! | sized | the number's count of bits in 7 bits, then those bits but for the leading one |
//! | span(min, max) | the distance from min as upto(max - min), in at least 1 bit; if that is over 24 bits, the number as sized, in the order 0, -1, 1, -2 |
//! | exact | 1 and an `f32`, or 0 and an `f64` |
//!
//! ```text
//! snapshot        = sized epoch, sized connection, sized sequence, sized time, { 1, small gap, entry }, 0
//! entry           = 0, delta  |  1, 0, whole  |  1, 1 (a despawn)
//! whole           = small generation, small archetype, [label], each bool, each other fact, goal, run
//! label           = 64 bits of fingerprint, [withheld], upto(40) length, that many bytes of the name
//! withheld        = 41 in 6 bits, small count of the public facts, a bit for each: 1 if it is withheld
//! delta           = [changed bools], [changed other facts], (0 | 1, goal), (0 | 1, run)
//! changed         = 1, small count, { upto(facts - 1) position, value }  |  0, dense
//! goal            = upto(public goals): 0 for none, else the position + 1
//! run             = upto(actions), likewise; then, if there is one, sized age, (0 | 1, sized start)
//! acknowledgement = sized epoch, sized connection, sized newest, sized low, sized high
//! ```
//!
//! - Times and ages are in microseconds. A run's start on its agent's clock is the packet's time less the age, unless
//!   it is given.
//! - Sequence numbers start at 0 and have 64 bits, so they never wrap.
//! - A gap is the number of slots skipped since the last entry, or since before slot 0. An id is its generation and its
//!   slot. A packet has at most 4,096 entries.
//! - Archetypes are numbered from 0 within each packet, and the first mention of each has the label.
//! - A label has `withheld` only if some fact is another archetype's secret. An older mirror refuses such a packet.
//! - Only public facts that are not withheld count, in declaration order, the bools apart from the others. A list of
//!   changes is left out if the archetype has no fact of its sort. Positions ascend. Dense is every value for bools;
//!   for the others it is 0, or 1 and the value, for each.
//! - An int or an enum's position is a span. An object is 0, or 1 and the handle as sized. A scalar without a precision
//!   is exact. One with a precision is a span of steps from 0, rounded half away from 0. Where its bounds lie beyond
//!   2^52 steps, the span stops there, and the value is 1 and the span, or 0 and exact.
//! - In an acknowledgement, bit n of the 128 in high and low is set if the packet `newest - n` exists and was not
//!   applied.
//! - A mirror skips an entry that is older than its agent. It drops, unacknowledged, a packet that is 128 or more
//!   behind the newest, or older than one that despawned an agent or changed an agent's label.
//! - The fingerprint is a CRC-64/XZ, whose input is laid out in `fingerprint.rs`.

mod acknowledgement;
pub(crate) mod bits;
mod snapshot;
mod state;

use alloc::vec::Vec;

pub(crate) use acknowledgement::Receipts;
use bits::{MAX_SIZED_BITS, Reader, Writer};
use crc::{CRC_32_ISCSI, Crc};
pub(crate) use snapshot::{Entry, Label, Outgoing, SnapshotReader, SnapshotWriter, max_packet_bytes};
pub(crate) use state::Delta;

use crate::Error;

pub(crate) const VERSION: u8 = 1;
pub(crate) const MAX_PACKET_BYTES: usize = 65_535;

static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
const CHECKSUM_BYTES: usize = 4;
/// The most bits that a packet's kind, version, connection and checksum take.
const MAX_FRAME_BITS: usize = 8 * (2 + CHECKSUM_BYTES) + 2 * MAX_SIZED_BITS;

/// One client's time with one run of a server. A later connection is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Connection {
    pub(crate) epoch: u64,
    pub(crate) number: u64,
}

impl Connection {
    /// Returns this connection, and becomes the next.
    pub(crate) fn take(&mut self) -> Self {
        core::mem::replace(self, Self { number: self.number + 1, ..*self })
    }
}

/// A packet's first byte.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Kind {
    Snapshot = b'S',
    Acknowledgement = b'A',
}

fn begin(kind: Kind, connection: Connection) -> Writer {
    let mut writer = Writer::default();
    writer.fixed(kind as u64, 8);
    writer.fixed(VERSION.into(), 8);
    writer.sized(connection.epoch);
    writer.sized(connection.number);
    writer
}

fn seal(writer: Writer) -> Vec<u8> {
    let mut bytes = writer.into_bytes();
    bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
    bytes
}

/// Checks what [`begin`] and [`seal`] wrote, and returns a reader of what lies between.
fn open(kind: Kind, bytes: &[u8]) -> Result<(Connection, Reader<'_>), Error> {
    let Some((sealed @ [first, version, body @ ..], checksum)) = bytes.split_last_chunk::<CHECKSUM_BYTES>() else {
        return Err(Error::Corrupt("it is too short"));
    };
    if *first != kind as u8 {
        return Err(Error::Corrupt(match kind {
            Kind::Snapshot => "it is not a snapshot",
            Kind::Acknowledgement => "it is not an acknowledgement",
        }));
    }
    // The version comes before the checksum, which another version may compute in another way.
    if *version != VERSION {
        return Err(Error::UnsupportedVersion(*version));
    }
    if bytes.len() > MAX_PACKET_BYTES {
        return Err(Error::Corrupt("it is too long"));
    }
    if CHECKSUM.checksum(sealed) != u32::from_le_bytes(*checksum) {
        return Err(Error::Corrupt("its checksum is wrong"));
    }
    let mut reader = Reader::new(body);
    Ok((Connection { epoch: reader.sized()?, number: reader.sized()? }, reader))
}
