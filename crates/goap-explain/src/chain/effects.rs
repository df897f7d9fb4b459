//! What one action does to one comparison, and how to say so. Comparisons are in normal form.

use goap_core::definition::{ActionDef, Change, Comparison, Condition, Effect, Operand};
use goap_core::{Definition, FactId, State, Value};
use goap_logic::{conjuncts, facts_in, latch, normal, stated_bounds};

use crate::words;

/// The comparison of a fact with a constant, if the condition is one.
fn with_constant(comparison: &Condition) -> Option<(FactId, Comparison, Value)> {
    if let &Condition::Compare(fact, how, Operand::Value(value)) = comparison { Some((fact, how, value)) } else { None }
}

/// Whether a comparison asks for a higher or a lower number. `None` if either may do.
fn wants_more(state: &State, comparison: &Condition) -> Option<bool> {
    let (fact, how, value) = with_constant(comparison)?;
    state.definition()[fact].kind.bounds()?;
    match how {
        Comparison::Greater | Comparison::AtLeast => Some(true),
        Comparison::Less | Comparison::AtMost => Some(false),
        Comparison::Equal if !state.holds(comparison) => Some(Comparison::Less.holds(state.value(fact), value)),
        _ => None,
    }
}

/// Whether an effect on one of a comparison's facts could bring it nearer to holding.
fn effect_helps(state: &State, effect: &Effect, comparison: &Condition) -> bool {
    match (effect.change, effect.operand) {
        (Change::Set, Operand::Value(value)) if facts_in(comparison).len() == 1 => {
            let stored = state.definition()[effect.fact].bounded(value);
            comparison.holds_for(&|_| stored)
        }
        (Change::Add, Operand::Value(amount)) => {
            wants_more(state, comparison).is_none_or(|more| more == (amount.number() > Some(0.0)))
        }
        _ => true,
    }
}

fn helpful_effect<'a>(state: &State, action: &'a ActionDef, comparison: &Condition) -> Option<&'a Effect> {
    let facts = facts_in(comparison);
    action.effects.iter().find(|effect| facts.contains(&effect.fact) && effect_helps(state, effect, comparison))
}

pub(super) fn helps(state: &State, action: &ActionDef, comparison: &Condition) -> bool {
    helpful_effect(state, action, comparison).is_some()
}

/// What an action would have to do to the comparison's fact. `written` is whether any action writes it at all.
pub(super) fn verb(state: &State, comparison: &Condition, written: bool) -> &'static str {
    match (with_constant(comparison), wants_more(state, comparison)) {
        (_, Some(true)) => {
            if written {
                "raises it that far"
            } else {
                "raises it"
            }
        }
        (_, Some(false)) => {
            if written {
                "lowers it that far"
            } else {
                "lowers it"
            }
        }
        (Some((.., Value::Bool(true))), _) => "sets it",
        (Some((.., Value::Bool(false))), _) => "clears it",
        _ if facts_in(comparison).len() > 1 => "changes either",
        _ if written => "sets it so",
        _ => "changes it",
    }
}

/// The bound that keeps a number from ever meeting a comparison, if one does.
pub(super) fn beyond_bounds(definition: &Definition, comparison: &Condition) -> Option<String> {
    let (fact, how, value) = with_constant(comparison)?;
    let (min, max) = stated_bounds(&definition[fact]);
    let (upwards, downwards) = match how {
        Comparison::Equal => (Some(Comparison::AtLeast), Some(Comparison::AtMost)),
        Comparison::NotEqual => (None, None),
        Comparison::Greater | Comparison::AtLeast => (Some(how), None),
        Comparison::Less | Comparison::AtMost => (None, Some(how)),
    };
    let stops = |(name, bound, how): (&str, Option<f64>, Option<Comparison>)| {
        (!how?.holds(bound?.into(), value))
            .then(|| format!("its {name} is {}", words::number(bound.unwrap_or_default())))
    };
    [("max", max, upwards), ("min", min, downwards)].into_iter().find_map(stops)
}

/// For a comparison of a latch's output, what the source must come to.
pub(super) fn through_latch(definition: &Definition, comparison: &Condition) -> Option<Condition> {
    let (fact, _, wanted) = with_constant(comparison)?;
    Some(latch::passed(definition.latch_for(&definition[fact])?, wanted == Value::Bool(true)))
}

/// Where an action copies another fact into the comparison's, the same comparison of that fact.
pub(super) fn through_copy(action: &ActionDef, comparison: &Condition) -> Option<Condition> {
    let (fact, how, value) = with_constant(comparison)?;
    let copy = action.effects.iter().find(|effect| effect.fact == fact && effect.change == Change::Set)?;
    Some(Condition::Compare(copy.operand.fact()?, how, Operand::Value(value)))
}

/// Says that an action which is not known to be blocked still never makes the comparison hold.
pub(super) fn falls_short(state: &State, action: &ActionDef, needs: &Condition, comparison: &Condition) -> String {
    let does = helpful_effect(state, action, comparison).map(|effect| doing(state.definition(), effect));
    let moved = facts_in(comparison);
    let others = conjuncts(needs).into_iter().filter(|need| facts_in(need) != moved);
    let limit = match others.filter_map(|need| price(state, action, &need)).next() {
        Some(price) => format!("it also {price}, so it cannot run often enough"),
        None if needs == &Condition::All([].into()) => "that never comes to such a value".into(),
        None => format!("that never comes to such a value, as it needs {}", words::need(state.definition(), needs)),
    };
    format!("{} {}, but {limit}", action.name, does.unwrap_or_default())
}

/// What an action does against a condition, if it plainly does something: `sets alive to false`.
pub(super) fn price(state: &State, action: &ActionDef, condition: &Condition) -> Option<String> {
    if matches!(condition, Condition::All(_) | Condition::Any(_)) {
        return None;
    }
    let opposite = normal(&Condition::Not(Box::new(condition.clone())));
    helpful_effect(state, action, &opposite).map(|effect| doing(state.definition(), effect))
}

fn doing(definition: &Definition, effect: &Effect) -> String {
    let fact = &definition[effect.fact];
    let operand = words::operand(definition, effect.fact, effect.operand);
    match (effect.change, operand.strip_prefix('-').filter(|_| effect.operand.fact().is_none())) {
        (Change::Add, Some(amount)) => format!("takes {amount} from {}", fact.name),
        (Change::Add, None) => format!("adds {operand} to {}", fact.name),
        _ => format!("sets {} to {operand}", fact.name),
    }
}
