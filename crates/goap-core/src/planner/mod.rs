//! The optimal planner.
//!
//! Preparation goes from `terms` and `rules` through `relevance` to a `task` for each goal, with its `sieve`, `tables`
//! and `stubborn` sets. A `search` then tries a table walk, a `descent` and `astar`, in that order.
//!
//! | word | meaning |
//! |---|---|
//! | key | a fact's value as a whole number from 0, in the fact's order |
//! | need, clause | a range that one key must lie in; several needs that must hold together |
//! | operator | an action with one clause of its `requires`, so an action with an `$any` has several |
//! | task, model | one goal's operators and variables; a task with its aids to searching |
//! | frame | a state packed to a task's variables |
//! | oracle, question | the game's hooks; a queued step whose hook has not been asked yet |
//!
//! A change here must keep three things true:
//!
//! 1. **An estimate is never too high,** whatever a query excludes or a hook adds. What the analysis cannot express is
//!    assumed to go the goal's way, and only `successor` evaluates it in full.
//! 2. **A result depends only on the query,** and there only on the bits that [`Prepared::depends_on`] names, since
//!    agents remember results by those. Nothing is kept from one search to the next, and every limit is a count.
//! 3. **Slicing changes nothing.** A search can stop after any unit of work, and goes on to the same plan.
//!
//! `tests/brute_force.rs` checks all three. Give a new shortcut a name in `tally`, and that test fails until it has fired.
//!
//! # Why no shortcut loses the cheapest plan
//!
//! `relevance`, `tables`, `descent`, `stubborn`, `reach` and `astar` each give their own reason. These are the rest:
//!
//! - **Far bounds.** An int's bound is ignored if it is 65,536 or more away, like the default range's, so a counter
//!   that nothing reads is not searched. A query that starts within `max_plan_depth` steps of such a bound uses a
//!   second model, which keeps it.
//! - **The walk.** If one table holds the whole model exactly, the plan is read off it. The walk gives up if that plan
//!   is too long or uses an excluded action.
//! - **A table for each way** is made where 2 to 12 actions can meet one part of the goal. While that part is unmet,
//!   every plan runs one of them.
//! - **Dead ends.** A state from which a table sees no way is dropped, since a table has every real path.
//! - **Useless steps.** A step that changes nothing for the better is skipped, since the plan without it is no dearer,
//!   and shorter.
//! - **Hooks** are queued at their best cost, since a hook only adds cost or refuses, and the facts that it writes are
//!   assumed to be ideal.
//!
//! A\* takes the least total first, then the state nearest to the goal, then the oldest. After 16 expansions it runs
//! the `reach` test and starts to use stubborn sets, unless sampled states showed a gain and they were used from the
//! start. They pause while they prune little. `max_expansions` bounds each stage, and `expanded` counts the stage that
//! answered.
//!
//! # Limits
//!
//! | limit | beyond it |
//! |---|---|
//! | about a million facts, conditions and effects over all goals' models | the remaining goals share one model without tables or stubborn sets, so preparation stays linear |
//! | 12 million table transitions, and under 2 MB for a typical archetype's tables and models | each goal's tables get smaller |
//! | 16 alternatives in one condition | the condition guides the search less |
//! | 256 operators in one model | there are no stubborn sets |
//! | 1 GiB of nodes, counted from the width of a state | the search ends in `budget`, at the same node on every machine |

mod astar;
mod bits;
mod descent;
mod effort;
mod frame;
mod keys;
mod nodes;
mod prepared;
mod problem;
mod reach;
mod relevance;
mod rules;
mod search;
mod sieve;
mod stubborn;
mod successor;
mod tables;
mod tally;
mod task;
mod terms;
#[cfg(test)]
mod tests;

use core::fmt;

pub(crate) use prepared::Prepared;
pub(crate) use search::{Oracle, Progress, Query, Search};

use crate::{ActionId, Cost, GoalId, State, Value};

/// The cheapest way to a goal. It borrows the planner until the next search.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    pub(crate) steps: &'a [u32],
    pub(crate) owner: u32,
    pub(crate) cost: Cost,
}

/// Why there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPlan {
    /// No plan of at most `max_plan_depth` steps exists.
    Impossible,
    /// The search reached one of its limits first, so nothing is known. [`Planner::limit_reached`](crate::Planner::limit_reached) says which.
    Budget,
    /// The goal or the state is from another archetype.
    ForeignHandle,
}

/// A limit on one search. Both are counts, so a search ends at the same point on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchLimit {
    /// The archetype's `max_expansions`.
    Expansions,
    /// As many states as fit in 1 GiB. No setting raises it.
    Memory,
}

impl Search {
    /// Runs a whole search, in which every hook allows its action.
    pub(crate) fn plan(&mut self, prepared: &Prepared, state: &State, goal: GoalId) -> Result<Plan<'_>, NoPlan> {
        let owner = prepared.definition.owner();
        if goal.owner != owner || state.definition.owner() != owner {
            return Err(NoPlan::ForeignHandle);
        }
        let mut unlimited = u64::MAX;
        self.start(prepared, Query { goal: goal.index, state: &state.words, excluded: &[] });
        loop {
            if let Progress::Done(result) = self.advance(prepared, &mut Permissive, &mut unlimited) {
                return result.map(|cost| Plan { steps: self.steps(), owner, cost });
            }
        }
    }
}

struct Permissive;

impl Oracle for Permissive {
    fn ask(&mut self, _: u32, _: &[Value]) -> Option<(Cost, &[(crate::FactId, Value)])> {
        Some((Cost::ZERO, &[]))
    }
}

impl<'a> Plan<'a> {
    /// The actions, in order. There are none if the goal holds already.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = ActionId> + Clone + use<'a> {
        let owner = self.owner;
        self.steps.iter().map(move |&index| ActionId { index, owner })
    }

    /// The sum of the steps' costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }
}

impl fmt::Display for NoPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Impossible => "no plan exists",
            Self::Budget => "the search ran out of budget",
            Self::ForeignHandle => "the goal or the state is from another archetype",
        })
    }
}

impl core::error::Error for NoPlan {}

impl fmt::Display for SearchLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Expansions => "max_expansions",
            Self::Memory => "its 1 GiB of memory",
        })
    }
}
