//! The rule codes, and the keys of the file formats and of the JSON outputs, which users rely on.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::stored::version_1;
use crate::support::Folder;

/// The members of each subject.
#[derive(Default)]
struct Listing(BTreeMap<String, BTreeSet<String>>);

impl Listing {
    fn add(&mut self, subject: impl Into<String>, member: impl Into<String>) {
        self.0.entry(subject.into()).or_default().insert(member.into());
    }

    fn text(self) -> String {
        self.0
            .into_iter()
            .map(|(subject, members)| format!("{subject}: {}\n", Vec::from_iter(members).join(" ")))
            .collect()
    }
}

#[test]
fn rule_codes() {
    let line = |rule: &Value| format!("{} {}\n", rule["severity"].as_str().unwrap(), rule["code"].as_str().unwrap());
    let all = Folder::new().run("rules --format json").json();
    insta::assert_snapshot!(String::from_iter(all["rules"].as_array().unwrap().iter().map(line)));
}

#[test]
fn file_keys() {
    let mut listing = Listing::default();
    for format in ["archetype", "scenario"] {
        let schema = Folder::new().run(&format!("schema {format}")).json();
        list_schema(&mut listing, format, &schema);
        for (name, definition) in schema["definitions"].as_object().unwrap() {
            list_schema(&mut listing, name, definition);
        }
    }
    insta::assert_snapshot!(listing.text());
}

fn list_schema(listing: &mut Listing, path: &str, schema: &Value) {
    if let Some(word) = schema["const"].as_str() {
        listing.add(format!("{path} may be"), word);
    }
    if !schema["default"].is_null() {
        listing.add(format!("{path} defaults to"), schema["default"].to_string());
    }
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        listing.add(path, key);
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
fn json_keys() {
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
    insta::assert_snapshot!(listing.text());
}

fn list_keys(listing: &mut Listing, path: &str, value: &Value) {
    for item in value.as_array().into_iter().flatten() {
        list_keys(listing, &format!("{path}[]"), item);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        listing.add(path, key);
        if !OPAQUE.contains(&key.as_str()) || path.ends_with(".description") {
            list_keys(listing, &format!("{path}.{key}"), inner);
        }
    }
}
