//! A decision: who wins, and what the commit gate makes of it.
//!
//! A decision that runs out of work keeps only its searches. When it goes on, it is made again from the top in the
//! state of that frame, so the verdict is always about the present.

use alloc::boxed::Box;
use core::mem;

use super::desk::{Contest, Desk, refill};
use super::plan::Unfinished;
use super::{Toggle, Turn};
use crate::{AgentId, Archetype, Capacity, Cost, Decision, Error, Game, Level, Mind, Moment, NoPlan};
use crate::{Observation, Observer, Plan, Planner, Ruling, State};

/// A decision that is ready to be committed. The winner's plan goes with it.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    pub(crate) ruling: Ruling,
    pub(crate) goal: Option<u16>,
    pub(crate) level: Level,
    pub(crate) cost: Cost,
    pub(crate) reused: bool,
    /// Set if there were candidates and none has a plan.
    pub(crate) no_plan: Option<NoPlan>,
}

impl Verdict {
    /// Whether committing it starts the first step of its plan.
    pub(crate) fn starts_action(&self) -> bool {
        self.goal.is_some() && matches!(self.ruling, Ruling::Adopted | Ruling::Escalated | Ruling::Interrupted)
    }
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Makes a whole decision, whatever it costs.
    pub(crate) fn decide_now(&mut self, planner: &mut Planner) -> Verdict {
        let mut work = u64::MAX;
        self.begin_decision(&mut planner.desk);
        self.continue_decision(planner, &mut work)
            .expect("a decision within one tick has work enough and a still world")
    }

    pub(crate) fn begin_decision(&mut self, desk: &mut Desk) {
        let prepared = self.archetype.prepared();
        // The game may answer otherwise at any time, so a search that asks it is good for one decision only.
        self.mind.memo.begin_decision(|goal| !prepared.asks(goal.into()));
        desk.answers.clear();
        desk.underway = None;
    }

    /// Spends one unit of work on scoring, and the rest on searches.
    pub(crate) fn continue_decision(&mut self, planner: &mut Planner, work: &mut u64) -> Result<Verdict, Unfinished> {
        if let Some(underway) = planner.desk.underway {
            // Its result goes to the memo, where the ranking below finds it.
            let _ = self.continue_search(underway, planner, work)?;
        }
        *work = work.saturating_sub(1);

        let desk = &mut planner.desk;
        (desk.ran_out, desk.relied_on_old) = (false, false);
        self.gather_left_out(desk);
        self.set_view(desk, false);
        self.look_at_awaited(desk);
        let waiting = self.waiting_level();
        if waiting.is_none() {
            self.review_detour(desk);
        }

        let mut contest = mem::take(&mut desk.contest);
        let ruling =
            self.hold_contest(planner, &mut contest, work).and_then(|()| self.rule(&contest, waiting, planner, work));
        planner.desk.contest = contest;
        Ok(self.conclude(ruling?, &mut planner.desk))
    }

    pub(super) fn gather_left_out(&self, desk: &mut Desk) {
        let left_out = &mut desk.left_out;
        left_out.clear();
        left_out.extend(self.mind.rests.resting());
        for &(what, _) in self.mind.disabled() {
            if let Toggle::Action(action) = what {
                left_out.push(action.index);
            }
        }
        if let Some(squad) = self.squad {
            for resource in squad.full_resources(self.archetype, self.mind) {
                left_out.extend_from_slice(&self.archetype.wiring().claims[resource].1);
            }
        }
        left_out.sort_unstable();
        left_out.dedup();
    }

    fn look_at_awaited(&mut self, desk: &mut Desk) {
        for position in 0..self.mind.extras.as_ref().map_or(0, |extras| extras.awaited.len()) {
            let awaited = self.mind.extras_mut().awaited[position].fact;
            self.look_at(desk, |fact| fact.id == awaited);
        }
    }

    /// Ends the detour if a step has succeeded, and what remains of the plan is empty or no longer reaches the goal.
    fn review_detour(&mut self, desk: &mut Desk) {
        if mem::take(&mut self.mind.step_succeeded)
            && self.mind.rests.avoided().next().is_some()
            && let Some(goal) = self.mind.goal
        {
            self.look_at_search(goal, desk);
            refill(&mut desk.rehearsal.steps, &self.mind.plan);
            if self.mind.plan.is_empty() || self.rehearse(goal, 0, desk).is_none() {
                self.mind.rests.end_detour();
            }
        }
    }

    /// The commit gate.
    fn rule(
        &mut self,
        contest: &Contest,
        waiting: Option<Level>,
        planner: &mut Planner,
        work: &mut u64,
    ) -> Result<Ruling, Unfinished> {
        let level = contest.winner.map(|winner| contest.candidates[winner.position].level);
        let Some(step) = self.mind.step() else {
            let waits = waiting.is_some() && level <= waiting && !contest.candidates.is_empty();
            return Ok(if waits { Ruling::Waiting } else { Ruling::Adopted });
        };
        let committed = self.at.micros.saturating_sub(self.mind.run.started) < self.archetype.wiring().min_commit_time;
        Ok(if self.leads(contest) {
            Ruling::Continued
        } else if level > Some(self.mind.goal_level) {
            Ruling::Escalated
        } else if committed || !step.action().interruptible {
            Ruling::Held
        } else if self.leads_but_for_own_progress(planner, work)? {
            Ruling::OwnProgress
        } else {
            Ruling::Interrupted
        })
    }

    /// Whether the running action is the first step of the winner's plan.
    fn leads(&self, contest: &Contest) -> bool {
        contest.plan.first() == Some(&self.mind.run.action) && !self.target_changed()
    }

    fn leads_but_for_own_progress(&mut self, planner: &mut Planner, work: &mut u64) -> Result<bool, Unfinished> {
        self.set_view(&mut planner.desk, true);
        if *planner.desk.view == *self.mind.state.words || self.target_changed() {
            return Ok(false);
        }
        let mut contest = mem::take(&mut planner.desk.second_contest);
        let leads = self.hold_contest(planner, &mut contest, work).map(|()| self.leads(&contest));
        planner.desk.second_contest = contest;
        leads
    }

    fn conclude(&mut self, ruling: Ruling, desk: &mut Desk) -> Verdict {
        let Contest { candidates, winner, .. } = &desk.contest;
        let best = winner.map(|winner| candidates[winner.position]);
        let reason = if desk.ran_out { NoPlan::Budget } else { NoPlan::Impossible };
        let verdict = Verdict {
            ruling,
            goal: best.map(|best| best.goal.index as u16),
            level: best.map_or(Level::Normal, |best| best.level),
            cost: winner.map_or(Cost::ZERO, |winner| winner.cost),
            reused: winner.is_some_and(|winner| winner.reused),
            no_plan: (best.is_none() && !candidates.is_empty()).then_some(reason),
        };
        if let Some(goal) = verdict.goal.filter(|_| verdict.starts_action()) {
            self.compute_effects(desk.contest.plan[0], goal, desk);
        }
        let again = matches!(ruling, Ruling::Held | Ruling::Waiting) || desk.relied_on_old;
        self.mind.awake = again.then_some(self.mind.goal_level);
        self.mind.decisions = self.mind.decisions.wrapping_add(1);
        if O::ENABLED {
            let decision = desk.decision(self.archetype, ruling);
            self.writer().observe(Observation::Decided(decision));
        }
        verdict
    }
}

impl Desk {
    fn decision(&self, archetype: &Archetype, ruling: Ruling) -> Decision<'_> {
        let Contest { candidates, winner, plan } = &self.contest;
        Decision {
            candidates,
            winner: winner.map(|winner| winner.position),
            plan: Plan { steps: plan, owner: archetype.owner(), cost: winner.map_or(Cost::ZERO, |winner| winner.cost) },
            reused: winner.is_some_and(|winner| winner.reused),
            provisional: self.relied_on_old,
            ruling,
            left_out: &self.left_out,
        }
    }
}

impl Planner {
    /// Decides as a new agent would in this state: with no active goal and no failures. Every hook is taken to allow
    /// its action, add no cost and change nothing, and no sensor is asked.
    pub fn decide(&mut self, archetype: &Archetype, state: &State) -> Result<Decision<'_>, Error> {
        if state.definition.owner() != archetype.owner() {
            return Err(Error::ForeignHandle);
        }
        let known = self.desk.stand_in.take().filter(|mind| mind.definition().is(archetype));
        let mut mind = known.unwrap_or_else(|| Box::new(Mind::new(archetype, AgentId::FIRST, &Capacity::default())));
        mind.state.words.copy_from_slice(&state.words);
        let at = Moment::default();
        let mut turn =
            Turn { archetype, mind: &mut mind, observer: &mut (), at, actor: &mut (), game: &mut (), squad: None };
        let ruling = turn.decide_now(self).ruling;
        self.desk.stand_in = Some(mind);
        Ok(self.desk.decision(archetype, ruling))
    }
}
