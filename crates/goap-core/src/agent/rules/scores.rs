//! Scores mean what they say, and a goal that is resumed does not lose to its own progress a second time.

use crate::agent::Mark;
use crate::agent::scratch::{Scratch, refill};
use crate::agent::{Game, Observer, Turn};
use crate::definition::{Condition, GoalDef};
use crate::{Candidate, Level};

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// A goal as it would rank in a state, without momentum.
    #[inline]
    pub(in crate::agent) fn rated(&self, goal: &GoalDef, words: &[u64]) -> Candidate {
        let score = goal.score.at(self.archetype, words) + 0.0;
        Candidate {
            goal: goal.id,
            score,
            boosted_score: score,
            level: if score > 0.0 { goal.level } else { Level::Normal },
            priority: goal.priority,
            active: self.mind.goal == Some(goal.id.index as u16),
            plan: None,
            is_unwanted: score <= 0.0 && goal.score.is_vetoed(self.archetype, words),
            waits_for: None,
            when_put_back: false,
            progress_ignored: false,
        }
    }

    /// Whether a goal could begin a plan in a state.
    pub(in crate::agent) fn is_candidate_in(&self, goal: &GoalDef, words: &[u64]) -> bool {
        let holds = |condition: &Condition| condition.holds(self.archetype, words);
        holds(&goal.when) && !holds(&goal.wants) && !goal.score.is_vetoed(self.archetype, words)
    }

    /// A goal as it ranks in the view, whatever its `when` and `wants` say.
    #[inline]
    pub(in crate::agent) fn candidate_of(&mut self, goal: &GoalDef, scratch: &mut Scratch) -> Candidate {
        self.look_at(scratch, |fact| goal.score.considerations.iter().any(|it| it.fact == fact.id));
        let mut candidate = self.rated(goal, &scratch.view);
        if candidate.active {
            if self.mind.has_mark(goal.id, Mark::Outscored) {
                let undone = self.without_progress(goal, scratch);
                if undone.score > candidate.score {
                    candidate = Candidate { progress_ignored: true, ..undone };
                }
            }
            candidate.boosted_score = self.with_momentum(candidate.score);
        }
        candidate
    }

    fn with_momentum(&self, score: f64) -> f64 {
        score * (1.0 + self.archetype.settings().momentum_bonus)
    }

    /// The active goal as it would rank if its steps had not moved the facts that it wants.
    fn without_progress(&self, goal: &GoalDef, scratch: &mut Scratch) -> Candidate {
        let (archetype, wanted) = (self.archetype, &self.archetype.wiring()[goal.id].scored_wants);
        refill(&mut scratch.trial, &scratch.view);
        if self.mind.running {
            self.mind.rewind(self.action().written_facts().filter(|fact| wanted.contains(fact)), &mut scratch.trial);
        }
        for &fact in wanted {
            self.mind.undo_steps(archetype, &archetype[fact], &mut scratch.trial);
        }
        self.rated(goal, &scratch.trial)
    }

    /// Whether the active goal has lost to the winner only because its progress lowered its score.
    pub(in crate::agent) fn is_outscored(&self, active: &Candidate, winner: &Candidate, scratch: &mut Scratch) -> bool {
        let goal = &self.archetype[active.goal];
        if self.archetype.settings().momentum_bonus <= 0.0
            || self.archetype.wiring()[goal.id].scored_wants.is_empty()
            || active.plan.is_some_and(|plan| plan.is_err())
        {
            return false;
        }
        let undone = self.without_progress(goal, scratch);
        undone.score > active.score
            && Candidate { boosted_score: self.with_momentum(undone.score), ..undone }.merit(winner).is_le()
    }

    /// Moves ahead of an active goal with a constant score the rivals that score more, and all that they ever can.
    ///
    /// Momentum is there to ride out noise. Against these it would only be a permanent veto.
    #[inline]
    pub(in crate::agent) fn waive_momentum(&self, ranked: &mut [Candidate]) {
        let Some(mut place) = ranked.iter().position(|it| it.active) else { return };
        let active = ranked[place];
        if !self.archetype.wiring()[active.goal].is_constant {
            return;
        }
        for position in place + 1..ranked.len() {
            let rival = ranked[position];
            if rival.tier() != active.tier() || rival.score <= active.score {
                break;
            }
            if rival.score >= self.archetype.wiring()[rival.goal].highest_score {
                ranked[place..=position].rotate_right(1);
                place += 1;
            }
        }
    }
}
