//! The ways to take a condition apart.

use goap_core::definition::{ActionDef, Change, Comparison, Condition, FactType, Operand};
use goap_core::{Definition, FactId, Value};

use crate::stated_bounds;

/// Makes one value of a list's parts. It is told whether all of them must hold, or any.
type Join<'a, T> = &'a dyn Fn(bool, &mut dyn Iterator<Item = T>) -> T;

/// Folds a condition, or its negation, with every `Not` pushed into the comparisons. An `In` is one `==` per value,
/// unless `whole` takes it as it is.
pub(crate) fn fold<T>(
    condition: &Condition,
    holds: bool,
    test: &dyn Fn(FactId, Comparison, Operand) -> T,
    whole: Option<fn(&Condition, bool) -> T>,
    join: Join<'_, T>,
) -> T {
    let signed = |fact, how: Comparison, operand| test(fact, if holds { how } else { how.negated() }, operand);
    match (condition, whole) {
        (Condition::All(parts) | Condition::Any(parts), _) => {
            let all = matches!(condition, Condition::All(_)) == holds;
            join(all, &mut parts.iter().map(|part| fold(part, holds, test, whole, join)))
        }
        (Condition::Not(part), _) => fold(part, !holds, test, whole, join),
        (&Condition::Compare(fact, how, operand), _) => signed(fact, how, operand),
        (Condition::In(_, values), Some(whole)) if values.len() != 1 => whole(condition, holds),
        (Condition::In(fact, values), _) => {
            join(!holds, &mut values.iter().map(|&value| signed(*fact, Comparison::Equal, Operand::Value(value))))
        }
    }
}

/// Whether a condition may hold, where `may` says so of each comparison by itself.
pub fn may_hold(condition: &Condition, may: impl Fn(FactId, Comparison, Operand) -> bool) -> bool {
    fold(condition, true, &may, None, &|all, mut parts| (&mut parts).any(|may| may != all) != all)
}

/// How many comparisons a condition has, and at least 1: the work of looking at it.
pub(crate) fn size(condition: &Condition) -> usize {
    fold(condition, true, &|_, _, _| 1, None, &|_, parts| parts.sum::<usize>().max(1))
}

/// An equal condition in which `Not` stands only before `In`, no list holds a list of its own kind or a single part,
/// and a bool is compared only with `==`.
pub fn normal(condition: &Condition) -> Condition {
    let test = |fact, how, operand| match (how, operand) {
        (Comparison::NotEqual, Operand::Value(Value::Bool(value))) => {
            Condition::Compare(fact, Comparison::Equal, Operand::Value(Value::Bool(!value)))
        }
        _ => Condition::Compare(fact, how, operand),
    };
    let whole = |list: &Condition, holds| if holds { list.clone() } else { Condition::Not(Box::new(list.clone())) };
    fold(condition, true, &test, Some(whole), &flattened)
}

fn flattened(all: bool, parts: &mut dyn Iterator<Item = Condition>) -> Condition {
    let mut flat = Vec::new();
    for part in parts {
        match (part, all) {
            (Condition::All(inner), true) | (Condition::Any(inner), false) => flat.extend(inner),
            (other, _) => flat.push(other),
        }
    }
    match <[Condition; 1]>::try_from(flat) {
        Ok([only]) => only,
        Err(flat) if all => Condition::All(flat.into()),
        Err(flat) => Condition::Any(flat.into()),
    }
}

/// The parts, in [`normal`] form, that must all hold for a condition to hold.
pub fn conjuncts(condition: &Condition) -> Vec<Condition> {
    match normal(condition) {
        Condition::All(parts) => parts.into(),
        other => vec![other],
    }
}

/// The facts that a condition reads, once each and in declaration order.
pub fn facts_in(condition: &Condition) -> Vec<FactId> {
    let mut facts = Vec::new();
    condition.for_each_fact(&mut |fact| facts.push(fact));
    facts.sort_unstable();
    facts.dedup();
    facts
}

/// Visits each comparison in a condition, whether or not it stands under a `Not`. An `In` is one `==` per value.
pub fn for_each_comparison(condition: &Condition, visit: &mut impl FnMut(FactId, Comparison, Operand)) {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|it| for_each_comparison(it, visit)),
        Condition::Not(part) => for_each_comparison(part, visit),
        &Condition::Compare(fact, comparison, operand) => visit(fact, comparison, operand),
        Condition::In(fact, values) => {
            values.iter().for_each(|&it| visit(*fact, Comparison::Equal, Operand::Value(it)))
        }
    }
}

/// All that an action needs: its `requires`, and room within an int's stated bounds for each constant that it adds.
pub fn needs(definition: &Definition, action: &ActionDef) -> Condition {
    let room = action.effects.iter().filter_map(|effect| {
        let fact = &definition[effect.fact];
        let (Change::Add, Operand::Value(Value::Int(amount)), FactType::Int { clamp: false, .. }) =
            (effect.change, effect.operand, &fact.kind)
        else {
            return None;
        };
        let (min, max) = stated_bounds(fact);
        let (how, bound) = if amount < 0 { (Comparison::AtLeast, min?) } else { (Comparison::AtMost, max?) };
        Some(Condition::Compare(fact.id, how, Operand::Value(Value::Int((bound as i64).saturating_sub(amount)))))
    });
    let mut parts = conjuncts(&action.requires);
    for part in room {
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    flattened(true, &mut parts.into_iter())
}
