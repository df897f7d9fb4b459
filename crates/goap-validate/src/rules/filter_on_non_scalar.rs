use super::*;

pub(super) static RULE: Rule = Rule {
    code: "filter-on-non-scalar",
    summary: "A fact that is not a scalar has a filter.",
    why: "A filter stores a blend of the old and the new value, which only a scalar can hold.",
    advice: "remove the filter, or make the fact a scalar",
    good: examples::FILTERED_LATCH,
    mistake: &[("scalar", "int")],
    check: Check::Error(Kind::FilterOnNonScalar),
};
