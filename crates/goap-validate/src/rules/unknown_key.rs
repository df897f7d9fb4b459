use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "unknown-key",
    severity: Severity::Error,
    summary: "The format has no such key in this place.",
    why: "A misspelt key that was ignored would silently drop what it says. Keys are case-sensitive. For notes, use a \
        comment or \"description\".",
    advice: "remove the key, or correct it",
    bad: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "Effects": { "armed": true } } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    good: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": true } } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    check: Check::Error(Kind::UnknownKey),
};
