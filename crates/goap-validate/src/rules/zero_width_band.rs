use goap_schema::quoted;

use super::{Check, Rule};
use crate::Severity;
use crate::lint::{Lint, at};

pub(super) static RULE: Rule = Rule {
    code: "zero-width-band",
    severity: Severity::Info,
    summary: "A latch's enter and exit are equal.",
    why: "The latch is then a plain threshold. A source that hovers there flips the output on every crossing, which is \
        what a latch is there to stop.",
    advice: "move enter and exit apart, by more than the source's noise",
    bad: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.3, "exit": 0.3 }]
}"#,
    good: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }]
}"#,
    check: Check::Draft(check),
};

fn check(lint: &mut Lint<'_, '_>) {
    for (index, latch) in lint.document.draft().latches.iter().enumerate().filter(|(_, it)| it.enter == it.exit) {
        let message =
            format!("enter and exit are both {}, so {} has no hysteresis", latch.enter, quoted(&latch.output));
        lint.report(at!["latches", [index]], message);
    }
}
