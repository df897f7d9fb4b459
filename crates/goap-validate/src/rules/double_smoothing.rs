use goap_core::draft::FactType;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "double-smoothing",
    summary: "A latch's source has a filter with an alpha below 0.05, and its band is narrower than 0.05.",
    why: "The filter makes the output late, by two seconds or more, and the narrow band does little to keep it \
        steady. A wider band gives the same calm without the delay.",
    advice: "raise alpha and widen the band",
    good: examples::FILTERED_LATCH,
    mistake: &[
        (r#""alpha": 0.25"#, r#""alpha": 0.02"#),
        (r#""enter": 0.25, "exit": 0.4"#, r#""enter": 0.3, "exit": 0.32"#),
    ],
    check: Check::Draft(Severity::Warning, check),
};

const SLOW_ALPHA: f64 = 0.05;
const NARROW_BAND: f64 = 0.05;

fn check(lint: &mut Lint<'_>) {
    let draft = lint.document.draft();
    let scalars = draft.facts.iter().enumerate().filter(|(_, fact)| fact.kind == FactType::Scalar);
    let slow: HashMap<_, _> = scalars
        .filter_map(|(index, fact)| Some((&fact.name, (index, fact.filter.filter(|&it| it > 0.0 && it < SLOW_ALPHA)?))))
        .collect();
    for (index, latch) in draft.latches.iter().enumerate() {
        let width = ((latch.enter - latch.exit).abs() * 1e9).round() / 1e9;
        let Some(&(source, alpha)) = slow.get(&latch.source).filter(|_| width < NARROW_BAND) else { continue };
        if !lint.is_allowed(at!["facts", [source]]) {
            let name = quoted(&latch.source);
            let message = format!("{name} is filtered heavily (alpha {alpha}), and this band is only {width} wide");
            lint.report(at!["latches", [index]], message)
                .related(at!["facts", [source], "filter", "alpha"], "the filter");
        }
    }
}
