//! Carrying out a verdict, and starting the plan's first action.

use core::mem;

use super::scratch::{Scratch, refill};
use super::{Event, Game, Observer, Outcome, Planner, Step, Timer, Turn, Verdict};
use super::{Mark, Run};
use crate::{Level, Plan, Ruling};

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Carries out the verdict that was last reached with this planner.
    pub(crate) fn commit(&mut self, verdict: Verdict, planner: &mut Planner) {
        match verdict.ruling {
            Ruling::Held | Ruling::Waiting | Ruling::Confirming => return,
            Ruling::OwnProgress => return self.cancel_hold(),
            Ruling::Escalated | Ruling::Interrupted => {
                self.mind.failures.note_interruption(self.mind.run.action, verdict.goal);
                self.note_departure(self.departure());
                self.end(Outcome::Interrupted);
            }
            Ruling::Adopted | Ruling::Continued | Ruling::TargetReturned => {}
        }
        self.cancel_hold();
        let changes_goal = verdict.goal != self.mind.goal;
        self.adopt(verdict, &planner.ranking.plan);
        if verdict.starts_action() {
            self.goal().into_iter().for_each(|goal| self.mind.set_mark(goal.id, Mark::Known, true));
            self.start(&mut planner.scratch);
        } else if changes_goal && self.mind.running {
            self.foresee_rivals(&mut planner.scratch);
        }
    }

    /// Whether the verdict has to wait until the squad can give it its slots.
    #[inline]
    pub(crate) fn needs_claims(&self, verdict: Verdict, planner: &Planner) -> bool {
        self.squad.is_some()
            && verdict.starts_action()
            && !self.archetype.actions()[planner.ranking.plan[0] as usize].claims.is_empty()
    }

    pub(crate) fn propose(&mut self, verdict: Verdict, planner: &Planner) {
        let extras = self.mind.extras_mut();
        extras.proposal = Some(verdict);
        refill(&mut extras.proposed_plan, &planner.ranking.plan);
    }

    /// Commits the proposal, if there is one. Returns false if it fell through: others have taken its slots or changed
    /// the squad's facts since it was made.
    pub(crate) fn commit_proposal(&mut self, planner: &mut Planner) -> bool {
        let Some(extras) = &mut self.mind.extras else { return true };
        let Some(verdict) = extras.proposal.take() else { return true };
        refill(&mut planner.ranking.plan, &extras.proposed_plan);
        self.gather_left_out(&mut planner.scratch);
        let (action, scratch) = (planner.ranking.plan[0], &mut planner.scratch);
        let stands = scratch.left_out.binary_search(&action).is_err() && self.applies(action, scratch);
        if stands {
            self.commit(verdict, planner);
        }
        stands
    }

    /// Goes on to the plan's next action while a decision is pending, if the goal stands and may use the action.
    pub(crate) fn carry_on(&mut self, planner: &mut Planner) {
        let (Some(goal), Some(&action)) = (self.mind.goal, self.mind.plan.first()) else { return };
        // With a rival at hand the decision must come first, or each would meet an action too young to interrupt.
        let has_rival = self.is_holding() || self.mind.steps_awaited > 0;
        if self.mind.running || self.waiting_level().is_some() || has_rival {
            return;
        }
        let Planner { scratch, ranking, .. } = planner;
        scratch.answers.clear();
        self.set_view(scratch, false);
        let Some(active) = self.standing(&self.archetype.goals()[usize::from(goal)], scratch).candidate() else {
            return;
        };
        self.gather_kept(ranking, scratch);
        self.gather_left_out(scratch);
        self.rule_out(&active, &ranking.kept, &mut ranking.bars, scratch);
        if scratch.ruled_out.binary_search(&action).is_err()
            && self.applies(action, scratch)
            && self.compute_effects(action, goal, scratch)
        {
            self.start(scratch);
        }
    }

    fn applies(&self, action: u32, scratch: &mut Scratch) -> bool {
        let action = &self.archetype.actions()[action as usize];
        action.try_in(self.archetype, &self.mind.state.words, &mut scratch.writes).is_some()
    }

    /// Keeps what the action's hook says that it will write, for when it starts. False if the hook forbids it.
    pub(super) fn compute_effects(&mut self, index: u32, goal: u16, scratch: &mut Scratch) -> bool {
        let action = &self.archetype.actions()[index as usize];
        if let Some(extras) = &mut self.mind.extras {
            extras.computed_next.clear();
        }
        if action.hook.is_none() {
            return true;
        }
        scratch.rehearsal.begin(&[], &self.mind.state.words);
        let possible = self.rehearse_step(index, goal, scratch).is_some();
        if let Some(extras) = self.mind.extras.as_mut().filter(|_| possible) {
            extras.computed_next.extend_from_slice(&scratch.rehearsal.writes[action.effects.len()..]);
        }
        possible
    }

    fn adopt(&mut self, verdict: Verdict, steps: &[u32]) {
        let has_failed = self.mind.failures.avoided().any(|action| action == self.mind.run.action);
        if self.mind.failures.avoided().any(|action| steps.contains(&action)) {
            self.mind.failures.end_detour();
        }
        if let Some(left) = self.goal().filter(|_| verdict.goal != self.mind.goal) {
            // To come back after the rest of a failed action is no change of mind.
            if !has_failed && !left.wants.holds(self.archetype, &self.mind.state.words) {
                self.note_departure(Timer::LeftGoal(left.id.index as u16));
            }
            if verdict.pauses {
                self.mind.pause(self.archetype, left);
            }
            if verdict.outscores {
                self.mind.set_mark(left.id, Mark::Outscored, true);
            }
        }
        refill(&mut self.mind.plan, steps);
        self.change_goal(verdict.goal, verdict.level);

        let said_already = mem::replace(&mut self.mind.said_no_plan, verdict.no_plan.is_some());
        if let Some(reason) = verdict.no_plan.filter(|_| !said_already) {
            self.emit(Event::NoPlan { reason });
        }
        if let Some(goal) = self.goal().filter(|_| verdict.contest.winner.is_some_and(|it| !it.reused)) {
            let plan = Plan { steps, owner: self.archetype.owner(), cost: verdict.cost() };
            self.emit(Event::PlanMade { goal, plan });
        }
    }

    pub(crate) fn change_goal(&mut self, goal: Option<u16>, level: Level) {
        let from = self.goal();
        self.mind.goal_level = level;
        let has_changed = mem::replace(&mut self.mind.goal, goal) != goal;
        if has_changed {
            self.mind.forget_goal(self.archetype.wiring());
            goal.into_iter().for_each(|goal| self.note_arrival(Timer::LeftGoal(goal)));
            self.emit(Event::GoalChanged { from, to: self.goal() });
        }
    }

    fn start(&mut self, scratch: &mut Scratch) {
        let mind = &mut *self.mind;
        mind.run = Run { action: mind.plan[0], serial: mind.run.serial.wrapping_add(1), started: self.at.micros };
        mind.running = true;
        mind.note_start();
        if let Some(extras) = &mut mind.extras {
            mem::swap(&mut extras.computed, &mut extras.computed_next);
        }
        self.note_arrival(Timer::LeftAction(self.mind.run.action));
        self.foresee_rivals(scratch);
        self.land(&self.action().on_start, false, &mut scratch.writes);
        self.game.enter(self.actor, Step { mind: self.mind });
        self.emit_about(|mind| Event::ActionStarted { step: Step { mind } });
    }
}
