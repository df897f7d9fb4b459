//! Many agents, ticked together.

mod block;
mod budget;
mod chunk;
mod member;
mod queue;
mod roster;
mod schedule;
mod secrets;
mod squad;
mod tick;

use alloc::vec;
use alloc::vec::Vec;
use core::{fmt, mem};

pub use budget::Budget;
pub use chunk::Chunk;
pub use member::AgentMut;
use roster::Roster;
pub(crate) use schedule::Schedule;
pub use secrets::Secrets;
#[cfg(feature = "serde")]
pub(crate) use {
    queue::{Party, Queue, Waiter},
    schedule::Slot,
};

use crate::agent::SharedReading;
use crate::squad::Squad;
use crate::{AgentId, Archetype, Capacity, Error, Game, Level, Mind, Moment, Observer, Planner, SquadId};

/// Agents of any archetypes, with one clock, one frame budget and their squads.
///
/// `S` is the game's own state for each agent, which executors are handed, and `O` is each agent's [`Observer`].
///
/// ```
/// use core::time::Duration;
/// use goap_core::draft::{Action, Draft, Fact, Goal, fact};
/// use goap_core::{Budget, Crowd};
///
/// let sheep = Draft::new("sheep")
///     .fact(Fact::bool("fed"))
///     .action(Action::new("graze").sets("fed", true))
///     .goal(Goal::new("eat", fact("fed").is(true)))
///     .build()?;
///
/// let mut flock = Crowd::new();
/// flock.set_budget(Some(Budget::new(1000)));
/// let ids: Vec<_> = (0..100).map(|_| flock.spawn(&sheep, ())).collect();
/// flock.agent_mut(ids[0])?.set(sheep.fact("fed")?, true)?;
///
/// flock.tick(Duration::ZERO, &mut ());
/// assert_eq!(flock.agents().filter(|sheep| sheep.step().is_some()).count(), 99);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct Crowd<S = (), O = ()> {
    pub(crate) roster: Roster<S, O>,
    /// Never empty.
    planners: Vec<Planner>,
    readings: Vec<SharedReading>,
    pub(crate) schedule: Option<Schedule>,
}

impl<S> Crowd<S> {
    /// An empty crowd without observers.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S, O: Observer> Default for Crowd<S, O> {
    fn default() -> Self {
        Self::with_capacity(Capacity::default())
    }
}

impl<S, O: Observer> Crowd<S, O> {
    /// An empty crowd that sets room aside.
    pub fn with_capacity(capacity: Capacity) -> Self {
        Self { roster: Roster::new(capacity), planners: vec![Planner::new()], readings: Vec::new(), schedule: None }
    }

    /// Caps the deciding in each tick, or lifts the cap.
    ///
    /// Changing only the work or the patience keeps the queue and the decisions under way, so it may be done on every
    /// frame.
    pub fn set_budget(&mut self, budget: Option<Budget>) {
        match (&mut self.schedule, budget.map(Budget::usable)) {
            (Some(schedule), Some(budget)) if schedule.budget.slots == budget.slots => schedule.budget = budget,
            (None, None) => {}
            (schedule, budget) => {
                *schedule = budget.map(Schedule::new);
                for slot in self.roster.living().collect::<Vec<_>>() {
                    self.roster.minds[slot].deliberating = false;
                    self.roster.note(slot);
                }
            }
        }
    }

    /// The budget, if there is one.
    pub fn budget(&self) -> Option<Budget> {
        self.schedule.as_ref().map(|schedule| schedule.budget)
    }

    /// How much of the budget the latest tick spent; 0 without a budget.
    pub fn work_spent(&self) -> u64 {
        self.schedule.as_ref().map_or(0, |schedule| schedule.spent)
    }

    /// The latest tick's time, and the number of the next.
    pub fn now(&self) -> Moment {
        self.roster.clock.now
    }

    /// Adds an agent in its archetype's initial state. It first decides on the next tick.
    pub fn spawn(&mut self, archetype: &Archetype, actor: S) -> AgentId
    where
        O: Default,
    {
        self.spawn_observed(archetype, actor, O::default())
    }

    /// Adds an agent with an observer.
    pub fn spawn_observed(&mut self, archetype: &Archetype, actor: S, observer: O) -> AgentId {
        self.roster.spawn(archetype, actor, observer)
    }

    /// Ends an agent's running action and drops its goal. It decides afresh on the next tick.
    pub fn stop(&mut self, id: AgentId, game: &mut impl Game<S>) -> Result<(), Error> {
        let slot = self.slot(id)?;
        self.cancel_decision(slot);
        self.roster.turn(slot, game).stop();
        self.roster.settle(slot);
        Ok(())
    }

    /// Stops an agent, frees its slots and removes it. Returns its actor and its observer.
    ///
    /// Default ones take their place, since actors lie side by side without gaps. Wrap a type that has no default in
    /// an `Option`.
    pub fn despawn(&mut self, id: AgentId, game: &mut impl Game<S>) -> Result<(S, O), Error>
    where
        S: Default,
        O: Default,
    {
        self.stop(id, game)?;
        self.roster.leave(id.index());
        self.roster.delist(id.index());
        self.roster.free.push(id.index);
        Ok((mem::take(&mut self.roster.actors[id.index()]), mem::take(&mut self.roster.observers[id.index()])))
    }

    /// How many agents there are.
    pub fn len(&self) -> usize {
        self.roster.minds.len() - self.roster.free.len()
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every agent, in id order.
    pub fn agents(&self) -> impl Iterator<Item = &Mind> {
        self.roster.living().map(|slot| &self.roster.minds[slot])
    }

    /// What an agent believes and what it is doing.
    #[inline]
    pub fn agent(&self, id: AgentId) -> Result<&Mind, Error> {
        Ok(&self.roster.minds[self.slot(id)?])
    }

    /// An agent, to write to.
    #[inline]
    pub fn agent_mut(&mut self, id: AgentId) -> Result<AgentMut<'_, S, O>, Error> {
        Ok(AgentMut { slot: self.slot(id)?, roster: &mut self.roster })
    }

    /// Hands over every agent to write to, in id order, and stops at the first error.
    pub fn for_each_mut(
        &mut self,
        mut visit: impl FnMut(AgentMut<'_, S, O>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for slot in 0..self.roster.minds.len() {
            if self.roster.is_alive(slot) {
                visit(AgentMut { slot, roster: &mut self.roster })?;
            }
        }
        Ok(())
    }

    /// An agent's archetype.
    pub fn archetype(&self, id: AgentId) -> Result<&Archetype, Error> {
        Ok(self.roster.archetype_of(self.slot(id)?))
    }

    /// The game's own state for an agent.
    #[inline]
    pub fn actor(&self, id: AgentId) -> Result<&S, Error> {
        Ok(&self.roster.actors[self.slot(id)?])
    }

    /// An agent's observer.
    pub fn observer(&self, id: AgentId) -> Result<&O, Error> {
        Ok(&self.roster.observers[self.slot(id)?])
    }

    /// Makes a squad without members. Members share their `squad` facts and resources by name, across archetypes.
    ///
    /// An agent without a squad has its facts and resources to itself.
    ///
    /// A write to a squad's fact passes the writer's filter, and wakes every member that reads the fact. The others see
    /// a filtered value one tick after the writer. Effects are shared too, and two that `add` on one tick both count.
    ///
    /// A claimed slot is freed however the action ends: by success, failure, interruption, `stop`, `despawn`, a reload
    /// or leaving the squad. Of the members that want a slot on one tick, the lowest id gets it, or under a budget the
    /// first to decide. A loser decides again at once, before its running action is touched. Members do not take turns:
    /// one that goes straight into another action with the same claim keeps its slot.
    pub fn add_squad(&mut self) -> SquadId {
        let squads = &mut self.roster.squads;
        let Some(index) = self.roster.free_squads.pop().map(|index| index as usize) else {
            let id = SquadId::first_in(squads.len());
            squads.push(Squad::new(id));
            return id;
        };
        squads[index] = Squad::new(squads[index].id.next());
        squads[index].id
    }

    /// Moves an agent into a squad, or out of any. It takes on the squad's facts. If its running action claims what
    /// the squad has no slot of, that action is interrupted.
    pub fn set_squad(&mut self, id: AgentId, squad: Option<SquadId>, game: &mut impl Game<S>) -> Result<(), Error> {
        let slot = self.slot(id)?;
        if squad.is_some_and(|squad| self.roster.squad(squad).is_none()) {
            return Err(Error::StaleId);
        }
        if self.roster.minds[slot].squad() == squad {
            return Ok(());
        }
        self.roster.leave(slot);
        if let Some(squad) = squad {
            if !self.roster.has_room(squad, slot) {
                self.roster.turn(slot, game).abandon();
            }
            self.roster.join(slot, squad);
        }
        self.roster.minds[slot].wake(Level::Normal);
        self.roster.note(slot);
        Ok(())
    }

    /// A squad's members, in id order.
    pub fn members(&self, squad: SquadId) -> Result<impl Iterator<Item = AgentId>, Error> {
        let members = &self.roster.squad(squad).ok_or(Error::StaleId)?.members;
        Ok(members.iter().map(|&slot| self.roster.minds[slot as usize].id))
    }

    /// The squad facts that are private in any archetype that the crowd has ever had.
    pub fn secrets(&self) -> &Secrets {
        &self.roster.secrets
    }

    /// Removes a squad. Its members go on alone.
    pub fn disband(&mut self, squad: SquadId) -> Result<(), Error> {
        let members: Vec<_> = self.members(squad)?.collect();
        for member in members.into_iter().rev() {
            self.set_squad(member, None, &mut ())?;
        }
        self.roster.squads[squad.index()] = Squad { disbanded: true, ..Squad::new(squad) };
        self.roster.free_squads.push(squad.index);
        Ok(())
    }

    #[inline]
    fn slot(&self, id: AgentId) -> Result<usize, Error> {
        self.roster.slot(id).ok_or(Error::StaleId)
    }

    pub(crate) fn cancel_decision(&mut self, slot: usize) {
        if let Some(schedule) = &mut self.schedule {
            schedule.cancel(slot, &mut self.roster);
        }
    }
}

impl<S, O: Observer> fmt::Debug for Crowd<S, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd").field("agents", &self.len()).field("now", &self.now()).finish_non_exhaustive()
    }
}
