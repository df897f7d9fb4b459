use super::*;

pub(super) static RULE: Rule = Rule {
    code: "negative-cost",
    summary: "The weights in an action's cost can take it below 0.",
    why: "A cost below 0 counts as 0, so the rest of the reward is lost, and the action looks the same wherever that \
        happens. A fact with a positive weight and no \"min\" is taken to stay at 0 or above.",
    advice: "raise the base, so that the cost stays at 0 or above",
    good: r#"{
  "facts": {
    "hunger": { "type": "scalar", "min": 0, "max": 1 },
    "fed": { "type": "bool" }
  },
  "actions": { "eat": { "effects": { "fed": true }, "cost": { "base": 31, "per": { "hunger": -30 } } } },
  "goals": { "live": { "wants": { "fed": true } } }
}"#,
    mistake: &[(r#""base": 31"#, r#""base": 1"#)],
    check: Check::Proof(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let definition = analysis.definition;
    for copies in lint.document.copies() {
        let weighted = definition.actions()[copies].iter().filter(|action| !action.cost.per.is_empty());
        let cheapest = weighted.map(|action| (action, least_terms(analysis, action))).map(|(action, terms)| {
            let worst = (0..terms.len()).min_by(|&a, &b| terms[a].total_cmp(&terms[b])).unwrap_or_default();
            (action, worst, millionths(action.cost.base + terms.iter().sum::<f64>()))
        });
        let Some((action, worst, least)) = cheapest.filter(|it| it.2 < 0.0).min_by(|a, b| a.2.total_cmp(&b.2)) else {
            continue;
        };
        let (index, name, (fact, weight)) = (action.id.index(), quoted(&action.name), action.cost.per[worst]);
        let (fact, bound) = (quoted(&definition[fact].name), if weight < 0.0 { "max" } else { "min" });
        let (depth, help) = if least.is_finite() {
            let base = millionths(action.cost.base - least);
            (format!("to {least}"), format!("raise \"base\" to {base} or more, or give {fact} less weight"))
        } else {
            ("without limit".into(), format!("give {fact} a \"{bound}\", and raise \"base\" to cover the whole reward"))
        };
        let message = format!("{fact} can take the cost of {name} down {depth}, but a cost below 0 counts as 0");
        lint.report(at!["actions", [index], "per", [worst], "fact"], message).help(help).row(index);
    }
}

/// The least that each weight adds to the cost, where the action can run.
fn least_terms(analysis: &Analysis<'_>, action: &ActionDef) -> Vec<f64> {
    let ready = analysis.states(&action.requires);
    let terms = action.cost.per.iter().map(|&(fact, weight)| {
        let ((low, high), fact) = (ready.bounds(fact), &analysis.definition[fact]);
        let ((min, max), whole) = (stated_bounds(fact), fact.kind.bounds());
        if weight < 0.0 {
            weight * if max.is_none() && whole.is_some_and(|it| it.1 == high) { f64::INFINITY } else { high }
        } else {
            weight * if min.is_none() && whole.is_some_and(|it| it.0 == low) { high.min(0.0) } else { low }
        }
    });
    terms.collect()
}

/// Rounded as costs are, so that weights which cancel the base exactly are not taken to pass it.
fn millionths(cost: f64) -> f64 {
    (cost * 1e6).round() / 1e6
}
