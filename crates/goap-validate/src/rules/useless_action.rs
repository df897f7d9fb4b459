use goap_logic::helpful_actions;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "useless-action",
    summary: "An action helps no goal, directly or through other actions.",
    why: "The planner chooses actions only for what they do towards a goal's \"wants\", so this one is never needed. \
        Making another action possible or cheaper counts as help; changing a \"when\" or a score does not. A table \
        action is reported if none of its copies helps. Nothing is reported in a file with an unachievable goal, \
        which is the likelier mistake.",
    advice: "give it an effect that a goal wants or another action requires, or remove it",
    good: r#"{
  "facts": {
    "armed": { "type": "bool" },
    "open": { "type": "bool" }
  },
  "actions": {
    "take_rifle": { "requires": { "open": true }, "effects": { "armed": true } },
    "unlock": { "effects": { "open": true } }
  },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#,
    mistake: &[(r#""requires": { "open": true }, "#, "")],
    check: Check::Proof(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    if lint.has_found(&unachievable_goal::RULE) {
        return;
    }
    let (definition, helps) = (analysis.definition, helpful_actions(analysis));
    for copies in lint.document.copies().filter(|copies| !copies.is_empty() && !helps[copies.clone()].contains(&true)) {
        let (path, actions) = (at!["actions", [copies.start]], &definition.actions()[copies]);
        let name = quoted(actions[0].kind());
        if actions.iter().any(|action| analysis.is_never_ready(action)) {
            continue;
        }
        if actions.iter().all(|action| analysis.is_always_blocked(action)) {
            lint.report(path, format!("{name} can never run: its effects would take an int out of its range"))
                .help("widen the int's range, or give it \"clamp\": true so that effects stop at the bound");
        } else if definition.goals().is_empty() {
            lint.report(path, format!("{name} helps no goal, as the archetype has none"))
                .help("add a goal; in a file that is only there to be extended, add \"allow\": [\"useless-action\"]");
        } else {
            lint.report(path, format!("{name} helps no goal, so no plan needs it"));
        }
    }
}
