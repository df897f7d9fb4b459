use goap_core::Level;
use goap_core::definition::{Consideration, Curve, Response};

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "ungated-level",
    summary: "A goal above the normal level has no \"when\", and a logistic curve keeps its score above 0 for ever.",
    why: "A level outranks any score, unless the goal scores 0, and a logistic curve only comes near 0. So the goal \
        beats every normal one whenever it is unmet, however small its score.",
    advice: "add a \"when\" that says when the goal is urgent",
    good: r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "safe": { "type": "bool" }
  },
  "actions": { "hide": { "effects": { "safe": true } } },
  "goals": {
    "flee": {
      "level": "urgent",
      "when": { "health": { "<": 0.3 } },
      "wants": { "safe": true },
      "score": { "considerations": [
        { "fact": "health", "range": [1, 0], "curve": { "logistic": { "steepness": 10, "midpoint": 0.7 } } }
      ] }
    }
  }
}"#,
    mistake: &[(r#""when": { "health": { "<": 0.3 } },"#, "")],
    check: Check::Proof(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let definition = analysis.definition;
    let is_logistic = |it: &Consideration| matches!(it.response, Response::Range(_, Curve::Logistic { .. }));
    for (index, goal) in definition.goals().iter().enumerate() {
        let is_ungated = goal.level > Level::Normal && !has_when(goal);
        let factors = &goal.score.considerations;
        let Some(logistic) = factors.iter().position(is_logistic).filter(|_| is_ungated) else { continue };
        if analysis.states(&goal.when).scores(goal).0 > 0.0 {
            let (name, level) = (quoted(&goal.name), goal.level.name());
            let message =
                format!("{name} is {level} and never scores 0, so while it is unmet it beats every normal goal");
            lint.report(at!["goals", [index]], message)
                .related(at!["goals", [index], "considerations", [logistic], "curve"], "never reaches 0");
        }
    }
}
