use alloc::vec::Vec;

use super::{Losses, Names, Snapshot, Translation};
use crate::agent::Turn;
use crate::{Agent, Archetype, Capacity, Crowd, Game, Level, Mind, Observation, Observer};

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// The agent's mind in the new archetype. What does not fit there is ended first, while it can still be named.
    fn reloaded(&mut self, translation: &mut Translation<'_>, capacity: &Capacity, losses: &mut Losses) -> Mind {
        let (old, new) = (self.archetype, translation.to);
        let mut carry = |mind: &Mind| Snapshot::of(mind, old).carry(translation, mind.id, capacity);
        let mut mind = carry(self.mind);
        let goes_on =
            mind.running && self.squad.is_none_or(|squad| squad.has_room(new, self.mind.held(), mind.run.action));
        if self.mind.running && !goes_on {
            self.abandon();
            losses.interrupted.push(mind.id);
            mind = carry(self.mind);
        }
        if mind.goal.is_none() {
            self.change_goal(None, Level::Normal);
        }
        mind.look_afresh(new);
        mind
    }
}

impl<S, O: Observer> Agent<S, O> {
    /// Gives the agent a new version of its archetype. Facts, the goal, rests and toggles carry over by name, the
    /// running action goes on if it still fits, and the agent decides again on its next tick.
    pub fn reload(&mut self, new: &Archetype, game: &mut impl Game<S>) -> Losses {
        let (names, mut losses) = (Names::of(&self.archetype), Losses::default());
        let mut translation = Translation::new(&names, new);
        self.mind = self.turn(game).reloaded(&mut translation, &Capacity::default(), &mut losses);
        self.archetype = new.clone();
        self.turn(game).writer().observe(Observation::Reloaded);
        losses.dropped.extend(translation.dropped());
        losses
    }
}

impl<S, O: Observer> Crowd<S, O> {
    /// Gives every agent of the archetype `old` the archetype `new`, as [`Agent::reload`] does. Ids and squads stay.
    pub fn reload(&mut self, old: &Archetype, new: &Archetype, game: &mut impl Game<S>) -> Losses {
        let (names, mut losses, capacity) = (Names::of(old), Losses::default(), self.roster.capacity);
        let mut translation = Translation::new(&names, new);
        let slots: Vec<_> = self.roster.living().filter(|&slot| self.roster.archetype_of(slot).is(old)).collect();
        // From the last, so that where a resource has shrunk, the lowest ids keep their slots.
        for &slot in slots.iter().rev() {
            self.cancel_decision(slot);
            let mind = self.roster.turn(slot, game).reloaded(&mut translation, &capacity, &mut losses);
            self.roster.replace(slot, mind, new);
        }
        losses.interrupted.reverse();
        losses.dropped.extend(translation.dropped());
        losses
    }
}
