use super::*;

pub(super) static RULE: Rule = Rule {
    code: "unsupported-version",
    summary: "The file is of a later version of the format.",
    why: "Its keys may mean something that this release does not know, so nothing else in it is judged.",
    advice: "use a later release of Stable GOAP",
    good: r#"{ "version": 1 }"#,
    mistake: &[("1", "2")],
    check: Check::Error(Kind::UnsupportedVersion),
};
