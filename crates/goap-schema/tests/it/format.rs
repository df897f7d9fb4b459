//! Holds the readers to the description of the formats, key by key.

use std::collections::BTreeSet;

use goap_schema::format::{self, Key, Shape};
use goap_schema::{Layers, Memory, Report};
use serde_json::{Value, json};

use crate::support::{EVERYTHING, MAIN, SCENARIO, contents, objects, read, read_scenario};

/// Keys that change nothing in what is loaded.
const NOTES: [&str; 4] = ["$schema", "version", "description", "allow"];

/// One place where a sample file states a key.
struct Use {
    /// Such as `Action.cost`.
    name: String,
    key: &'static Key,
    /// The JSON pointer of the object that has it.
    owner: String,
}

fn uses(value: &Value, shape: &Shape, pointer: &str, found: &mut Vec<Use>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        shape.item().inspect(|shape| uses(item, shape, &format!("{pointer}/{index}"), found));
    }
    for (name, inner) in value.as_object().into_iter().flatten() {
        for object in shape.objects() {
            let keys = object.keys.iter().filter(|key| key.name == name);
            found.extend(keys.map(|key| Use { name: format!("{}.{name}", object.name), key, owner: pointer.into() }));
        }
        shape.field(name).inspect(|shape| uses(inner, shape, &format!("{pointer}/{name}"), found));
    }
}

/// Each sample, with every key that it states.
fn samples() -> Vec<(Value, Vec<Use>)> {
    let patch = json!({
        "extends": "post",
        "latches": [
            { "output": "low health", "remove": true },
            { "source": "ammo", "output": "down", "enter": 1, "exit": 2, "initial": true },
        ],
        "goals": { "rest": { "when": {
            "$all": [{ "armed": true }],
            "ammo": { "==": 1, "<=": 2, ">": 0 },
        } } },
    });
    let [archetype, scenario] = [EVERYTHING, SCENARIO].map(|text| serde_json::from_str(text).unwrap());
    let all = [(archetype, &format::ARCHETYPE), (patch, &format::ARCHETYPE), (scenario, &format::SCENARIO)];
    Vec::from(all.map(|(file, shape)| {
        let mut found = Vec::new();
        uses(&file, shape, "", &mut found);
        (file, found)
    }))
}

/// All that a file loads as, unless it has errors.
fn loaded(file: &Value) -> Option<String> {
    let (files, report) = (Memory::new().with("post", EVERYTHING).with(MAIN, file.to_string()), &mut Report::new());
    if file.get("duration").is_some() {
        return read_scenario(&files).ok().map(|scenario| format!("{scenario:?}"));
    }
    let layers = Layers::read(&files, MAIN.as_ref(), report).unwrap();
    let document = layers.document(report);
    Some(format!("{} {:?}", contents(document.definition()?), document.rules()))
}

/// The file with another value for a key, or without the key.
fn with(file: &Value, place: &Use, value: Option<Value>) -> Value {
    let mut file = file.clone();
    let owner = file.pointer_mut(&place.owner).and_then(Value::as_object_mut).unwrap();
    match value {
        Some(value) => owner.insert(place.key.name.into(), value),
        None => owner.shift_remove(place.key.name),
    };
    file
}

#[test]
fn each_key_makes_a_difference_to_what_is_loaded() {
    let mut idle = BTreeSet::new();
    for object in objects(&format::SCENARIO) {
        let keys = object.keys.iter().filter(|key| !NOTES.contains(&key.name));
        idle.extend(keys.map(|key| format!("{}.{}", object.name, key.name)));
    }
    for (file, uses) in samples() {
        let whole = loaded(&file).expect("a sample has no errors");
        for place in uses.iter().filter(|place| loaded(&with(&file, place, None)).as_ref() != Some(&whole)) {
            idle.remove(&place.name);
        }
    }
    assert!(
        idle.is_empty(),
        "{idle:?}: state each in an everything.*.json, not at its default, and see that it is read"
    );
}

#[test]
fn stating_a_default_is_like_leaving_the_key_out() {
    // In a patch, leaving it out keeps the earlier value.
    for (file, uses) in samples().into_iter().filter(|(file, _)| file.get("extends").is_none()) {
        for (place, default) in uses.iter().filter_map(|place| Some((place, place.key.default?))) {
            let stated = with(&file, place, Some(serde_json::from_str(default).unwrap()));
            assert_eq!(loaded(&stated), loaded(&with(&file, place, None)), "{}", place.name);
        }
    }
}

#[test]
fn a_definition_with_every_key_comes_back_from_its_draft() {
    let definition = read(EVERYTHING).unwrap();
    assert_eq!(contents(&definition.to_draft().check().unwrap()), contents(&definition));
}
