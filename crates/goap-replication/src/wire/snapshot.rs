//! What a server sends: a header, and entries in ascending order of slot.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use goap_core::AgentId;

use super::bits::{MAX_SIZED_BITS, MAX_SMALL_BITS, OUT_OF_RANGE, Reader, Writer, small_bits, width};
use super::{CHECKSUM_BYTES, Connection, Delta, Kind, MAX_FRAME_BITS, state};
use crate::layout::Layout;
use crate::visible::{Versions, Visible};
use crate::{Error, Fingerprint};

/// Caps what a mirror sets aside for one packet.
const MAX_ENTRIES: usize = 4096;
const MAX_NAME_BYTES: usize = 40;
/// In place of a name's length, it says that the withheld facts come first.
const WITHHOLDS: u64 = MAX_NAME_BYTES as u64 + 1;

/// The most that a packet with one entry takes.
pub(crate) fn max_packet_bytes(layout: &Layout) -> usize {
    let header = MAX_FRAME_BITS + 2 * MAX_SIZED_BITS;
    let (count, length) = (layout.withheld.len(), width(WITHHOLDS) as usize);
    let withheld = if count == 0 { 0 } else { length + small_bits(count as u32) + count };
    let label = 1 + 64 + withheld + length + 8 * Label::name_of(layout).len();
    let entry = 3 + 2 * MAX_SMALL_BITS + label + state::max_bits(layout);
    (header + entry + 1).div_ceil(8)
}

/// An entry to write.
#[derive(Clone, Copy)]
pub(crate) enum Outgoing<'a> {
    Whole { id: AgentId, layout: &'a Layout, visible: &'a Visible },
    Delta { layout: &'a Layout, visible: &'a Visible, versions: &'a Versions, since: u64 },
    Despawn,
}

/// An entry that was read.
pub(crate) enum Entry {
    Whole { id: AgentId, layout: Arc<Layout>, visible: Visible },
    Delta(Delta),
    Despawn,
}

/// How a packet names an archetype. The name is only for error messages.
pub(crate) struct Label {
    pub(crate) fingerprint: Fingerprint,
    pub(crate) withheld: Vec<bool>,
    pub(crate) name: String,
}

impl Label {
    pub(crate) fn name_of(layout: &Layout) -> &str {
        let name = layout.definition.name();
        &name[..name.floor_char_boundary(MAX_NAME_BYTES)]
    }

    fn write(layout: &Layout, writer: &mut Writer) {
        let name = Self::name_of(layout);
        writer.fixed(layout.fingerprint.to_bits(), 64);
        if !layout.withheld.is_empty() {
            writer.fixed(WITHHOLDS, width(WITHHOLDS));
            writer.small(layout.withheld.len() as u32);
            layout.withheld.iter().for_each(|&withheld| writer.bit(withheld));
        }
        writer.fixed(name.len() as u64, width(WITHHOLDS));
        name.bytes().for_each(|byte| writer.fixed(byte.into(), 8));
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let fingerprint = Fingerprint(reader.fixed(64)?);
        let (mut length, mut withheld) = (reader.up_to(WITHHOLDS)?, Vec::new());
        if length == WITHHOLDS {
            withheld = (0..reader.small()?).map(|_| reader.bit()).collect::<Result<_, _>>()?;
            length = reader.up_to(MAX_NAME_BYTES as u64)?;
        }
        let bytes = (0..length).map(|_| Ok(reader.fixed(8)? as u8));
        let name = String::from_utf8(bytes.collect::<Result<_, Error>>()?);
        Ok(Self { fingerprint, withheld, name: name.map_err(|_| Error::Corrupt("a name is not UTF-8"))? })
    }
}

pub(crate) struct SnapshotWriter {
    writer: Writer,
    time: i64,
    /// The bits that the header and the entries may take.
    room: usize,
    entries: usize,
    next_slot: u64,
    /// The archetypes that the packet has named, each with its place in that order.
    named: BTreeMap<(Fingerprint, Vec<bool>), u32>,
}

impl SnapshotWriter {
    pub(crate) fn new(connection: Connection, sequence: u64, time: i64, max_bytes: usize) -> Self {
        let mut writer = super::begin(Kind::Snapshot, connection);
        writer.sized(sequence);
        writer.sized(time as u64);
        let room = 8 * (max_bytes - CHECKSUM_BYTES) - 1;
        Self { writer, time, room, entries: 0, next_slot: 0, named: BTreeMap::new() }
    }

    /// Adds an entry. If it does not fit, or its slot is not above the last, the packet is complete without it.
    pub(crate) fn push(&mut self, slot: u32, entry: Outgoing<'_>) -> bool {
        let Some(gap) = u64::from(slot).checked_sub(self.next_slot).filter(|_| self.entries < MAX_ENTRIES) else {
            return false;
        };
        let before = self.writer.len();
        self.writer.bit(true);
        self.writer.small(gap as u32);
        self.write_entry(entry);
        if self.writer.len() > self.room {
            self.writer.truncate(before);
            return false;
        }
        (self.entries, self.next_slot) = (self.entries + 1, u64::from(slot) + 1);
        true
    }

    fn write_entry(&mut self, entry: Outgoing<'_>) {
        match entry {
            Outgoing::Delta { layout, visible, versions, since } => {
                self.writer.bit(false);
                Delta::write(layout, visible, versions, since, self.time, &mut self.writer);
            }
            Outgoing::Whole { id, layout, visible } => {
                self.writer.fixed(0b01, 2);
                self.writer.small((id.to_bits() >> 32) as u32);
                self.write_archetype(layout);
                state::write_whole(layout, visible, self.time, &mut self.writer);
            }
            Outgoing::Despawn => self.writer.fixed(0b11, 2),
        }
    }

    fn write_archetype(&mut self, layout: &Layout) {
        let unused = self.named.len() as u32;
        let place = *self.named.entry((layout.fingerprint, layout.withheld.clone())).or_insert(unused);
        self.writer.small(place);
        if place == unused {
            Label::write(layout, &mut self.writer);
        }
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.writer.bit(false);
        super::seal(self.writer)
    }
}

/// A packet whose checksum and header have been read.
pub(crate) struct SnapshotReader<'a> {
    pub(crate) connection: Connection,
    pub(crate) sequence: u64,
    pub(crate) time: i64,
    reader: Reader<'a>,
    named: Vec<Arc<Layout>>,
}

impl<'a> SnapshotReader<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let (connection, mut reader) = super::open(Kind::Snapshot, bytes)?;
        Ok(Self { connection, sequence: reader.sized()?, time: reader.micros()?, reader, named: Vec::new() })
    }

    /// Reads every entry, with its slot. `find` looks up an archetype, and `held` that of the agent in a slot.
    pub(crate) fn entries<'m>(
        mut self,
        find: impl Fn(Label) -> Result<Arc<Layout>, Error>,
        held: impl Fn(u32) -> Option<&'m Layout>,
    ) -> Result<Vec<(u32, Entry)>, Error> {
        let (mut entries, mut next_slot) = (Vec::new(), 0);
        while self.reader.bit()? {
            if entries.len() == MAX_ENTRIES {
                return Err(Error::Corrupt("it has too many entries"));
            }
            let slot = u32::try_from(next_slot + u64::from(self.reader.small()?)).map_err(|_| OUT_OF_RANGE)?;
            let entry = if !self.reader.bit()? {
                Entry::Delta(Delta::read(held(slot).ok_or(Error::MissingAgent)?, self.time, &mut self.reader)?)
            } else if !self.reader.bit()? {
                self.read_whole(slot, &find)?
            } else {
                Entry::Despawn
            };
            entries.push((slot, entry));
            next_slot = u64::from(slot) + 1;
        }
        self.reader.finish()?;
        Ok(entries)
    }

    fn read_whole(&mut self, slot: u32, find: impl Fn(Label) -> Result<Arc<Layout>, Error>) -> Result<Entry, Error> {
        let id = AgentId::from_bits(u64::from(self.reader.small()?) << 32 | u64::from(slot));
        let place = self.reader.small()? as usize;
        if place == self.named.len() {
            self.named.push(find(Label::read(&mut self.reader)?)?);
        }
        let layout = self.named.get(place).ok_or(OUT_OF_RANGE)?.clone();
        Ok(Entry::Whole { id, visible: state::read_whole(&layout, self.time, &mut self.reader)?, layout })
    }
}
