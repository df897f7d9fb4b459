//! The bounds and values of ints and scalars.

use goap_core::definition::{Effect, FactDef, FactType, Operand};
use goap_core::{Definition, Value};

/// A number's least and greatest value, each only if the archetype sets one.
pub fn stated_bounds(fact: &FactDef) -> (Option<f64>, Option<f64>) {
    let (least, most) = match fact.kind {
        FactType::Int { .. } => (i32::MIN.into(), i32::MAX.into()),
        _ => (f64::MIN, f64::MAX),
    };
    let bounds = fact.kind.bounds();
    (bounds.map(|it| it.0).filter(|&min| min != least), bounds.map(|it| it.1).filter(|&max| max != most))
}

/// A number as a value of an int or scalar fact, within its bounds. An int drops the fraction.
pub fn number_value(fact: &FactDef, number: f64) -> Value {
    fact.bounded(match fact.kind {
        FactType::Int { .. } => Value::Int(number as i64),
        _ => Value::Scalar(number),
    })
}

/// A short number just above a mark (`side` 1) or below it (-1), and before the next mark on that side.
pub fn beside(mark: f64, side: f64, next: Option<f64>) -> f64 {
    let step = if mark == 0.0 { 0.01 } else { 10f64.powf(mark.abs().log10().floor() - 1.0) };
    let near = format!("{:.9e}", mark + side * step).parse().unwrap_or(mark);
    next.filter(|next| (next - near) * side <= 0.0).map_or(near, |next| mark.midpoint(next))
}

/// The least and the most that an effect adds.
pub fn amounts(effect: &Effect, definition: &Definition) -> (f64, f64) {
    match effect.operand {
        Operand::Value(value) => value.number().map(|amount| (amount, amount)),
        Operand::Fact(fact) => definition[fact].kind.bounds(),
    }
    .unwrap_or_default()
}
