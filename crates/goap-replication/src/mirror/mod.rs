//! The side that watches.

mod replica;

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::time::Duration;
use core::{fmt, mem};

use goap_core::{AgentId, Definition};
use replica::Arrival;
pub use replica::Replica;

use crate::Error;
use crate::layout::Layout;
use crate::visible::duration;
use crate::wire::{Connection, Entry, Label, Receipts, SnapshotReader};

/// What a packet did to one agent of a [`Mirror`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The agent is new to the mirror.
    Spawned(AgentId),
    /// Its facts, goal, action or archetype changed.
    Updated(AgentId),
    /// It is gone. This comes before the spawn of whichever agent takes its slot.
    Despawned(AgentId),
}

/// A client's read-only copy of a [`Server`](crate::Server)'s agents.
///
/// Each agent shows a state that it had on the server, and never goes back to an earlier one. Two agents may show
/// different snapshots. A mirror takes [`Definition`]s, which cannot plan; an archetype dereferences to one.
///
/// ```
/// use core::time::Duration;
/// use goap_core::{Crowd, Draft};
/// use goap_replication::{Change, Mirror, Server, Subject};
///
/// let statue = Draft::new("statue").build()?;
/// let (mut crowd, mut server) = (Crowd::new(), Server::new(1));
/// let id = crowd.spawn(&statue, ());
/// server.connect();
/// let packets = server.update(Duration::ZERO, Subject::all(&crowd))?;
///
/// let mut mirror = Mirror::new(&[&statue]);
/// assert_eq!(mirror.receive(Duration::ZERO, packets[0].bytes())?, [Change::Spawned(id)]);
/// assert_eq!(mirror.receive(Duration::ZERO, packets[0].bytes())?, []);
/// assert!(mirror.receive(Duration::ZERO, b"noise").is_err());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Mirror {
    /// In the order in which they were added.
    layouts: Vec<Arc<Layout>>,
    agents: BTreeMap<u32, Replica>,
    max_agents: usize,
    stream: Option<Stream>,
    owes_acknowledgement: bool,
}

/// What has come over one connection.
#[derive(Clone, Copy)]
struct Stream {
    connection: Connection,
    receipts: Receipts,
    /// The latest packet to have despawned an agent or changed its archetype. An older one might bring the agent back,
    /// or be read by the wrong layout, so it is dropped, and the server sends what it held again.
    barrier: u64,
    time: i64,
}

impl Mirror {
    /// An empty mirror that knows these archetypes. It may know more than the server uses.
    pub fn new(archetypes: &[&Definition]) -> Self {
        Self {
            layouts: archetypes.iter().flat_map(|definition| Layout::all(definition)).map(Arc::new).collect(),
            agents: BTreeMap::new(),
            max_agents: 100_000,
            stream: None,
            owes_acknowledgement: false,
        }
    }

    /// Adds an archetype, or a reloaded version of one. It takes the place of one with the same fingerprint. Other
    /// versions stay known, so the client may reload before the server does, or after.
    pub fn add_archetype(&mut self, definition: &Definition) {
        for layout in Layout::all(definition).map(Arc::new) {
            self.layouts.retain(|known| known.fingerprint != layout.fingerprint);
            for agent in self.agents.values_mut().filter(|agent| agent.layout.fingerprint == layout.fingerprint) {
                let withheld = agent.layout.withheld.clone();
                agent.layout =
                    if withheld.is_empty() { layout.clone() } else { Arc::new(layout.withholding(withheld)) };
            }
            self.layouts.push(layout);
        }
    }

    /// Caps the agents, and so the memory, that a server can make the mirror hold; 100,000 by default.
    pub fn set_max_agents(&mut self, max_agents: usize) {
        self.max_agents = max_agents;
    }

    /// Applies a packet, whole or not at all, and says what it changed. A repeated or outdated one changes nothing.
    /// `now` is the client's own clock.
    ///
    /// The first packet of a later connection, as after a restart of the server, despawns every agent of the earlier one.
    ///
    /// Log an error and go on: [`Error::OtherConnection`] is usual for a moment after a restart. Even forged bytes with
    /// a valid checksum cannot cause a panic, a value outside a fact's bounds, or an allocation out of step with their
    /// length.
    pub fn receive(&mut self, now: Duration, bytes: &[u8]) -> Result<Vec<Change>, Error> {
        let packet = SnapshotReader::open(bytes)?;
        let (connection, sequence, time) = (packet.connection, packet.sequence, packet.time);
        if self.stream.is_some_and(|stream| stream.connection > connection) {
            return Err(Error::OtherConnection);
        }
        let ongoing = self.stream.filter(|stream| stream.connection == connection);
        let mut stream = ongoing.unwrap_or(Stream { connection, receipts: Receipts::NONE, barrier: 0, time });
        if sequence < stream.barrier || !stream.receipts.awaits(sequence) {
            return Ok(Vec::new());
        }

        let empty = BTreeMap::new();
        let held = if ongoing.is_some() { &self.agents } else { &empty };
        let mut entries = packet.entries(|label| self.find(label), |slot| Some(&*held.get(&slot)?.layout))?;
        entries.retain(|(slot, _)| held.get(slot).is_none_or(|agent| agent.sequence < sequence));
        self.check_room(held, &entries)?;

        // Nothing fails from here on.
        let mut changes = Vec::new();
        if ongoing.is_none() {
            changes.extend(mem::take(&mut self.agents).into_values().map(|agent| Change::Despawned(agent.id)));
        }
        for (slot, entry) in entries {
            if self.is_barrier(slot, &entry) {
                stream.barrier = sequence;
            }
            self.apply(slot, entry, sequence, Arrival { sent: time, received: now }, &mut changes);
        }
        stream.receipts.note(sequence);
        self.stream = Some(Stream { time: stream.time.max(time), ..stream });
        self.owes_acknowledgement = true;
        Ok(changes)
    }

    /// The bytes to carry to [`Server::receive`](crate::Server::receive), if a packet was applied since the last call.
    /// Call it once a frame. They cover the latest 128 packets, so it does no harm if some are lost.
    pub fn acknowledgement(&mut self) -> Option<Vec<u8>> {
        let stream = self.stream.filter(|_| mem::take(&mut self.owes_acknowledgement))?;
        Some(stream.receipts.write(stream.connection))
    }

    /// An agent, unless it has yet to arrive or has despawned.
    pub fn agent(&self, id: AgentId) -> Option<&Replica> {
        self.agents.get(&(id.index() as u32)).filter(|agent| agent.id == id)
    }

    /// Every agent, in id order.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = &Replica> {
        self.agents.values()
    }

    /// The server's time in the latest packet.
    pub fn server_time(&self) -> Option<Duration> {
        self.stream.map(|stream| duration(stream.time))
    }

    fn find(&self, label: Label) -> Result<Arc<Layout>, Error> {
        let latest_first = || self.layouts.iter().rev();
        if let Some(layout) = latest_first().find(|layout| layout.fingerprint == label.fingerprint) {
            return match label.withheld.len() {
                0 => Ok(layout.clone()),
                facts if facts == layout.public.len() => Ok(Arc::new(layout.withholding(label.withheld))),
                _ => Err(Error::Corrupt("it withholds facts that the archetype does not have")),
            };
        }
        Err(match latest_first().find(|layout| Label::name_of(layout) == label.name) {
            Some(ours) => Error::Mismatch {
                archetype: ours.definition.name().into(),
                server: label.fingerprint,
                mirror: ours.fingerprint,
            },
            None => Error::UnknownArchetype { archetype: label.name },
        })
    }

    fn check_room(&self, held: &BTreeMap<u32, Replica>, entries: &[(u32, Entry)]) -> Result<(), Error> {
        let after = entries.iter().fold(held.len(), |count, (slot, entry)| match (entry, held.contains_key(slot)) {
            (Entry::Whole { .. }, false) => count + 1,
            (Entry::Despawn, true) => count - 1,
            _ => count,
        });
        if after > self.max_agents.max(held.len()) { Err(Error::TooManyAgents(self.max_agents)) } else { Ok(()) }
    }

    fn is_barrier(&self, slot: u32, entry: &Entry) -> bool {
        match entry {
            Entry::Whole { layout, .. } => self.agents.get(&slot).is_some_and(|agent| !agent.layout.is_like(layout)),
            Entry::Delta(_) => false,
            Entry::Despawn => true,
        }
    }

    fn apply(&mut self, slot: u32, entry: Entry, sequence: u64, arrival: Arrival, changes: &mut Vec<Change>) {
        match entry {
            Entry::Whole { id, layout, visible } => {
                self.put(slot, Replica { id, layout, visible, sequence, run_arrival: arrival }, changes);
            }
            Entry::Delta(delta) => {
                let Some(agent) = self.agents.get_mut(&slot) else { return };
                let run = agent.visible.run;
                agent.sequence = sequence;
                changes.extend(delta.apply(&mut agent.visible).then_some(Change::Updated(agent.id)));
                if agent.visible.run != run {
                    agent.run_arrival = arrival;
                }
            }
            Entry::Despawn => changes.extend(self.agents.remove(&slot).map(|agent| Change::Despawned(agent.id))),
        }
    }

    fn put(&mut self, slot: u32, mut agent: Replica, changes: &mut Vec<Change>) {
        match self.agents.get(&slot) {
            Some(before) if before.id == agent.id => {
                if !before.layout.is_like(&agent.layout) || before.visible != agent.visible {
                    changes.push(Change::Updated(agent.id));
                }
                if before.visible.run == agent.visible.run {
                    agent.run_arrival = before.run_arrival;
                }
            }
            before => {
                changes.extend(before.map(|before| Change::Despawned(before.id)));
                changes.push(Change::Spawned(agent.id));
            }
        }
        self.agents.insert(slot, agent);
    }
}

impl fmt::Debug for Mirror {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (agents, server_time) = (self.agents.len(), self.server_time());
        f.debug_struct("Mirror").field("agents", &agents).field("server_time", &server_time).finish_non_exhaustive()
    }
}
