use super::*;

pub(super) static RULE: Rule = Rule {
    code: "latch-source-not-numeric",
    summary: "A latch's source is neither an int nor a scalar.",
    why: "A latch compares its source with two thresholds, and only numbers have an order.",
    advice: "use an int or a scalar as the source",
    good: examples::LATCH,
    mistake: &[(r#""scalar", "min": 0, "max": 1"#, r#""bool""#)],
    check: Check::Error(Kind::LatchSourceNotNumeric),
};
