//! Scoring and ranking goals, and finding the first that has a plan.

use super::desk::{Contest, Desk, Winner, refill};
use super::plan::Unfinished;
use super::sense::mentions;
use super::{Toggle, Turn};
use crate::definition::{Condition, FactDef, GoalDef, TieBreak};
use crate::{Candidate, Game, Level, Observer, Planner};

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Ranks the goals in the desk's view, and plans for them in order until one wins.
    pub(super) fn hold_contest(
        &mut self,
        planner: &mut Planner,
        contest: &mut Contest,
        work: &mut u64,
    ) -> Result<(), Unfinished> {
        contest.winner = None;
        contest.plan.clear();
        contest.candidates.clear();
        for goal in self.archetype.goals() {
            contest.candidates.extend(self.candidate(goal, &mut planner.desk));
        }
        contest.candidates.sort_unstable_by(Candidate::rank);

        let by_cost = self.archetype.settings().tie_break == TieBreak::Cost;
        for position in 0..contest.candidates.len() {
            let candidate = contest.candidates[position];
            if contest.winner.is_some_and(|it| !by_cost || candidate.merit(&contest.candidates[it.position]).is_ne()) {
                break;
            }
            let found = self.plan_for(&candidate, planner, work)?;
            contest.candidates[position].plan = Some(found.map(|found| found.cost));
            if let Ok(found) = found
                && contest.winner.is_none_or(|winner| found.cost < winner.cost)
            {
                contest.winner = Some(Winner { position, cost: found.cost, reused: found.reused });
                refill(&mut contest.plan, &planner.desk.steps);
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn candidate(&mut self, goal: &GoalDef, desk: &mut Desk) -> Option<Candidate> {
        let disabled = self.mind.find_disabled(Toggle::Goal(goal.id)).is_ok();
        if disabled || !self.holds(&goal.when, desk) || self.holds(&goal.wants, desk) {
            return None;
        }
        self.look_at(desk, |fact| goal.score.considerations.iter().any(|it| it.fact == fact.id));
        let score = goal.score.at(self.archetype, &desk.view) + 0.0;
        let active = self.mind.goal.is_some_and(|active| usize::from(active) == goal.id.index());
        Some(Candidate {
            goal: goal.id,
            score,
            boosted_score: if active { score * (1.0 + self.archetype.settings().momentum_bonus) } else { score },
            level: if score > 0.0 { goal.level } else { Level::Normal },
            priority: goal.priority,
            active,
            plan: None,
        })
    }

    #[inline]
    fn holds(&mut self, condition: &Condition, desk: &mut Desk) -> bool {
        self.look_at(desk, |fact| mentions(condition, fact));
        condition.holds(self.archetype, &desk.view)
    }

    /// Brings the view up to date with the lazy sensors of the facts that are about to be read.
    #[inline]
    pub(super) fn look_at(&mut self, desk: &mut Desk, is_read: impl Fn(&FactDef) -> bool) {
        if self.sense_lazily(is_read) {
            self.set_view(desk, desk.rewound);
        }
    }

    /// Views the real state, or the one in which what the running action changes is as it was when it started.
    #[inline]
    pub(super) fn set_view(&self, desk: &mut Desk, rewound: bool) {
        desk.rewound = rewound;
        refill(&mut desk.view, &self.mind.state.words);
        if rewound {
            let archetype = self.archetype;
            for fact in archetype.actions()[self.mind.run.action as usize].written_facts().map(|fact| &archetype[fact])
            {
                let outputs = archetype.latches_of(fact).map(|latch| &archetype[latch.output]);
                outputs.chain([fact]).for_each(|fact| fact.place.copy(self.mind.at_start(), &mut desk.view));
            }
        }
    }
}
