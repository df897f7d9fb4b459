use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "latch-bad-output",
    severity: Severity::Error,
    summary: "A latch's output is not a fact, or not a bool.",
    why: "A latch keeps its whole state in its output, which is either true or false.",
    advice: "make the output a fact of type \"bool\"",
    bad: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "health", "enter": 0.25, "exit": 0.4 }]
}"#,
    good: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }]
}"#,
    check: Check::Error(Kind::LatchBadOutput),
};
