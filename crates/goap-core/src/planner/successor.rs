//! Which operators apply in a state, and where each leads.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::Oracle;
use super::keys::{self, Update};
use super::task::{Method, Operator, Stretch, Target, Task};
use crate::definition::{Field, Writes};
use crate::{Cost, Definition, Value};

/// Variables with more keys than this are not switched on.
const WIDEST_SWITCH: u64 = 1 << 16;

/// An operator's test of word 0, kept apart so that a scan touches little memory.
#[derive(Clone, Copy)]
struct Gate {
    mask: u64,
    bits: u64,
    operator: u32,
}

/// The operators, each filed under one value that it needs, so that a state looks at few of them.
pub(super) struct Index {
    gates: Box<[Gate]>,
    unfiled: Stretch,
    /// A variable, and its drawers: one for each key up to the highest that is needed.
    switches: Box<[(Field, Stretch)]>,
    drawers: Box<[Stretch]>,
}

impl Index {
    /// Up to `scanned` operators are quicker to scan than to file.
    pub(super) fn new(task: &Task, scanned: usize) -> Self {
        let variables = &task.frame.variables;
        let label = |operator: &Operator| {
            let needs = task.needs_of(&operator.clause).iter().map(|need| (need.variable, need.span()));
            let points = needs.filter(|(_, span)| span.low == span.high && span.low < WIDEST_SWITCH);
            let rarest = points.max_by_key(|&(variable, span)| (variables[variable as usize].top, span.low));
            rarest.filter(|_| task.operators.len() > scanned).map(|(variable, span)| (variable, span.low))
        };
        let mut filed: Vec<_> = task.operators.iter().map(label).zip(0..).collect();
        filed.sort_unstable();
        // A switch with far more drawers than operators would take memory out of step with the task.
        for group in filed.chunk_by_mut(|a, b| a.0.map(|it| it.0) == b.0.map(|it| it.0)) {
            if group[group.len() - 1].0.is_some_and(|(_, highest)| highest > 16 * group.len() as u64) {
                group.iter_mut().for_each(|(label, _)| *label = None);
            }
        }
        filed.sort_unstable();

        let gate = |&(_, operator): &(Option<(u32, u64)>, u32)| {
            let clause = &task.operators[operator as usize].clause;
            Gate { mask: clause.mask, bits: clause.bits, operator }
        };
        let (mut gates, mut switches, mut drawers) = (Vec::new(), Vec::new(), Vec::new());
        let mut unfiled = Stretch::default();
        for group in filed.chunk_by(|a, b| a.0.map(|it| it.0) == b.0.map(|it| it.0)) {
            let Some((variable, highest)) = group[group.len() - 1].0 else {
                unfiled = Stretch::of(&mut gates, group.iter().map(gate));
                continue;
            };
            let mut row = vec![Stretch::default(); highest as usize + 1];
            for drawer in group.chunk_by(|a, b| a.0 == b.0) {
                row[drawer[0].0.map_or(0, |(_, key)| key as usize)] = Stretch::of(&mut gates, drawer.iter().map(gate));
            }
            switches.push((variables[variable as usize].key, Stretch::of(&mut drawers, row)));
        }
        Self { gates: gates.into(), unfiled, switches: switches.into(), drawers: drawers.into() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.gates) + size_of_val(&*self.switches) + size_of_val(&*self.drawers)
    }

    /// Writes the enabled operators whose clauses hold to the front of `found`, and counts them.
    #[inline]
    pub(super) fn applicable(&self, task: &Task, frame: &[u64], enabled: &[u64], found: &mut [u32]) -> usize {
        let (word, mut passed) = (frame[0], 0);
        // Whether a test passes is too erratic to branch on.
        let mut scan = |gates: Stretch| {
            for gate in &self.gates[gates.range()] {
                found[passed] = gate.operator;
                passed += usize::from(word & gate.mask == gate.bits);
            }
        };
        scan(self.unfiled);
        for (field, drawers) in &self.switches {
            let (key, drawers) = (field.get(frame), &self.drawers[drawers.range()]);
            if key < drawers.len() as u64 {
                scan(drawers[key as usize]);
            }
        }
        let mut count = 0;
        for at in 0..passed {
            let operator = found[at] as usize;
            found[count] = found[at];
            count += usize::from(has(enabled, operator) && task.holds(&task.operators[operator].clause, frame));
        }
        count
    }
}

/// Whether a set of operators, one bit each, has this one.
#[inline]
pub(super) fn has(set: &[u64], operator: usize) -> bool {
    set[operator / 64] >> (operator % 64) & 1 != 0
}

#[inline]
pub(super) fn insert(set: &mut [u64], operator: usize) {
    set[operator / 64] |= 1 << (operator % 64);
}

#[inline]
pub(super) fn remove(set: &mut [u64], operator: usize) {
    set[operator / 64] &= !(1 << (operator % 64));
}

/// The positions of a word's set bits, lowest first.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

impl Task {
    #[inline]
    pub(super) fn is_met(&self, definition: &Definition, goal: u32, target: &Target, frame: &[u64]) -> bool {
        self.clauses_of(target).iter().any(|clause| self.holds(clause, frame))
            && (target.exact
                || definition.goals()[goal as usize].wants.holds_for(&|fact| self.frame.read(definition, fact, frame)))
    }
}

/// Scratch space for taking a step.
#[derive(Default)]
pub(super) struct Stepper {
    writes: Writes,
    asked: Vec<Value>,
}

impl Stepper {
    /// Applies an operator whose clause holds in `from`, and returns its cost unless the action refuses after all.
    /// `to` holds the changing words of `from` on entry.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        (definition, task): (&Definition, &Task),
        operator: &Operator,
        oracle: &mut dyn Oracle,
        from: &[u64],
        to: &mut [u64],
    ) -> Option<Cost> {
        let action = &definition.actions()[operator.action as usize];
        let read = |fact| task.frame.read(definition, fact, from);
        if !operator.exact && !action.requires.holds_for(&read) {
            return None;
        }
        let mut cost = operator.least_cost;
        if !operator.fixed_cost {
            cost = action.cost.for_numbers(|fact| read(fact).number().unwrap_or_default());
        }
        match operator.method {
            Method::Word => to[0] = (from[0] & operator.keep).wrapping_add(operator.add),
            Method::Edits => apply_edits(definition, task, operator, to),
            Method::Action => {
                self.writes.clear();
                for effect in &action.effects {
                    let value = effect.result(read(effect.fact), &read);
                    if definition.facts()[effect.fact.index()].blocks(value) {
                        return None;
                    }
                    self.writes.push((effect.fact, value));
                }
                if let Some(hook) = &action.hook {
                    self.asked.clear();
                    self.asked.extend(hook.reads.iter().map(|&fact| read(fact)));
                    let (extra, computed) = oracle.ask(operator.action, &self.asked)?;
                    cost = cost + extra;
                    self.writes.extend_from_slice(computed);
                }
                task.frame.store_all(definition, &self.writes, to);
            }
        }
        Some(cost)
    }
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
