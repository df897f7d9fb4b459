use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use super::{FactId, Layout, Place};
use crate::literal::Literal;
use crate::{Choice, Error, Value};

/// Something that an agent knows.
#[derive(Debug)]
#[non_exhaustive]
pub struct FactDef {
    /// Its id.
    pub id: FactId,
    /// Its name.
    pub name: String,
    /// Its type and bounds.
    pub kind: FactType,
    /// Its value in a new agent. For a latch's output, this takes the latch into account.
    pub initial: Value,
    /// Its filter's `alpha`, as stated. [`FactDef::smoothing`] says whether the filter is on.
    pub filter: Option<f64>,
    /// Whether a change wakes the agent.
    pub triggers_replan: bool,
    /// Whether only the game writes it, although plans count on effects on it.
    pub sensed: bool,
    /// How long an agent waits, after a success, to see the result in this `sensed` fact.
    pub lag: Duration,
    /// When the agent asks the game for it. Without one, the game writes it when it likes.
    pub sensor: Option<Sensor>,
    /// Whether the members of a squad share one value.
    pub squad: bool,
    /// Whether replication keeps it from clients, because that is stated or because it derives from a private fact.
    pub private: bool,
    /// What the archetype itself says of that, if anything.
    pub stated_private: Option<bool>,
    /// The step in which replication sends this scalar. Without one it is sent exactly.
    pub precision: Option<f64>,
    pub(crate) key: u64,
    pub(crate) place: Place,
    pub(crate) choices: Box<[Choice]>,
    /// Positions of the latches that it is the source of.
    pub(crate) latches: Vec<u32>,
    pub(crate) latched_by: Option<u32>,
}

/// A fact's type, with its bounds.
#[derive(Clone, Debug, PartialEq)]
pub enum FactType {
    /// True or false.
    Bool,
    /// A whole number.
    Int {
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
        /// Whether an effect stops at a bound. If not, an effect that would pass one makes its action inapplicable.
        clamp: bool,
    },
    /// A finite real number, which always stops at its bounds.
    Scalar {
        /// The least value; `f64::MIN` if none was stated.
        min: f64,
        /// The greatest value; `f64::MAX` if none was stated.
        max: f64,
    },
    /// One of a list of names.
    Enum {
        /// The names. Enums that list the same ones all have the order of the first.
        values: Vec<String>,
    },
    /// Null, or a handle of the game's.
    Object,
}

/// When an agent asks the game for a fact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sensor<Time = Duration> {
    /// On an agent's first tick and then at this interval, staggered across a crowd.
    Every(Time),
    /// Only when a decision reads the fact, and at most once per tick.
    Lazy,
    /// Once per tick, for everyone.
    Shared,
}

impl FactType {
    /// The type as a file spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Int { .. } => "int",
            Self::Scalar { .. } => "scalar",
            Self::Enum { .. } => "enum",
            Self::Object => "object",
        }
    }

    /// The least and greatest value of an int or scalar. Every int converts exactly.
    pub fn bounds(&self) -> Option<(f64, f64)> {
        match *self {
            Self::Int { min, max, .. } => Some((min as f64, max as f64)),
            Self::Scalar { min, max } => Some((min, max)),
            _ => None,
        }
    }

    pub(crate) fn place(&self, layout: &mut Layout) -> Place {
        let field = layout.field(match self {
            Self::Bool => 1,
            Self::Int { min, max, .. } => max.abs_diff(*min),
            Self::Enum { values } => (values.len() as u64).saturating_sub(1),
            Self::Scalar { .. } | Self::Object => u64::MAX,
        });
        Place { field, present: if *self == Self::Object { layout.field(1) } else { Default::default() } }
    }
}

impl FactDef {
    /// The filter's `alpha`, if the filter is on.
    #[inline]
    pub fn smoothing(&self) -> Option<f64> {
        self.filter.filter(|&alpha| alpha > 0.0 && alpha <= 1.0)
    }

    /// The value that a literal stands for in this fact, if it is of the fact's type. Bounds are not applied.
    pub fn parse(&self, literal: &Literal) -> Option<Value> {
        match (&self.kind, literal) {
            (FactType::Bool, &Literal::Bool(value)) => Some(Value::Bool(value)),
            (FactType::Int { .. }, _) => {
                literal.whole().map(|whole| Value::Int(whole.clamp(i64::MIN.into(), i64::MAX.into()) as i64))
            }
            (FactType::Scalar { .. }, _) => literal.number().filter(|number| number.is_finite()).map(Value::Scalar),
            (FactType::Enum { .. }, Literal::Text(name)) => self.value_of(Choice::named(name)),
            (FactType::Object, Literal::Null) => Some(Value::Object(None)),
            (FactType::Object, _) => u64::try_from(literal.whole()?).ok().map(|handle| Value::Object(Some(handle))),
            _ => None,
        }
    }

    /// A value of this fact as a file would state it.
    pub fn literal(&self, value: Value) -> Literal {
        match (value, &self.kind) {
            (Value::Bool(value), _) => value.into(),
            (Value::Int(value), _) => value.into(),
            (Value::Scalar(value), _) => value.into(),
            (Value::Enum(index), FactType::Enum { values }) if (index as usize) < values.len() => {
                values[index as usize].as_str().into()
            }
            (Value::Enum(index), _) => i64::from(index).into(),
            (Value::Object(handle), _) => handle.into(),
        }
    }

    /// What a write of `value` stores: a number stops at the bounds, and an int given to a scalar is converted.
    #[inline]
    pub fn bounded(&self, value: Value) -> Value {
        // Adding zero turns -0.0 into 0.0, so that equal values have equal bits.
        match (&self.kind, value) {
            (&FactType::Int { min, max, .. }, Value::Int(value)) => Value::Int(value.max(min).min(max)),
            (&FactType::Scalar { min, max }, Value::Scalar(value)) => Value::Scalar(value.max(min).min(max) + 0.0),
            (&FactType::Scalar { min, max }, Value::Int(value)) => {
                Value::Scalar((value as f64).max(min).min(max) + 0.0)
            }
            _ => value,
        }
    }

    /// Whether an effect that comes to `value` makes its action inapplicable.
    #[inline]
    #[doc(hidden)]
    pub fn blocks(&self, value: Value) -> bool {
        matches!(self.kind, FactType::Int { clamp: false, .. }) && self.bounded(value) != value
    }

    /// The value that stands for a choice in this fact, if it lists one of that name.
    pub fn value_of(&self, choice: Choice) -> Option<Value> {
        self.choices.iter().position(|&known| known == choice).map(|index| Value::Enum(index as u32))
    }

    /// Checks a value from outside.
    #[inline]
    pub(crate) fn admit(&self, value: Value) -> Result<(), Error> {
        match (&self.kind, value) {
            (FactType::Scalar { .. }, Value::Scalar(number)) if !number.is_finite() => Err(Error::NotFinite),
            (FactType::Enum { values }, Value::Enum(index)) if (index as usize) < values.len() => Ok(()),
            (FactType::Bool, Value::Bool(_))
            | (FactType::Int { .. } | FactType::Scalar { .. }, Value::Int(_))
            | (FactType::Scalar { .. }, Value::Scalar(_))
            | (FactType::Object, Value::Object(_)) => Ok(()),
            _ => Err(self.wrong_type()),
        }
    }

    #[cold]
    pub(crate) fn wrong_type(&self) -> Error {
        Error::WrongType { fact: self.name.clone(), expected: self.kind.name() }
    }

    #[inline]
    pub(crate) fn read(&self, words: &[u64]) -> Value {
        self.read_at(self.place, words)
    }

    /// Reads the fact from a layout other than the state's own.
    #[inline]
    pub(crate) fn read_at(&self, place: Place, words: &[u64]) -> Value {
        let code = place.field.get(words);
        match self.kind {
            FactType::Bool => Value::Bool(code != 0),
            FactType::Int { min, .. } => Value::Int(min + code as i64),
            FactType::Scalar { .. } => Value::Scalar(f64::from_bits(code)),
            FactType::Enum { .. } => Value::Enum(code as u32),
            FactType::Object => Value::Object((place.present.get(words) != 0).then_some(code)),
        }
    }

    /// Stores a value of the fact's type, within the bounds. Latches do not run.
    #[inline]
    pub(crate) fn store(&self, value: Value, words: &mut [u64]) {
        self.store_at(self.place, value, words);
    }

    /// Stores the fact in a layout other than the state's own.
    #[inline]
    pub(crate) fn store_at(&self, place: Place, value: Value, words: &mut [u64]) {
        let code = match (self.bounded(value), &self.kind) {
            (Value::Bool(value), _) => u64::from(value),
            (Value::Int(value), &FactType::Int { min, .. }) => value.abs_diff(min),
            (Value::Int(value), _) => value as u64,
            (Value::Scalar(value), _) => value.to_bits(),
            (Value::Enum(index), _) => u64::from(index),
            (Value::Object(handle), _) => {
                place.present.set(words, u64::from(handle.is_some()));
                handle.unwrap_or(0)
            }
        };
        place.field.set(words, code);
    }
}
