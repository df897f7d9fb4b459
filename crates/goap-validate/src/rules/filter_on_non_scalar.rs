use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "filter-on-non-scalar",
    severity: Severity::Error,
    summary: "A fact that is not a scalar has a filter.",
    why: "A filter stores a blend of the old and the new value, which only a scalar can hold.",
    advice: "remove the filter, or make the fact a scalar",
    bad: r#"{
  "facts": {
    "health": { "type": "int", "min": 0, "max": 1, "filter": { "alpha": 0.25 } },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }]
}"#,
    good: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1, "filter": { "alpha": 0.25 } },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }]
}"#,
    check: Check::Error(Kind::FilterOnNonScalar),
};
