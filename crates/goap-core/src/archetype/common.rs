//! How agents of different archetypes agree on a fact or a resource: by a hash of its name.

use alloc::boxed::Box;

use crate::definition::FactDef;
use crate::hash::StableHash;
use crate::{Choice, Value};

/// A list that other archetypes search by a hash of a name.
pub(crate) struct Keyed<T>(Box<[(u64, T)]>);

impl<T: Copy> Keyed<T> {
    pub(super) fn new(items: impl Iterator<Item = (u64, T)>) -> Self {
        let mut items: Box<[_]> = items.collect();
        items.sort_unstable_by_key(|&(key, _)| key);
        Self(items)
    }

    pub(crate) fn get(&self, key: u64) -> Option<T> {
        self.0.binary_search_by_key(&key, |&(key, _)| key).ok().map(|found| self.0[found].1)
    }

    #[inline]
    pub(crate) fn all(&self) -> &[(u64, T)] {
        &self.0
    }
}

/// A value that means the same to every archetype that has a fact of one name and type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Common {
    Plain(Value),
    Choice(Choice),
}

impl Common {
    pub(crate) fn key(fact: &FactDef) -> u64 {
        StableHash::new().text(&fact.name).text(fact.kind.name()).finish()
    }

    pub(crate) fn new(fact: &FactDef, value: Value) -> Self {
        match value {
            Value::Enum(index) => fact.choices.get(index as usize).map_or(Self::Plain(value), |&it| Self::Choice(it)),
            _ => Self::Plain(value),
        }
    }

    /// `None` for an enum's value that this fact does not list.
    pub(crate) fn value_for(self, fact: &FactDef) -> Option<Value> {
        match self {
            Self::Plain(value) => Some(value),
            Self::Choice(choice) => fact.value_of(choice),
        }
    }
}
