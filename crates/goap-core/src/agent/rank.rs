//! Ranking the goals, and finding the first that has a plan.

use alloc::vec::Vec;

use super::plan::Unfinished;
use super::rules::keep::Bar;
use super::scratch::{Scratch, refill};
use super::{Game, Observer, Timer, Turn};
use crate::definition::{Condition, FactDef, GoalDef, TieBreak};
use crate::{Candidate, Cost, GoalId};

/// The lists that a contest fills. They are kept from one decision to the next for their allocations.
#[derive(Default)]
pub(crate) struct Ranking {
    /// Best first.
    pub(crate) candidates: Vec<Candidate>,
    /// The met goals that lower levels may not undo, and what that bars to the candidates that were planned for.
    pub(crate) kept: Vec<GoalId>,
    pub(crate) bars: Vec<Bar>,
    /// The winner's.
    pub(crate) plan: Vec<u32>,
}

/// What a contest came to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contest {
    pub(crate) winner: Option<Winner>,
    /// Whether a result from an earlier frame stood in for a search of the present state.
    pub(crate) provisional: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Winner {
    /// Among the candidates.
    pub(crate) position: usize,
    pub(crate) cost: Cost,
    pub(crate) reused: bool,
}

/// Whether rivals that would undo what the active goal has set up wait for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rivals {
    Wait,
    GoAhead,
}

pub(super) enum Standing {
    /// It is turned off, or its `when` does not hold.
    Absent,
    Met,
    Candidate(Candidate),
}

impl Standing {
    pub(super) fn candidate(self) -> Option<Candidate> {
        if let Self::Candidate(candidate) = self { Some(candidate) } else { None }
    }
}

impl Ranking {
    pub(crate) fn winner(&self, contest: Contest) -> Option<&Candidate> {
        contest.winner.map(|winner| &self.candidates[winner.position])
    }
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Ranks the goals in the view, and plans for them in order until one wins.
    pub(super) fn hold_contest(
        &mut self,
        rivals: Rivals,
        ranking: &mut Ranking,
        scratch: &mut Scratch,
        work: &mut u64,
    ) -> Result<Contest, Unfinished> {
        self.rank(ranking, scratch);
        let (Ranking { candidates, kept, bars, plan }, mut contest) = (ranking, Contest::default());
        let by_cost = self.archetype.settings().tie_break == TieBreak::Cost;
        for position in 0..candidates.len() {
            let candidate = candidates[position];
            if contest.winner.is_some_and(|it| !by_cost || candidate.merit(&candidates[it.position]).is_ne()) {
                break;
            }
            if candidate.is_unwanted && !candidate.active {
                continue;
            }
            self.rule_out(&candidate, kept, bars, scratch);
            let Some(found) = self.plan_for(&candidate, scratch, work)? else { continue };
            contest.provisional |= found.provisional;
            candidates[position].plan = Some(found.result);
            let Ok(cost) = found.result else { continue };
            if rivals == Rivals::Wait && !candidate.active {
                candidates[position].waits_for = self.waits_for(&self.archetype[candidate.goal], scratch);
            }
            if candidates[position].waits_for.is_none() && contest.winner.is_none_or(|winner| cost < winner.cost) {
                contest.winner = Some(Winner { position, cost, reused: found.reused });
                refill(plan, &scratch.steps);
                // An active goal that ranks lower in spite of its bonus has had that waived.
                let later = candidates[position + 1..].iter_mut();
                later.filter(|it| it.active && it.merit(&candidate).is_le()).for_each(|it| it.boosted_score = it.score);
            }
        }
        Ok(contest)
    }

    fn rank(&mut self, ranking: &mut Ranking, scratch: &mut Scratch) {
        ranking.candidates.clear();
        ranking.kept.clear();
        ranking.bars.clear();
        ranking.plan.clear();
        for goal in self.archetype.goals() {
            match self.standing(goal, scratch) {
                Standing::Absent => {}
                Standing::Met => ranking.kept.extend(self.is_kept(goal, scratch).then_some(goal.id)),
                Standing::Candidate(candidate) => ranking.candidates.push(candidate),
            }
        }
        ranking.candidates.sort_unstable_by(Candidate::rank);
        self.waive_momentum(&mut ranking.candidates);
    }

    /// Lists the goals that are being kept, without ranking the others.
    pub(super) fn gather_kept(&mut self, ranking: &mut Ranking, scratch: &mut Scratch) {
        let archetype = self.archetype;
        ranking.kept.clear();
        ranking.bars.clear();
        for goal in archetype.goals().iter().filter(|goal| !archetype.wiring()[goal.id].guarded.is_empty()) {
            if matches!(self.standing(goal, scratch), Standing::Met) && self.is_kept(goal, scratch) {
                ranking.kept.push(goal.id);
            }
        }
    }

    #[inline]
    pub(super) fn standing(&mut self, goal: &GoalDef, scratch: &mut Scratch) -> Standing {
        let index = goal.id.index as u16;
        if self.mind.deadlines.has(Timer::GoalOff(index)) {
            return Standing::Absent;
        }
        let when_put_back = !self.holds(&goal.when, scratch);
        if when_put_back && !self.when_holds_put_back(goal, scratch) {
            Standing::Absent
        } else if !self.holds(&goal.wants, scratch) {
            Standing::Candidate(Candidate { when_put_back, ..self.candidate_of(goal, scratch) })
        } else if when_put_back {
            Standing::Absent
        } else {
            Standing::Met
        }
    }

    #[inline]
    fn holds(&mut self, condition: &Condition, scratch: &mut Scratch) -> bool {
        self.look_at(scratch, |fact| condition.reads(fact.id));
        condition.holds(self.archetype, &scratch.view)
    }

    /// Brings the view up to date with the lazy sensors of the facts that are about to be read.
    #[inline]
    pub(super) fn look_at(&mut self, scratch: &mut Scratch, is_read: impl Fn(&FactDef) -> bool) {
        if self.sense_lazily(is_read) {
            self.set_view(scratch, scratch.rewound);
        }
    }

    /// Views the real state, or the one without the running action's own progress.
    #[inline]
    pub(super) fn set_view(&self, scratch: &mut Scratch, rewound: bool) {
        scratch.rewound = rewound;
        refill(&mut scratch.view, &self.mind.state.words);
        if rewound {
            self.mind.rewind(self.action().written_facts(), &mut scratch.view);
        }
    }
}
