//! One search, as start, advance and finish. This and [`Prepared`] are all that the runtime knows of the planner.

use alloc::vec::Vec;

use super::astar::{AStar, Problem};
use super::tables::{Entries, Hop};
use super::tally::Shortcut;
use super::{NoPlan, Prepared};
use crate::{Archetype, Cost, Definition, FactId, Value};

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
    /// Following an exact table, now at this entry.
    Walking(u16),
    ReadyToSearch,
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
    /// The frame of the query's state, and its entry in each table.
    start: Vec<u64>,
    entries: Entries,
    excluded: Vec<u32>,
    steps: Vec<u32>,
    pub(super) astar: AStar,
}

impl Search {
    #[inline]
    pub(crate) fn start(&mut self, archetype: &Archetype, query: Query<'_>) {
        self.start_with(archetype, archetype.prepared(), query);
    }

    /// Works until the search ends or `work` is 0, and takes from `work` what it spent: one unit for an expansion, or
    /// for a step of a table walk. How the work is sliced changes neither the result nor the total.
    #[inline]
    pub(crate) fn advance(&mut self, archetype: &Archetype, oracle: &mut dyn Oracle, work: &mut u64) -> Progress {
        self.advance_with(archetype, archetype.prepared(), oracle, work)
    }

    /// The plan that the last search found.
    pub(crate) fn steps(&self) -> &[u32] {
        &self.steps
    }

    /// The states that the last search expanded, or passed in a table.
    pub(crate) fn expanded(&self) -> u64 {
        self.astar.expanded
    }

    #[inline]
    pub(super) fn start_with(&mut self, definition: &Definition, prepared: &Prepared, query: Query<'_>) {
        let approach = prepared.approach(query.goal).0;
        (self.goal, self.strict, self.astar.expanded) = (query.goal, approach.needs_strict(query.state), 0);
        if self.strict {
            self.astar.tally.note(Shortcut::NearFarBound);
        }
        let model = approach.model(self.strict);
        model.task.frame.pack(definition, query.state, &mut self.start);
        self.entries = model.tables.entries(&self.start);
        self.steps.clear();
        self.excluded.clear();
        self.excluded.extend(query.excluded.iter().copied());
        self.stage = if model.tables.is_exact() { Stage::Walking(self.entries[0]) } else { Stage::ReadyToSearch };
    }

    #[inline]
    pub(super) fn advance_with(
        &mut self,
        definition: &Definition,
        prepared: &Prepared,
        oracle: &mut dyn Oracle,
        work: &mut u64,
    ) -> Progress {
        while *work > 0 {
            self.stage = match self.stage {
                Stage::Walking(entry) => self.walk(definition, prepared, entry, work),
                Stage::ReadyToSearch | Stage::Searching => self.search(definition, prepared, oracle, work),
                Stage::Done(result) => return Progress::Done(result),
            };
        }
        Progress::Pending
    }

    /// Reads the plan off an exact table. If the query's limits rule that plan out, a search has to find another.
    #[inline]
    fn walk(&mut self, definition: &Definition, prepared: &Prepared, mut entry: u16, work: &mut u64) -> Stage {
        let (tables, settings) = (&prepared.approach(self.goal).0.usual.tables, definition.settings());
        let Some(distance) = tables.estimate(&self.entries) else { return Stage::Done(Err(NoPlan::Impossible)) };
        let longest = settings.max_expansions.min(u64::from(settings.max_plan_depth));
        while *work > 0 {
            let Some(Hop { action, to }) = tables.hop(entry) else {
                self.astar.tally.note(Shortcut::Walk);
                return Stage::Done(Ok(tables.cost(distance)));
            };
            if self.astar.expanded == longest || self.excluded.binary_search(&action).is_ok() {
                self.astar.tally.note(Shortcut::WalkAbandoned);
                self.steps.clear();
                return Stage::ReadyToSearch;
            }
            self.steps.push(action);
            self.astar.expanded += 1;
            *work -= 1;
            entry = to;
        }
        Stage::Walking(entry)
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
            entries: self.entries,
            hard_after: prepared.effort.hard_after,
            most_bytes: prepared.effort.search_bytes,
        };
        if matches!(self.stage, Stage::ReadyToSearch) {
            self.astar.start(&problem, &self.excluded);
        }
        self.astar.advance(&problem, oracle, work, &mut self.steps).map_or(Stage::Searching, Stage::Done)
    }
}
