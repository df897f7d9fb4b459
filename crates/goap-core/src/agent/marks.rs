//! Four bits that an agent keeps for each goal.

use core::ops::Range;

use super::Mind;
use crate::{Definition, GoalId};

#[derive(Clone, Copy)]
pub(crate) enum Mark {
    /// It could have won the last decision, so it has not newly come up.
    Known,
    /// A step of the plan was bound to bring it up.
    Foreseen,
    /// It lost only because its progress lowered its score, and has been a candidate since.
    Outscored,
    /// It was a candidate in the last decision.
    Candidate,
}

const GOALS_PER_WORD: usize = 16;
/// The first bit of each goal.
const EVERY_GOAL: u64 = u64::MAX / 15;

pub(super) fn words(definition: &Definition) -> usize {
    definition.goals().len().div_ceil(GOALS_PER_WORD)
}

impl Mind {
    #[inline]
    fn marks(&self) -> Range<usize> {
        let end = self.history.len() - self.state.words.len();
        end - words(self.definition())..end
    }

    #[inline]
    fn mark_bit(&self, goal: GoalId, mark: Mark) -> (usize, u64) {
        (self.marks().start + goal.index() / GOALS_PER_WORD, 1 << (goal.index() % GOALS_PER_WORD * 4 + mark as usize))
    }

    #[inline]
    pub(crate) fn has_mark(&self, goal: GoalId, mark: Mark) -> bool {
        let (word, bit) = self.mark_bit(goal, mark);
        self.history[word] & bit != 0
    }

    #[inline]
    pub(crate) fn set_mark(&mut self, goal: GoalId, mark: Mark, set: bool) {
        let (word, bit) = self.mark_bit(goal, mark);
        self.history[word] = if set { self.history[word] | bit } else { self.history[word] & !bit };
    }

    #[inline]
    pub(super) fn clear_marks(&mut self, mark: Mark) {
        let marks = self.marks();
        self.history[marks].iter_mut().for_each(|word| *word &= !(EVERY_GOAL << mark as u32));
    }

    /// Takes a mark from the goals that are no candidates.
    #[inline]
    pub(super) fn clear_marks_of_absent(&mut self, mark: Mark) {
        let (marks, absent) = (self.marks(), |word: u64| !word >> Mark::Candidate as u32 & EVERY_GOAL);
        self.history[marks].iter_mut().for_each(|word| *word &= !(absent(*word) << mark as u32));
    }
}
