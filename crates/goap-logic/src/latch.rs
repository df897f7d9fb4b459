//! What a latch's source must do to turn its output.

use goap_core::definition::{Comparison, Condition, LatchDef, Operand};
use goap_core::{Definition, Value};

/// What the source must do for a latch's output to turn to a value.
pub fn threshold(latch: &LatchDef, towards: bool) -> (Comparison, f64) {
    let comparison = if latch.is_inverse() == towards { Comparison::Greater } else { Comparison::Less };
    (comparison, if towards { latch.enter } else { latch.exit })
}

/// The [`threshold`] as a condition on the source.
pub fn passed(latch: &LatchDef, towards: bool) -> Condition {
    let (comparison, threshold) = threshold(latch, towards);
    Condition::Compare(latch.source, comparison, Operand::Value(threshold.into()))
}

/// The output for a source outside the band, whatever it was before.
pub fn forced(latch: &LatchDef, source: Value) -> Option<Value> {
    let source = source.number()?;
    (latch.next(true, source) == latch.next(false, source)).then(|| Value::Bool(latch.next(false, source)))
}

/// Whether some value of the source turns the output to `value`.
pub fn can_turn(latch: &LatchDef, value: bool, definition: &Definition) -> bool {
    let bounds = definition[latch.source].kind.bounds();
    bounds.is_none_or(|(min, max)| latch.next(!value, min) == value || latch.next(!value, max) == value)
}
