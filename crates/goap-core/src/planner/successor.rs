//! Where an operator leads, and at what cost.

use alloc::vec::Vec;

use super::keys::{self, Update};
use super::nodes::Rank;
use super::problem::Problem;
use super::task::{Method, Operator, Price, Task};
use super::{Oracle, bits};
use crate::definition::Writes;
use crate::{Cost, Definition, Value};

/// Takes steps from one frame to another.
#[derive(Default)]
pub(super) struct Stepper {
    pub(super) from: Vec<u64>,
    pub(super) to: Vec<u64>,
    /// The set of operators that the query may use.
    pub(super) enabled: Vec<u64>,
    /// The costs that depend only on the query's constants, once they have been worked out.
    prices: Vec<Option<Cost>>,
    writes: Writes,
    asked: Vec<Value>,
}

impl Stepper {
    #[inline]
    pub(super) fn start(&mut self, task: &Task, start: &[u64], excluded: &[u32]) {
        self.enabled.clear();
        self.enabled.extend(bits::all(task.operators.len()));
        for operator in excluded.iter().flat_map(|&action| task.operators_of(action)) {
            bits::remove(&mut self.enabled, operator);
        }
        for frame in [&mut self.from, &mut self.to] {
            frame.clear();
            frame.extend(start.iter().copied());
        }
        self.prices.clear();
        self.prices.resize(task.query_prices, None);
    }

    /// Applies an operator whose clause holds in `from`, and returns its cost unless the action refuses after all.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        problem: &Problem<'_>,
        operator: &Operator,
        oracle: &mut dyn Oracle,
        words: usize,
    ) -> Option<Cost> {
        let (definition, task) = (problem.definition, &problem.model.task);
        self.to[..words].copy_from_slice(&self.from[..words]);
        if operator.method == Method::Word && operator.exact {
            self.to[0] = (self.from[0] & operator.keep).wrapping_add(operator.add);
            return Some(self.cost(definition, task, operator));
        }
        let extra = self.step_slowly(definition, task, operator, oracle)?;
        Some(self.cost(definition, task, operator) + extra)
    }

    /// The best rank that an operator can lead to after a path of this cost, whatever its hook says. The game's answer
    /// may take a raycast or a path search, so it is not asked while this shows that the answer cannot matter.
    #[inline(never)]
    pub(super) fn preview(&mut self, problem: &Problem<'_>, operator: &Operator, so_far: Cost) -> Option<Rank> {
        let (definition, task, tables) = (problem.definition, &problem.model.task, &problem.model.tables);
        let mut estimate = 0;
        if task.edits_of(operator).iter().all(|edit| edit.update != Update::Unknown) {
            self.to.copy_from_slice(&self.from);
            apply_edits(definition, task, operator, &mut self.to);
            estimate = tables.estimate(&self.to)?;
        }
        Some(Rank {
            total: so_far + self.cost(definition, task, operator) + tables.cost(estimate),
            distance: estimate + 1,
        })
    }

    #[inline(always)]
    fn cost(&mut self, definition: &Definition, task: &Task, operator: &Operator) -> Cost {
        let work_out = || cost_in(definition, task, operator, &self.from);
        match operator.price {
            Price::Fixed => operator.least_cost,
            Price::PerQuery(slot) => *self.prices[slot as usize].get_or_insert_with(work_out),
            Price::PerState => work_out(),
        }
    }

    /// Returns what a hook adds to the cost.
    #[inline(never)]
    fn step_slowly(
        &mut self,
        definition: &Definition,
        task: &Task,
        operator: &Operator,
        oracle: &mut dyn Oracle,
    ) -> Option<Cost> {
        let action = &definition.actions()[operator.action as usize];
        let read = |fact| task.frame.read(definition, fact, &self.from);
        if !operator.exact && !action.requires.holds_for(&read) {
            return None;
        }
        if operator.method != Method::Action {
            apply_edits(definition, task, operator, &mut self.to);
            return Some(Cost::ZERO);
        }
        self.writes.clear();
        for effect in &action.effects {
            let value = effect.result(read(effect.fact), &read);
            if definition.facts()[effect.fact.index()].blocks(value) {
                return None;
            }
            self.writes.push((effect.fact, value));
        }
        let mut extra = Cost::ZERO;
        if let Some(hook) = &action.hook {
            self.asked.clear();
            self.asked.extend(hook.reads.iter().map(|&fact| read(fact)));
            let (added, computed) = oracle.ask(operator.action, &self.asked)?;
            extra = added;
            self.writes.extend_from_slice(computed);
        }
        task.frame.store_all(definition, &self.writes, &mut self.to);
        Some(extra)
    }
}

#[inline(never)]
fn cost_in(definition: &Definition, task: &Task, operator: &Operator, frame: &[u64]) -> Cost {
    let number = |fact| task.frame.read(definition, fact, frame).number().unwrap_or_default();
    definition.actions()[operator.action as usize].cost.for_numbers(number)
}

fn apply_edits(definition: &Definition, task: &Task, operator: &Operator, frame: &mut [u64]) {
    for edit in task.edits_of(operator) {
        let variable = &task.frame.variables[edit.variable as usize];
        let old = variable.key.get(frame);
        let new = match edit.update {
            Update::Set(key) => key,
            Update::Step(amount) => old.wrapping_add_signed(amount),
            Update::Shift(amount) => keys::shift(&definition.facts()[variable.fact as usize], old, amount),
            Update::Unknown => old,
        };
        variable.key.set(frame, new);
    }
}
