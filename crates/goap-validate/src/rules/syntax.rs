use super::*;

pub(super) static RULE: Rule = Rule {
    code: "syntax",
    summary: "The file is not JSON.",
    why: "Nothing in it can be read until this is mended. Comments and trailing commas are fine. Single or curly \
        quotes, keys without quotes and missing commas are not.",
    advice: "correct the JSON here",
    good: r#"{ "name": "guard", "version": 1 }"#,
    mistake: &[(",", "")],
    check: Check::Error(Kind::Syntax),
};
