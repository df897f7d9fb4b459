use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "invalid-value",
    severity: Severity::Error,
    summary: "A value is of the right kind, but makes no sense.",
    why: "Examples are a negative cost, score or time, a min above its max, an initial value out of range, points out \
        of order, an empty range and an unknown level. With a negative cost, for one, no plan would be the cheapest.",
    advice: "correct the value",
    bad: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": true }, "cost": -1 } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    good: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": true }, "cost": 0 } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    check: Check::Error(Kind::InvalidValue),
};
