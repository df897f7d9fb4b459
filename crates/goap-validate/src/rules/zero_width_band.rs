use super::*;

pub(super) static RULE: Rule = Rule {
    code: "zero-width-band",
    summary: "A latch's enter and exit are equal.",
    why: "The latch is then a plain threshold. A source that hovers there flips the output on every crossing, which is \
        what a latch is there to stop.",
    advice: "move enter and exit apart, by more than the source's noise",
    good: examples::LATCH,
    mistake: &[(r#""enter": 0.25, "exit": 0.4"#, r#""enter": 0.3, "exit": 0.3"#)],
    check: Check::Draft(Severity::Info, check),
};

fn check(lint: &mut Lint<'_>) {
    for (index, latch) in lint.document.draft().latches.iter().enumerate().filter(|(_, it)| it.enter == it.exit) {
        let message =
            format!("enter and exit are both {}, so {} has no hysteresis", latch.enter, quoted(&latch.output));
        lint.report(at!["latches", [index]], message);
    }
}
