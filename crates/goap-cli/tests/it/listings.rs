//! The rule codes, the keys of the file formats and the keys of the JSON outputs, against their listings in api/.

use goap_listing::Listing;
use serde_json::{Value, json};

use crate::stored::version_1;
use crate::support::Folder;

#[test]
fn each_rule_is_as_listed() {
    let mut listing = Listing::default();
    for rule in Folder::new().run("rules --format json").json()["rules"].as_array().unwrap() {
        listing.promise(format!("{} {}", rule["severity"].as_str().unwrap(), rule["code"].as_str().unwrap()));
    }
    listing.assert_kept("rules");
}

#[test]
fn each_file_format_is_as_listed() {
    let mut listing = Listing::default();
    for format in ["archetype", "scenario"] {
        let schema = Folder::new().run(&format!("schema {format}")).json();
        list_schema(&mut listing, format, &schema);
        for (name, definition) in schema["definitions"].as_object().unwrap() {
            list_schema(&mut listing, name, definition);
        }
    }
    listing.assert_kept("file-formats");
}

fn list_schema(listing: &mut Listing, path: &str, schema: &Value) {
    if let Some(word) = schema["const"].as_str() {
        listing.member(format!("{path} may be"), word);
    }
    if !schema["default"].is_null() {
        listing.promise(format!("{path} defaults to {}", schema["default"]));
    }
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        listing.member(path, key);
        list_schema(listing, &format!("{path}.{key}"), inner);
    }
    let parts = ["allOf", "anyOf", "oneOf"].iter().filter_map(|key| schema[key].as_array()).flatten();
    let contents = ["then", "else", "items", "additionalProperties"].iter().filter_map(|key| schema.get(key));
    parts.chain(contents).for_each(|inner| list_schema(listing, path, inner));
}

/// Between them, these fill every list and every key that may be null.
const COMMANDS: &[&str] = &[
    "validate twice.goap.json",
    "rules",
    "rules alpha-range",
    "plan flawed.goap.json --goal eat",
    "plan flawed.goap.json --queries queries.json",
    "bench flawed.goap.json --queries queries.json",
    "explain flawed.goap.json --set flour=true",
    "explain flawed.goap.json --goal eat",
    "explain shallow.goap.json --goal eat --set coins=1 --why-not buy",
    "explain flawed.goap.json --goal eat --set flour=true --set coins=2 --why-not buy",
    "survey flawed.goap.json",
    "diff flawed.goap.json shallow.goap.json",
    "simulate missed.scenario.json",
    "tune flapping.scenario.json --seeds 2",
    "simulate flapping.scenario.json --trace flapping.jsonl --verbosity full",
    "replay flapping.jsonl --archetype patrol-chase.goap.json --run 1",
];

/// Keys whose objects hold the user's own names, or are of a format that has its own listing.
const OPAQUE: &[&str] =
    &["computed", "decision", "example", "facts", "final", "fixes", "latched", "patch", "reads", "state"];

fn flawed_files() -> Folder {
    let flawed = json!({
        "facts": {
            "flour": { "type": "bool" }, "bread": { "type": "bool" }, "alert": { "type": "bool" },
            "coins": { "type": "int", "min": 0, "max": 2 }, "distance": { "type": "scalar", "min": 0, "max": 10 },
        },
        "actions": {
            "bake": { "requires": { "flour": true }, "effects": { "bread": true } },
            "buy": { "effects": { "bread": true, "coins": { "add": -2 } }, "cost": 3 },
            "beg": { "requires": { "coins": 1 }, "effects": { "coins": { "add": 1 } } },
            "knead": { "requires": { "flour": true }, "effects": { "bread": true }, "cost": 2 },
            "look": { "effects": { "alert": true } },
            "nap": { "effects": { "alert": false } },
        },
        "goals": {
            "eat": { "wants": { "bread": true } },
            "watch": { "when": { "distance": { "<": 5 } }, "wants": { "alert": true }, "priority": 1 },
            "rest": {
                "when": { "bread": true }, "wants": { "alert": false },
                "score": { "base": 1, "considerations": [{ "fact": "distance", "range": [0, 10] }] },
            },
        },
        "rules": { "thrifty": { "never_chosen": "buy" } },
    });
    let shallow = json!({ "extends": "flawed.goap.json", "settings": { "max_plan_depth": 1 }, "goals": { "watch": { "priority": -1 } } });
    let missed = json!({ "archetype": "flawed.goap.json", "duration": 1, "expect": { "goal_switches": 9 } });
    version_1()
        .with("flawed.goap.json", flawed.to_string())
        .with("shallow.goap.json", shallow.to_string())
        .with("twice.goap.json", r#"{ "name": "a", "name": "b" }"#)
        .with("patrol-chase.goap.json", include_str!("../../../../fixtures/patrol-chase.goap.json"))
        .with("flapping.scenario.json", include_str!("../../../../fixtures/patrol-chase.scenario.json"))
        .with("missed.scenario.json", missed.to_string())
        .with("queries.json", r#"[{ "goal": "eat" }]"#)
}

#[test]
fn each_json_output_is_as_listed() {
    let (folder, mut listing) = (flawed_files(), Listing::default());
    for line in COMMANDS {
        let ran = folder.run(&format!("{line} --format json"));
        assert_ne!(ran.status, Some(2), "{line}: {}", ran.stderr);
        list_keys(&mut listing, line.split(' ').next().unwrap(), &ran.json());
    }
    folder.run("simulate everything.scenario.json --trace everything.jsonl --verbosity full").exits(0);
    for line in (folder.read("everything.jsonl") + &folder.read("flapping.jsonl")).lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        list_keys(&mut listing, &format!("trace {}", line["event"].as_str().unwrap()), &line);
    }
    listing.assert_kept("json-outputs");
}

fn list_keys(listing: &mut Listing, path: &str, value: &Value) {
    for item in value.as_array().into_iter().flatten() {
        list_keys(listing, &format!("{path}[]"), item);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        listing.member(path, key);
        if !OPAQUE.contains(&key.as_str()) || path.ends_with(".description") {
            list_keys(listing, &format!("{path}.{key}"), inner);
        }
    }
}
