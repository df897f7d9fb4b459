//! The wire format, which the manual's page on networking lays out. Each writer stands next to its reader.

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
