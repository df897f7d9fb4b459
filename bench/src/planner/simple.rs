//! A workload in the terms that both peers have: whole numbers, ranges, and effects that set or add a constant.

use goap_core::definition::{ActionDef, Change, Comparison, Condition, FactDef, Operand};
use goap_core::{ActionId, Definition, FactId, Value};

use crate::Result;

/// A fact lies between two values, inclusive.
#[derive(Clone, Copy)]
pub(super) struct Between {
    pub(super) fact: FactId,
    pub(super) low: i64,
    pub(super) high: i64,
}

pub(super) struct Action {
    pub(super) id: ActionId,
    /// With the ranges that keep each `add` within its fact's bounds.
    pub(super) requires: Vec<Between>,
    pub(super) effects: Vec<(FactId, Change, i64)>,
}

pub(super) fn whole(value: Value) -> i64 {
    value.number().unwrap_or_default() as i64
}

/// Every fact in a workload's conditions and effects starts at 0.
pub(super) fn largest(fact: &FactDef) -> i64 {
    fact.kind.bounds().map_or(1, |(_, max)| max as i64)
}

pub(super) fn ranges(definition: &Definition, condition: &Condition) -> Result<Vec<Between>> {
    let (fact, low, high) = match *condition {
        Condition::All(ref parts) => {
            return Ok(parts.iter().map(|part| ranges(definition, part)).collect::<Result<Vec<_>>>()?.concat());
        }
        Condition::Compare(fact, Comparison::Equal, Operand::Value(it)) => (fact, whole(it), whole(it)),
        Condition::Compare(fact, Comparison::AtMost, Operand::Value(it)) => (fact, 0, whole(it)),
        Condition::Compare(fact, Comparison::AtLeast, Operand::Value(it)) => {
            (fact, whole(it), largest(&definition[fact]))
        }
        _ => return Err("the peers have no such condition".into()),
    };
    Ok(vec![Between { fact, low, high }])
}

pub(super) fn actions(definition: &Definition) -> Result<Vec<Action>> {
    definition.actions().iter().map(|action| simplify(definition, action)).collect()
}

fn simplify(definition: &Definition, action: &ActionDef) -> Result<Action> {
    let mut simple = Action { id: action.id, requires: ranges(definition, &action.requires)?, effects: Vec::new() };
    for effect in &action.effects {
        let Operand::Value(value) = effect.operand else { return Err("the peers cannot copy a fact".into()) };
        let (fact, value) = (effect.fact, whole(value));
        if effect.change == Change::Add {
            simple.requires.push(Between { fact, low: -value, high: largest(&definition[fact]) - value });
        }
        simple.effects.push((fact, effect.change, value));
    }
    Ok(simple)
}
