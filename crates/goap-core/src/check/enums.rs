//! Enums: one order for the same values, and no use of a long one that costs its length.

use alloc::borrow::Cow;
use alloc::collections::{BTreeMap, BTreeSet};

use crate::Value;
use crate::definition::{FactDef, FactId, FactType, NameIndex};
use crate::draft::{self, Fact, Literal};

/// Gives enums that list the same values the order of the first, so that a position means the same in all of them when
/// they are compared or copied. Each still starts as the value that it listed first.
pub(super) fn in_shared_order(facts: &[Fact]) -> Cow<'_, [Fact]> {
    let (mut shared, mut first_with) = (Cow::Borrowed(facts), BTreeMap::new());
    for (index, fact) in facts.iter().enumerate() {
        let draft::FactType::Enum(values) = &fact.kind else { continue };
        let distinct: BTreeSet<_> = values.iter().collect();
        // A list that repeats a value is left as it is, for the problem to point into.
        let first = if distinct.len() == values.len() { *first_with.entry(distinct).or_insert(values) } else { values };
        if first != values {
            let fact = &mut shared.to_mut()[index];
            fact.initial.get_or_insert_with(|| values[0].as_str().into());
            fact.kind = draft::FactType::Enum(first.clone());
        }
    }
    shared
}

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
