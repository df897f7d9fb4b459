//! Waiting for an action's result to show in a fact with a `lag`.

use super::trail::has_moved;
use crate::agent::scratch::Scratch;
use crate::agent::{Game, Observer, Step, Timer, Turn};
use crate::definition::Sensor;
use crate::time::micros;
use crate::{FactId, Level, Value};

/// A result that has yet to show. Its [`Timer::Lag`] says for how long it is awaited.
#[derive(Clone, Copy)]
pub(crate) struct Awaited {
    pub(crate) fact: FactId,
    pub(crate) before: Value,
    pub(crate) expected: Value,
    /// Goals above this level do not wait.
    pub(crate) level: Level,
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Notes the results that the action which has just succeeded should soon show.
    pub(in crate::agent) fn await_results(&mut self) {
        if self.mind.extras.is_none() {
            return;
        }
        let archetype = self.archetype;
        for fact in self.action().written_facts().map(|fact| &archetype[fact]).filter(|fact| !fact.lag.is_zero()) {
            let Some(expected) = (Step { mind: self.mind }).aim_value(fact.id) else { continue };
            let (before, level) = (fact.read(self.mind.at_start()), self.mind.goal_level);
            self.mind.deadlines.set(Timer::Lag(fact.id.index), self.at.micros.saturating_add(micros(fact.lag)));
            let awaited = &mut self.mind.extras_mut().awaited;
            awaited.retain(|earlier| earlier.fact != fact.id);
            awaited.push(Awaited { fact: fact.id, before, expected, level });
        }
    }

    pub(in crate::agent) fn look_at_awaited(&mut self, scratch: &mut Scratch) {
        for position in 0..self.mind.awaited().len() {
            let awaited = self.mind.awaited()[position].fact;
            self.look_at(scratch, |fact| fact.id == awaited);
        }
    }

    /// Forgets the results that have shown, and gives the highest level that still waits for one.
    pub(in crate::agent) fn waiting_level(&mut self) -> Option<Level> {
        for position in (0..self.mind.awaited().len()).rev() {
            let awaited = self.mind.awaited()[position];
            if self.has_shown(awaited) {
                self.mind.deadlines.cancel(Timer::Lag(awaited.fact.index));
                self.mind.extras_mut().awaited.remove(position);
            }
        }
        self.mind.awaited().iter().map(|it| it.level).max()
    }

    /// A sensor rarely reports a number exactly as planned, so any move that way counts. A filter's first steps are not
    /// yet the whole result, though, unless they meet the goal.
    fn has_shown(&self, awaited: Awaited) -> bool {
        let (archetype, mind, value) = (self.archetype, &*self.mind, self.mind.state.value(awaited.fact));
        let is_arriving = archetype.wiring().filter(awaited.fact).is_some_and(|it| mind.filter_state(it).moving)
            && self.goal().is_some_and(|goal| !goal.wants.holds(archetype, &mind.state.words));
        value == awaited.expected || (has_moved(awaited.before, awaited.expected, value) && !is_arriving)
    }

    /// Whether an awaited result could show without waking the agent, which then has to look on every tick.
    pub(in crate::agent) fn must_watch_for_result(&self) -> bool {
        self.mind.awaited().iter().any(|it| {
            self.archetype[it.fact].sensor == Some(Sensor::Lazy) || self.archetype.wiring()[it.fact].wakes.is_none()
        })
    }

    pub(in crate::agent) fn give_up_on_result(&mut self, fact: u32) {
        self.mind.extras_mut().awaited.retain(|it| it.fact.index != fact);
        self.mind.wake(Level::Normal);
    }

    pub(in crate::agent) fn stop_waiting(&mut self) {
        self.mind.deadlines.cancel_if(|timer, _| matches!(timer, Timer::Lag(_)));
        if let Some(extras) = &mut self.mind.extras {
            extras.awaited.clear();
        }
    }
}
