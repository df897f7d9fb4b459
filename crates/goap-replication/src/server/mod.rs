//! The side that plans.

mod layouts;
mod link;
mod options;
mod schedule;
mod subject;
mod tracked;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use layouts::Layouts;
use link::Link;
pub use options::Options;
use schedule::{Schedule, Snapshot};
pub use subject::Subject;
use tracked::Tracked;

use crate::Error;
use crate::wire::Connection;

/// One client of a [`Server`], from [`Server::connect`] until [`Server::disconnect`]. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(Connection);

/// Bytes for the game to carry to one client's [`Mirror`](crate::Mirror), as one message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    client: ClientId,
    bytes: Vec<u8>,
}

impl Packet {
    /// Whom it is for.
    pub fn client(&self) -> ClientId {
        self.client
    }

    /// What to send.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What to send, for a transport that takes it over.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

/// Takes snapshots of agents, and sends each client what it has not acknowledged.
///
/// It is told of no spawn, despawn or reload: it sees them in the subjects of each update.
///
/// It keeps one copy of each agent, a few numbers per client and agent, and the contents lists of each client's latest
/// 64 × [`Options::packets_per_snapshot`] packets. A client that leaves thousands of despawns unacknowledged is started
/// over, as after a restart. A forged acknowledgement harms only that client's mirror.
///
/// A squad fact that is private in any archetype of a subject's crowd is withheld for all archetypes from then on, and
/// so is what they derive from it, unless that says `"private": false`. A value stays with an agent that leaves its
/// squad, so this holds whoever is in which squad. The fact stays in the other archetypes' fingerprints, and a replica
/// has no value for it.
///
/// ```
/// use core::time::Duration;
/// use goap_core::{Crowd, Draft};
/// use goap_replication::{Server, Subject};
///
/// let mut crowd = Crowd::new();
/// crowd.spawn(&Draft::new("statue").build()?, ());
/// let mut server = Server::new(1);
/// let client = server.connect();
///
/// let packets = server.update(Duration::ZERO, Subject::all(&crowd))?;
/// assert_eq!(packets[0].client(), client);
/// // The next snapshot is not due yet.
/// assert!(server.update(Duration::from_millis(16), Subject::all(&crowd))?.is_empty());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct Server {
    options: Options,
    next_connection: Connection,
    schedule: Schedule,
    layouts: Layouts,
    agents: BTreeMap<u32, Tracked>,
    most_agents: usize,
    links: BTreeMap<ClientId, Link>,
}

impl Server {
    /// A server with the default [`Options`].
    ///
    /// `epoch` must be higher than that of any server that a client may have heard from before, such as this one before
    /// a restart. The Unix time will do. It is how a mirror tells a new world from late packets about the old.
    pub fn new(epoch: u64) -> Self {
        Self {
            options: Options::default(),
            next_connection: Connection { epoch, number: 0 },
            schedule: Schedule::default(),
            layouts: Layouts::default(),
            agents: BTreeMap::new(),
            most_agents: 0,
            links: BTreeMap::new(),
        }
    }

    /// Like [`Server::new`], with other options.
    pub fn with_options(epoch: u64, options: Options) -> Result<Self, Error> {
        options.check()?;
        Ok(Self { options, ..Self::new(epoch) })
    }

    /// Adds a client, which is sent every agent from the next snapshot on. Each new mirror needs a new connection.
    pub fn connect(&mut self) -> ClientId {
        let connection = self.next_connection.take();
        self.schedule.has_new_client = true;
        self.links.insert(ClientId(connection), Link::new(connection));
        ClientId(connection)
    }

    /// Forgets a client. The server never does so by itself.
    pub fn disconnect(&mut self, client: ClientId) -> Result<(), Error> {
        self.links.remove(&client).map(drop).ok_or(Error::UnknownClient)
    }

    /// Takes a snapshot if one is due, and returns its packets for every client. Call it after each tick, with that
    /// tick's `now`. Between snapshots it does not look at the subjects.
    ///
    /// Go on calling it on every frame of a pause. While `now` stands still, six calls count as 100 ms.
    ///
    /// An agent that was a subject of the last snapshot and is not of this one despawns on clients.
    pub fn update<'a>(
        &mut self,
        now: Duration,
        subjects: impl IntoIterator<Item = Subject<'a>>,
    ) -> Result<Vec<Packet>, Error> {
        let (mut schedule, mut packets) = (self.schedule, Vec::new());
        if let Some(snapshot) = schedule.advance(now, self.options.interval) {
            let tracked = self.track(subjects.into_iter().collect(), snapshot);
            self.layouts.forget_unused();
            tracked?;
            for (&client, link) in &mut self.links {
                if link.has_too_many_despawns(self.most_agents) {
                    *link = Link::new(self.next_connection.take());
                }
                let written = link.packets(&self.agents, snapshot, &self.options);
                packets.extend(written.into_iter().map(|bytes| Packet { client, bytes }));
            }
        }
        self.schedule = schedule;
        Ok(packets)
    }

    /// Takes in a client's [acknowledgement](crate::Mirror::acknowledgement).
    pub fn receive(&mut self, client: ClientId, bytes: &[u8]) -> Result<(), Error> {
        self.links.get_mut(&client).ok_or(Error::UnknownClient)?.receive(bytes)
    }

    /// Makes the subjects the agents that clients see, or changes nothing.
    fn track(&mut self, mut subjects: Vec<Subject<'_>>, snapshot: Snapshot) -> Result<(), Error> {
        subjects.sort_by_key(|subject| subject.slot());
        if let Some(pair) = subjects.windows(2).find(|pair| pair[0].slot() == pair[1].slot()) {
            return Err(Error::DuplicateId(pair[1].id));
        }
        let layouts = self.layouts.of(&subjects, self.options.packet_bytes)?;
        let agents = subjects.into_iter().zip(layouts).map(|(subject, layout)| {
            (subject.slot(), Tracked::updated(self.agents.remove(&subject.slot()), subject, layout, snapshot))
        });
        self.agents = agents.collect();
        self.most_agents = self.most_agents.max(self.agents.len());
        Ok(())
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (agents, clients) = (self.agents.len(), self.links.len());
        f.debug_struct("Server").field("agents", &agents).field("clients", &clients).finish_non_exhaustive()
    }
}
