//! What one client has been sent, and what it has acknowledged.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::mem;

use super::Options;
use super::schedule::Snapshot;
use super::tracked::Tracked;
use crate::Error;
use crate::visible::micros;
use crate::wire::{Connection, Outgoing, Receipts, SnapshotWriter};

/// A packet's acknowledgement counts for at least so many snapshots. After that its agents are just sent again.
const REMEMBERED_SNAPSHOTS: usize = 64;

/// How many slots a link may keep beyond twice the most agents that there have been.
const SPARE_SLOTS: usize = 4096;

pub(super) struct Link {
    connection: Connection,
    /// Every slot in which the client may have an agent.
    slots: BTreeMap<u32, Progress>,
    /// The slots and versions in each of the latest packets. An acknowledged packet's list is empty.
    sent: VecDeque<Vec<(u32, u64)>>,
    next_sequence: u64,
    /// The first slot that the last snapshot had no room for.
    resume_at: u32,
    has_answered: bool,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    acknowledged: u64,
    sent: u64,
    sent_at: i64,
    /// Whether the version that was sent is a despawn.
    is_gone: bool,
}

impl Link {
    pub(super) fn new(connection: Connection) -> Self {
        let (slots, sent) = Default::default();
        Self { connection, slots, sent, next_sequence: 0, resume_at: 0, has_answered: false }
    }

    /// Whether so many despawns are unacknowledged that the client had better start over on a new connection. This
    /// bounds the memory spent on one that never answers, in a game that never uses an id twice.
    pub(super) fn has_too_many_despawns(&self, most_agents: usize) -> bool {
        self.slots.len() > 2 * most_agents + SPARE_SLOTS
    }

    pub(super) fn packets(
        &mut self,
        agents: &BTreeMap<u32, Tracked>,
        snapshot: Snapshot,
        options: &Options,
    ) -> Vec<Vec<u8>> {
        let due = self.due(agents, snapshot.real_time.saturating_sub(micros(options.resend_after)));
        let (mut waiting, mut packets) = (due.as_slice(), Vec::new());
        // Even an empty world is news to a mirror that still shows an earlier connection's.
        while (!waiting.is_empty() || packets.is_empty() && !self.has_answered)
            && packets.len() < options.packets_per_snapshot
        {
            packets.push(self.packet(&mut waiting, snapshot, options.packet_bytes));
        }
        self.resume_at = waiting.first().map_or(0, |&(slot, _)| slot);
        let excess = self.sent.len().saturating_sub(REMEMBERED_SNAPSHOTS * options.packets_per_snapshot);
        self.sent.drain(..excess);
        packets
    }

    /// The slots with news, or with something unacknowledged from `overdue` or before, in the order of their turns.
    fn due<'a>(&self, agents: &'a BTreeMap<u32, Tracked>, overdue: i64) -> Vec<(u32, Option<&'a Tracked>)> {
        let is_lost = |progress: &Progress| progress.acknowledged < progress.sent && progress.sent_at <= overdue;
        let living = agents.iter().filter(|&(slot, agent)| {
            self.slots.get(slot).is_none_or(|progress| progress.sent < agent.version || is_lost(progress))
        });
        let gone = self.slots.iter().filter(|&(slot, it)| !agents.contains_key(slot) && (!it.is_gone || is_lost(it)));
        let mut due: Vec<_> =
            living.map(|(&slot, agent)| (slot, Some(agent))).chain(gone.map(|(&slot, _)| (slot, None))).collect();
        due.sort_by_key(|&(slot, _)| slot.wrapping_sub(self.resume_at));
        due
    }

    /// Writes one packet, and takes what went into it off the front of `waiting`.
    fn packet(&mut self, waiting: &mut &[(u32, Option<&Tracked>)], snapshot: Snapshot, max_bytes: usize) -> Vec<u8> {
        let mut writer = SnapshotWriter::new(self.connection, self.next_sequence, snapshot.time, max_bytes);
        let mut contents = Vec::new();
        while let [(slot, agent), rest @ ..] = *waiting {
            let progress = self.slots.get(slot).copied().unwrap_or_default();
            let (entry, version) = match agent {
                Some(agent) => (agent.entry(progress.acknowledged), agent.version),
                None => (Outgoing::Despawn, if progress.is_gone { progress.sent } else { snapshot.number }),
            };
            if !writer.push(*slot, entry) {
                break;
            }
            let is_gone = agent.is_none();
            self.slots.insert(*slot, Progress { sent: version, sent_at: snapshot.real_time, is_gone, ..progress });
            contents.push((*slot, version));
            *waiting = rest;
        }
        self.sent.push_back(contents);
        self.next_sequence += 1;
        writer.finish()
    }

    pub(super) fn receive(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (connection, receipts) = Receipts::read(bytes)?;
        if connection != self.connection {
            return Err(Error::OtherConnection);
        }
        if receipts.newest() >= self.next_sequence {
            return Err(Error::Corrupt("it acknowledges a packet that was never sent"));
        }
        self.has_answered = true;
        let oldest = self.next_sequence - self.sent.len() as u64;
        for position in receipts.sequences().filter_map(|sequence| sequence.checked_sub(oldest)) {
            for (slot, version) in mem::take(&mut self.sent[position as usize]) {
                self.acknowledge(slot, version);
            }
        }
        Ok(())
    }

    fn acknowledge(&mut self, slot: u32, version: u64) {
        let Some(progress) = self.slots.get_mut(&slot) else { return };
        progress.acknowledged = progress.acknowledged.max(version);
        if progress.is_gone && progress.acknowledged >= progress.sent {
            self.slots.remove(&slot);
        }
    }
}
