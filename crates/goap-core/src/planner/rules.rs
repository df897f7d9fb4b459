//! Actions and goals in terms of keys, as every later analysis reads them. They are dropped after preparation.

use alloc::vec;
use alloc::vec::Vec;

use super::effort::Effort;
use super::keys::{self, Span, Update};
use super::terms::{Bound, Splitter, Terms};
use crate::definition::{ActionDef, Change, Condition, CostDef, Effect, FactDef, FactType, Operand};
use crate::{Cost, Definition, FactId, Value};

/// A scalar's rounding can outweigh a smaller amount, and move it the other way.
const SMALLEST_SHIFT: f64 = 1e-8;
/// An int's bound is far only if this many keys lie between it and where the int is known to start.
const FAR: u64 = 1 << 16;

/// A `requires` or a `wants`.
pub(super) struct Test {
    pub(super) terms: Terms,
    /// The facts whose exact value matters, beyond the terms.
    pub(super) reads: Vec<u32>,
}

pub(super) struct Write {
    pub(super) fact: u32,
    pub(super) update: Update,
    /// The facts that an unknown update is computed from.
    pub(super) inputs: Vec<u32>,
}

pub(super) struct Rule {
    /// `requires` and the near bounds of ints. Its `reads` cover the cost and the hook too.
    pub(super) test: Test,
    /// The bounds of ints that no plan reaches from an ordinary state.
    pub(super) far_bounds: Vec<Bound>,
    /// Sorted by fact, with latch outputs.
    pub(super) writes: Vec<Write>,
    pub(super) least_cost: Cost,
    /// Whether a hook or a computed effect can refuse it where `requires` holds.
    pub(super) may_refuse: bool,
}

pub(super) struct Rules<'a> {
    pub(super) definition: &'a Definition,
    pub(super) actions: Vec<Rule>,
    pub(super) goals: Vec<Test>,
    /// For each fact, the keys from which no plan reaches a far bound.
    pub(super) room: Vec<Span>,
    most_latches: usize,
}

impl<'a> Rules<'a> {
    pub(super) fn new(definition: &'a Definition, effort: &Effort) -> Self {
        let most_latches = effort.most_latches;
        let mut rules = Self { definition, actions: Vec::new(), goals: Vec::new(), room: Vec::new(), most_latches };
        let most_terms = |conditions: usize| (effort.terms / conditions.max(1)).clamp(1, 16);
        let (actions, goals) = (definition.actions(), definition.goals());
        rules.goals = goals.iter().map(|goal| rules.test(&goal.wants, most_terms(goals.len()))).collect();
        rules.actions = actions.iter().map(|action| rules.rule(action, most_terms(actions.len()))).collect();
        rules.room = rules.find_room();
        for rule in &mut rules.actions {
            rule.bound_steps(definition, &rules.room);
        }
        rules
    }

    /// The source of a latch output that rules do not list, since listing every output under every writer of its
    /// source would be quadratic. Such an output counts as a part of its source.
    pub(super) fn hidden_source(&self, output: &FactDef) -> Option<FactId> {
        let source = self.definition.latch_for(output)?.source;
        self.hides_outputs(&self.definition[source]).then_some(source)
    }

    fn hides_outputs(&self, source: &FactDef) -> bool {
        source.latches.len() > self.most_latches
    }

    fn note_read(&self, fact: FactId, reads: &mut Vec<u32>) {
        reads.push(fact.index);
        reads.extend(self.hidden_source(&self.definition[fact]).map(|source| source.index));
    }

    fn test(&self, condition: &Condition, most_terms: usize) -> Test {
        let untracked = &|fact: &FactDef| self.hidden_source(fact).is_some();
        let terms = Splitter { definition: self.definition, most_terms, untracked }.split(condition, true);
        let mut reads = Vec::new();
        if !terms.exact {
            condition.for_each_fact(&mut |fact| self.note_read(fact, &mut reads));
        }
        Test { terms, reads }
    }

    fn rule(&self, action: &ActionDef, most_terms: usize) -> Rule {
        let mut test = self.test(&action.requires, most_terms);
        let priced = action.cost.per.iter().filter(|&&(_, weight)| weight != 0.0).map(|&(fact, _)| fact);
        let asked = action.hook.iter().flat_map(|hook| hook.reads.iter().copied());
        priced.chain(asked).for_each(|fact| self.note_read(fact, &mut test.reads));

        let mut may_refuse = action.hook.is_some();
        let mut writes = Vec::with_capacity(action.effects.len());
        for effect in &action.effects {
            let (fact, write) = (&self.definition[effect.fact], self.write(effect));
            match (effect.change, effect.operand) {
                (Change::Set, Operand::Value(value)) if fact.blocks(value) => test.terms.any.clear(),
                _ if write.update == Update::Unknown && self.can_block(effect) => {
                    may_refuse = true;
                    test.reads.extend(&write.inputs);
                }
                _ => {}
            }
            writes.push(write);
        }
        writes.extend(action.hook.iter().flat_map(|hook| &hook.writes).map(|&fact| self.unknown(fact, [])));
        self.add_latches(&mut writes);
        writes.retain(|write| !matches!(write.update, Update::Step(0) | Update::Shift(Value::Int(0))));
        Rule { test, far_bounds: Vec::new(), writes, least_cost: self.least_cost(&action.cost), may_refuse }
    }

    fn write(&self, effect: &Effect) -> Write {
        let fact = &self.definition[effect.fact];
        let tracked = !self.hides_outputs(fact) && self.hidden_source(fact).is_none();
        let update = match (effect.change, effect.operand, &fact.kind) {
            (_, Operand::Fact(_) | Operand::Value(Value::Object(Some(_))), _) => None,
            (Change::Set, Operand::Value(value), _) => Some(Update::Set(keys::key(fact, value))),
            (Change::Add, Operand::Value(Value::Int(amount)), &FactType::Int { clamp, .. }) => {
                Some(if clamp { Update::Shift(Value::Int(amount)) } else { Update::Step(amount) })
            }
            (Change::Add, Operand::Value(amount), _) => {
                amount.number().is_some_and(|size| size.abs() >= SMALLEST_SHIFT).then_some(Update::Shift(amount))
            }
        };
        match update.filter(|_| tracked) {
            Some(update) => Write { fact: fact.id.index, update, inputs: Vec::new() },
            None => {
                let itself = (effect.change == Change::Add).then_some(fact.id);
                self.unknown(fact.id, effect.operand.fact().into_iter().chain(itself))
            }
        }
    }

    fn unknown(&self, fact: FactId, from: impl IntoIterator<Item = FactId>) -> Write {
        let mut inputs = Vec::new();
        for input in from.into_iter().chain(self.hidden_source(&self.definition[fact])) {
            self.note_read(input, &mut inputs);
        }
        Write { fact: fact.index, update: Update::Unknown, inputs }
    }

    fn can_block(&self, effect: &Effect) -> bool {
        let fact = &self.definition[effect.fact];
        let copied = effect.operand.fact().filter(|_| effect.change == Change::Set);
        match copied.map(|source| &self.definition[source].kind) {
            Some(&FactType::Int { min, max, .. }) => fact.blocks(Value::Int(min)) || fact.blocks(Value::Int(max)),
            _ => matches!(fact.kind, FactType::Int { clamp: false, .. }),
        }
    }

    /// Lists what the latches do after these writes, and sorts them all.
    fn add_latches(&self, writes: &mut Vec<Write>) {
        let mut outputs = Vec::new();
        for write in writes.iter() {
            let source = &self.definition.facts()[write.fact as usize];
            for latch in self.definition.latches_of(source).take_while(|_| !self.hides_outputs(source)) {
                let fact = latch.output.index;
                if let Update::Set(key) = write.update {
                    let number = keys::number(source, key).number().unwrap_or_default();
                    let (from_false, from_true) = (latch.next(false, number), latch.next(true, number));
                    let update = Update::Set(u64::from(from_false));
                    outputs.extend((from_false == from_true).then_some(Write { fact, update, inputs: Vec::new() }));
                } else {
                    let inputs = if write.update.is_relative() { vec![write.fact] } else { write.inputs.clone() };
                    outputs.push(Write { fact, update: Update::Unknown, inputs });
                }
            }
        }
        writes.append(&mut outputs);
        // The sort is stable, so a latch comes after an effect on its output, as it does when they run.
        writes.sort_by_key(|write| write.fact);
        writes.dedup_by(|latch, effect| {
            if latch.fact == effect.fact {
                effect.update = latch.update;
                effect.inputs.append(&mut latch.inputs);
            }
            latch.fact == effect.fact
        });
    }

    fn least_cost(&self, cost: &CostDef) -> Cost {
        let mut weights = cost.per.to_vec();
        weights.sort_by_key(|&(fact, _)| fact);
        if weights.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return Cost::ZERO;
        }
        cost.for_numbers(|fact| {
            let (min, max) = self.definition[fact].kind.bounds().unwrap_or((0.0, 1.0));
            if weights[weights.partition_point(|&(other, _)| other < fact)].1 < 0.0 { max } else { min }
        })
    }

    fn find_room(&self) -> Vec<Span> {
        let facts = self.definition.facts();
        // For each fact: where it can start or be set to, and its largest steps down and up.
        let mut spread: Vec<_> = facts.iter().map(|fact| (Span::point(keys::key(fact, fact.initial)), 0, 0)).collect();
        for write in self.actions.iter().flat_map(|rule| &rule.writes) {
            let (known, down, up) = &mut spread[write.fact as usize];
            match write.update {
                Update::Step(amount) if amount < 0 => *down = amount.unsigned_abs().max(*down),
                Update::Step(amount) => *up = amount.unsigned_abs().max(*up),
                Update::Set(key) => *known = known.hull(Span::point(key)),
                Update::Shift(_) | Update::Unknown => *known = Span::up_to(keys::top(&facts[write.fact as usize])),
            }
        }
        let depth = u64::from(self.definition.settings().max_plan_depth);
        let margin = |step: u64, distance: u64| {
            Some(step.saturating_mul(depth)).filter(|&reach| distance >= FAR && reach <= distance / 2).unwrap_or(0)
        };
        let room = facts.iter().map(keys::top).zip(spread).map(|(top, (known, down, up))| Span {
            low: margin(down, known.low),
            high: top - margin(up, top - known.high),
        });
        room.collect()
    }
}

impl Rule {
    /// Turns each step's need to stay within its int's range into a bound.
    fn bound_steps(&mut self, definition: &Definition, room: &[Span]) {
        let mut near = Vec::new();
        for &Write { fact, update, .. } in &self.writes {
            let Update::Step(amount) = update else { continue };
            let (top, room) = (keys::top(&definition.facts()[fact as usize]), room[fact as usize]);
            let Some(rest) = top.checked_sub(amount.unsigned_abs()) else { return self.test.terms.any.clear() };
            let (span, far) = match amount {
                ..0 => (Span { low: top - rest, high: top }, room.low > 0),
                _ => (Span::up_to(rest), room.high < top),
            };
            if far { &mut self.far_bounds } else { &mut near }.push(Bound { fact, span });
        }
        self.test.terms.restrict(&near);
    }
}
