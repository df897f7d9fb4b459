use super::*;

pub(super) static RULE: Rule = Rule {
    code: "invalid-value",
    summary: "A value is of the right kind, but makes no sense.",
    why: "Examples are a negative cost, score or time, a min above its max, an initial value out of range, points out \
        of order, an empty range and an unknown level. With a negative cost, for one, no plan would be the cheapest.",
    advice: "correct the value",
    good: examples::RIFLE_WITH_COST,
    mistake: &[(r#""cost": 3"#, r#""cost": -1"#)],
    check: Check::Error(Kind::InvalidValue),
};
