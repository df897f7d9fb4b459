use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "latch-source-not-numeric",
    severity: Severity::Error,
    summary: "A latch's source is neither an int nor a scalar.",
    why: "A latch compares its source with two thresholds, and only numbers have an order.",
    advice: "use an int or a scalar as the source",
    bad: r#"{
  "facts": {
    "health": { "type": "bool" },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }]
}"#,
    good: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }]
}"#,
    check: Check::Error(Kind::LatchSourceNotNumeric),
};
