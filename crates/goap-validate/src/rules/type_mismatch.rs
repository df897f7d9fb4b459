use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "type-mismatch",
    severity: Severity::Error,
    summary: "A value, comparison or effect does not fit its fact's type or enum values.",
    why: "Only ints and scalars have an order and can be added to, an int takes only whole numbers, and an enum only \
        its own values. Two facts can be compared or copied if both are numbers, or else if they are of the same \
        type.",
    advice: "use what fits the fact's type, or change the type",
    bad: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": 1 } } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    good: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": true } } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    check: Check::Error(Kind::TypeMismatch),
};
