//! What a careful programmer would write: `pathfinding`'s A* over one `u128`, with only the actions that can help the
//! goal, and the dearest unmet want as its estimate. Start states and costs are worked out before the clock starts.

use std::collections::BTreeMap;

use goap_core::definition::Change;
use goap_core::{ActionId, Definition, FactId};

use super::simple::{self, Action, Between};
use super::{Query, millionths};
use crate::Result;

#[derive(Clone, Copy)]
struct BitField {
    offset: u32,
    mask: u128,
}

/// Equalities are one comparison of the whole state; only true ranges are looked at one by one.
#[derive(Default)]
struct Guard {
    fixed: u128,
    expected: u128,
    ranges: Vec<(BitField, Between)>,
}

impl Guard {
    fn new(tests: &[Between], fields: &BTreeMap<FactId, BitField>) -> Self {
        let mut guard = Self::default();
        for &test in tests {
            let field = fields[&test.fact];
            if test.low == test.high && guard.fixed & field.mask << field.offset == 0 {
                guard.fixed |= field.mask << field.offset;
                guard.expected |= (test.low as u128) << field.offset;
            } else {
                guard.ranges.push((field, test));
            }
        }
        guard
    }

    fn passes(&self, state: u128) -> bool {
        let within = |&(field, test): &(BitField, Between)| {
            (test.low..=test.high).contains(&((state >> field.offset & field.mask) as i64))
        };
        state & self.fixed == self.expected && self.ranges.iter().all(within)
    }
}

struct Move {
    id: ActionId,
    guard: Guard,
    cleared: u128,
    added: u128,
}

struct Task {
    fields: BTreeMap<FactId, BitField>,
    moves: Vec<Move>,
    /// Each with the least cost of an action that helps it.
    wants: Vec<(Guard, u64)>,
}

fn helps(action: &Action, need: &Between) -> bool {
    let fits = |change, value| change == Change::Add || (need.low..=need.high).contains(&value);
    action.effects.iter().any(|&(fact, change, value)| fact == need.fact && fits(change, value))
}

impl Task {
    fn new(definition: &Definition, actions: &[Action], wants: &[Between]) -> Self {
        let (mut needs, mut helpful, mut next) = (wants.to_vec(), BTreeMap::new(), 0);
        while let Some(&need) = needs.get(next) {
            for action in actions.iter().filter(|action| helps(action, &need)) {
                if helpful.insert(action.id, action).is_none() {
                    needs.extend(&action.requires);
                }
            }
            next += 1;
        }
        let (mut fields, mut offset) = (BTreeMap::new(), 0);
        for need in &needs {
            fields.entry(need.fact).or_insert_with(|| {
                let bits = simple::largest(&definition[need.fact]).ilog2() + 1;
                offset += bits;
                BitField { offset: offset - bits, mask: (1 << bits) - 1 }
            });
        }
        assert!(offset <= u128::BITS, "a goal's facts should fit in one word");

        let least_cost = |want| {
            let costs =
                actions.iter().filter(|action| helps(action, want)).map(|action| definition[action.id].cost.base);
            costs.map(millionths).min().unwrap_or(0)
        };
        let wants = wants.iter().map(|want| (Guard::new(&[*want], &fields), least_cost(want))).collect();
        Self { moves: helpful.values().map(|action| Move::new(action, &fields)).collect(), wants, fields }
    }

    fn cheapest(&self, start: u128, costs: &[u64]) -> Option<u64> {
        let neighbours = |&state: &u128| {
            let open = self.moves.iter().zip(costs).filter(move |(step, _)| step.guard.passes(state));
            open.map(move |(step, &cost)| ((state & !step.cleared).wrapping_add(step.added), cost))
        };
        let estimate = |state: u128| self.wants.iter().filter(|(want, _)| !want.passes(state)).map(|want| want.1).max();
        let (_, cost) = pathfinding::directed::astar::astar(
            &start,
            neighbours,
            |&it| estimate(it).unwrap_or(0),
            |&it| estimate(it).is_none(),
        )?;
        Some(cost)
    }
}

impl Move {
    fn new(action: &Action, fields: &BTreeMap<FactId, BitField>) -> Self {
        let mut step = Self { id: action.id, guard: Guard::new(&action.requires, fields), cleared: 0, added: 0 };
        for &(fact, change, value) in &action.effects {
            if let Some(field) = fields.get(&fact) {
                step.cleared |= if change == Change::Set { field.mask << field.offset } else { 0 };
                step.added = step.added.wrapping_add_signed(i128::from(value) << field.offset);
            }
        }
        step
    }
}

pub(super) fn nanoseconds_per_plan(definition: &Definition, queries: &[Query]) -> Result<f64> {
    let actions = simple::actions(definition)?;
    let task = |wants| Ok(Task::new(definition, &actions, &simple::ranges(definition, wants)?));
    let tasks = definition.goals().iter().map(|goal| task(&goal.wants)).collect::<Result<Vec<_>>>()?;
    let job = |query: &Query| {
        let task = &tasks[query.goal.index()];
        let start =
            task.fields.iter().map(|(&fact, field)| (simple::whole(query.state.value(fact)) as u128) << field.offset);
        let costs: Vec<_> = task.moves.iter().map(|step| millionths(query.state.cost(step.id).as_f64())).collect();
        (task, start.sum(), costs)
    };
    let jobs: Vec<(&Task, u128, Vec<u64>)> = queries.iter().map(job).collect();
    super::nanoseconds_per_plan(queries, |index| jobs[index].0.cheapest(jobs[index].1, &jobs[index].2))
}
