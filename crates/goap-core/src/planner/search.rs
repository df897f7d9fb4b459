//! One search, as start, advance and finish. This is all that the runtime knows of the planner.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::NoPlan;
use crate::{Archetype, Cost, Definition, FactId, Value};

/// What preparing an archetype worked out.
pub(crate) struct Prepared {
    mask: Vec<(u32, u64)>,
    hooked: bool,
}

impl Prepared {
    pub(crate) fn new(definition: &Definition) -> Self {
        let mask = (0..definition.initial_words().len() as u32).map(|word| (word, u64::MAX)).collect();
        Self { mask, hooked: definition.actions().iter().any(|action| action.hook.is_some()) }
    }

    /// The bits of a state that a goal's search depends on, as (word, mask). States that agree there get one result.
    pub(crate) fn depends_on(&self, _goal: u32) -> &[(u32, u64)] {
        &self.mask
    }

    /// Whether a goal's search can use an action, so that leaving it out can change the result.
    pub(crate) fn may_use(&self, _goal: u32, _action: u32) -> bool {
        true
    }

    /// Whether a goal's search can ask a hook.
    pub(crate) fn asks(&self, _goal: u32) -> bool {
        self.hooked
    }
}

impl Archetype {
    /// The heap bytes that preparation holds, on top of the definition's own.
    pub fn prepared_bytes(&self) -> usize {
        size_of_val(&self.prepared().mask[..])
    }
}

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

#[derive(Default)]
pub(crate) struct Search {
    goal: u32,
    excluded: Vec<u32>,
    open: BinaryHeap<Reverse<(Cost, usize, Vec<u32>, Vec<u64>)>>,
    closed: BTreeMap<Vec<u64>, usize>,
    steps: Vec<u32>,
    expanded: u64,
}

impl Search {
    /// Makes room for any search of this archetype that meets at most so many states.
    pub(crate) fn reserve(&mut self, _archetype: &Archetype, states: usize) {
        self.open.reserve(states);
    }

    pub(crate) fn start(&mut self, _archetype: &Archetype, query: Query<'_>) {
        *self = Self { goal: query.goal, excluded: query.excluded.into(), ..Self::default() };
        self.open.push(Reverse((Cost::ZERO, 0, vec![], query.state.into())));
    }

    /// Works until the search ends or `work` is 0, and takes from `work` what it spent: one unit for an expansion, or
    /// for a step of a table walk. How the work is sliced changes neither the result nor the total.
    pub(crate) fn advance(&mut self, archetype: &Archetype, oracle: &mut dyn Oracle, work: &mut u64) -> Progress {
        let mut writes = Vec::new();
        while *work > 0 {
            let Some(Reverse((cost, depth, steps, state))) = self.open.pop() else {
                return Progress::Done(Err(NoPlan::Impossible));
            };
            if archetype.goals()[self.goal as usize].wants.holds(archetype, &state) {
                self.steps = steps;
                return Progress::Done(Ok(cost));
            }
            let settings = archetype.settings();
            if depth >= settings.max_plan_depth as usize || self.closed.get(&state).is_some_and(|&seen| seen <= depth) {
                continue;
            }
            if self.expanded == settings.max_expansions {
                return Progress::Done(Err(NoPlan::Budget));
            }
            self.expanded += 1;
            *work -= 1;
            for action in archetype.actions().iter().filter(|action| !self.excluded.contains(&action.id.index)) {
                let Some(mut step) = action.try_in(archetype, &state, &mut writes) else { continue };
                if let Some(hook) = &action.hook {
                    let reads: Vec<_> = hook.reads.iter().map(|&fact| archetype.read(fact, &state)).collect();
                    let Some((extra, computed)) = oracle.ask(action.id.index, &reads) else { continue };
                    step = step + extra;
                    writes.extend(computed);
                }
                let mut next = state.clone();
                archetype.store_all(&writes, &mut next);
                self.open.push(Reverse((cost + step, depth + 1, [&steps[..], &[action.id.index]].concat(), next)));
            }
            self.closed.insert(state, depth);
        }
        Progress::Pending
    }

    /// The plan that the last search found.
    pub(crate) fn steps(&self) -> &[u32] {
        &self.steps
    }

    pub(crate) fn expanded(&self) -> u64 {
        self.expanded
    }
}
