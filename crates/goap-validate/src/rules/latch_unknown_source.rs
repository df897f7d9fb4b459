use super::*;

pub(super) static RULE: Rule = Rule {
    code: "latch-unknown-source",
    summary: "A latch's source is not a fact.",
    why: "The latch would never run, and its output would never change.",
    advice: "declare the source as an int or a scalar",
    good: examples::LATCH,
    mistake: &[(r#""source": "health""#, r#""source": "helth""#)],
    check: Check::Error(Kind::LatchUnknownSource),
};
