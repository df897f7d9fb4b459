use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "invalid-shape",
    severity: Severity::Error,
    summary: "A key is missing, or a value is of the wrong JSON kind.",
    why: "Nothing is guessed: \"3\" in quotes is text, and is never taken for the number.",
    advice: "write the kind of value that the message names",
    bad: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": true }, "cost": "3" } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    good: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": true }, "cost": 3 } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    check: Check::Error(Kind::InvalidShape),
};
