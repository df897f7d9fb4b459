use goap_logic::{Achievers, Analysis};
use goap_schema::quoted;

use super::{Check, Rule};
use crate::Severity;
use crate::lint::{Lint, at};

pub(super) static RULE: Rule = Rule {
    code: "unachievable-goal",
    severity: Severity::Warning,
    summary: "No action can turn a goal's \"wants\" from false to true, even through a latch.",
    why: "The planner never finds a plan for the goal. If it is the game that brings the result about, the action that \
        leads to it should still state the effect, on a fact with \"sensed\": true.",
    advice: "give some action an effect that brings \"wants\" about",
    bad: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": false } } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    good: r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": true } } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    check: Check::Proof(check),
};

fn check(lint: &mut Lint<'_, '_>, analysis: &Analysis<'_>) {
    let mut achievers = Achievers::new(analysis);
    for (index, goal) in analysis.definition.goals().iter().enumerate() {
        let is_contradictory = || analysis.never_holds(&goal.wants) || analysis.always_holds(&goal.wants);
        if !achievers.none_achieves(&goal.wants) || is_contradictory() {
            continue;
        }
        let mut unwritten = None;
        goal.wants
            .for_each_fact(&mut |fact| unwritten = unwritten.or(Some(fact).filter(|&it| !achievers.is_written(it))));
        let cause = unwritten.map_or("no action can turn this from false to true".into(), |fact| {
            format!("no action changes {}", quoted(&analysis.definition[fact].name))
        });
        lint.report(at!["goals", [index]], format!("no plan can ever achieve {}", quoted(&goal.name)))
            .related(at!["goals", [index], "wants"], &cause);
    }
}
