use super::*;

pub(super) static RULE: Rule = Rule {
    code: "latch-bad-output",
    summary: "A latch's output is not a fact, or not a bool.",
    why: "A latch keeps its whole state in its output, which is either true or false.",
    advice: "make the output a fact of type \"bool\"",
    good: examples::LATCH,
    mistake: &[(r#""output": "hurt""#, r#""output": "health""#)],
    check: Check::Error(Kind::LatchBadOutput),
};
