use super::*;

pub(super) static RULE: Rule = Rule {
    code: "missing-file",
    summary: "A file named by \"extends\", \"archetype\" or \"csv\" cannot be read, or \"extends\" goes in a circle.",
    why: "What that file declares would be missing. A path starts from the folder of the file that states it, not from \
        where the program runs.",
    advice: "check the path, which starts from this file's folder",
    good: r#"{ "extends": "soldier.goap.json" }"#,
    mistake: &[("soldier", "solider")],
    check: Check::Error(Kind::MissingFile),
};
