//! Typed handles: a name is looked up once, and checked on every use.

use core::fmt;
use core::marker::PhantomData;

use crate::definition::{FactDef, FactType};
use crate::{Choice, Definition, Error, Value};

/// A handle to a fact that holds a `T`, from [`Definition::fact`].
///
/// It stands for the archetype's name with the fact's name and type. So it keeps working when the archetype is
/// reloaded, and an archetype of another name refuses it.
///
/// That goes for an archetype that `extends` the first too, so code that serves several kinds keeps handles for each.
/// [`FactId`](crate::FactId), [`ActionId`](crate::ActionId) and [`GoalId`](crate::GoalId) are positions, to be looked up again after a
/// reload.
///
/// ```
/// use goap_core::{Agent, Choice, Draft, draft};
///
/// let courier = Draft::new("courier").fact(draft::Fact::enumeration("at", ["depot", "market"])).build()?;
/// let at = courier.fact::<Choice>("at")?;
/// let market = courier.choice(at, "market")?;
///
/// let mut agent = Agent::new(&courier);
/// agent.set(at, market)?;
/// assert_eq!(agent.get(at), Some(market));
/// assert!(courier.fact::<bool>("at").is_err());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct Fact<T> {
    key: u64,
    /// Where the fact stood at look-up. Only a reload moves it.
    index: u32,
    holds: PhantomData<fn() -> T>,
}

impl<T> Clone for Fact<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Fact<T> {}

impl<T> PartialEq for Fact<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Eq for Fact<T> {}

impl<T> fmt::Debug for Fact<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fact").field("index", &self.index).finish_non_exhaustive()
    }
}

/// The Rust type of a fact's values: `bool`, `i64` (int), `f64` (scalar), [`Choice`] (enum) or `Option<u64>` (object).
pub trait FactValue: sealed::Convert {}

mod sealed {
    use super::{FactDef, FactType, Value};

    pub trait Convert: Copy {
        fn suits(kind: &FactType) -> bool;
        fn into_value(self, fact: &FactDef) -> Option<Value>;
        fn from_value(value: Value, fact: &FactDef) -> Option<Self>;
    }
}

macro_rules! plain_fact_values {
    ($($rust:ty => $variant:ident),*) => {$(
        impl FactValue for $rust {}

        impl sealed::Convert for $rust {
            fn suits(kind: &FactType) -> bool {
                matches!(kind, FactType::$variant { .. })
            }

            #[inline]
            fn into_value(self, _: &FactDef) -> Option<Value> {
                Some(Value::$variant(self))
            }

            #[inline]
            fn from_value(value: Value, _: &FactDef) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner) } else { None }
            }
        }
    )*};
}

plain_fact_values!(bool => Bool, i64 => Int, f64 => Scalar, Option<u64> => Object);

impl FactValue for Choice {}

impl sealed::Convert for Choice {
    fn suits(kind: &FactType) -> bool {
        matches!(kind, FactType::Enum { .. })
    }

    fn into_value(self, fact: &FactDef) -> Option<Value> {
        fact.value_of(self)
    }

    fn from_value(value: Value, fact: &FactDef) -> Option<Self> {
        if let Value::Enum(index) = value { fact.choices.get(index as usize).copied() } else { None }
    }
}

impl FactDef {
    /// Whether this is the fact that a handle stands for.
    #[inline]
    pub fn is<T>(&self, handle: Fact<T>) -> bool {
        self.key == handle.key
    }
}

impl Definition {
    /// Looks up a typed handle to a fact.
    pub fn fact<T: FactValue>(&self, name: &str) -> Result<Fact<T>, Error> {
        let fact = &self[self.fact_id(name)?];
        if !T::suits(&fact.kind) {
            return Err(fact.wrong_type());
        }
        Ok(Fact { key: fact.key, index: fact.id.index, holds: PhantomData })
    }

    /// Looks up one of an enum fact's values.
    pub fn choice(&self, fact: Fact<Choice>, name: &str) -> Result<Choice, Error> {
        let choice = Choice::named(name);
        self.resolve(fact)?.choices.contains(&choice).then_some(choice).ok_or_else(|| Error::unknown("value", name))
    }

    /// The fact that a handle stands for.
    #[inline]
    pub fn resolve<T>(&self, handle: Fact<T>) -> Result<&FactDef, Error> {
        match self.facts().get(handle.index as usize) {
            Some(fact) if fact.key == handle.key => Ok(fact),
            _ => self.fact_by_key(handle.key).ok_or(Error::ForeignHandle),
        }
    }

    /// Turns a typed write into an untyped one.
    #[inline]
    pub(crate) fn untyped<T: FactValue>(&self, handle: Fact<T>, value: T) -> Result<(&FactDef, Value), Error> {
        let fact = self.resolve(handle)?;
        Ok((fact, value.into_value(fact).ok_or_else(|| fact.wrong_type())?))
    }

    /// Reads through a typed handle, for values that are kept somewhere other than a [`State`](crate::State).
    #[inline]
    #[doc(hidden)]
    pub fn typed<T: FactValue>(&self, handle: Fact<T>, read: impl FnOnce(&FactDef) -> Option<Value>) -> Option<T> {
        let fact = self.resolve(handle).ok()?;
        T::from_value(read(fact)?, fact)
    }
}
