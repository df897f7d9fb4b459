use goap_logic::latch::{can_turn, threshold};

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "latch-never-flips",
    summary: "The bounds of a latch's source keep it from passing a threshold.",
    why: "The output can then never turn true, or never turn false again. The source must go past a threshold, not \
        only reach it. A common cause is a percentage on a source that runs from 0 to 1.",
    advice: "move the threshold inside the source's range",
    good: examples::LATCH,
    mistake: &[(r#""enter": 0.25, "exit": 0.4"#, r#""enter": 25, "exit": 40"#)],
    check: Check::Proof(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let definition = analysis.definition;
    for (index, latch) in definition.latches().iter().enumerate() {
        let Some(value) = [true, false].into_iter().find(|&value| !can_turn(latch, value, definition)) else {
            continue;
        };
        let (comparison, threshold) = threshold(latch, value);
        let (side, bound) = if comparison.symbol() == ">" { ("above", "max") } else { ("below", "min") };
        let [source, output] = [latch.source, latch.output].map(|fact| quoted(&definition[fact].name));
        lint.report(
            at!["latches", [index]],
            format!("{source} cannot go {side} {threshold}, so the latch never turns {output} {value}"),
        )
        .related(at!["facts", [latch.source.index()], bound], &format!("the source's {bound}"));
    }
}
