use super::*;

pub(super) static RULE: Rule = Rule {
    code: "invalid-shape",
    summary: "A key is missing, or a value is of the wrong JSON kind.",
    why: "Nothing is guessed: \"3\" in quotes is text, and is never taken for the number.",
    advice: "write the kind of value that the message names",
    good: examples::RIFLE_WITH_COST,
    mistake: &[(r#""cost": 3"#, r#""cost": "3""#)],
    check: Check::Error(Kind::InvalidShape),
};
