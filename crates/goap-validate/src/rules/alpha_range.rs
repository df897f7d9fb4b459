use goap_core::draft::FactType;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "alpha-range",
    summary: "A filter's alpha is not above 0 and at most 1.",
    why: "The filter is then off, and every bit of noise reaches the agent. Alpha is the share of the way that the \
        value moves in 0.1 s: 1 follows at once, and 0.1 follows slowly.",
    advice: "use an alpha above 0 and at most 1, such as 0.25, or remove the filter",
    good: examples::FILTERED_LATCH,
    mistake: &[(r#""alpha": 0.25"#, r#""alpha": 25"#)],
    check: Check::Draft(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>) {
    for (index, fact) in lint.document.draft().facts.iter().enumerate().filter(|(_, it)| it.kind == FactType::Scalar) {
        if let Some(alpha) = fact.filter.filter(|&alpha| alpha <= 0.0 || alpha > 1.0) {
            let message = format!("alpha {alpha} is outside (0, 1], so the filter on {} is off", quoted(&fact.name));
            lint.report(at!["facts", [index], "filter", "alpha"], message);
        }
    }
}
