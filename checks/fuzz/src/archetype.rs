//! From an archetype's bytes to its findings, plans and explanations.

use std::collections::{HashSet, VecDeque};

use goap_core::{Archetype, Cost, GoalId, NoPlan, Planner, State};
use goap_explain::Explainer;
use goap_validate::{load_definition, load_with};

use crate::examples::{Examples, among_fixtures};
use crate::{analysis, findings, fnv};

const FILE: &str = "input.goap.json";
/// A long search is no fault, and would starve the fuzzer.
const HURRIED: &str = r#"{ "extends": "input.goap.json", "settings": { "max_expansions": 200 } }"#;
const MOST_GOALS: usize = 4;
const MOST_STEPS_TRIED: usize = 1000;

pub(crate) fn seeds(examples: &Examples) -> Vec<Vec<u8>> {
    examples.seeds(".goap.json")
}

pub(crate) fn check(input: &[u8]) -> bool {
    let files = among_fixtures(FILE, input).with("hurried.goap.json", HURRIED);
    let is_valid = findings::check(&files, FILE);
    let definition = match load_definition(&files, FILE) {
        Ok(definition) => definition,
        Err(error) => {
            let is_scenario = || goap_sim::Scenario::load_with(&files, FILE).is_ok();
            assert!(!is_valid || is_scenario(), "it validates, and does not load: {error}");
            return false;
        }
    };
    assert!(is_valid, "it loads, and has errors");
    let archetype = match definition.settings().max_expansions {
        ..=200 => Archetype::new(definition),
        _ => load_with(&files, "hurried.goap.json").expect("what loads can be extended"),
    };
    let reached = reached(&archetype);
    for goal in archetype.goals().iter().take(MOST_GOALS) {
        check_plan(&archetype, goal.id, &reached);
    }
    analysis::check(&archetype, fnv(input));
    true
}

/// Some of the states that plans can reach, each with the cost of one such plan.
fn reached(archetype: &Archetype) -> Vec<(State, Cost)> {
    let (mut reached, mut seen) = (Vec::new(), HashSet::new());
    let mut open = VecDeque::from([(State::new(archetype), Cost::ZERO, 0)]);
    for _ in 0..=MOST_STEPS_TRIED / archetype.actions().len().max(1) {
        let Some((state, cost, depth)) = open.pop_front() else { break };
        let actions = archetype.actions().iter().take(MOST_STEPS_TRIED);
        for action in actions.filter(|_| depth < archetype.settings().max_plan_depth) {
            let mut next = state.clone();
            if let Some(step) = next.apply(action.id).filter(|_| seen.insert(next.clone())) {
                open.push_back((next, cost + step, depth + 1));
            }
        }
        reached.push((state, cost));
    }
    reached
}

fn check_plan(archetype: &Archetype, goal: GoalId, reached: &[(State, Cost)]) {
    let (wants, name, mut state) = (&archetype[goal].wants, &archetype[goal].name, State::new(archetype));
    let known = reached.iter().filter(|(state, _)| state.holds(wants)).map(|&(_, cost)| cost).min();
    match Planner::new().plan(archetype, &state, goal) {
        Ok(plan) => {
            let cost: Option<Cost> = plan.steps().map(|action| state.apply(action)).sum();
            assert_eq!(cost, Some(plan.cost()), "the plan for {name:?} cannot be followed at its cost");
            assert!(state.holds(wants), "the plan for {name:?} misses it");
            assert!(plan.steps().len() <= archetype.settings().max_plan_depth as usize, "{plan:?} is too long");
            assert!(known.is_none_or(|known| plan.cost() <= known), "{name:?} has a plan for {known:?}: {plan:?}");
        }
        Err(reason) => {
            assert!(reason == NoPlan::Budget || known.is_none(), "{name:?} has a plan for {known:?}: {reason}");
            let obstacle = Explainer::new(archetype, &state).unwrap().plan(goal).err();
            assert!(!obstacle.expect("the explainer has no plan either").to_string().is_empty());
        }
    }
}
