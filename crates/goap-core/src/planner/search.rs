//! One search, as start, advance and finish. This and [`Prepared`] are all that the runtime knows of the planner.

use alloc::vec::Vec;

use super::astar::AStar;
use super::descent::Descent;
use super::problem::{One, Problem, Width};
use super::tables::Hop;
use super::tally::Shortcut;
use super::{NoPlan, Prepared, SearchLimit};
use crate::{Cost, Definition, FactId, Value};

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub(crate) goal: u32,
    /// In the definition's own layout.
    pub(crate) state: &'a [u64],
    /// The actions to leave out, ascending.
    pub(crate) excluded: &'a [u32],
}

/// The game's hooks, as a search sees them. It remembers its answers, so asking again is cheap and consistent.
pub(crate) trait Oracle {
    /// Given the values of the hook's `reads`, returns the extra cost and the values, within bounds, for some of its
    /// `writes`; or `None` if the action is not possible.
    fn ask(&mut self, action: u32, reads: &[Value]) -> Option<(Cost, &[(FactId, Value)])>;
}

pub(crate) enum Progress {
    Pending,
    Done(Result<Cost, NoPlan>),
}

#[derive(Clone, Copy)]
enum Stage {
    /// Following an exact table, now at this entry, to a plan of this cost.
    Walking(u16, Cost),
    /// No exact table has a plan, and nothing else has begun.
    Undecided,
    Descending(Descent),
    Searching,
    Done(Result<Cost, NoPlan>),
}

impl Default for Stage {
    fn default() -> Self {
        Self::Done(Err(NoPlan::Impossible))
    }
}

#[derive(Default)]
pub(crate) struct Search {
    stage: Stage,
    goal: u32,
    strict: bool,
    /// The frame of the query's state.
    start: Vec<u64>,
    excluded: Vec<u32>,
    steps: Vec<u32>,
    pub(super) astar: AStar,
}

impl Search {
    /// The plan that the last search found.
    pub(crate) fn steps(&self) -> &[u32] {
        &self.steps
    }

    /// The states that the last search expanded, or passed in a table.
    pub(crate) fn expanded(&self) -> u64 {
        self.astar.expanded
    }

    pub(crate) fn limit_reached(&self) -> Option<SearchLimit> {
        let limit = if self.astar.is_full { SearchLimit::Memory } else { SearchLimit::Expansions };
        matches!(self.stage, Stage::Done(Err(NoPlan::Budget))).then_some(limit)
    }

    #[inline]
    pub(crate) fn start(&mut self, prepared: &Prepared, query: Query<'_>) {
        let approach = prepared.approach(query.goal).0;
        (self.goal, self.strict, self.astar.expanded) = (query.goal, approach.needs_strict(query.state), 0);
        self.astar.is_full = false;
        if self.strict {
            self.astar.tally.note(Shortcut::NearFarBound);
        }
        let model = approach.model(self.strict);
        model.task.frame.pack(&prepared.definition, query.state, &mut self.start);
        self.steps.clear();
        self.excluded.clear();
        self.excluded.extend(query.excluded.iter().copied());
        self.stage = match model.tables.exact(&self.start) {
            Some((entry, Some(cost))) => Stage::Walking(entry, cost),
            Some((_, None)) => Stage::Done(Err(NoPlan::Impossible)),
            None => Stage::Undecided,
        };
    }

    /// Works until the search ends or `work` is 0, and takes from `work` what it spent: one unit for an expansion, a
    /// step of a table walk, or a hook's answer beyond the first since the last expansion. How the work is sliced
    /// changes neither the result nor the total.
    #[inline]
    pub(crate) fn advance(&mut self, prepared: &Prepared, oracle: &mut dyn Oracle, work: &mut u64) -> Progress {
        let definition = &prepared.definition;
        while *work > 0 {
            self.stage = match self.stage {
                Stage::Walking(entry, cost) => self.walk(definition, prepared, (entry, cost), work),
                Stage::Undecided | Stage::Descending(_) | Stage::Searching => {
                    self.search(definition, prepared, oracle, work)
                }
                Stage::Done(result) => return Progress::Done(result),
            };
        }
        Progress::Pending
    }

    /// Reads the plan off an exact table. If the query's limits rule that plan out, a search has to find another.
    #[inline]
    fn walk(
        &mut self,
        definition: &Definition,
        prepared: &Prepared,
        (mut entry, cost): (u16, Cost),
        work: &mut u64,
    ) -> Stage {
        let (tables, longest) = (&prepared.approach(self.goal).0.usual.tables, longest_walk(definition));
        while *work > 0 {
            let Some(Hop { action, to }) = tables.hop(entry) else {
                self.astar.tally.note(Shortcut::Walk);
                return Stage::Done(Ok(cost));
            };
            if self.astar.expanded == longest || self.excluded.binary_search(&action).is_ok() {
                self.astar.tally.note(Shortcut::WalkAbandoned);
                self.steps.clear();
                self.astar.expanded = 0;
                return Stage::Undecided;
            }
            self.steps.push(action);
            self.astar.expanded += 1;
            *work -= 1;
            entry = to;
        }
        Stage::Walking(entry, cost)
    }

    #[inline(never)]
    fn search(
        &mut self,
        definition: &Definition,
        prepared: &Prepared,
        oracle: &mut dyn Oracle,
        work: &mut u64,
    ) -> Stage {
        let (approach, target) = prepared.approach(self.goal);
        let model = approach.model(self.strict);
        let problem = Problem {
            definition,
            model,
            goal: self.goal,
            target: &model.task.targets[target],
            start: &self.start,
            effort: &prepared.effort,
        };
        let (astar, steps) = (&mut self.astar, &mut self.steps);
        let descent = match self.stage {
            Stage::Descending(descent) => Some(descent),
            Stage::Undecided => {
                let Some(rank) = problem.rank(Cost::ZERO, &self.start) else {
                    return Stage::Done(Err(NoPlan::Impossible));
                };
                astar.stepper.start(&model.task, &self.start, &self.excluded);
                Some(Descent { cost: Cost::ZERO, rank })
            }
            _ => None,
        };
        match model.task.frame.changing_words {
            1 => resume(astar, descent, &problem, (oracle, work, steps), One),
            words => resume(astar, descent, &problem, (oracle, work, steps), words),
        }
    }
}

/// Goes on with the descent if there is one, and with A* once there is none.
#[inline]
fn resume(
    astar: &mut AStar,
    descent: Option<Descent>,
    problem: &Problem<'_>,
    (oracle, work, steps): (&mut dyn Oracle, &mut u64, &mut Vec<u32>),
    width: impl Width,
) -> Stage {
    if let Some(mut descent) = descent {
        while descent.rank.distance > 0 && astar.expanded < longest_walk(problem.definition) {
            let Some(rest) = work.checked_sub(1) else { return Stage::Descending(descent) };
            (*work, astar.expanded) = (rest, astar.expanded + 1);
            let Some(action) = descent.step(problem, &mut astar.stepper, oracle, width) else { break };
            steps.push(action);
        }
        if descent.rank.distance == 0 {
            astar.tally.note(Shortcut::Descent);
            return Stage::Done(Ok(descent.cost));
        }
        steps.clear();
        astar.start(problem);
    }
    astar.advance(problem, oracle, work, steps, width).map_or(Stage::Searching, Stage::Done)
}

/// The most steps that may be taken without a search.
#[inline]
fn longest_walk(definition: &Definition) -> u64 {
    definition.settings().max_expansions.min(definition.settings().max_plan_depth.into())
}
