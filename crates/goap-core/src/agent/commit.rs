//! Carrying out a verdict, and starting the plan's first action.

use core::mem;

use super::desk::{Desk, refill};
use super::mind::Run;
use super::{Turn, Verdict};
use crate::definition::Writes;
use crate::{Event, Game, Level, Observer, Outcome, Plan, Ruling, Step};

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Carries out a verdict whose plan is on the desk.
    pub(crate) fn commit(&mut self, verdict: Verdict, desk: &mut Desk) {
        match verdict.ruling {
            Ruling::Held | Ruling::Waiting | Ruling::OwnProgress => return,
            Ruling::Escalated | Ruling::Interrupted => self.end(Outcome::Interrupted),
            Ruling::Adopted | Ruling::Continued => {}
        }
        self.adopt(verdict, &desk.contest.plan);
        if verdict.starts_action() {
            self.start(&mut desk.writes);
        }
    }

    /// Whether the verdict has to wait until the squad can give it its slots.
    #[inline]
    pub(crate) fn needs_claims(&self, verdict: Verdict, desk: &Desk) -> bool {
        self.squad.is_some()
            && verdict.starts_action()
            && !self.archetype.actions()[desk.contest.plan[0] as usize].claims.is_empty()
    }

    pub(crate) fn propose(&mut self, verdict: Verdict, desk: &Desk) {
        let extras = self.mind.extras_mut();
        extras.proposal = Some(verdict);
        refill(&mut extras.proposed_plan, &desk.contest.plan);
    }

    /// Commits the proposal, if there is one. Returns false if it fell through: others have taken its slots or changed
    /// the squad's facts since it was made.
    pub(crate) fn commit_proposal(&mut self, desk: &mut Desk) -> bool {
        let Some(extras) = &mut self.mind.extras else { return true };
        let Some(verdict) = extras.proposal.take() else { return true };
        refill(&mut desk.contest.plan, &extras.proposed_plan);
        let stands = self.may_start(desk.contest.plan[0], desk);
        if stands {
            self.commit(verdict, desk);
        }
        stands
    }

    /// Goes on to the plan's next action while a decision is pending, if the goal stands and the action applies.
    pub(crate) fn carry_on(&mut self, desk: &mut Desk) {
        let (Some(goal), Some(&action)) = (self.mind.goal, self.mind.plan.first()) else { return };
        if self.mind.running || self.waiting_level().is_some() {
            return;
        }
        desk.answers.clear();
        self.set_view(desk, false);
        if self.candidate(&self.archetype.goals()[usize::from(goal)], desk).is_some()
            && self.may_start(action, desk)
            && self.compute_effects(action, goal, desk)
        {
            self.start(&mut desk.writes);
        }
    }

    fn may_start(&mut self, action: u32, desk: &mut Desk) -> bool {
        self.gather_left_out(desk);
        let definition = &self.archetype.actions()[action as usize];
        desk.left_out.binary_search(&action).is_err()
            && definition.try_in(self.archetype, &self.mind.state.words, &mut desk.writes).is_some()
    }

    /// Keeps what the action's hook says that it will write, for when it starts. False if the hook forbids it.
    pub(super) fn compute_effects(&mut self, index: u32, goal: u16, desk: &mut Desk) -> bool {
        let action = &self.archetype.actions()[index as usize];
        if let Some(extras) = &mut self.mind.extras {
            extras.computed_next.clear();
        }
        if action.hook.is_none() {
            return true;
        }
        refill(&mut desk.rehearsal.words, &self.mind.state.words);
        let possible = self.rehearse_step(index, goal, desk).is_some();
        if let Some(extras) = self.mind.extras.as_mut().filter(|_| possible) {
            extras.computed_next.extend_from_slice(&desk.rehearsal.writes[action.effects.len()..]);
        }
        possible
    }

    fn adopt(&mut self, verdict: Verdict, steps: &[u32]) {
        if self.mind.rests.avoided().any(|action| steps.contains(&action)) {
            self.mind.rests.end_detour();
        }
        refill(&mut self.mind.plan, steps);
        self.change_goal(verdict.goal, verdict.level);

        let said_already = mem::replace(&mut self.mind.said_no_plan, verdict.no_plan.is_some());
        if let Some(reason) = verdict.no_plan.filter(|_| !said_already) {
            self.emit(Event::NoPlan { reason });
        }
        if let Some(goal) = verdict.goal.filter(|_| !verdict.reused) {
            let plan = Plan { steps, owner: self.archetype.owner(), cost: verdict.cost };
            self.emit(Event::PlanMade { goal: &self.archetype.goals()[usize::from(goal)], plan });
        }
    }

    pub(crate) fn change_goal(&mut self, goal: Option<u16>, level: Level) {
        self.mind.goal_level = level;
        let before = mem::replace(&mut self.mind.goal, goal);
        if before != goal || goal.is_none() {
            self.mind.rests.end_detour();
        }
        if before != goal {
            let [from, to] = [before, goal].map(|goal| goal.map(|goal| &self.archetype.goals()[usize::from(goal)]));
            self.emit(Event::GoalChanged { from, to });
        }
    }

    fn start(&mut self, writes: &mut Writes) {
        let mind = &mut *self.mind;
        mind.run = Run { action: mind.plan[0], serial: mind.run.serial.wrapping_add(1), started: self.at.micros };
        mind.running = true;
        mind.history[..mind.state.words.len()].copy_from_slice(&mind.state.words);
        if let Some(extras) = &mut mind.extras {
            mem::swap(&mut extras.computed, &mut extras.computed_next);
        }
        self.land(&self.archetype.actions()[self.mind.run.action as usize].on_start, false, writes);
        self.game.enter(self.actor, Step { mind: self.mind });
        self.emit_about(|mind| Event::ActionStarted { step: Step { mind } });
    }
}
