use alloc::boxed::Box;
use core::cmp::Ordering;

use super::{Definition, FactId};
use crate::Value;

/// A test of a state, for [`State::holds`](crate::State::holds). [`Condition::to_draft`] shows what is in it.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// Every part holds; true when there are none.
    #[doc(hidden)]
    All(Box<[Condition]>),
    /// Some part holds; false when there are none.
    #[doc(hidden)]
    Any(Box<[Condition]>),
    /// The part does not hold.
    #[doc(hidden)]
    Not(Box<Condition>),
    /// A fact compares so with an operand.
    #[doc(hidden)]
    Compare(FactId, Comparison, Operand),
    /// A fact equals one of the values.
    #[doc(hidden)]
    In(FactId, Box<[Value]>),
}

/// How a fact is compared. Only ints and scalars have an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

/// What a comparison or an effect reads. An int and a scalar may meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Operand {
    /// A constant, which may lie outside the fact's bounds.
    Value(Value),
    /// Another fact.
    Fact(FactId),
}

impl Operand {
    /// The operand's value, where `read` gives each fact's.
    #[inline]
    pub fn value(self, read: &impl Fn(FactId) -> Value) -> Value {
        match self {
            Self::Value(value) => value,
            Self::Fact(fact) => read(fact),
        }
    }

    /// The fact that it reads, if any.
    #[inline]
    pub fn fact(self) -> Option<FactId> {
        if let Self::Fact(fact) = self { Some(fact) } else { None }
    }
}

impl Comparison {
    /// Every comparison.
    #[doc(hidden)]
    pub const ALL: [Self; 6] = [Self::Equal, Self::NotEqual, Self::Less, Self::AtMost, Self::Greater, Self::AtLeast];

    /// The comparison as a file spells it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }

    /// The comparison that holds exactly where this one does not.
    #[doc(hidden)]
    pub fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
        }
    }

    /// Whether `left` compares so with `right`.
    #[inline]
    #[doc(hidden)]
    pub fn holds(self, left: Value, right: Value) -> bool {
        if let (Self::Equal, Value::Bool(left), Value::Bool(right)) = (self, left, right) {
            return left == right;
        }
        let order = match (left.number(), right.number()) {
            (Some(left), Some(right)) => left.partial_cmp(&right),
            _ => (left == right).then_some(Ordering::Equal),
        };
        match self {
            Self::Equal => order == Some(Ordering::Equal),
            Self::NotEqual => order != Some(Ordering::Equal),
            Self::Less => order.is_some_and(Ordering::is_lt),
            Self::AtMost => order.is_some_and(Ordering::is_le),
            Self::Greater => order.is_some_and(Ordering::is_gt),
            Self::AtLeast => order.is_some_and(Ordering::is_ge),
        }
    }
}

impl Condition {
    /// Whether it holds, where `read` gives each fact's value.
    #[inline]
    #[doc(hidden)]
    pub fn holds_for(&self, read: &impl Fn(FactId) -> Value) -> bool {
        // Most conditions are a flat list of comparisons, which this takes without a call.
        let parts = if let Self::All(parts) = self { parts } else { core::slice::from_ref(self) };
        parts.iter().all(|part| match part {
            Self::Compare(fact, comparison, operand) => comparison.holds(read(*fact), operand.value(read)),
            Self::In(fact, values) => values.contains(&read(*fact)),
            Self::All(parts) => !Self::any_is(false, parts, read),
            Self::Any(parts) => Self::any_is(true, parts, read),
            Self::Not(part) => Self::any_is(false, core::slice::from_ref(part), read),
        })
    }

    #[inline(never)]
    fn any_is(wanted: bool, parts: &[Self], read: &impl Fn(FactId) -> Value) -> bool {
        parts.iter().any(|part| part.holds_for(read) == wanted)
    }

    /// Visits each fact that it reads, once per mention.
    pub fn for_each_fact(&self, visit: &mut impl FnMut(FactId)) {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.for_each_fact(visit)),
            Self::Not(part) => part.for_each_fact(visit),
            Self::Compare(fact, _, operand) => [*fact].into_iter().chain(operand.fact()).for_each(visit),
            Self::In(fact, _) => visit(*fact),
        }
    }

    pub(crate) fn reads(&self, fact: FactId) -> bool {
        let mut found = false;
        self.for_each_fact(&mut |read| found |= read == fact);
        found
    }

    #[inline]
    pub(crate) fn holds(&self, definition: &Definition, words: &[u64]) -> bool {
        self.holds_for(&|fact| definition.read(fact, words))
    }
}
