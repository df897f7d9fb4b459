use goap_core::draft::Segment;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "contradictory-condition",
    summary: "No state meets a condition, or a goal is already met whenever it is considered.",
    why: "The action never runs, or the goal is never pursued. Typical causes are comparisons that exclude each other, \
        a value outside the fact's range, and a \"when\" that implies \"wants\".",
    advice: "check the comparisons against each other and against the facts' ranges",
    good: examples::AMMO,
    mistake: &[(r#"">=": 5"#, r#"">=": 50"#)],
    check: Check::Proof(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let actions = analysis.definition.actions();
    for copies in lint.document.copies() {
        if let Some(action) = actions[copies].iter().find(|action| analysis.is_never_ready(action)) {
            let (index, result) = (action.id.index(), format!("{} can never run", quoted(&action.name)));
            report(lint, analysis, &action.requires, at!["actions", [index], "requires"], &result).row(index);
        }
    }
    for (index, goal) in analysis.definition.goals().iter().enumerate() {
        let (name, mut is_possible) = (quoted(&goal.name), true);
        for (key, condition, result) in
            [("when", &goal.when, "is never considered"), ("wants", &goal.wants, "can never be met")]
        {
            if analysis.never_holds(condition) {
                report(lint, analysis, condition, at!["goals", [index], key], &format!("{name} {result}"));
                is_possible = false;
            }
        }
        if is_possible && analysis.always_holds(&goal.wants) {
            lint.report(at!["goals", [index], "wants"], format!("every state meets this, so {name} is never pursued"))
                .help("a goal is pursued only while it is unmet: want something that an action brings about");
        } else if is_possible && analysis.implies(&goal.when, &goal.wants) {
            let message =
                format!("\"when\" implies \"wants\", so {name} is met whenever it is considered, and never pursued");
            lint.report(at!["goals", [index], "when"], message)
                .help("\"when\" says when to start, and \"wants\" says how things should end")
                .related(at!["goals", [index], "wants"], "already holds then");
        }
    }
}

/// Points at the entry that is impossible by itself, if there is one.
fn report<'l>(
    lint: &'l mut Lint<'_>,
    analysis: &Analysis<'_>,
    condition: &Condition,
    path: &[Segment],
    result: &str,
) -> Found<'l> {
    let entries = if let Condition::All(entries) = condition { &entries[..] } else { &[] };
    let Some(position) = entries.iter().position(|entry| analysis.never_holds(entry)) else {
        return lint.report(path, format!("no state meets all of these at once, so {result}"));
    };
    let found = lint.report(&[path, &[Segment::Index(position)]].concat(), format!("no state meets this, so {result}"));
    let (Condition::Compare(fact, ..) | Condition::In(fact, _)) = entries[position] else { return found };
    found.related(at!["facts", [fact.index()]], "the values that it can hold")
}
