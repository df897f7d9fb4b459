//! Files of any size, in the shapes that a game's generators would give them.

use serde_json::{Value, json};

/// An object with an entry named `{stem}_{i}` for each number.
fn named(stem: &str, count: usize, value: impl Fn(usize) -> Value) -> Value {
    (0..count).map(|i| (format!("{stem}_{i}"), value(i))).collect()
}

fn bools(stem: &str, count: usize) -> Value {
    named(stem, count, |_| json!({ "type": "bool" }))
}

/// Facts of every type. Twenty actions read half of them between them, and the others are unused.
pub(super) fn many_facts(count: usize) -> Value {
    let mut facts = named("fact", count, |i| match i % 4 {
        0 => json!({ "type": "bool" }),
        1 => json!({ "type": "int", "min": 0, "max": 100 }),
        2 => json!({ "type": "scalar", "min": 0, "max": 1, "filter": { "alpha": 0.3 } }),
        _ => json!({ "type": "enum", "values": ["near", "far", "gone"] }),
    });
    facts["done"] = json!({ "type": "bool" });
    let test = |i: usize| (format!("fact_{i}"), if i.is_multiple_of(4) { json!(false) } else { json!({ "<": 1 }) });
    let requires = |first: usize| Value::from_iter((2 * first..count).step_by(40).map(test));
    json!({
        "facts": facts,
        "actions": named("action", 20, |i| json!({ "requires": requires(i), "effects": { "done": true } })),
        "goals": { "goal_0": { "wants": { "done": true } } },
    })
}

/// Ten ways to make each item from an earlier one.
pub(super) fn recipes(count: usize) -> Value {
    let recipe = |i: usize| {
        let (item, cost) = (i / 10, 1 + i % 7);
        let requires =
            if item == 0 { json!({}) } else { json!({ format!("item_{}", (item - 1) / (2 + i % 10)): true }) };
        json!({ "requires": requires, "effects": { format!("item_{item}"): true }, "cost": cost })
    };
    json!({
        "facts": bools("item", count / 10),
        "actions": named("make", count, recipe),
        "goals": { "goal_0": { "wants": { "item_50": true } } },
    })
}

/// One action with a row for each road of a map, four from each place.
pub(super) fn roads(count: usize) -> Value {
    let places = count / 4;
    let road = |i: usize| {
        let to = (i / 4 + [1, 50, places - 1, places - 50][i % 4]) % places;
        json!({ "from": format!("place_{}", i / 4), "to": format!("place_{to}"), "length": 1 + i % 3 })
    };
    json!({
        "facts": { "at": { "type": "enum", "values": Value::from_iter((0..places).map(|i| format!("place_{i}"))) } },
        "tables": { "roads": Value::from_iter((0..count).map(road)) },
        "actions": { "walk": { "for": "roads", "requires": { "at": "{from}" }, "effects": { "at": "{to}" }, "cost": "{length}" } },
        "goals": { "goal_0": { "wants": { "at": "place_153" } } },
    })
}

/// Scored goals, ten for each fact and its action.
pub(super) fn errands(count: usize) -> Value {
    let mut facts = bools("errand", count / 10);
    facts["energy"] = json!({ "type": "scalar", "min": 0, "max": 1, "initial": 0.5 });
    let goal = |i: usize| {
        let score = json!({ "base": 1 + i % 97, "considerations": [{ "fact": "energy", "range": [0, 1] }] });
        json!({ "when": { "energy": { ">": 0.1 } }, "wants": { format!("errand_{}", i / 10): true }, "score": score })
    };
    json!({
        "facts": facts,
        "actions": named("run", count / 10, |i| json!({ "effects": { format!("errand_{i}"): true } })),
        "goals": named("goal", count, goal),
    })
}

/// Actions with one mistake each.
pub(super) fn mistakes(count: usize) -> Value {
    let action = |i: usize| match i % 4 {
        0 => json!({ "Requires": {} }),
        1 => json!({ "cost": -1 }),
        2 => json!({ "effects": { "armed": 3 } }),
        _ => json!({ "effects": { "armd": true } }),
    };
    json!({ "facts": { "armed": { "type": "bool" } }, "actions": named("action", count, action) })
}

/// So many facts, and for each an action that misspells it.
pub(super) fn slips(count: usize) -> Value {
    let action = |i: usize| json!({ "effects": { format!("dor_open_{i}"): true } });
    json!({ "facts": bools("door_open", count), "actions": named("open", count, action) })
}

/// The crowd's sentries, with an intruder who idles at the edge of their range.
pub(super) fn watch(agents: usize, ticks: usize) -> Value {
    json!({
        "archetype": crate::workload("sentry.goap.json"),
        "agents": agents,
        "duration": ticks / 10,
        "sensors": [{ "fact": "distance", "points": [[0, 15]], "noise": { "uniform": 12 } }],
    })
}

/// A few seconds of a long recorded signal.
pub(super) fn recorded(rows: usize) -> Vec<(&'static str, String)> {
    let mut scenario = watch(1, 100);
    scenario["sensors"] =
        json!([{ "fact": "distance", "csv": { "file": "a.csv", "time": "t", "column": "distance" } }]);
    let lines = (0..rows).map(|i| format!("{:.3},{:.2}\n", i as f64 / 60.0, (i % 3000) as f64 / 100.0));
    vec![("a.scenario.json", scenario.to_string()), ("a.csv", format!("t,distance\n{}", String::from_iter(lines)))]
}
