use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Not;

use super::Literal;
use crate::definition::Comparison;

/// A test of a state. Start one with [`fact`], and combine them with [`and`](Self::and), [`or`](Self::or) and `!`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Condition {
    /// Every part holds; true when there are none.
    All(Vec<Condition>),
    /// Some part holds; false when there are none.
    Any(Vec<Condition>),
    /// The part does not hold.
    Not(Box<Condition>),
    /// The named fact compares so with an operand.
    Compare(String, Comparison, Operand),
    /// The named fact equals one of the values.
    In(String, Vec<Literal>),
}

/// What a comparison or an effect reads: a constant, or another [`fact`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Operand {
    /// A constant.
    Literal(Literal),
    /// The named fact.
    Fact(String),
}

/// Names a fact, to compare it or to use it as an operand: `fact("ammo").less_than(fact("capacity"))`.
pub fn fact(name: impl Into<String>) -> FactName {
    FactName(name.into())
}

/// A fact's name, from [`fact`].
#[derive(Clone, Debug)]
pub struct FactName(String);

macro_rules! comparisons {
    ($($method:ident => $comparison:ident $symbol:literal),*) => {$(
        #[doc = concat!("The fact is `", $symbol, "` the operand.")]
        pub fn $method(self, operand: impl Into<Operand>) -> Condition {
            Condition::Compare(self.0, Comparison::$comparison, operand.into())
        }
    )*};
}

impl FactName {
    comparisons!(
        is => Equal "==", is_not => NotEqual "!=", less_than => Less "<", at_most => AtMost "<=",
        greater_than => Greater ">", at_least => AtLeast ">="
    );

    /// The fact equals one of the values.
    pub fn one_of(self, values: impl IntoIterator<Item: Into<Literal>>) -> Condition {
        Condition::In(self.0, values.into_iter().map(Into::into).collect())
    }
}

impl Condition {
    /// The condition that always holds.
    pub const ALWAYS: Self = Self::All(Vec::new());

    /// Both hold.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        let mut parts = if let Self::All(parts) = self { parts } else { vec![self] };
        parts.push(other);
        Self::All(parts)
    }

    /// Either holds.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        let mut parts = if let Self::Any(parts) = self { parts } else { vec![self] };
        parts.push(other);
        Self::Any(parts)
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

impl<T: Into<Literal>> From<T> for Operand {
    fn from(value: T) -> Self {
        Self::Literal(value.into())
    }
}

impl From<FactName> for Operand {
    fn from(fact: FactName) -> Self {
        Self::Fact(fact.0)
    }
}
