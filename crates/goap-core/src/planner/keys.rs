//! Every fact as a whole number from 0 up, its key, so that one kind of range serves all five types.
//!
//! Keys keep the order of ints and scalars. An object's key only says whether it holds a handle.

use crate::Value;
use crate::definition::{FactDef, FactType, sum};

/// The keys from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub(super) low: u64,
    pub(super) high: u64,
}

impl Span {
    pub(super) fn point(key: u64) -> Self {
        Self { low: key, high: key }
    }

    pub(super) fn up_to(high: u64) -> Self {
        Self { low: 0, high }
    }

    /// Its one key, if it has no more.
    #[inline]
    pub(super) fn only(self) -> Option<u64> {
        (self.low == self.high).then_some(self.low)
    }

    #[inline]
    pub(super) fn contains(self, key: u64) -> bool {
        self.low <= key && key <= self.high
    }

    #[inline]
    pub(super) fn meet(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then_some(Self { low, high })
    }

    #[inline]
    pub(super) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// What an action does to one fact's key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Update {
    Set(u64),
    /// Adds to an int whose bounds make the action inapplicable. Steps commute.
    Step(i64),
    /// Adds a constant, and then rounds or stops at a bound. A higher key never comes to a lower one.
    Shift(Value),
    /// May give any value, or leave the fact as it is.
    Unknown,
}

impl Update {
    /// Whether the result is the old value, moved in one known direction.
    pub(super) fn is_relative(self) -> bool {
        matches!(self, Self::Step(_) | Self::Shift(_))
    }

    /// Whether it can raise a key.
    pub(super) fn raises(self) -> bool {
        match self {
            Self::Set(key) => key > 0,
            Self::Step(amount) => amount > 0,
            Self::Shift(amount) => amount.number() > Some(0.0),
            Self::Unknown => true,
        }
    }

    /// Whether it can lower a key of a fact whose greatest is `top`.
    pub(super) fn lowers(self, top: u64) -> bool {
        match self {
            Self::Set(key) => key < top,
            Self::Step(_) | Self::Shift(_) => !self.raises(),
            Self::Unknown => true,
        }
    }

    /// The keys that it can make of those in `from`.
    #[inline]
    pub(super) fn image(self, fact: &FactDef, from: Span) -> Span {
        match self {
            Self::Set(key) => Span::point(key),
            Self::Step(amount) => {
                let step = |key: u64| key.saturating_add_signed(amount).min(top(fact));
                Span { low: step(from.low), high: step(from.high) }
            }
            Self::Shift(amount) => Span { low: shift(fact, from.low, amount), high: shift(fact, from.high, amount) },
            Self::Unknown => Span::up_to(top(fact)),
        }
    }
}

/// A fact's greatest key.
#[inline]
pub(super) fn top(fact: &FactDef) -> u64 {
    match fact.kind {
        FactType::Bool | FactType::Object => 1,
        FactType::Int { min, max, .. } => max.abs_diff(min),
        FactType::Scalar { min, max } => rank(max) - rank(min),
        FactType::Enum { ref values } => (values.len() as u64).saturating_sub(1),
    }
}

/// The key that a write of `value` stores.
#[inline]
pub(super) fn key(fact: &FactDef, value: Value) -> u64 {
    match (fact.bounded(value), &fact.kind) {
        (Value::Int(value), &FactType::Int { min, .. }) => value.abs_diff(min),
        (Value::Scalar(value), &FactType::Scalar { min, .. }) => rank(value) - rank(min),
        (Value::Bool(value), _) => u64::from(value),
        (Value::Enum(index), _) => u64::from(index),
        (Value::Object(handle), _) => u64::from(handle.is_some()),
        (Value::Int(_) | Value::Scalar(_), _) => 0,
    }
}

/// The int or scalar that has this key.
#[inline]
pub(super) fn number(fact: &FactDef, key: u64) -> Value {
    match fact.kind {
        FactType::Scalar { min, .. } => Value::Scalar(unrank(rank(min) + key)),
        FactType::Int { min, .. } => Value::Int(min + key as i64),
        _ => Value::Int(key as i64),
    }
}

#[inline]
pub(super) fn shift(fact: &FactDef, from: u64, amount: Value) -> u64 {
    key(fact, sum(number(fact, from), amount))
}

/// The first key up to `top` that passes a test which all later keys pass too, or `top + 1`.
pub(super) fn first(top: u64, passes: impl Fn(u64) -> bool) -> u64 {
    let (mut low, mut high) = (0, top + 1);
    while low < high {
        let middle = low + (high - low) / 2;
        if passes(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

const ZERO: u64 = 1 << 63;

/// A finite number's position among all `f64`s, where both zeros are one.
#[inline]
fn rank(number: f64) -> u64 {
    let size = number.abs().to_bits();
    if number < 0.0 { ZERO - size } else { ZERO + size }
}

#[inline]
fn unrank(rank: u64) -> f64 {
    if rank < ZERO { -f64::from_bits(ZERO - rank) } else { f64::from_bits(rank - ZERO) }
}
