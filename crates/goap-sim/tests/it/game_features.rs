//! The keys that stand in for a game's squads, hooks, toggles, reloads, sensors and frame budget.

use goap_sim::Count;
use serde_json::{Value, json};

use crate::support::{assert_passes, history, idler, last, run, with, worker};

#[test]
fn consecutive_agents_share_a_squads_resources() {
    let archetype =
        with(worker(), json!({ "resources": { "bench": {} }, "actions": { "work": { "claims": ["bench"] } } }));
    let started = |changes| {
        run(archetype.clone(), with(json!({ "agents": 100, "action_duration": 99 }), changes))
            .count(Count::ActionsStarted)
    };
    assert_eq!([json!({}), json!({ "squad_size": 3 }), json!({ "squad_size": 500 })].map(started), [100, 34, 1]);
}

#[test]
fn the_game_writes_a_squads_fact_once_for_the_squad() {
    let archetype = with(idler(), json!({ "facts": { "x": { "squad": true }, "smooth": { "squad": true } } }));
    let scenario = json!({
        "agents": 7, "squad_size": 3, "duration": 0.3, "dt": 0.1, "drift": { "x": 10 },
        "initial": { "smooth": 16 }, "sensors": [{ "fact": "smooth", "samples": [0] }],
        "events": [{ "at": 0.2, "set": { "smooth": 0, "n": 1 } }],
        "expect": { "final": { "x": 2, "smooth": 4, "n": 1 } },
    });
    assert_passes(archetype, scenario);
}

#[test]
fn each_members_action_drifts_a_squads_fact() {
    let archetype = with(worker(), json!({ "facts": { "x": { "squad": true } } }));
    let scenario = json!({ "agents": 3, "squad_size": 3, "actions": { "work": { "drift": { "x": 1 } } } });
    assert_eq!(history(archetype, scenario, "x", 3), "0 3 6");
}

/// Has a cheap way that asks the game, and a dear way that does not.
fn traveller() -> Value {
    json!({
        "facts": { "there": { "type": "bool", "sensed": true }, "gate": { "type": "object" } },
        "tables": { "roads": [{ "road": "high", "cost": 1 }, { "road": "low", "cost": 2 }] },
        "actions": {
            "ride": { "for": "roads", "cost": "{cost}", "as": "ride_{road}", "effects": { "there": true }, "hook": { "writes": ["gate"] } },
            "walk": { "effects": { "there": true }, "cost": 5 },
        },
        "goals": { "travel": { "wants": { "there": true } } },
    })
}

#[track_caller]
fn assert_travels(scenario: Value, actions: &[&str]) {
    assert_passes(traveller(), with(scenario, json!({ "duration": actions.len(), "expect": { "actions": actions } })));
}

#[test]
fn a_hook_answers_as_scripted() {
    assert_travels(json!({}), &["ride_high"]);
    assert_travels(json!({ "actions": { "ride": { "hook": { "possible": false } } } }), &["walk"]);
    assert_travels(json!({ "actions": { "ride_high": { "hook": { "cost": 1.5 } } } }), &["ride_low"]);
    let scenario = json!({ "actions": { "ride": { "hook": { "values": { "gate": 42 } } } } });
    assert_eq!(history(traveller(), scenario, "gate", 2), "null 42");
}

#[test]
fn events_change_a_hooks_answer_and_a_copys_own_outranks_its_actions() {
    let events = json!([
        { "at": 1, "hooks": { "ride_low": {}, "ride": { "possible": false } } },
        { "at": 2, "hooks": { "ride": { "cost": 10 } } },
        { "at": 3, "reload": {} },
        { "at": 4, "hooks": { "ride": {} } },
    ]);
    assert_travels(json!({ "events": events }), &["ride_high", "ride_low", "walk", "walk", "ride_high"]);
}

#[test]
fn an_action_is_disabled_for_a_time_or_until_it_is_enabled() {
    let events = json!([{ "at": 1, "disable": { "actions": ["ride"], "for": 2 } }]);
    assert_travels(json!({ "events": events }), &["ride_high", "walk", "walk", "ride_high"]);
    let events =
        json!([{ "at": 0, "disable": { "actions": ["ride"] } }, { "at": 2, "enable": { "actions": ["ride_low"] } }]);
    assert_travels(json!({ "events": events }), &["walk", "walk", "ride_low"]);
}

#[test]
fn a_disabled_goal_is_no_candidate() {
    let events = json!([{ "at": 2, "disable": { "goals": ["flee"] } }, { "at": 5, "enable": { "goals": ["flee"] } }]);
    let expect = json!({ "goals": ["flee", "toil", "flee"] });
    assert_passes(worker(), json!({ "initial": { "alarm": true }, "events": events, "expect": expect }));
}

#[test]
fn reloads_add_up_and_the_rest_of_their_event_sees_the_new_archetype() {
    let fly = json!({ "facts": { "fuel": { "type": "int" } }, "actions": { "fly": { "requires": { "fuel": 1 }, "effects": { "there": true }, "cost": 0 } } });
    let events = json!([
        { "at": 2, "reload": { "actions": { "ride": null } }, "set": { "fuel": 0 } },
        { "at": 1, "reload": fly, "set": { "fuel": 1 } },
    ]);
    assert_travels(json!({ "events": events }), &["ride_high", "fly", "walk"]);
}

#[test]
fn a_sensor_feeds_its_fact_for_as_long_as_the_archetype_has_it() {
    let scenario = json!({
        "events": [{ "at": 2, "reload": { "facts": { "x": null, "late": { "type": "int" } } } }],
        "sensors": [{ "fact": "late", "points": [[0, 0], [100, 100]] }, { "fact": "x", "points": [[0, 1]] }],
        "drift": { "x": 1 },
        "expect": { "final": { "late": 9 } },
    });
    assert_passes(idler(), scenario);
}

#[test]
fn flaps_and_switches_are_counted_by_name_across_a_reload() {
    let first = json!({ "actions": { "nap": {} }, "goals": { "never": { "wants": { "x": 5 }, "when": { "x": 4 } } } });
    let events = json!([
        { "at": 1, "set": { "alarm": true } },
        { "at": 2, "reload": { "actions": { "nap": null }, "goals": { "never": null } }, "set": { "alarm": false } },
    ]);
    let expect = json!({ "flaps": 1, "goal_switches": 2, "actions": ["work", "hide", "work"] });
    assert_passes(with(first, worker()), json!({ "action_duration": 99, "events": events, "expect": expect }));
}

fn sensing(sensor: Value) -> Value {
    with(
        worker(),
        json!({ "facts": { "x": { "sensor": sensor } }, "goals": { "toil": { "when": { "x": { "<": 99 } } } } }),
    )
}

#[test]
fn a_sensor_without_every_answers_the_archetypes_own() {
    let scenario = json!({ "action_duration": 3, "sensors": [{ "fact": "x", "samples": [1, 2, 3, 4] }] });
    let heard = |sensor| history(sensing(sensor), with(scenario.clone(), json!({ "agents": 40 })), "x", 7);
    assert_eq!(heard(json!({ "every": 2 })), "1 1 2 2 3 3 4");
    assert_eq!(heard(json!("lazy")), "1 1 1 2 2 2 3");
    assert_eq!(heard(json!("shared")), "1 2 3 4 4 4 4");
}

#[test]
fn a_sensor_with_every_writes_whatever_the_archetype_asks_for() {
    let scenario = json!({ "action_duration": 9, "sensors": [{ "fact": "x", "every": 1, "samples": [1, 2, 3] }] });
    assert_eq!(history(sensing(json!("lazy")), scenario, "x", 3), "1 2 3");
}

#[test]
fn a_shared_sensors_noise_is_the_same_for_everyone() {
    let scenario = json!({ "agents": 40, "sensors": [{ "fact": "x", "points": [[0, 0]], "noise": { "uniform": 1 } }] });
    let value: f64 = last(&run(sensing(json!("shared")), scenario.clone()), "x").parse().unwrap();
    assert_ne!(value, 0.0);
    assert_passes(sensing(json!("shared")), with(scenario, json!({ "expect": { "final": { "x": value } } })));
}

#[test]
fn all_agents_share_one_budget() {
    let scenario = json!({ "agents": 300, "action_duration": 999, "budget": 20 });
    let started =
        |ticks| run(worker(), with(scenario.clone(), json!({ "duration": ticks }))).count(Count::ActionsStarted);
    assert!((1..=20).contains(&started(1)));
    assert_eq!(started(200), 300);
}
