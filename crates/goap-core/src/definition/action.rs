use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::{ActionId, Condition, Definition, FactId, Operand, ResourceId};
use crate::literal::Literal;
use crate::{Cost, Value};

/// Values on their way into a state, before bounds.
pub(crate) type Writes = Vec<(FactId, Value)>;

/// Something that an agent can do.
#[derive(Debug)]
#[non_exhaustive]
pub struct ActionDef {
    /// Its id.
    pub id: ActionId,
    /// Its name; for a copy of a table action, the copy's.
    pub name: String,
    /// The table row that it is a copy for, by column.
    pub parameters: Box<[(String, Literal)]>,
    /// What must hold before it.
    pub requires: Condition,
    /// All that it has changed once it has succeeded: its stated effects, then the `on_start` ones that last.
    #[doc(hidden)]
    pub effects: Box<[Effect]>,
    /// What it changes as it starts.
    #[doc(hidden)]
    pub on_start: Box<[Effect]>,
    /// What it costs.
    #[doc(hidden)]
    pub cost: CostDef,
    /// If false, only a goal of a higher level stops it.
    pub interruptible: bool,
    /// Whether planning asks the game about it, and with which facts.
    pub hook: Option<Hook>,
    /// The resources of which it holds a slot while it runs.
    pub claims: Box<[ResourceId]>,
    pub(crate) kind: Option<String>,
    /// How many of `effects` land when it succeeds.
    pub(crate) stated_effects: usize,
}

/// A change to one fact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Effect {
    /// The fact that changes.
    pub fact: FactId,
    /// How it changes.
    pub change: Change,
    /// What it is set to, or what is added.
    pub operand: Operand,
}

/// How an effect changes its fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The fact takes the operand's value.
    Set,
    /// The operand is added to the fact.
    Add,
}

/// A base cost, plus a weight times each of some facts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct CostDef {
    /// The fixed part.
    pub base: f64,
    /// Bools, ints and scalars, each with its weight.
    pub per: Box<[(FactId, f64)]>,
}

/// The facts that the game's own logic reads and writes when planning asks it about an action.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hook {
    /// The facts that it sees, in the searched state.
    pub reads: Box<[FactId]>,
    /// The facts that it may give any value, or leave as they are. None is also in the action's effects.
    pub writes: Box<[FactId]>,
}

/// Something of which a squad has only so many, such as a cover spot or attack tokens.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ResourceDef {
    /// Its id.
    pub id: ResourceId,
    /// Its name, by which members of other archetypes know it too.
    pub name: String,
    /// How many members may hold it at once.
    pub slots: u32,
}

/// What an `add` effect makes of a value, before bounds. A scalar is rounded to nine decimals, so that ten steps of
/// 0.1 reach 1.
#[inline]
#[doc(hidden)]
pub fn sum(value: Value, amount: Value) -> Value {
    if let (Value::Int(value), Value::Int(amount)) = (value, amount) {
        return Value::Int(value.saturating_add(amount));
    }
    let total = value.number().unwrap_or_default() + amount.number().unwrap_or_default();
    Value::Scalar(if total.abs() < 1e6 { libm::round(total * 1e9) / 1e9 } else { total })
}

impl Effect {
    /// What the fact comes to from `current`, before bounds, where `read` gives the operand.
    #[inline]
    pub fn result(&self, current: Value, read: &impl Fn(FactId) -> Value) -> Value {
        let operand = self.operand.value(read);
        match self.change {
            Change::Set => operand,
            Change::Add => sum(current, operand),
        }
    }
}

impl CostDef {
    /// The cost, where `number` gives each fact's value.
    #[inline]
    pub fn for_numbers(&self, number: impl Fn(FactId) -> f64) -> Cost {
        Cost::of_step(self.base + self.per.iter().map(|&(fact, weight)| weight * number(fact)).sum::<f64>())
    }

    #[inline]
    pub(crate) fn at(&self, definition: &Definition, words: &[u64]) -> Cost {
        self.for_numbers(|fact| definition.number(fact, words))
    }
}

impl ActionDef {
    /// The name that all copies of a table action share, and that an executor goes by. For any other action, its name.
    #[inline]
    pub fn kind(&self) -> &str {
        self.kind.as_deref().unwrap_or(&self.name)
    }

    /// The value in one column of its table row.
    pub fn parameter(&self, column: &str) -> Option<&Literal> {
        self.parameters.iter().find(|(name, _)| name == column).map(|(_, value)| value)
    }

    /// The effects that land when it succeeds.
    #[doc(hidden)]
    pub fn on_success(&self) -> &[Effect] {
        &self.effects[..self.stated_effects]
    }

    /// Visits each fact that it reads: in `requires` or `cost`, as an operand, as the target of an `add`, or in a hook.
    #[doc(hidden)]
    pub fn for_each_read(&self, visit: &mut impl FnMut(FactId)) {
        self.requires.for_each_fact(visit);
        self.cost.per.iter().for_each(|&(fact, _)| visit(fact));
        for effect in &self.effects {
            effect.operand.fact().into_iter().for_each(&mut *visit);
            if effect.change == Change::Add {
                visit(effect.fact);
            }
        }
        self.hook.iter().flat_map(|hook| &hook.reads).for_each(|&fact| visit(fact));
    }

    /// The facts that its effects or its hook write. Latch outputs that follow from them are not listed.
    pub fn written_facts(&self) -> impl Iterator<Item = FactId> {
        self.effects
            .iter()
            .map(|effect| effect.fact)
            .chain(self.hook.iter().flat_map(|hook| hook.writes.iter().copied()))
    }

    /// Those of them that it sets, and does not merely add to.
    pub(crate) fn set_facts(&self) -> impl Iterator<Item = FactId> {
        let stated = self.effects.iter().filter(|effect| effect.change == Change::Set).map(|effect| effect.fact);
        stated.chain(self.hook.iter().flat_map(|hook| hook.writes.iter().copied()))
    }

    /// Where the action applies, puts its effects in `writes` and returns its cost. The hook is the caller's to ask.
    pub(crate) fn try_in(&self, definition: &Definition, words: &[u64], writes: &mut Writes) -> Option<Cost> {
        let read = |fact| definition.read(fact, words);
        if !self.requires.holds_for(&read) {
            return None;
        }
        writes.clear();
        for effect in &self.effects {
            let value = effect.result(read(effect.fact), &read);
            if definition.facts()[effect.fact.index()].blocks(value) {
                return None;
            }
            writes.push((effect.fact, value));
        }
        Some(self.cost.at(definition, words))
    }
}
