//! The rules for files that can be read in two ways. Each case is a merge patch on an archetype that draws the rule.

use serde_json::{Value, json};

use crate::support::validate;

fn patched(mut base: Value, patch: &Value) -> Value {
    let (Some(fields), Some(changes)) = (base.as_object_mut(), patch.as_object()) else { return patch.clone() };
    for (key, change) in changes {
        let old = fields.remove(key).unwrap_or_default();
        fields.extend((!change.is_null()).then(|| (key.clone(), patched(old, change))));
    }
    base
}

const RULES: [&str; 6] =
    ["undone-goal", "blocking-chore", "tied-goals", "unlatched-threshold", "missing-lag", "negative-cost"];

#[track_caller]
fn draws(archetype: &Value, expected: &[&str]) {
    let found = validate(&archetype.to_string());
    assert!(found.iter().all(|it| it.severity().name() != "error"), "{found:#?}");
    let codes: Vec<_> = found.iter().map(|it| it.code()).filter(|code| RULES.contains(code)).collect();
    assert_eq!(codes, expected, "{archetype}");
}

/// The base and each of its `shapes` draw the rule once, and none of the six after the cure. Nor do the `sound` ones.
#[track_caller]
fn check(code: &str, base: &Value, cure: &Value, shapes: &[Value], sound: &[Value]) {
    for shape in [json!({})].iter().chain(shapes).map(|shape| patched(base.clone(), shape)) {
        draws(&shape, &[code]);
        draws(&patched(shape, cure), &[]);
    }
    sound.iter().for_each(|patch| draws(&patched(base.clone(), patch), &[]));
}

fn guard() -> Value {
    json!({
        "facts": {
            "shot_at": {"type": "bool"}, "covered": {"type": "bool"}, "walked": {"type": "bool", "sensed": true},
            "at": {"type": "enum", "values": ["yard", "wall", "gate"]}, "calm": {"type": "bool"},
            "height": {"type": "int", "min": 0, "max": 2}, "low": {"type": "bool"},
        },
        "tables": {"ways": [{"a": "yard", "b": "wall"}, {"a": "wall", "b": "yard"}, {"a": "yard", "b": "gate"}]},
        "latches": [{"source": "height", "output": "low", "enter": 0.5, "exit": 1.5}],
        "actions": {
            "duck": {"effects": {"covered": true, "height": 0}},
            "walk": {"effects": {"walked": true, "covered": false}},
            "go": {"for": "ways", "requires": {"at": "{a}"}, "effects": {"at": "{b}"}},
        },
        "goals": {
            "survive": {"when": {"shot_at": true}, "wants": {"covered": true}},
            "patrol": {"wants": {"walked": true}, "score": 0.2},
        },
    })
}

#[test]
fn a_met_goal_that_lower_work_undoes_needs_a_higher_level() {
    let by_place = |place| json!({"goals": {"survive": {"wants": {"covered": null, "at": "wall"}}}, "actions": {"walk": {"requires": {"at": place}}}});
    let standing_up =
        |wants| json!({"goals": {"survive": {"wants": wants}}, "actions": {"walk": {"effects": {"height": 2}}}});
    let shapes = [
        by_place("gate"),
        standing_up(json!({"covered": null, "height": {"<": 1}})),
        standing_up(json!({"covered": null, "low": true})),
        json!({"goals": {"patrol": {"score": 5, "priority": 7}, "survive": {"priority": 1}}}),
        json!({"goals": {"patrol": {"score": {"considerations": [{"fact": "calm"}]}}}}),
        json!({"facts": {"shot_at": {"initial": true}}}),
        json!({"facts": {"walked": {"sensed": false}}}),
        json!({"actions": {"walk": {"effects": {"covered": null}, "on_start": {"covered": false}}}}),
    ];
    let sound = [
        by_place("wall"),
        json!({"goals": {"patrol": {"when": {"shot_at": false}}}}),
        json!({"goals": {"patrol": {"score": 2}}}),
        json!({"goals": {"patrol": {"score": {"considerations": [{"fact": "shot_at", "range": [1, 0]}]}}}}),
        json!({"goals": {"patrol": {"allow": ["undone-goal"]}}}),
        json!({"actions": {"walk": {"requires": {"shot_at": false}}}}),
        json!({"actions": {"walk": {"requires": {"covered": true}}}}),
        json!({"actions": {"walk": {"effects": {"shot_at": false}}}}),
        json!({"actions": {"walk": {"effects": {"height": {"add": 3}}}}}),
    ];
    check("undone-goal", &guard(), &json!({"goals": {"survive": {"level": "urgent"}}}), &shapes, &sound);
}

#[test]
fn a_raised_chore_blocks_the_work_that_undoes_it() {
    let cook = json!({
        "facts": {
            "open": {"type": "bool", "initial": true}, "clean": {"type": "bool", "initial": true},
            "fed": {"type": "bool", "sensed": true}, "dishes": {"type": "int", "min": 0, "max": 99},
            "door": {"type": "enum", "values": ["shut", "ajar"]},
        },
        "actions": {
            "wipe": {"effects": {"clean": true, "door": "shut"}},
            "push": {"requires": {"door": "shut"}, "effects": {"door": "ajar"}},
            "cook": {"effects": {"fed": true, "clean": false}},
        },
        "goals": {
            "tidy": {"when": {"open": true}, "wants": {"clean": true}, "level": "urgent"},
            "trade": {"wants": {"fed": true}, "score": 0.2},
        },
    });
    let shapes = [
        json!({"facts": {"open": {"initial": false}}, "goals": {"trade": {"when": {"open": true}}}}),
        json!({"facts": {"clean": {"initial": false}}, "actions": {"cook": {"effects": {"dishes": {"add": 1}}}}}),
        json!({"goals": {"tidy": {"wants": {"clean": null, "door": "shut"}}}, "actions": {"cook": {"requires": {"door": "ajar"}}}}),
    ];
    let sound = [
        json!({"goals": {"tidy": {"when": null}}}),
        json!({"goals": {"tidy": {"when": {"clean": false}}}}),
        json!({"actions": {"cook": {"requires": {"clean": true}}}}),
        json!({"actions": {"serve_cold": {"effects": {"fed": true}, "cost": 9}}}),
    ];
    check("blocking-chore", &cook, &json!({"goals": {"tidy": {"level": "normal"}}}), &shapes, &sound);
}

#[test]
fn a_standing_goal_must_not_tie() {
    let tied = json!({"actions": {"walk": {"effects": {"covered": null}}}, "goals": {"patrol": {"score": 1}}});
    let shapes = [
        json!({"goals": {"patrol": {"score": 3, "priority": 2}, "survive": {"score": {"base": 3}, "priority": 2}}}),
        json!({"facts": {"covered": {"sensed": true}}}),
        json!({"facts": {"at": {"sensed": true}}, "goals": {"patrol": {"wants": {"walked": null, "at": "gate"}}}}),
    ];
    let sound = [
        json!({"facts": {"walked": {"sensed": false}}}),
        json!({"goals": {"patrol": {"when": {"shot_at": false}}}}),
        json!({"goals": {"patrol": {"priority": 9}}}),
        json!({"goals": {"survive": {"level": "urgent"}}}),
        json!({"settings": {"tie_break": "cost"}}),
    ];
    check("tied-goals", &patched(guard(), &tied), &json!({"goals": {"patrol": {"score": 0.9}}}), &shapes, &sound);
}

#[test]
fn a_threshold_that_is_crossed_in_small_steps_needs_a_latch() {
    let farmer = json!({
        "facts": {
            "thirst": {"type": "scalar", "min": 0, "max": 100}, "thirsty": {"type": "bool"},
            "at": {"type": "enum", "values": ["well", "field"]}, "worked": {"type": "bool", "sensed": true},
        },
        "tables": {"places": [{"to": "well"}, {"to": "field"}]},
        "actions": {
            "go": {"for": "places", "effects": {"at": "{to}"}},
            "sip": {"requires": {"at": "well"}, "effects": {"thirst": {"add": -5}}},
            "hoe": {"requires": {"at": "field"}, "effects": {"worked": true}},
        },
        "goals": {"drink": {"wants": {"thirst": {"<": 50}}}, "work": {"wants": {"worked": true}, "score": 0.3}},
    });
    let cure = json!({
        "latches": [{"source": "thirst", "output": "thirsty", "enter": 50, "exit": 10}],
        "goals": {"drink": {"when": null, "wants": {"thirst": null, "thirsty": false}}},
    });
    let sweating = |by| json!({"actions": {"sip": {"requires": null}, "hoe": {"effects": {"thirst": {"add": by}}}}});
    let scored =
        |from| json!({"goals": {"drink": {"score": {"considerations": [{"fact": "thirst", "range": [from, 100]}]}}}});
    let shapes = [
        sweating(4),
        scored(0),
        json!({"facts": {"thirst": {"type": "int"}}}),
        json!({"goals": {"drink": {"when": {"thirst": {">": 70}}}, "work": null}}),
        json!({"goals": {"drink": {"priority": 0}, "work": {"priority": 1, "score": 9}}}),
    ];
    let sound = [
        sweating(1),
        scored(50),
        json!({"actions": {"sip": {"effects": {"thirst": 0}}}}),
        json!({"actions": {"sip": {"effects": {"thirst": {"add": -40}}}}}),
        json!({"actions": {"hoe": {"requires": {"at": "well"}}}}),
        json!({"goals": {"work": {"score": 2}}}),
        json!({"actions": {"sip": {"effects": {"thirst": {"add": -20}}}}, "goals": {"drink": {"when": {"thirst": {">": 70}}}}}),
        json!({"facts": {"thirst": {"type": "int"}}, "actions": {"sip": {"effects": {"thirst": {"add": 5}}}}, "goals": {"drink": {"wants": {"thirst": {"<": null, ">": 50}}}}}),
    ];
    check("unlatched-threshold", &farmer, &cure, &shapes, &sound);
}

#[test]
fn spending_on_a_sensed_result_needs_a_lag() {
    let medic = json!({
        "facts": {
            "health": {"type": "scalar", "min": 0, "max": 1, "sensed": true}, "hurt": {"type": "bool"},
            "stock": {"type": "int", "min": 0, "max": 5},
        },
        "latches": [{"source": "health", "output": "hurt", "enter": 0.3, "exit": 0.6}],
        "actions": {"heal": {"effects": {"health": 1, "stock": {"add": -1}}}},
        "goals": {"live": {"wants": {"hurt": false}}},
    });
    let shapes = [
        json!({"actions": {"heal": {"effects": {"stock": null}, "on_start": {"stock": {"add": -1}}}}}),
        json!({"tables": {"t": [{"n": -1}, {"n": -2}]}, "actions": {"heal": {"for": "t", "effects": {"stock": {"add": "{n}"}}}}}),
        json!({"facts": {"stock": {"type": "scalar"}}, "actions": {"heal": {"requires": {"stock": {">=": 1}}}}}),
        json!({"facts": {"stock": {"max": 99, "initial": 3}}}),
        json!({"facts": {"stock": {"sensed": true}}}),
        json!({"facts": {"held": {"type": "bool"}}, "actions": {
            "unpack": {"effects": {"held": true, "stock": {"add": -1}}},
            "heal": {"requires": {"held": true}, "effects": {"held": false, "stock": null}},
        }}),
        json!({"actions": {"heal": {"requires": {"stock": {"<": 3}}, "effects": {"stock": {"add": 1}}}}}),
    ];
    let sound = [
        json!({"facts": {"stock": {"max": 90, "initial": 30}}}),
        json!({"facts": {"stock": {"clamp": true}}}),
        json!({"facts": {"health": {"sensor": "lazy"}}}),
        json!({"facts": {"health": {"sensed": false}}}),
        json!({"actions": {"heal": {"effects": {"stock": {"add": 1}}}}}),
        json!({"actions": {"heal": {"allow": ["missing-lag"]}}}),
    ];
    check("missing-lag", &medic, &json!({"facts": {"health": {"lag": 0.5}}}), &shapes, &sound);
}

#[test]
fn a_cost_that_can_fall_below_zero_is_reported() {
    let diner = json!({
        "facts": {"n": {"type": "int", "min": 0, "max": 3}, "b": {"type": "bool"}, "x": {"type": "scalar"}},
        "actions": {"eat": {"effects": {"b": true}, "cost": {"base": 2, "per": {"n": -1}}}},
        "goals": {"live": {"wants": {"b": true}}},
    });
    let eat = |patch| json!({"actions": {"eat": patch}});
    let shapes = [
        eat(json!({"cost": {"per": {"n": -0.5, "b": -1}}})),
        json!({"facts": {"n": {"min": -3}}, "actions": {"eat": {"cost": {"per": {"n": 1}}}}}),
        json!({"tables": {"t": [{"w": 1}, {"w": -1}]}, "actions": {"eat": {"for": "t", "cost": {"per": {"n": "{w}"}}}}}),
    ];
    let sound = [
        eat(json!({"requires": {"n": {"<": 3}}})),
        eat(json!({"cost": {"base": 0.3, "per": {"n": -0.1}}})),
        eat(json!({"cost": {"per": {"n": null, "x": 1}}})),
    ];
    check("negative-cost", &diner, &eat(json!({"cost": {"base": 3}})), &shapes, &sound);
    draws(&patched(diner, &eat(json!({"cost": {"base": 1e9, "per": {"x": -1}}}))), &["negative-cost"]);
}
