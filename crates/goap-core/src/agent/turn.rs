use super::Writer;
use crate::definition::{ActionDef, GoalDef};
use crate::squad::Squad;
use crate::{Archetype, Event, Game, Mind, Moment, Observation, Observer};

/// One agent with all that the phases of its tick need. Each phase is a method, in the module of its name.
pub(crate) struct Turn<'a, S, O, G> {
    pub(crate) archetype: &'a Archetype,
    pub(crate) mind: &'a mut Mind,
    pub(crate) observer: &'a mut O,
    pub(crate) at: Moment,
    pub(crate) actor: &'a mut S,
    pub(crate) game: &'a mut G,
    /// Read-only, since other threads read it too. The crowd passes on what a turn changes.
    pub(crate) squad: Option<&'a Squad>,
}

impl<'a, S, O: Observer, G: Game<S>> Turn<'a, S, O, G> {
    /// The active goal.
    #[inline]
    pub(super) fn goal(&self) -> Option<&'a GoalDef> {
        self.mind.goal.map(|goal| &self.archetype.goals()[usize::from(goal)])
    }

    /// The action that is running, or has just ended.
    #[inline]
    pub(super) fn action(&self) -> &'a ActionDef {
        &self.archetype.actions()[self.mind.run.action as usize]
    }

    #[inline]
    pub(crate) fn writer(&mut self) -> Writer<'_, O> {
        Writer { archetype: self.archetype, mind: self.mind, observer: self.observer, at: self.at }
    }

    /// Tells the observer and the game of an event that borrows nothing from the mind.
    #[inline]
    pub(crate) fn emit(&mut self, event: Event<'_>) {
        self.observer.observe(self.mind, self.at, Observation::Event(event));
        self.game.event(self.actor, self.mind, event);
    }

    /// Like [`Self::emit`], for an event about the agent's own run.
    #[inline]
    pub(crate) fn emit_about(&mut self, event: impl FnOnce(&Mind) -> Event<'_>) {
        let event = event(self.mind);
        self.observer.observe(self.mind, self.at, Observation::Event(event));
        self.game.event(self.actor, self.mind, event);
    }
}
