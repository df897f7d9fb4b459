//! From the positions in one version of an archetype to those in another.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::{Dropped, Names, Part};
use crate::definition::{ActionDef, FactDef, FactType};
use crate::draft::Literal;
use crate::hash::StableHash;
use crate::{ActionId, Archetype, Definition, FactId, GoalId, Value};

impl Names {
    pub(crate) fn of(definition: &Definition) -> Self {
        let values = |fact: &FactDef| if let FactType::Enum { values } = &fact.kind { values.clone() } else { vec![] };
        Self {
            archetype: definition.name().into(),
            facts: definition.facts().iter().map(|fact| (fact.name.clone(), values(fact))).collect(),
            actions: definition.actions().iter().map(|action| (action.name.clone(), job(action))).collect(),
            goals: definition.goals().iter().map(|goal| goal.name.clone()).collect(),
        }
    }
}

/// Sums up what an executor is told, so that a running one is never left doing something else.
fn job(action: &ActionDef) -> u64 {
    let column = |(name, value): &(String, Literal)| StableHash::new().text(name).text(&value.to_string()).finish();
    let columns = action.parameters.iter().map(column).fold(0, u64::wrapping_add);
    StableHash::new().text(action.kind()).word(columns).finish()
}

pub(crate) struct Translation<'a> {
    names: &'a Names,
    pub(crate) to: &'a Archetype,
    facts: Vec<Option<FactId>>,
    actions: Vec<Option<ActionId>>,
    goals: Vec<Option<GoalId>>,
    /// Per old fact: whether some agent's value did not survive.
    altered: Vec<bool>,
}

impl<'a> Translation<'a> {
    pub(crate) fn new(names: &'a Names, to: &'a Archetype) -> Self {
        let action = |(name, old_job): &(String, u64)| to.action(name).ok().filter(|&id| job(&to[id]) == *old_job);
        Self {
            names,
            to,
            facts: names.facts.iter().map(|(name, _)| to.fact_id(name).ok()).collect(),
            actions: names.actions.iter().map(action).collect(),
            goals: names.goals.iter().map(|name| to.goal(name).ok()).collect(),
            altered: vec![false; names.facts.len()],
        }
    }

    pub(crate) fn fact(&self, old: u32) -> Option<&'a FactDef> {
        self.facts.get(old as usize).copied().flatten().map(|id| &self.to[id])
    }

    pub(crate) fn action(&self, old: u32) -> Option<ActionId> {
        self.actions.get(old as usize).copied().flatten()
    }

    pub(crate) fn goal(&self, old: u16) -> Option<GoalId> {
        self.goals.get(usize::from(old)).copied().flatten()
    }

    /// An old fact's value in the new fact of its name, before bounds. An int may become a scalar, and back.
    pub(crate) fn value(&self, old: u32, value: Value) -> Option<(&'a FactDef, Value)> {
        let fact = self.fact(old)?;
        let value = match value {
            Value::Enum(index) => fact.parse(&self.names.facts[old as usize].1.get(index as usize)?.as_str().into())?,
            Value::Scalar(number) if fact.kind.bounds().is_some() => fact.parse(&number.into())?,
            _ => value,
        };
        fact.admit(value).ok().map(|()| (fact, value))
    }

    /// Like [`Self::value`], and notes a value that does not survive as it is.
    pub(crate) fn kept_value(&mut self, old: u32, value: Value) -> Option<(&'a FactDef, Value)> {
        let carried = self.value(old, value);
        if carried.is_none_or(|(fact, value)| fact.bounded(value).number() != value.number())
            && self.fact(old).is_some()
        {
            self.altered[old as usize] = true;
        }
        carried
    }

    pub(crate) fn dropped(&self) -> impl Iterator<Item = Dropped> {
        let Names { archetype, facts, actions, goals } = self.names;
        let gone = facts.iter().zip(&self.facts).map(|((name, _), new)| (Part::Fact, name, new.is_none()));
        let altered = facts.iter().zip(&self.altered).map(|((name, _), &altered)| (Part::Value, name, altered));
        let actions = actions.iter().zip(&self.actions).map(|((name, _), new)| (Part::Action, name, new.is_none()));
        let goals = goals.iter().zip(&self.goals).map(|(name, new)| (Part::Goal, name, new.is_none()));
        let lost = gone.chain(altered).chain(actions).chain(goals).filter(|&(.., lost)| lost);
        lost.map(|(part, name, _)| Dropped { archetype: archetype.clone(), part, name: name.clone() })
    }
}
