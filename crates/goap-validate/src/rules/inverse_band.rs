use goap_schema::Fix;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "inverse-band",
    summary: "A latch's enter is above its exit.",
    why: "That is legal: the output is then true when the source is high. It is also what swapping the two by mistake \
        looks like.",
    advice: "if it should be true when the source is low, swap enter and exit; if not, add \"allow\": [\"inverse-band\"] \
        to the latch",
    good: examples::LATCH,
    mistake: &[(r#""enter": 0.25, "exit": 0.4"#, r#""enter": 0.4, "exit": 0.25"#)],
    check: Check::Draft(Severity::Info, check),
};

fn check(lint: &mut Lint<'_>) {
    let document = lint.document;
    for (index, latch) in document.draft().latches.iter().enumerate().filter(|(_, latch)| latch.enter > latch.exit) {
        let (output, source) = (quoted(&latch.output), quoted(&latch.source));
        let message =
            format!("enter {} is above exit {}, so {output} is true when {source} is high", latch.enter, latch.exit);
        let [enter, exit] = ["enter", "exit"].map(|key| document.span(at!["latches", [index], key]));
        lint.report(at!["latches", [index]], message).fix(enter.zip(exit).map(|(enter, exit)| Fix::Swap(enter, exit)));
    }
}
