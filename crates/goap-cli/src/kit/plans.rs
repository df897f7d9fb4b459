//! Plans and decisions, for people and as JSON.

use goap_core::{ActionId, Definition, NoPlan};
use goap_explain::{OwnedPlan, words};
use goap_survey::Intent;
use serde_json::json;

use super::text::json_number;

/// A search's status, as the JSON of every command spells it.
pub(crate) fn status(failure: Option<NoPlan>) -> &'static str {
    match failure {
        None => "found",
        Some(NoPlan::Budget) => "budget",
        Some(_) => "no_plan",
    }
}

pub(crate) fn names<'a>(definition: &'a Definition, steps: &[ActionId]) -> Vec<&'a str> {
    steps.iter().map(|&step| definition[step].name.as_str()).collect()
}

/// `cost` and `steps`, which are null and empty without a plan.
pub(crate) fn json(definition: &Definition, plan: Option<&OwnedPlan>) -> serde_json::Value {
    let steps = names(definition, plan.map_or(&[], |plan| &plan.steps));
    json!({ "cost": plan.map(|plan| json_number(plan.cost.as_f64())), "steps": steps })
}

/// `goal`, `cost` and `steps`.
pub(crate) fn intent_json(definition: &Definition, intent: Option<&Intent>) -> serde_json::Value {
    let goal = intent.map(|intent| &definition[intent.goal].name);
    joined(json!({ "goal": goal }), json(definition, intent.map(|intent| &intent.plan)))
}

/// The keys of one JSON object, and then those of another.
pub(crate) fn joined(mut first: serde_json::Value, second: serde_json::Value) -> serde_json::Value {
    if let (Some(first), serde_json::Value::Object(second)) = (first.as_object_mut(), second) {
        first.extend(second);
    }
    first
}

/// `take_rifle, shoot (cost 2)`. It holds users' text, so it still needs to be made safe.
pub(crate) fn shown(definition: &Definition, plan: &OwnedPlan) -> String {
    match plan.steps.as_slice() {
        [] => "the goal holds already".into(),
        steps => format!("{} (cost {})", words::steps(definition, steps), plan.cost),
    }
}

/// `attack: take_rifle, shoot (cost 2)`. It holds users' text, so it still needs to be made safe.
pub(crate) fn intent_shown(definition: &Definition, intent: Option<&Intent>) -> String {
    intent.map_or("no goal".into(), |it| format!("{}: {}", definition[it.goal].name, shown(definition, &it.plan)))
}
