//! One query, as each way of answering it sees it.

use super::effort::Effort;
use super::nodes::Rank;
use super::prepared::Model;
use super::task::Target;
use crate::{Cost, Definition};

/// What stays the same for a whole search.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub(super) definition: &'a Definition,
    pub(super) effort: &'a Effort,
    pub(super) model: &'a Model,
    pub(super) goal: u32,
    pub(super) target: &'a Target,
    pub(super) start: &'a [u64],
}

impl Problem<'_> {
    /// Where a path to this frame goes in the queue, unless it is a dead end.
    #[inline(always)]
    pub(super) fn rank(&self, cost: Cost, frame: &[u64]) -> Option<Rank> {
        let Model { task, tables, .. } = self.model;
        let estimate = tables.estimate(frame)?;
        if estimate == 0 && self.is_met(frame) {
            return Some(Rank { total: cost, distance: 0 });
        }
        Some(Rank { total: cost + tables.cost(estimate).max(task.cheapest), distance: estimate + 1 })
    }

    #[inline]
    fn is_met(&self, frame: &[u64]) -> bool {
        let (definition, task) = (self.definition, &self.model.task);
        let read = |fact| task.frame.read(definition, fact, frame);
        task.clauses_of(self.target).iter().any(|clause| task.holds(clause, frame))
            && (self.target.exact || definition.goals()[self.goal as usize].wants.holds_for(&read))
    }
}

/// The changing words of a frame. Most tasks have one, and the compiler makes much of knowing so.
pub(super) trait Width: Copy {
    fn words(self) -> usize;
}

#[derive(Clone, Copy)]
pub(super) struct One;

impl Width for One {
    #[inline]
    fn words(self) -> usize {
        1
    }
}

impl Width for usize {
    #[inline]
    fn words(self) -> usize {
        self
    }
}
