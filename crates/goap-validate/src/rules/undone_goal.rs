use goap_core::Level;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "undone-goal",
    summary: "A goal that is met, while its \"when\" still holds, is undone by a lower goal of the same level.",
    why: "A met goal is no candidate, so the lower goal runs and undoes it, and the two take turns for as long as \
        the \"when\" holds. Only a higher level keeps what it has won. Nothing is reported for a goal that looks \
        like a chore, where taking turns is the job: see `blocking-chore`.",
    advice: "raise the level of the goal that must stay met",
    good: r#"{
  "facts": {
    "hawk": { "type": "bool" },
    "hidden": { "type": "bool" },
    "grazed": { "type": "bool", "sensed": true }
  },
  "actions": {
    "dive_in": { "effects": { "hidden": true } },
    "graze": { "effects": { "grazed": true, "hidden": false } }
  },
  "goals": {
    "hide": { "when": { "hawk": true }, "wants": { "hidden": true }, "level": "urgent" },
    "feed": { "wants": { "grazed": true }, "score": 0.2 }
  }
}"#,
    mistake: &[(r#", "level": "urgent""#, "")],
    check: Check::Proof(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let plans = Plans::new(analysis);
    for (index, goal) in analysis.definition.goals().iter().enumerate().filter(|(_, goal)| has_when(goal)) {
        let best = analysis.candidacy(goal).scores(goal).1;
        let is_peer = |other: &GoalDef| other.level == goal.level && other.priority >= goal.priority;
        let found = (plans.rivals(goal, is_peer))
            .filter(|other| other.priority > goal.priority || analysis.candidacy(other).scores(other).0 <= best)
            .find_map(|other| Undoing::find(lint, &plans, goal, other).filter(|it| !it.is_chore));
        let Some(Undoing { work, action, .. }) = found else { continue };
        let [name, other, step] = [&goal.name, &work.name, &action.name].map(|name| quoted(name));
        let cure = match Level::ALL.into_iter().find(|&level| level > goal.level) {
            Some(level) => format!("give {name} \"level\": \"{}\"", level.name()),
            None => format!("give {other} a lower level"),
        };
        let message = format!("once {name} is met, {other} may undo it with {step}, although its \"when\" still holds");
        lint.report(at!["goals", [index]], message)
            .help(format!("{cure}, so that {other} waits; if they are meant to take turns, allow \"undone-goal\""))
            .related(at!["goals", [work.id.index()]], "of the same level")
            .related(at!["actions", [action.id.index()]], "undoes it");
    }
}
