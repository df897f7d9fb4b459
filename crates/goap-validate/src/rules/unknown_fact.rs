use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "unknown-fact",
    severity: Severity::Error,
    summary: "A fact is used that is not declared.",
    why: "If using a name declared it, a slip would make a second fact that nothing else reads. Names are \
        case-sensitive.",
    advice: "declare the fact under \"facts\", or correct its name",
    bad: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "amred": true } } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    good: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": true } } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    check: Check::Error(Kind::UnknownFact),
};
