use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "syntax",
    severity: Severity::Error,
    summary: "The file is not JSON.",
    why: "Nothing in it can be read until this is mended. Comments and trailing commas are fine. Single or curly \
        quotes, keys without quotes and missing commas are not.",
    advice: "correct the JSON here",
    bad: r#"{ "name": "guard" "version": 1 }"#,
    good: r#"{ "name": "guard", "version": 1 }"#,
    check: Check::Error(Kind::Syntax),
};
