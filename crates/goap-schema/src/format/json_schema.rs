//! The formats as JSON Schemas, for editors that have no language server.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::{Key, NameKind, Object, Shape, archetype, scenario};
use crate::{VERSION, table};

/// The JSON Schema of `*.goap.json` files.
pub fn archetype_schema() -> Value {
    root_schema::<ArchetypeFile>()
}

/// The JSON Schema of `*.scenario.json` files.
pub fn scenario_schema() -> Value {
    root_schema::<ScenarioFile>()
}

/// Draft 7 is the latest that editors support in full.
fn root_schema<T: JsonSchema>() -> Value {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<T>();
    // VS Code reads these two, and otherwise marks every comment and trailing comma.
    schema.insert("allowComments".into(), true.into());
    schema.insert("allowTrailingCommas".into(), true.into());
    schema.to_value()
}

struct ArchetypeFile;
struct ScenarioFile;

impl JsonSchema for ArchetypeFile {
    fn schema_name() -> Cow<'static, str> {
        "Stable GOAP archetype".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = object(&archetype::FILE, generator);
        schema.insert("allOf".into(), json!([complete_unless_it_extends()]));
        schema.into()
    }
}

impl JsonSchema for ScenarioFile {
    fn schema_name() -> Cow<'static, str> {
        "Stable GOAP scenario".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        object(&scenario::FILE, generator).into()
    }
}

/// What may stand in a place, even in a patch.
fn schema(shape: &Shape, has_placeholders: bool, generator: &mut SchemaGenerator) -> Value {
    let from = |kind: &str, least: Value| json!({ "type": kind, "minimum": least });
    let stated = match shape {
        Shape::Anything => json!({}),
        Shape::Bool => json!({ "type": "boolean" }),
        Shape::True => json!({ "const": true }),
        Shape::Version => json!({ "type": "number", "minimum": 1, "maximum": VERSION }),
        Shape::Number => json!({ "type": "number" }),
        Shape::NotNegative | Shape::Amount(_) => from("number", 0.into()),
        Shape::Positive => json!({ "type": "number", "exclusiveMinimum": 0 }),
        Shape::Whole => json!({ "type": "integer" }),
        Shape::WholeFrom(least) => from("integer", (*least).into()),
        Shape::Interval => from("number", 0.000_000_5.into()),
        Shape::Count(_, None) => from("integer", 1.into()),
        Shape::Count(_, Some(most)) => json!({ "type": "integer", "minimum": 1, "maximum": most }),
        Shape::Pair => json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 }),
        Shape::Text | Shape::Name(_) => json!({ "type": "string" }),
        Shape::Words(words) => {
            any_of(words.iter().map(|(word, meaning)| json!({ "const": word, "description": meaning })).collect())
        }
        Shape::Value => json!({ "type": ["boolean", "number", "string", "null"] }),
        Shape::List(item) => json!({ "type": "array", "items": schema(item, has_placeholders, generator) }),
        Shape::Keys(keys) => reference(keys, generator),
        Shape::Map(_, value) => {
            json!({ "type": "object", "additionalProperties": schema(value, has_placeholders, generator) })
        }
        Shape::Section(role, value) => {
            let values = or_null(schema(value, false, generator));
            let mut section = json!({ "type": "object", "additionalProperties": values });
            if role.is_some_and(|role| role.0 != NameKind::Table) {
                section["propertyNames"] = json!({ "pattern": "^[^$]" });
            }
            section
        }
        Shape::Either(shapes) => any_of(shapes.iter().map(|shape| schema(shape, false, generator)).collect()),
        Shape::Archetype => json!({ "allOf": [reference(&archetype::FILE, generator), complete_unless_it_extends()] }),
        Shape::Patch => reference(&archetype::FILE, generator),
    };
    if !has_placeholders || takes_any_text(shape) {
        return stated;
    }
    let about = "In an action with \"for\": the row's value in this column.";
    let placeholder = json!({ "type": "string", "pattern": r"^\{[^{}]+\}$", "description": about });
    generator.definitions_mut().insert("Placeholder".into(), placeholder);
    any_of(vec![stated, json!({ "$ref": "#/definitions/Placeholder" })])
}

fn reference(keys: &Object, generator: &mut SchemaGenerator) -> Value {
    if !generator.definitions().contains_key(keys.name) {
        // The name is taken first, since a condition refers to itself.
        generator.definitions_mut().insert(keys.name.into(), Value::Null);
        let definition = object(keys, generator);
        generator.definitions_mut().insert(keys.name.into(), definition.into());
    }
    json!({ "$ref": format!("#/definitions/{}", keys.name) })
}

fn object(object: &Object, generator: &mut SchemaGenerator) -> Map<String, Value> {
    let mut all = Map::new();
    all.extend(Some(object.about()).filter(|it| !it.is_empty()).map(|about| ("description".into(), about.into())));
    all.insert("type".into(), "object".into());
    let properties = object.keys.iter().map(|key| (key.name.to_owned(), property(key, object, generator))).collect();
    all.insert("properties".into(), Value::Object(properties));
    let others = object.others.and_then(Shape::map).map(|(_, value)| schema(value, false, generator));
    all.insert("additionalProperties".into(), others.unwrap_or(false.into()));
    if !object.merges {
        add_demands(object, &mut all);
    }
    all
}

fn property(key: &Key, object: &Object, generator: &mut SchemaGenerator) -> Value {
    let mut property = schema(&key.shape, object.has_placeholders && table::fills(key.name), generator);
    // These two are read before any layers are merged, so a patch cannot remove them.
    if object.merges && !matches!(key.name, "version" | "extends") {
        property = or_null(property);
    }
    property["description"] = key.about().into();
    if let Some(default) = key.default {
        property["default"] = parsed(default);
    }
    property
}

/// Adds what the keys of an object must be together, once patches are applied.
fn add_demands(object: &Object, schema: &mut Map<String, Value>) {
    let required = Vec::from_iter(object.keys.iter().filter(|key| key.is_required).map(|key| key.name));
    let choices = Vec::from_iter(object.one_of.iter().map(|key| json!({ "required": [key] })));
    schema.extend((!required.is_empty()).then(|| ("required".into(), required.into())));
    schema.extend((!choices.is_empty()).then(|| ("oneOf".into(), choices.into())));
    schema.extend(object.compares.then(|| ("minProperties".into(), 1.into())));
    match object.demands.map(parsed) {
        // This one widens `additionalProperties`, and so must stand beside it.
        Some(Value::Object(demands)) if demands.contains_key("patternProperties") => schema.extend(demands),
        demands => schema.extend(demands.map(|demands| ("allOf".into(), json!([demands])))),
    }
}

/// Only a patch may leave out required keys, remove things, or use placeholders without naming its table.
fn complete_unless_it_extends() -> Value {
    json!({ "if": { "required": ["extends"] }, "else": complete(&Shape::Patch) })
}

/// What more is asked of a value that patches nothing. It is `None` if that is only not to be `null`.
fn complete(shape: &Shape) -> Option<Value> {
    let not = |kind: &str| json!({ "not": { "type": kind } });
    let mut all = Map::from_iter([("not".into(), json!({ "type": "null" }))]);
    match shape {
        Shape::Value => return Some(json!({})),
        Shape::Section(_, value) => {
            drop(all.insert("additionalProperties".into(), complete(value).unwrap_or(not("null"))))
        }
        _ => {
            let object = shape.objects().find(|object| object.merges)?;
            let inner = object.keys.iter().filter_map(|key| Some((key.name.to_owned(), complete(&key.shape)?)));
            all.insert("properties".into(), Value::Object(inner.collect()));
            all.insert("additionalProperties".into(), not("null"));
            add_demands(object, &mut all);
            if object.has_placeholders {
                let never_text = object.keys.iter().filter(|key| table::fills(key.name) && !takes_text(&key.shape));
                let properties = Map::from_iter(never_text.map(|key| (key.name.to_owned(), not("string"))));
                all.insert("if".into(), json!({ "required": ["for"] }));
                all.insert("else".into(), json!({ "properties": properties }));
            }
        }
    }
    Some(all.into())
}

fn takes_any_text(shape: &Shape) -> bool {
    shape.alternatives().iter().any(|shape| matches!(shape, Shape::Text | Shape::Name(_) | Shape::Value))
}

fn takes_text(shape: &Shape) -> bool {
    takes_any_text(shape) || shape.alternatives().iter().any(|shape| matches!(shape, Shape::Words(_)))
}

fn or_null(mut schema: Value) -> Value {
    match schema.get_mut("type") {
        Some(kind @ Value::String(_)) => *kind = json!([kind.take(), "null"]),
        Some(_) => {}
        None => return any_of(vec![schema, json!({ "type": "null" })]),
    }
    schema
}

/// Alternatives that have their own are put side by side.
fn any_of(schemas: Vec<Value>) -> Value {
    let each = schemas.into_iter().flat_map(|it| it["anyOf"].as_array().cloned().unwrap_or_else(|| vec![it]));
    json!({ "anyOf": Vec::from_iter(each) })
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).expect("the formats' own JSON is sound")
}
