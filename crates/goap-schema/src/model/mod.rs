//! The shape of archetype files as serde types, and the JSON Schema made from them.
//!
//! The schema is for editors that have no language server. Files are never loaded through these types, since serde
//! stops at the first mistake and keeps no places; a test holds them to what [`Layers`](crate::Layers) accepts.

// The fields are here for their names, types and descriptions.
#![allow(dead_code)]

mod actions;
mod conditions;
mod facts;
mod goals;
mod rules;
mod scenario;

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::{Value, json};

pub use conditions::{Condition, Literal};
pub use scenario::{ScenarioFile, scenario_schema};

/// The JSON Schema of `*.goap.json` files.
pub fn archetype_schema() -> Value {
    schema_of::<ArchetypeFile>()
}

/// Draft 7 is the latest that editors support in full.
pub(crate) fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(tidy));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    // VS Code reads these two, and otherwise marks every comment and trailing comma.
    schema.insert("allowComments".into(), true.into());
    schema.insert("allowTrailingCommas".into(), true.into());
    schema.to_value()
}

/// One kind of agent: what it knows, what it can do, and what it wants.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Stable GOAP archetype", transform = whole_unless_it_extends)]
pub struct ArchetypeFile(ArchetypePatch);

/// An archetype, or changes to one: objects merge key by key, and null removes a key.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub struct ArchetypePatch {
    /// The JSON Schema that editors check this file against.
    #[serde(rename = "$schema")]
    schema: Option<String>,
    /// The version of the format. A later one is refused.
    #[schemars(with = "f64", default = "one", range(min = 1, max = 1))]
    version: Option<f64>,
    /// The archetype's name, by which saves and reloads know it. By default, the file's name up to `.goap.json`.
    name: Option<String>,
    /// A note for people.
    description: Option<String>,
    /// Makes this file a patch on others: a path from this file's folder, or a list of them, applied in order.
    #[schemars(with = "Paths", default, skip_serializing)]
    extends: Option<Paths>,
    /// Codes of warnings and infos to silence in the whole archetype, such as "unused-fact".
    allow: Option<Vec<String>>,
    /// What the agent knows, by name.
    facts: Option<Named<facts::Fact>>,
    /// Bools that follow a number, with a band in which they keep their value, so that noise does not flip them.
    /// In a patch, a latch replaces the one with the same output.
    latches: Option<Vec<facts::Latch>>,
    /// What a squad has only so many of, such as cover spots. Actions hold them through "claims".
    resources: Option<Named<facts::Resource>>,
    /// Lists of rows, by name. An action with "for" exists once for each row.
    tables: Option<BTreeMap<String, Option<Vec<Row>>>>,
    /// What the agent can do, by name.
    actions: Option<Named<actions::Action>>,
    /// What the agent can want, by name. Among goals that rank equal, the first wins.
    goals: Option<Named<goals::Goal>>,
    /// What must always be true of the agent's decisions, by name. `goap-cli survey` checks each in every state.
    rules: Option<Named<rules::Rule>>,
    /// How steadily the agent keeps to its choices, and how far it searches.
    settings: Option<Settings>,
}

type Row = BTreeMap<String, Value>;

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(inline, extend("propertyNames" = { "pattern": "^[^$]" }))]
struct Named<T>(BTreeMap<String, Option<T>>);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Paths {
    One(String),
    Several(Vec<String>),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Settings {
    /// The margin by which a rival must beat the active goal's score, or the current plan's cost. 0.15 is 15%, and
    /// 0 turns momentum off.
    #[schemars(range(min = 0), extend("default" = 0.15))]
    momentum_bonus: Option<f64>,
    /// Seconds for which a started action is safe from all but goals of a higher level.
    #[schemars(range(min = 0), extend("default" = 0.3))]
    min_commit_time: Option<f64>,
    /// Seconds for which an action rests after its first failure. Each further failure doubles it, up to 32 times.
    #[schemars(range(min = 0), extend("default" = 1))]
    retry_delay: Option<f64>,
    /// What decides between goals that rank equal.
    #[schemars(extend("default" = "order"))]
    tie_break: Option<TieBreak>,
    /// The most steps in a plan.
    #[schemars(range(min = 0), extend("default" = 64))]
    max_plan_depth: Option<Whole>,
    /// The most states that one search expands, before it gives up with the status "budget".
    #[schemars(range(min = 0), extend("default" = 200_000))]
    max_expansions: Option<Whole>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum TieBreak {
    /// The active goal wins, and else the one declared first.
    Order,
    /// The goal with the cheapest plan wins.
    Cost,
}

// A float, because `3.0` is whole too.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(inline, with = "i128")]
struct Whole(f64);

/// Drops what only tells of the Rust types: their number formats, and where their comments wrap.
fn tidy(schema: &mut Schema) {
    schema.remove("format");
    schema.remove("writeOnly");
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

fn one() -> f64 {
    1.0
}

fn add_rule(schema: &mut Schema, rule: Value) {
    if let Value::Array(rules) = schema.ensure_object().entry("allOf").or_insert(json!([])) {
        rules.push(rule);
    }
}

fn not_null() -> Value {
    json!({ "not": { "type": "null" } })
}

/// For an object that a patch replaces whole, so that `null` removes nothing in it.
fn no_nulls(schema: &mut Schema) {
    add_rule(schema, json!({ "additionalProperties": not_null() }));
}

/// Only a patch may leave out required keys, remove things, or use placeholders without naming its table.
fn whole_unless_it_extends(schema: &mut Schema) {
    let filled = json!({ "type": "object", "additionalProperties": not_null() });
    let each = |rules: Value| json!({ "type": "object", "additionalProperties": { "allOf": rules } });
    let not_text = json!({ "not": { "type": "string" } });
    let fact = json!([
        {
            "type": "object",
            "required": ["type"],
            "properties": {
                "initial": {},
                "filter": filled,
                "sensor": { "type": ["string", "object"], "required": ["every"], "additionalProperties": not_null() },
            },
            "additionalProperties": not_null(),
        },
        {
            "if": { "required": ["type"], "properties": { "type": { "const": "enum" } } },
            "then": { "required": ["values"] },
        },
    ]);
    let plain_action = json!({
        "dependencies": { "as": ["for"] },
        "properties": {
            "requires": not_text, "effects": not_text, "on_start": not_text, "cost": not_text,
            "interruptible": not_text, "hook": not_text, "claims": not_text,
        },
    });
    let demands = ["goal_wins", "plan_exists", "never_chosen"].map(|key| json!({ "required": [key] }));
    let whole = json!({
        "properties": {
            "facts": each(fact),
            "resources": each(json!([filled])),
            "tables": filled,
            "actions": each(json!([filled, { "if": { "required": ["for"] }, "else": plain_action }])),
            "goals": each(json!([filled, { "required": ["wants"] }])),
            "rules": each(json!([filled, { "oneOf": demands }])),
            "settings": filled,
        },
        "additionalProperties": not_null(),
    });
    add_rule(schema, json!({ "if": { "required": ["extends"] }, "else": whole }));
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::archetype::keys;

    #[test]
    fn the_schema_and_the_reader_know_the_same_keys_and_each_is_described() {
        let schema = super::archetype_schema();
        let objects = [
            ("Fact", keys::FACT),
            ("Filter", keys::FILTER),
            ("Periodic", keys::SENSOR),
            ("Latch", keys::LATCH),
            ("Resource", keys::RESOURCE),
            ("Action", keys::ACTION),
            ("WeightedCost", keys::COST),
            ("Hook", keys::HOOK),
            ("Goal", keys::GOAL),
            ("CurvedScore", keys::SCORE),
            ("Consideration", keys::CONSIDERATION),
            ("Logistic", keys::LOGISTIC),
            ("Rule", keys::RULE),
            ("Settings", keys::SETTINGS),
        ];
        assert_keys(&schema, keys::FILE, &objects);
    }

    pub(super) fn assert_keys(schema: &serde_json::Value, file: &[&str], objects: &[(&str, &[&str])]) {
        let defined = objects.iter().map(|&(name, keys)| (&schema["definitions"][name], keys));
        for (object, keys) in defined.chain([(schema, file)]) {
            let properties = object["properties"].as_object().unwrap();
            assert_eq!(properties.keys().map(String::as_str).collect::<BTreeSet<_>>(), keys.iter().copied().collect());
            assert!(properties.values().all(|property| property["description"].is_string()), "{object}");
        }
    }
}
