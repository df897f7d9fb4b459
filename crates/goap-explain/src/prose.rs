//! The pieces that the tools' sentences are made of.

use goap_core::definition::{Change, Comparison, Condition, Effect, FactDef, Operand};
use goap_core::{Definition, FactId, State, Value};
use goap_logic::{facts_in, normal};

use crate::words::{value, values};

/// A number with all its digits, and with an exponent if it is very large or small.
pub fn number(number: f64) -> String {
    if number == 0.0 || (1e-7..1e16).contains(&number.abs()) { number.to_string() } else { format!("{number:e}") }
}

/// A score or a factor, to four significant digits.
pub fn rounded(score: f64) -> String {
    number(format!("{score:.3e}").parse().unwrap_or(score))
}

/// Items in a row, with a word such as `and` before the last: `a, b and c`.
pub fn list(items: impl IntoIterator<Item: Into<String>>, last_joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_joint} {last}", items.join(", ")) }
}

/// What a state holds in the facts that a condition reads: `ammo is 0`.
pub fn values_in(state: &State, condition: &Condition) -> String {
    let read: Vec<_> = facts_in(condition).into_iter().map(|fact| (fact, state.value(fact))).collect();
    values(state.definition(), &read)
}

/// A condition as what is needed or wanted: `flour and at to be oven and heat >= 3`.
pub fn need(definition: &Definition, condition: &Condition) -> String {
    phrase(definition, &normal(condition), Mood::Need)
}

/// An effect: `armed = true`, or `ammo += 6`.
pub fn effect(definition: &Definition, effect: &Effect) -> String {
    let symbol = if effect.change == Change::Add { "+=" } else { "=" };
    format!("{} {symbol} {}", definition[effect.fact].name, operand(definition, effect.fact, effect.operand))
}

/// What a fact is compared with, set to or raised by: a value, or another fact's name.
pub(crate) fn operand(definition: &Definition, of: FactId, operand: Operand) -> String {
    match operand {
        Operand::Value(constant) => value(&definition[of], constant),
        Operand::Fact(other) => definition[other].name.clone(),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mood {
    Statement,
    Need,
}

/// Words a condition that is in normal form.
pub(crate) fn phrase(definition: &Definition, condition: &Condition, mood: Mood) -> String {
    let (is, is_not) = if mood == Mood::Need { ("to be", "not to be") } else { ("is", "is not") };
    let joined = |parts: &[Condition], joint| {
        let part = |part: &Condition| match part {
            Condition::All(_) | Condition::Any(_) => format!("({})", phrase(definition, part, mood)),
            _ => phrase(definition, part, mood),
        };
        parts.iter().map(part).collect::<Vec<_>>().join(joint)
    };
    let among = |fact: &FactDef, verb, values: &[Value]| {
        let values: Vec<_> = values.iter().map(|&it| value(fact, it)).collect();
        format!("{} {verb} one of [{}]", fact.name, values.join(", "))
    };
    match condition {
        Condition::All(parts) if parts.is_empty() => if mood == Mood::Need { "nothing" } else { "always" }.into(),
        Condition::Any(parts) if parts.is_empty() => if mood == Mood::Need { "the impossible" } else { "never" }.into(),
        Condition::All(parts) => joined(parts, " and "),
        Condition::Any(parts) => joined(parts, " or "),
        Condition::In(fact, values) => among(&definition[*fact], is, values),
        Condition::Not(part) => match &**part {
            Condition::In(fact, values) => among(&definition[*fact], is_not, values),
            other => format!("not ({})", phrase(definition, other, mood)),
        },
        &Condition::Compare(fact, Comparison::Equal, Operand::Value(Value::Bool(true))) if mood == Mood::Need => {
            definition[fact].name.clone()
        }
        &Condition::Compare(fact, comparison, other) => {
            let verb = match comparison {
                Comparison::Equal => is,
                Comparison::NotEqual => is_not,
                order => order.symbol(),
            };
            format!("{} {verb} {}", definition[fact].name, operand(definition, fact, other))
        }
    }
}
