use goap_core::draft::FactType;
use goap_schema::quoted;

use super::{Check, Rule};
use crate::Severity;
use crate::lint::{Lint, at};

pub(super) static RULE: Rule = Rule {
    code: "alpha-range",
    severity: Severity::Warning,
    summary: "A filter's alpha is not above 0 and at most 1.",
    why: "The filter is then off, and every bit of noise reaches the agent. Alpha is the share of the way that the \
        value moves in 0.1 s: 1 follows at once, and 0.1 follows slowly.",
    advice: "use an alpha above 0 and at most 1, such as 0.25, or remove the filter",
    bad: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1, "filter": { "alpha": 25 } },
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
    check: Check::Draft(check),
};

fn check(lint: &mut Lint<'_, '_>) {
    for (index, fact) in lint.document.draft().facts.iter().enumerate().filter(|(_, it)| it.kind == FactType::Scalar) {
        if let Some(alpha) = fact.filter.filter(|&alpha| alpha <= 0.0 || alpha > 1.0) {
            let message = format!("alpha {alpha} is outside (0, 1], so the filter on {} is off", quoted(&fact.name));
            lint.report(at!["facts", [index], "filter", "alpha"], message);
        }
    }
}
