//! A decision: who wins, and what the commit gate makes of it.
//!
//! It has three phases, each of which returns its result:
//!
//! 1. `review` settles what the past still means: failures, the detour, awaited results and the target.
//! 2. `hold_contest` ranks the goals and plans for them in order, which gives a [`Contest`].
//! 3. `gate` says whether the winner may take over now, which gives a [`Ruling`].
//!
//! A decision that runs out of work keeps only its searches. When it goes on, it is made again from the top in the
//! state of that frame, so the verdict is always about the present. Therefore the phases must be safe to repeat, and
//! whatever may happen only once belongs in `conclude` or in `commit`.

use alloc::vec::Vec;
use core::mem;

use super::Mark;
use super::plan::Unfinished;
use super::rank::{Contest, Ranking, Rivals};
use super::rules::target::Target;
use super::scratch::{Scratch, merge};
use super::{Game, Observation, Observer, Planner, Timer, Turn};
use crate::{Cost, Level, NoPlan, Reason, Ruling};

/// A decision that is ready to be committed. The winner's plan goes with it.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    pub(crate) ruling: Ruling,
    pub(crate) contest: Contest,
    pub(crate) goal: Option<u16>,
    pub(crate) level: Level,
    /// Set if there were candidates and none has a plan.
    pub(crate) no_plan: Option<NoPlan>,
    /// Whether the active goal has lost only because its progress lowered its score.
    pub(crate) outscores: bool,
    /// Whether the active goal is a candidate only with the facts that it has set up put back.
    pub(crate) pauses: bool,
}

impl Verdict {
    /// Whether committing it starts the first step of its plan.
    pub(crate) fn starts_action(&self) -> bool {
        self.goal.is_some() && matches!(self.ruling, Ruling::Adopted | Ruling::Escalated | Ruling::Interrupted)
    }

    pub(crate) fn cost(&self) -> Cost {
        self.contest.winner.map_or(Cost::ZERO, |winner| winner.cost)
    }
}

/// What the commit gate needs to know beside the contest.
struct Situation {
    /// The highest level that waits for a result to show.
    waiting: Option<Level>,
    /// Whether the running action would lead the winning plan but for its own progress, once that has been tried.
    leads_rewound: Option<bool>,
    /// Whether that trial rests on a search of an earlier frame's state.
    provisional: bool,
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Makes a whole decision, whatever it costs.
    pub(crate) fn decide_now(&mut self, planner: &mut Planner) -> Verdict {
        let mut work = u64::MAX;
        self.begin_decision(planner);
        self.continue_decision(planner, &mut work)
            .expect("a decision within one tick has work enough and a still world")
    }

    pub(crate) fn begin_decision(&mut self, planner: &mut Planner) {
        self.begin_searches(&mut planner.scratch);
        planner.reasons.clear();
    }

    pub(super) fn begin_searches(&mut self, scratch: &mut Scratch) {
        let prepared = self.archetype.prepared();
        // The game may answer otherwise at any time, so a search that asks it is good for one decision only.
        self.mind.memo.begin_decision(|goal| !prepared.asks(goal.into()));
        scratch.answers.clear();
        scratch.underway = None;
    }

    /// Spends one unit of work on scoring, and the rest on searches.
    pub(crate) fn continue_decision(&mut self, planner: &mut Planner, work: &mut u64) -> Result<Verdict, Unfinished> {
        let Planner { scratch, ranking, reasons, .. } = planner;
        if let Some(underway) = scratch.underway {
            // Its result goes to the memo, where the contest finds it.
            let _ = self.continue_search(underway, scratch, work)?;
        }
        *work = work.saturating_sub(1);

        let mut situation = self.review(reasons, scratch);
        let mut contest = self.hold_contest(Rivals::Wait, ranking, scratch, work)?;
        // Rivals wait only for a plan that goes on.
        if ranking.candidates.iter().any(|it| it.waits_for.is_some())
            && !self.goes_on(contest, &mut situation, planner, work)?
        {
            contest = self.hold_contest(Rivals::GoAhead, &mut planner.ranking, &mut planner.scratch, work)?;
        }
        let ruling = self.gate(contest, &mut situation, planner, work)?;
        contest.provisional |= situation.provisional;
        Ok(self.conclude(contest, ruling, planner))
    }

    fn review(&mut self, reasons: &mut Vec<Reason>, scratch: &mut Scratch) -> Situation {
        self.set_view(scratch, false);
        self.forgive(reasons, scratch);
        self.gather_left_out(scratch);
        self.look_at_awaited(scratch);
        let waiting = self.waiting_level();
        if waiting.is_none() {
            self.review_detour(scratch);
        }
        Situation { waiting, leads_rewound: None, provisional: false }
    }

    pub(super) fn gather_left_out(&self, scratch: &mut Scratch) {
        let timed = self.mind.deadlines.iter().filter_map(|(timer, _)| match timer {
            Timer::Rest(action) | Timer::ActionOff(action) => Some(action),
            _ => None,
        });
        scratch.left_out.clear();
        merge(&mut scratch.left_out, timed);
        if let Some(squad) = self.squad {
            let (full, claims) =
                (squad.full_resources(self.archetype, self.mind.held()), &self.archetype.wiring().claims);
            merge(&mut scratch.left_out, full.flat_map(|resource| claims[resource].1.iter().copied()));
        }
    }

    /// Ends the detour if a step has succeeded, and what remains of the plan is empty or no longer reaches the goal.
    fn review_detour(&mut self, scratch: &mut Scratch) {
        if mem::take(&mut self.mind.step_succeeded)
            && self.mind.failures.avoided().next().is_some()
            && let Some(goal) = self.mind.goal
        {
            self.look_at_search(goal, scratch);
            scratch.rehearsal.begin(&self.mind.plan, &scratch.view);
            if self.mind.plan.is_empty() || self.rehearse(goal, 0, scratch).is_none() {
                self.mind.failures.end_detour();
            }
        }
    }

    /// Whether the active goal goes on, by winning or because only its own progress is against it.
    fn goes_on(
        &mut self,
        contest: Contest,
        situation: &mut Situation,
        planner: &mut Planner,
        work: &mut u64,
    ) -> Result<bool, Unfinished> {
        Ok(match planner.ranking.winner(contest) {
            Some(winner) if winner.active => true,
            Some(winner) if winner.level > self.mind.goal_level => false,
            _ if !self.mind.running => situation.waiting.is_some(),
            _ => self.leads_but_for_own_progress(situation, planner, work)?,
        })
    }

    /// The commit gate. `docs/runtime.md` has its rows as a table.
    fn gate(
        &mut self,
        contest: Contest,
        situation: &mut Situation,
        planner: &mut Planner,
        work: &mut u64,
    ) -> Result<Ruling, Unfinished> {
        let winner = planner.ranking.winner(contest).copied();
        let (level, keeps_goal) = (winner.map(|it| it.level), winner.is_some_and(|it| it.active));
        let must_confirm = self.must_confirm(winner.as_ref(), &mut planner.scratch);
        if !self.mind.running {
            let has_candidates = planner.ranking.candidates.iter().any(|it| !it.is_unwanted || it.plan.is_some());
            return Ok(if situation.waiting.is_some() && level <= situation.waiting && has_candidates {
                Ruling::Waiting
            } else if must_confirm && !keeps_goal {
                Ruling::Confirming
            } else {
                Ruling::Adopted
            });
        }
        let committed = self.at.micros.saturating_sub(self.mind.run.started) < self.archetype.wiring().min_commit_time;
        Ok(if self.leads(&planner.ranking) {
            match self.target() {
                _ if must_confirm && !keeps_goal => Ruling::Confirming,
                Target::Returned => Ruling::TargetReturned,
                _ => Ruling::Continued,
            }
        } else if level > Some(self.mind.goal_level) {
            Ruling::Escalated
        } else if committed || !self.action().interruptible {
            Ruling::Held
        } else if self.leads_but_for_own_progress(situation, planner, work)? {
            Ruling::OwnProgress
        } else if must_confirm {
            Ruling::Confirming
        } else {
            Ruling::Interrupted
        })
    }

    /// Whether the running action is the first step of the winner's plan.
    fn leads(&self, ranking: &Ranking) -> bool {
        ranking.plan.first() == Some(&self.mind.run.action) && self.target() != Target::Changed
    }

    /// Holds the contest again without the running action's own progress, and leaves the view as it was.
    fn leads_but_for_own_progress(
        &mut self,
        situation: &mut Situation,
        planner: &mut Planner,
        work: &mut u64,
    ) -> Result<bool, Unfinished> {
        if let Some(leads) = situation.leads_rewound {
            return Ok(leads);
        }
        let Planner { scratch, rewound_ranking, .. } = planner;
        self.set_view(scratch, true);
        let mut leads = *scratch.view != *self.mind.state.words && self.target() != Target::Changed;
        if leads {
            situation.provisional = self.hold_contest(Rivals::Wait, rewound_ranking, scratch, work)?.provisional;
            leads = self.leads(rewound_ranking);
        }
        self.set_view(scratch, false);
        Ok(*situation.leads_rewound.insert(leads))
    }

    /// Sets what will wake the agent next, and tells the observer.
    fn conclude(&mut self, contest: Contest, ruling: Ruling, planner: &mut Planner) -> Verdict {
        let Planner { scratch, ranking, .. } = planner;
        let (winner, mut lacks) = (ranking.winner(contest), ranking.candidates.iter().filter_map(|it| it.plan?.err()));
        let first_lack = lacks.next().filter(|_| winner.is_none());
        let active = ranking.candidates.iter().find(|it| it.active);
        let verdict = Verdict {
            ruling,
            contest,
            goal: winner.map(|it| it.goal.index as u16),
            level: winner.map_or(Level::Normal, |it| it.level),
            no_plan: first_lack.map(|first| lacks.find(|&it| it == NoPlan::Budget).unwrap_or(first)),
            pauses: active.is_some_and(|it| it.when_put_back),
            outscores: active.zip(winner).is_some_and(|(it, by)| !by.active && self.is_outscored(it, by, scratch)),
        };
        if let Some(goal) = verdict.goal.filter(|_| verdict.starts_action()) {
            self.compute_effects(ranking.plan[0], goal, scratch);
        }

        let is_held = matches!(ruling, Ruling::Held | Ruling::Confirming);
        if is_held {
            self.begin_hold();
        }
        self.time_target();
        self.plan_to_ask_again(&ranking.candidates, winner.is_none(), scratch.answers.len() > 0);
        self.mark_candidates(ranking, verdict, is_held);
        let again = contest.provisional || (ruling == Ruling::Waiting && self.must_watch_for_result());
        self.mind.awake = again.then_some(self.mind.goal_level);
        self.mind.decisions = self.mind.decisions.wrapping_add(1);
        if O::ENABLED {
            self.give_reasons(verdict, planner);
            let decision = planner.decision(self.archetype, verdict);
            self.writer().observe(Observation::Decided(decision));
        }
        verdict
    }

    /// Remembers which goals are in the running, so that the next decision knows which have newly come up.
    fn mark_candidates(&mut self, ranking: &Ranking, verdict: Verdict, is_held: bool) {
        self.mind.clear_marks(Mark::Candidate);
        for it in &ranking.candidates {
            let could_win = !it.is_unwanted && it.waits_for.is_none() && it.plan.is_none_or(|plan| plan.is_ok());
            // A goal is new until it has had its chance. A hold gives it none, and the winner's claim may yet fall through.
            let may_lack_chance = is_held || (verdict.starts_action() && verdict.goal == Some(it.goal.index as u16));
            let is_known = could_win && (!may_lack_chance || self.mind.has_mark(it.goal, Mark::Known));
            self.mind.set_mark(it.goal, Mark::Known, is_known);
            self.mind.set_mark(it.goal, Mark::Candidate, true);
        }
        self.mind.paused.take_if(|&mut paused| ranking.candidates.iter().all(|it| it.goal.index != paused.into()));
        self.mind.clear_marks_of_absent(Mark::Known);
        self.mind.clear_marks_of_absent(Mark::Outscored);
    }
}
