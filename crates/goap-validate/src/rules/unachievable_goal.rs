use super::*;

pub(super) static RULE: Rule = Rule {
    code: "unachievable-goal",
    summary: "No action can turn a goal's \"wants\" from false to true, even through a latch.",
    why: "The planner never finds a plan for the goal. If it is the game that brings the result about, the action that \
        leads to it should still state the effect, on a fact with \"sensed\": true.",
    advice: "give some action an effect that brings \"wants\" about",
    good: examples::RIFLE,
    mistake: &[(r#""effects": { "armed": true }"#, r#""effects": { "armed": false }"#)],
    check: Check::Proof(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    for (index, goal) in analysis.definition.goals().iter().enumerate() {
        if !analysis.none_achieves(&goal.wants) || analysis.is_constant(&goal.wants) {
            continue;
        }
        let mut unwritten = None;
        goal.wants
            .for_each_fact(&mut |fact| unwritten = unwritten.or(Some(fact).filter(|&it| !analysis.is_written(it))));
        let cause = unwritten.map_or("no action can turn this from false to true".into(), |fact| {
            format!("no action changes {}", quoted(&analysis.definition[fact].name))
        });
        lint.report(at!["goals", [index]], format!("no plan can ever achieve {}", quoted(&goal.name)))
            .related(at!["goals", [index], "wants"], &cause);
    }
}
