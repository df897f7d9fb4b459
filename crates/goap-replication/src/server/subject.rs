use core::fmt;
use core::time::Duration;

use goap_core::{Agent, AgentId, Crowd, Mind, Observer, Secrets};

/// An agent that clients are to see, and its tier.
///
/// ```
/// use core::time::Duration;
/// use goap_core::{Agent, AgentId, Crowd, Draft};
/// use goap_replication::{Server, Subject};
///
/// let (sheep, dragon) = (Draft::new("sheep").build()?, Draft::new("dragon").build()?);
/// let mut flock = Crowd::new();
/// flock.spawn(&sheep, ());
/// let (boss, boss_id) = (Agent::new(&dragon), AgentId::from_bits(1_000_000));
///
/// // The dragon is in every snapshot, and each sheep in every fifth.
/// let subjects = Subject::all(&flock).map(|sheep| sheep.every(5)).chain([Subject::lone(boss_id, &boss)]);
/// Server::new(1).update(Duration::ZERO, subjects)?;
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub(super) id: AgentId,
    pub(super) mind: &'a Mind,
    /// Those of its whole crowd, since a spy is often no subject.
    pub(super) secrets: Option<&'a Secrets>,
    /// The time on the agent's own clock, which its action's start is measured by.
    pub(super) clock: Duration,
    every: u32,
}

impl<'a> Subject<'a> {
    /// Every agent of a crowd, under its id there.
    pub fn all<S, O: Observer>(crowd: &'a Crowd<S, O>) -> impl Iterator<Item = Self> {
        crowd.agents().map(|mind| Self {
            id: mind.id(),
            mind,
            secrets: Some(crowd.secrets()),
            clock: crowd.now().time(),
            every: 1,
        })
    }

    /// An agent on its own, under an id that the game makes with [`AgentId::from_bits`].
    pub fn lone<S, O: Observer>(id: AgentId, agent: &'a Agent<S, O>) -> Self {
        Self { id, mind: agent, secrets: None, clock: agent.now().time(), every: 1 }
    }

    /// Gives it another id on clients, as the agents of a second crowd need. No two subjects may have the same
    /// [`AgentId::index`], which is the low 32 bits.
    #[must_use]
    pub fn known_as(self, id: AgentId) -> Self {
        Self { id, ..self }
    }

    /// Sets its tier: its changes are looked for in one of so many snapshots, and 0 counts as 1. Agents of one tier
    /// take turns. A spawn or a despawn never waits.
    #[must_use]
    pub fn every(self, snapshots: u32) -> Self {
        Self { every: snapshots.max(1), ..self }
    }

    /// Its id on clients.
    pub fn id(self) -> AgentId {
        self.id
    }

    /// The agent, to choose a tier by.
    pub fn mind(self) -> &'a Mind {
        self.mind
    }

    pub(super) fn slot(self) -> u32 {
        self.id.index() as u32
    }

    pub(super) fn is_due(self, snapshot: u64) -> bool {
        (snapshot + u64::from(self.slot())).is_multiple_of(self.every.into())
    }
}

impl fmt::Debug for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { id, mind, every, .. } = self;
        f.debug_struct("Subject").field("id", id).field("mind", mind).field("every", every).finish_non_exhaustive()
    }
}
