use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "latch-unknown-source",
    severity: Severity::Error,
    summary: "A latch's source is not a fact.",
    why: "The latch would never run, and its output would never change.",
    advice: "declare the source as an int or a scalar",
    bad: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "helth", "output": "hurt", "enter": 0.25, "exit": 0.4 }]
}"#,
    good: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }]
}"#,
    check: Check::Error(Kind::LatchUnknownSource),
};
