//! The end of an action: its effects, its rest, and its executor's exit.

use alloc::vec::Vec;

use super::{Event, Game, Observation, Observer, Outcome, Source, Status, Step, Turn};
use crate::Level;
use crate::definition::{Change, Effect, Writes};

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Acts on how the running action is doing.
    pub(crate) fn advance(&mut self, status: Status, writes: &mut Writes) {
        match status {
            Status::Running => return,
            Status::Succeeded => {
                self.await_results();
                self.extend_trail();
                self.land(self.action().on_success(), true, writes);
                self.mind.failures.note_success(self.mind.run.action);
                self.mind.plan.remove(0);
                if self.mind.plan.is_empty() {
                    self.finish_plan();
                }
                self.mind.step_succeeded = true;
                self.mind.may_leave |= self.mind.wary && self.step_ended_goal();
                self.end(Outcome::Succeeded);
            }
            Status::Failed => {
                self.note_failure();
                self.mind.plan.clear();
                // Nobody waits for a plan that has failed, and a failure is no flicker.
                self.mind.release_rivals();
                self.mind.may_leave = true;
                self.end(Outcome::Failed);
            }
        }
        self.mind.wake(Level::Normal);
    }

    pub(crate) fn end(&mut self, outcome: Outcome) {
        self.mind.running = false;
        self.mind.reported = Status::Running;
        self.end_doubts();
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
        self.mind.may_leave = true;
        self.mind.wake(Level::Normal);
    }

    pub(crate) fn stop(&mut self) {
        self.abandon();
        self.change_goal(None, Level::Normal);
        self.stop_waiting();
        self.cancel_hold();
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
}
