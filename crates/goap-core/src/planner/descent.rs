//! Follows steps that bring the estimate down by their own cost.
//!
//! If they reach the goal, the plan costs what the first estimate said that any plan must. Most queries end so, with no
//! queue and no hash table.

use core::mem;

use super::Oracle;
use super::bits::ones;
use super::nodes::Rank;
use super::problem::{Problem, Width};
use super::successor::Stepper;
use crate::Cost;

/// A path along which the estimate has been exact so far. Its state is the stepper's `from`.
#[derive(Clone, Copy)]
pub(super) struct Descent {
    pub(super) cost: Cost,
    pub(super) rank: Rank,
}

impl Descent {
    /// Takes one more such step if there is one, and returns its action.
    #[inline]
    pub(super) fn step(
        &mut self,
        problem: &Problem<'_>,
        stepper: &mut Stepper,
        oracle: &mut dyn Oracle,
        width: impl Width,
    ) -> Option<u32> {
        let (task, Rank { total, distance }) = (&problem.model.task, self.rank);
        for block in problem.model.sieve.blocks(&stepper.from) {
            let (_, useful) = problem.model.sieve.sift(task, &stepper.from, block, stepper.enabled[block]);
            for operator in ones(useful).map(|bit| &task.operators[64 * block + bit]) {
                if operator.has_hook && stepper.preview(problem, operator, self.cost).is_none_or(|it| it.total > total)
                {
                    continue;
                }
                let step = stepper.step(problem, operator, oracle, width.words());
                let Some(cost) = step.map(|step| self.cost + step).filter(|&cost| cost <= total) else { continue };
                // A step must come nearer, or free steps could go round in a circle.
                if let Some(rank) =
                    problem.rank(cost, &stepper.to).filter(|it| it.total == total && it.distance < distance)
                {
                    mem::swap(&mut stepper.from, &mut stepper.to);
                    *self = Self { cost, rank };
                    return Some(operator.action);
                }
            }
        }
        None
    }
}
