use goap_core::Definition;
use goap_core::definition::{Change, Effect, Operand};
use goap_schema::internal::quoted;

use super::{Check, Rule};
use crate::Severity;
use crate::lint::{Lint, at};
use crate::proof::Analysis;

pub(super) static RULE: Rule = Rule {
    code: "unbounded-fact",
    severity: Severity::Info,
    summary: "An action adds to a number that has no bound in that direction.",
    why: "Each repeat of the action then gives a new state. A search for a goal that has no plan may never run out of \
        states, and ends in \"budget\" instead of \"no_plan\". It can be allowed on the fact or on the action.",
    advice: "give the fact a bound",
    bad: r#"{
  "facts": { "ammo": { "type": "int", "min": 0 } },
  "actions": { "load": { "effects": { "ammo": { "add": 1 } } } },
  "goals": { "prepare": { "wants": { "ammo": { ">=": 5 } } } }
}"#,
    good: r#"{
  "facts": { "ammo": { "type": "int", "min": 0, "max": 30 } },
  "actions": { "load": { "effects": { "ammo": { "add": 1 } } } },
  "goals": { "prepare": { "wants": { "ammo": { ">=": 5 } } } }
}"#,
    check: Check::Proof(check),
};

fn check(lint: &mut Lint<'_, '_>, analysis: &Analysis<'_>) {
    let (definition, facts) = (analysis.definition, &lint.document.draft().facts);
    let mut reported = vec![false; facts.len()];
    for (index, action) in definition.actions().iter().enumerate() {
        for (key, effects) in [("effects", action.on_success()), ("on_start", &action.on_start)] {
            for (position, effect) in effects.iter().enumerate().filter(|(_, effect)| effect.change == Change::Add) {
                let (fact, (least, most)) = (effect.fact.index(), amounts(effect, definition));
                let (moves, bound) = match &facts[fact] {
                    stated if most > 0.0 && stated.max.is_none() => ("raises", "max"),
                    stated if least < 0.0 && stated.min.is_none() => ("lowers", "min"),
                    _ => continue,
                };
                if reported[fact] || lint.is_allowed(at!["actions", [index]]) {
                    continue;
                }
                reported[fact] = true;
                let (name, action) = (quoted(&facts[fact].name), quoted(action.kind()));
                lint.report(
                    at!["facts", [fact]],
                    format!("{name} has no {bound}, and {action} {moves} it, so a search may run out of budget"),
                )
                .help(format!("give the fact a \"{bound}\""))
                .related(at!["actions", [index], key, [position]], &format!("{moves} it"));
            }
        }
    }
}

/// The least and the most that an effect adds.
fn amounts(effect: &Effect, definition: &Definition) -> (f64, f64) {
    match effect.operand {
        Operand::Value(value) => value.number().map(|amount| (amount, amount)),
        Operand::Fact(fact) => definition[fact].kind.bounds(),
    }
    .unwrap_or_default()
}
