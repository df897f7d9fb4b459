//! The end of an action: its effects, its rest, and its executor's exit.

use alloc::vec::Vec;

use super::Turn;
use super::mind::Awaited;
use crate::definition::{Change, Effect, FactType, Writes};
use crate::time::micros;
use crate::{Event, Game, Level, Observation, Observer, Outcome, Source, Status, Step, Value};

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Acts on how the running action is doing.
    pub(crate) fn advance(&mut self, status: Status, writes: &mut Writes) {
        let action = self.mind.run.action;
        match status {
            Status::Running => return,
            Status::Succeeded => {
                self.await_results();
                self.land(self.archetype.actions()[action as usize].on_success(), true, writes);
                self.mind.rests.succeeded(action);
                self.mind.plan.remove(0);
                self.mind.step_succeeded = true;
                self.end(Outcome::Succeeded);
            }
            Status::Failed => {
                self.mind.rests.failed(action, self.at.micros, self.archetype.wiring().retry_delay);
                self.mind.plan.clear();
                self.end(Outcome::Failed);
            }
        }
        self.mind.wake(Level::Normal);
    }

    pub(crate) fn end(&mut self, outcome: Outcome) {
        self.mind.running = false;
        self.mind.reported = Status::Running;
        self.game.exit(self.actor, Step { mind: self.mind }, outcome);
        self.emit_about(|mind| Event::ActionEnded { step: Step { mind }, outcome });
    }

    /// Ends the running action outside a tick: as the game has reported, or else as interrupted.
    pub(crate) fn abandon(&mut self) {
        self.advance(self.mind.reported, &mut Vec::new());
        if self.mind.running {
            self.end(Outcome::Interrupted);
        }
        self.mind.plan.clear();
        self.mind.wake(Level::Normal);
    }

    pub(crate) fn stop(&mut self) {
        self.abandon();
        self.change_goal(None, Level::Normal);
        self.stop_waiting();
        self.writer().observe(Observation::Stopped);
    }

    /// Writes effects, and what the hook computed if asked to, except on `sensed` facts. Operands are read as they
    /// were when the action started.
    pub(crate) fn land(&mut self, effects: &[Effect], with_computed: bool, writes: &mut Writes) {
        let archetype = self.archetype;
        writes.clear();
        for effect in effects.iter().filter(|effect| !archetype[effect.fact].sensed) {
            let at_start = |fact| archetype.read(fact, self.mind.at_start());
            writes.push((effect.fact, effect.result(self.mind.state.value(effect.fact), &at_start)));
            let operand = effect.operand.value(&at_start);
            self.writer().publish(&archetype[effect.fact], effect.change, operand, false);
        }
        let stated = writes.len();
        writes.extend(self.mind.computed().iter().filter(|&&(fact, _)| with_computed && !archetype[fact].sensed));
        for &(fact, value) in &writes[stated..] {
            self.writer().publish(&archetype[fact], Change::Set, value, false);
        }
        if !writes.is_empty() {
            self.writer().write(writes, Source::Effect);
        }
    }

    /// Notes the results that sensors with a lag should soon show.
    fn await_results(&mut self) {
        if self.mind.extras.is_none() {
            return;
        }
        let archetype = self.archetype;
        let action = &archetype.actions()[self.mind.run.action as usize];
        for fact in action.written_facts().map(|fact| &archetype[fact]).filter(|fact| !fact.lag.is_zero()) {
            let Some(expected) = (Step { mind: self.mind }).aim_value(fact.id) else { continue };
            let (before, until) = (fact.read(self.mind.at_start()), self.at.micros.saturating_add(micros(fact.lag)));
            let level = self.mind.goal_level;
            let awaited = &mut self.mind.extras_mut().awaited;
            awaited.retain(|earlier| earlier.fact != fact.id);
            awaited.push(Awaited { fact: fact.id, before, expected, until, level });
        }
    }

    /// Forgets the results that have shown or are overdue, and gives the highest level that still waits for one.
    pub(crate) fn waiting_level(&mut self) -> Option<Level> {
        let (state, now) = (&self.mind.state, self.at.micros);
        let awaited = &mut self.mind.extras.as_mut()?.awaited;
        awaited.retain(|it| now < it.until && !it.is_seen(&state.definition[it.fact].kind, state.value(it.fact)));
        awaited.iter().map(|it| it.level).max()
    }

    fn stop_waiting(&mut self) {
        if let Some(extras) = &mut self.mind.extras {
            extras.awaited.clear();
        }
    }
}

impl Awaited {
    /// A sensor rarely reports a number exactly as planned, so for numbers any change counts.
    fn is_seen(&self, kind: &FactType, value: Value) -> bool {
        value == self.expected || (kind.bounds().is_some() && value != self.before)
    }
}
