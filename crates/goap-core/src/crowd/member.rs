use core::ops::Deref;

use super::roster::Roster;
use crate::agent::{Writer, input_methods};
use crate::time::Clock;
use crate::{Mind, Observer};

/// One of a crowd's agents, open to the game's writes. It dereferences to the agent's [`Mind`].
///
/// The crowd and the agent's squad take note of the writes when it is dropped.
pub struct AgentMut<'a, S = (), O: Observer = ()> {
    pub(super) roster: &'a mut Roster<S, O>,
    pub(super) slot: usize,
}

impl<S, O: Observer> AgentMut<'_, S, O> {
    input_methods!();

    /// The game's own state for this agent.
    #[inline]
    pub fn actor(&self) -> &S {
        &self.roster.actors[self.slot]
    }

    /// The game's own state for this agent.
    #[inline]
    pub fn actor_mut(&mut self) -> &mut S {
        &mut self.roster.actors[self.slot]
    }

    /// The agent's observer.
    pub fn observer_mut(&mut self) -> &mut O {
        &mut self.roster.observers[self.slot]
    }

    #[inline]
    fn writer(&mut self) -> (Writer<'_, O>, &Clock) {
        self.roster.writer(self.slot)
    }
}

impl<S, O: Observer> Deref for AgentMut<'_, S, O> {
    type Target = Mind;

    #[inline]
    fn deref(&self) -> &Mind {
        &self.roster.minds[self.slot]
    }
}

impl<S, O: Observer> Drop for AgentMut<'_, S, O> {
    #[inline]
    fn drop(&mut self) {
        self.roster.settle(self.slot);
    }
}
