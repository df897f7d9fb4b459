use super::*;

pub(super) static RULE: Rule = Rule {
    code: "unused-fact",
    summary: "No action, goal, latch or rule reads or writes a fact.",
    why: "It may be left over, or something that should use it may have been forgotten. A fact that only the game or \
        other archetypes use is fine.",
    advice: "remove it, or add \"allow\": [\"unused-fact\"] to it",
    good: examples::RIFLE,
    mistake: &[(
        r#"{ "armed": { "type": "bool" } }"#,
        r#"{
    "armed": { "type": "bool" },
    "tired": { "type": "bool" }
  }"#,
    )],
    check: Check::Proof(Severity::Info, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let definition = analysis.definition;
    let mut used = vec![false; definition.facts().len()];
    let mut mark = |fact: FactId| used[fact.index()] = true;
    for action in definition.actions() {
        action.for_each_read(&mut mark);
        action.written_facts().chain(action.on_start.iter().filter_map(|it| it.operand.fact())).for_each(&mut mark);
    }
    definition.goals().iter().for_each(|goal| goal.for_each_read(&mut mark));
    lint.document.rules().iter().for_each(|rule| rule.given.for_each_fact(&mut mark));
    definition.latches().iter().flat_map(|latch| [latch.source, latch.output]).for_each(mark);
    for (index, fact) in definition.facts().iter().enumerate().filter(|&(index, _)| !used[index]) {
        lint.report(at!["facts", [index]], format!("nothing reads or writes {}", quoted(&fact.name)));
    }
}
