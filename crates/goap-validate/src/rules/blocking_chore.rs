use goap_core::Level;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "blocking-chore",
    summary: "A chore above the normal level has a \"when\", and lower work cannot be done without undoing it.",
    why: "While a met goal's \"when\" holds, lower levels plan without the actions that would undo it. That keeps a \
        guard in cover, but it also keeps a cook from soiling the counter. A goal is taken for a chore if its \
        \"when\" holds whenever the work's does. So it is if its \"when\" holds in a new agent, and either it is met \
        then or the work leaves a result that is not sensed.",
    advice: "keep chores at the normal level, and rank them by score or priority",
    good: r#"{
  "facts": {
    "open": { "type": "bool", "initial": true },
    "clean": { "type": "bool", "initial": true },
    "served": { "type": "bool" }
  },
  "actions": {
    "wipe": { "effects": { "clean": true } },
    "cook": { "effects": { "served": true, "clean": false } }
  },
  "goals": {
    "tidy": { "when": { "open": true }, "wants": { "clean": true }, "score": 2 },
    "trade": { "wants": { "served": true } }
  }
}"#,
    mistake: &[(r#""score": 2"#, r#""level": "urgent""#)],
    check: Check::Proof(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let plans = Plans::new(analysis);
    let goals = analysis.definition.goals().iter().enumerate();
    for (index, goal) in goals.filter(|(_, goal)| goal.level > Level::Normal && has_when(goal)) {
        let found = (plans.rivals(goal, |other| other.level < goal.level))
            .find_map(|other| Undoing::find(lint, &plans, goal, other).filter(|it| it.is_chore && it.is_needed));
        let Some(Undoing { work, action, .. }) = found else { continue };
        let [name, other, step] = [&goal.name, &work.name, &action.name].map(|name| quoted(name));
        let (level, lower) = (goal.level.name(), work.level.name());
        let message =
            format!("{name} is {level}, so while its \"when\" holds, {other} has no plan: {step} would undo it");
        lint.report(at!["goals", [index]], message)
            .help(format!(
                "make {name} \"{lower}\", with the higher score; if {other} is meant to wait, allow \"blocking-chore\""
            ))
            .related(at!["goals", [work.id.index()]], "has no plan meanwhile")
            .related(at!["actions", [action.id.index()]], "is left out of its plans");
    }
}
