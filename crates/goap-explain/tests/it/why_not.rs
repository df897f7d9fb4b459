use goap_explain::words;

use crate::explain;

const FIGHTER: &str = r#"
    "actions": { "shoot":  { "requires": { "awake": true }, "effects": { "down": true } },
                 "draw":   { "effects": { "knife": true }, "cost": 0.1 },
                 "stab":   { "requires": { "knife": true, "awake": true }, "effects": { "down": true }, "cost": 1.2 },
                 "bomb":   { "requires": { "used": true }, "effects": { "down": true } },
                 "retire": { "requires": { "down": false }, "effects": { "awake": false } } },
    "goals": { "attack": { "wants": { "down": true } } }"#;

/// The alternative's steps, its extra cost and whether the action is needless in it; or what stops it.
fn why_not(action: &str) -> Result<(String, Option<f64>, bool), Vec<String>> {
    let (archetype, mut explainer) =
        explain("down knife used", r#""awake": { "type": "bool", "initial": true }"#, FIGHTER);
    match explainer.why_not(archetype.goals()[0].id, &[archetype.action(action).unwrap()]) {
        Ok(it) => Ok((words::steps(&archetype, &it.plan.steps), it.extra_cost, it.needless)),
        Err(obstacle) => Err(obstacle.chain.iter().map(ToString::to_string).collect()),
    }
}

#[test]
fn a_dearer_way_comes_with_its_extra_cost() {
    assert_eq!(why_not("stab"), Ok(("draw, stab".into(), Some(0.3), false)));
}

#[test]
fn an_action_in_the_cheapest_plan_costs_nothing_extra() {
    assert_eq!(why_not("shoot"), Ok(("shoot".into(), Some(0.0), false)));
}

#[test]
fn an_action_that_adds_nothing_is_needless() {
    assert!(matches!(why_not("draw"), Ok((_, Some(0.1), true))));
}

#[test]
fn a_blocked_action_says_what_it_needs() {
    assert_eq!(why_not("bomb").unwrap_err(), ["bomb needs used; used is false and no action sets it"]);
}

#[test]
fn an_action_that_closes_the_way_says_how() {
    let chain = [
        "it can run, but that closes the way: after retire,",
        "  attack wants down; down is false and 3 actions could change that",
        "    shoot needs awake; awake is false and no action sets it",
        "    stab needs awake, as above",
        "    bomb needs used; used is false and no action sets it",
    ];
    assert_eq!(why_not("retire").unwrap_err(), chain);
}
