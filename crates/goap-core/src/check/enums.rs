//! Keeps each use of a long enum from costing its length.

use alloc::collections::BTreeMap;

use crate::Value;
use crate::definition::{FactDef, FactId, FactType, NameIndex};
use crate::draft::Literal;

/// Up to here a scan is as quick as a search.
const SHORT: usize = 64;

/// For each long enum, its values by name, and the first fact that lists the same ones.
#[derive(Default)]
pub(super) struct LongEnums(BTreeMap<FactId, (NameIndex, FactId)>);

impl LongEnums {
    pub(super) fn new(facts: &[FactDef]) -> Self {
        let mut first_with = BTreeMap::new();
        let indexed = facts.iter().filter_map(|fact| match &fact.kind {
            FactType::Enum { values } if values.len() > SHORT => {
                Some((fact.id, (NameIndex::new(values, |it| it), *first_with.entry(values).or_insert(fact.id))))
            }
            _ => None,
        });
        Self(indexed.collect())
    }

    /// The same as [`FactDef::parse`].
    pub(super) fn parse(&self, fact: &FactDef, literal: &Literal) -> Option<Value> {
        match (self.0.get(&fact.id), &fact.kind, literal) {
            (Some((names, _)), FactType::Enum { values }, Literal::Text(name)) => {
                names.position(values, |it| it, name).map(|index| Value::Enum(index as u32))
            }
            _ => fact.parse(literal),
        }
    }

    /// The same as comparing the facts' types.
    pub(super) fn same_type(&self, fact: &FactDef, other: &FactDef) -> bool {
        match (self.0.get(&fact.id), self.0.get(&other.id)) {
            (Some((_, ours)), Some((_, theirs))) => ours == theirs,
            _ => fact.kind == other.kind,
        }
    }
}
