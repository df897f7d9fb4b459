use core::{fmt, iter, ops};

use crate::hash::StableHash;

/// The value of a fact whose type is known only at run time. Game code uses [`Fact`](crate::Fact) handles instead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Value {
    /// Of a `bool` fact.
    Bool(bool),
    /// Of an `int` fact.
    Int(i64),
    /// Of a `scalar` fact.
    Scalar(f64),
    /// Of an `enum` fact: a position in the `values` of its [`FactType`](crate::definition::FactType).
    Enum(u32),
    /// Of an `object` fact: null, or a handle of the game's.
    Object(Option<u64>),
}

impl Value {
    /// The value as costs and considerations read it, where a bool is 1 or 0. Enums and objects are not numbers.
    #[inline]
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Bool(value) => Some(f64::from(u8::from(value))),
            Self::Int(value) => Some(value as f64),
            Self::Scalar(value) => Some(value),
            Self::Enum(_) | Self::Object(_) => None,
        }
    }
}

/// One of an enum fact's values, from [`Definition::choice`](crate::Definition::choice). It stands for the value's name, wherever that is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Choice(pub(crate) u64);

impl Choice {
    pub(crate) fn named(name: &str) -> Self {
        Self(StableHash::new().text(name).finish())
    }
}

/// The cost of a step or a plan, in whole millionths, so that sums are exact in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(pub(crate) u64);

impl Cost {
    /// The cost of the empty plan.
    pub const ZERO: Self = Self(0);
    const UNITS_PER_ONE: f64 = 1e6;
    const DEAREST_STEP: f64 = 1e9;

    /// Rounds a step's cost to a millionth, from 0 to 1e9. NaN, from weights that overflow both ways, is the dearest.
    #[inline]
    pub(crate) fn of_step(cost: f64) -> Self {
        let bounded = if cost < Self::DEAREST_STEP { cost.max(0.0) } else { Self::DEAREST_STEP };
        // The product is below 2^50, so adding a half is exact enough to round by truncating.
        Self((bounded * Self::UNITS_PER_ONE + 0.5) as i64 as u64)
    }

    /// The cost in the units that the archetype states.
    #[inline]
    pub fn as_f64(self) -> f64 {
        self.0 as f64 / Self::UNITS_PER_ONE
    }
}

impl ops::Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl iter::Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, |total, cost| total + cost)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_f64().fmt(f)
    }
}

macro_rules! values {
    ($($rust:ty => $variant:ident),*) => {$(
        impl From<$rust> for Value {
            fn from(value: $rust) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

values!(bool => Bool, i32 => Int, i64 => Int, f32 => Scalar, f64 => Scalar, Option<u64> => Object);
