//! What the JSON Schemas say of a place: its keys, its words and their descriptions.

use std::sync::LazyLock;

use goap_schema::internal::model::{archetype_schema, scenario_schema};
use serde_json::Value;

use crate::text::{File, Step};

static ARCHETYPE: LazyLock<Value> = LazyLock::new(archetype_schema);
static SCENARIO: LazyLock<Value> = LazyLock::new(scenario_schema);

/// The schemas that may apply to one value, with references followed and alternatives side by side.
pub(super) struct Format {
    root: &'static Value,
    schemas: Vec<&'static Value>,
}

impl Format {
    pub(super) fn at(file: &File, steps: &[Step<'_>]) -> Self {
        let root: &'static Value = if file.is_scenario() { &SCENARIO } else { &ARCHETYPE };
        steps.iter().fold(Self::of(root, [root]), |format, step| format.below(step.key))
    }

    fn of(root: &'static Value, schemas: impl IntoIterator<Item = &'static Value>) -> Self {
        let mut format = Self { root, schemas: Vec::new() };
        schemas.into_iter().for_each(|schema| format.add(schema));
        format
    }

    fn add(&mut self, schema: &'static Value) {
        if !schema.is_object() || self.schemas.iter().any(|&known| std::ptr::eq(known, schema)) {
            return;
        }
        self.schemas.push(schema);
        let target = schema["$ref"].as_str().and_then(|path| self.root.pointer(path.strip_prefix('#')?));
        let parts = ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
        target.into_iter().chain(parts).for_each(|part| self.add(part));
    }

    /// The format of a key's value, or of a list's items.
    pub(super) fn below(&self, key: Option<&str>) -> Self {
        let inner = |schema: &&'static Value| match key {
            Some(key) => schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]),
            None => &schema["items"],
        };
        Self::of(self.root, self.schemas.iter().map(inner))
    }

    pub(super) fn description(&self) -> Option<&'static str> {
        self.schemas.iter().find_map(|schema| schema["description"].as_str())
    }

    pub(super) fn default(&self) -> Option<&'static Value> {
        self.schemas.iter().find_map(|schema| schema.get("default").filter(|it| !it.is_null()))
    }

    /// The keys that an object here may have.
    pub(super) fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.schemas.iter().filter_map(|it| it["properties"].as_object()).flat_map(|it| it.keys().map(String::as_str))
    }

    /// The constants that may stand here, each with its description.
    pub(super) fn words(&self) -> Vec<(Value, Option<&'static str>)> {
        let mut words = Vec::new();
        for &schema in &self.schemas {
            words.extend(schema.get("const").map(|word| (word.clone(), schema["description"].as_str())));
            let listed = schema["enum"].as_array().into_iter().flatten().filter(|word| !word.is_null());
            words.extend(listed.map(|word| (word.clone(), None)));
            if schema["type"] == "boolean" || schema["type"].as_array().is_some_and(|it| it.contains(&"boolean".into()))
            {
                words.extend([true, false].map(|word| (word.into(), None)));
            }
        }
        words
    }
}
