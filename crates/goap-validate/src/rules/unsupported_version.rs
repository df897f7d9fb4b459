use goap_schema::Kind;

use super::{Check, Rule};
use crate::Severity;

pub(super) static RULE: Rule = Rule {
    code: "unsupported-version",
    severity: Severity::Error,
    summary: "The file is of a later version of the format.",
    why: "Its keys may mean something that this release does not know, so nothing else in it is judged.",
    advice: "use a later release of Stable GOAP",
    bad: r#"{ "version": 2 }"#,
    good: r#"{ "version": 1 }"#,
    check: Check::Error(Kind::UnsupportedVersion),
};
