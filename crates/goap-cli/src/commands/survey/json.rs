use goap_core::Definition;
use goap_survey::{Beaten, Cycle, NoisyTarget, NoisyThreshold, RuleCheck, States, Survey, UnusedAction};
use serde_json::{Value, json};

use crate::kit::facts::values_json;
use crate::kit::plans::{self, joined};
use crate::kit::scope::{coverage_json, regions_json};
use crate::kit::text::json_number;

pub(super) fn document(archetype: &Definition, survey: &Survey, passed: bool) -> Value {
    let goals = survey.goals.iter();
    let goals = goals.map(|it| json!({ "name": archetype[it.goal].name, "candidate": it.candidate, "wins": it.wins }));
    let actions = survey.actions.iter().map(|&(action, used)| json!({ "name": archetype[action].name, "used": used }));
    let findings = json!({
        "passed": passed,
        "goals": Vec::from_iter(goals),
        "idle": survey.idle,
        "actions": Vec::from_iter(actions),
        "unused_actions": Vec::from_iter(survey.unused_actions.iter().map(|it| &archetype[it.action].name)),
        "beaten": Vec::from_iter(survey.unused_actions.iter().map(|it| beaten(archetype, it))),
        "stuck": states(archetype, &survey.stuck),
        "barred": survey.barred,
        "cycles": Vec::from_iter(survey.cycles.iter().map(|it| cycle(archetype, it))),
        "noisy_thresholds": Vec::from_iter(survey.noisy_thresholds.iter().map(|it| noisy_threshold(archetype, it))),
        "noisy_targets": Vec::from_iter(survey.noisy_targets.iter().map(|it| noisy_target(archetype, it))),
        "rules": Vec::from_iter(survey.rules.iter().map(|it| rule(archetype, it))),
    });
    joined(coverage_json(&survey.coverage), findings)
}

fn states(archetype: &Definition, states: &States) -> Value {
    let example = states.example.as_ref().map(|values| values_json(archetype, values));
    json!({ "states": states.count, "example": example, "regions": regions_json(archetype, &states.regions) })
}

fn beaten(archetype: &Definition, unused: &UnusedAction) -> Value {
    let (goal, by, margin) = match &unused.beaten {
        Beaten::ByActions { goal, by, margin, .. } => (Some(*goal), plans::names(archetype, by), Some(*margin)),
        Beaten::ByGoal { goal, by, .. } | Beaten::Barred { goal, by, .. } => {
            (Some(*goal), vec![archetype[*by].name.as_str()], None)
        }
        _ => (None, Vec::new(), None),
    };
    json!({
        "action": archetype[unused.action].name,
        "reason": unused.beaten.name(),
        "message": unused.beaten.message(archetype),
        "goal": goal.map(|goal| &archetype[goal].name),
        "by": by,
        "margin": margin.map(json_number),
        "example": unused.example.as_ref().map(|values| values_json(archetype, values)),
    })
}

fn cycle(archetype: &Definition, cycle: &Cycle) -> Value {
    let lap = cycle.lap.iter();
    let steps = lap
        .clone()
        .map(|(goal, steps)| json!({ "goal": archetype[*goal].name, "steps": plans::names(archetype, steps) }));
    json!({
        "kind": cycle.kind.name(),
        "goals": Vec::from_iter(lap.map(|(goal, _)| &archetype[*goal].name)),
        "lap": Vec::from_iter(steps),
        "example": values_json(archetype, &cycle.example),
    })
}

fn noisy_threshold(archetype: &Definition, noisy: &NoisyThreshold) -> Value {
    json!({
        "fact": archetype[noisy.fact].name,
        "threshold": json_number(noisy.threshold),
        "against": noisy.against.map(|fact| &*archetype[fact].name),
        "below": plans::intent_json(archetype, noisy.below.as_ref()),
        "above": plans::intent_json(archetype, noisy.above.as_ref()),
        "example": values_json(archetype, &noisy.example),
        "latch": latch(noisy),
    })
}

fn noisy_target(archetype: &Definition, noisy: &NoisyTarget) -> Value {
    json!({
        "fact": archetype[noisy.fact].name,
        "action": archetype[noisy.action].name,
        "damped": noisy.damped,
        "example": values_json(archetype, &noisy.example),
    })
}

/// The latch to add, as a file states it.
pub(super) fn latch(noisy: &NoisyThreshold) -> Value {
    let latch = &noisy.latch;
    json!({ "source": latch.source, "output": latch.output, "enter": json_number(latch.enter), "exit": json_number(latch.exit) })
}

fn rule(archetype: &Definition, check: &RuleCheck) -> Value {
    let head = json!({ "name": check.rule.name, "holds": check.broken.count == 0 });
    let active = check.active.map(|goal| &archetype[goal].name);
    let broken = json!({ "broken": states(archetype, &check.broken), "active": active });
    joined(joined(head, coverage_json(&check.coverage)), broken)
}
