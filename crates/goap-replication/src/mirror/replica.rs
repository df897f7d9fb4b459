use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use core::fmt;
use core::time::Duration;

use goap_core::definition::{ActionDef, FactDef, GoalDef};
use goap_core::{AgentId, Definition, Fact, FactId, FactValue, Value};

use crate::layout::Layout;
use crate::visible::{Visible, duration, micros};

/// One agent as a client sees it: its public facts, its goal and its running action, all from one snapshot.
///
/// It has no plan, runs no filter, latch or sensor, and cannot be written to:
///
/// ```compile_fail,E0599
/// fn cheat(guard: &mut goap_replication::Replica, armed: goap_core::Fact<bool>) {
///     guard.set(armed, true);
/// }
/// ```
///
/// It is read much as the agent is on the server:
///
/// ```
/// use core::time::Duration;
/// use goap_replication::Replica;
///
/// /// The clip to play, and how far into it.
/// fn animation(guard: &Replica, now: Duration) -> Option<(&str, Duration)> {
///     Some((guard.action()?.kind(), guard.elapsed(now)?))
/// }
/// ```
#[derive(Clone)]
pub struct Replica {
    pub(super) id: AgentId,
    pub(super) layout: Arc<Layout>,
    pub(super) visible: Visible,
    /// The packet that its state is from.
    pub(super) sequence: u64,
    /// The packet that first told of the running action. Later ones do not move it, so jitter never shows.
    pub(super) run_arrival: Arrival,
}

/// When a packet left the server, on its clock, and when it came, on the client's.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) sent: i64,
    pub(super) received: Duration,
}

impl Replica {
    /// The agent's id on the server.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// The mirror's definition of the agent's archetype.
    pub fn definition(&self) -> &Definition {
        &self.layout.definition
    }

    /// A fact's value, at its precision. It is `None` for a private fact, and for a handle from another archetype.
    pub fn get<T: FactValue>(&self, fact: Fact<T>) -> Option<T> {
        self.definition().typed(fact, |fact| self.value(fact.id))
    }

    /// Like [`Replica::get`], for a fact of any type.
    pub fn value(&self, fact: FactId) -> Option<Value> {
        if let Ok(at) = self.layout.bools.binary_search(&fact) {
            return Some(Value::Bool(self.visible.bools[at]));
        }
        let at = self.layout.numbers.binary_search_by_key(&fact, |&(fact, _)| fact).ok()?;
        Some(self.layout.numbers[at].1.decode(self.visible.numbers[at]))
    }

    /// Every public fact with its value, in declaration order.
    pub fn facts(&self) -> impl Iterator<Item = (&FactDef, Value)> {
        self.definition().facts().iter().filter_map(|fact| Some((fact, self.value(fact.id)?)))
    }

    /// The active goal. A private one looks like none.
    pub fn goal(&self) -> Option<&GoalDef> {
        self.visible.goal.map(|goal| &self.definition()[self.layout.goals[goal as usize]])
    }

    /// The running action, which has its [kind](ActionDef::kind) and its [parameters](ActionDef::parameter).
    pub fn action(&self) -> Option<&ActionDef> {
        self.visible.run.map(|run| &self.definition().actions()[run.action as usize])
    }

    /// When the running action started, as the agent's step says on the server. It tells one run of an action from the next.
    pub fn started_at(&self) -> Option<Duration> {
        self.visible.run.map(|run| duration(run.started_at))
    }

    /// How long the action has run at `now`, on the clock that [`Mirror::receive`](crate::Mirror::receive) is given.
    /// It goes on counting while no packets come, and is behind the server by the time that the news took.
    ///
    /// After the server has loaded a save, it goes on from what it was in the save.
    pub fn elapsed(&self, now: Duration) -> Option<Duration> {
        let age = self.run_arrival.sent.saturating_sub(self.visible.run?.start);
        Some(duration(age.saturating_add(micros(now) - micros(self.run_arrival.received))))
    }
}

impl fmt::Debug for Replica {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts: BTreeMap<_, _> = self.facts().map(|(fact, value)| (&fact.name, fact.literal(value))).collect();
        f.debug_struct("Replica")
            .field("id", &self.id)
            .field("goal", &self.goal().map(|goal| &goal.name))
            .field("action", &self.action().map(|action| &action.name))
            .field("started_at", &self.started_at())
            .field("facts", &facts)
            .finish_non_exhaustive()
    }
}
