use goap_schema::format::{archetype_schema, scenario_schema};
use goap_schema::{Kind, Memory, Problem};
use serde_json::{Value, json};

use crate::support::{EVERYTHING, MAIN, SCENARIO, assert_generated, read_from, read_scenario};

fn validator(schema: Value) -> impl Fn(&Value) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:format", schema).unwrap();
    let schema = compiler.compile("urn:format", &mut schemas).unwrap();
    move |file| schemas.validate(file, schema).is_ok()
}

/// Each value that differs from this one in one place.
fn mutations(value: &Value) -> Vec<Value> {
    let mut all = vec![json!(null), json!(true), json!(1), json!("post"), json!([]), json!({})];
    match value {
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                all.extend(
                    mutations(item).into_iter().map(|it| [&items[..index], &[it], &items[index + 1..]].concat().into()),
                );
            }
        }
        Value::Object(entries) => {
            let edited = |key: &str, new: Option<Value>| {
                let mut entries = entries.clone();
                match new {
                    Some(new) => entries.insert(key.into(), new),
                    None => entries.shift_remove(key),
                };
                Value::Object(entries)
            };
            all.push(edited("$extra", Some(json!(1))));
            for (key, inner) in entries {
                all.extend(mutations(inner).into_iter().map(Some).chain([None]).map(|it| edited(key, it)));
            }
        }
        _ => {}
    }
    all
}

fn assert_agreement(original: &Value, is_judged: impl Fn(&Value) -> bool) {
    let read = |files: &Memory| read_from(files, MAIN).map(drop);
    assert_format_agrees(archetype_schema(), read, original, is_judged);
}

/// What the reader accepts, the schema does; what it finds misshapen, the schema does.
fn assert_format_agrees(
    schema: Value,
    read: impl Fn(&Memory) -> Result<(), Vec<Problem>>,
    original: &Value,
    is_judged: impl Fn(&Value) -> bool,
) {
    let (is_valid, mut counts) = (validator(schema), [0, 0]);
    for file in mutations(original) {
        let files = Memory::new().with("post", EVERYTHING).with(MAIN, file.to_string());
        match read(&files) {
            Ok(_) => {
                assert!(is_valid(&file), "the schema refuses {file}");
                counts[0] += 1;
            }
            Err(problems) if is_judged(&file) => {
                let misshapen = problems.iter().find(|it| matches!(it.kind, Kind::InvalidShape | Kind::UnknownKey));
                assert!(misshapen.is_none() || !is_valid(&file), "the schema accepts {misshapen:?} in {file}");
                counts[1] += usize::from(misshapen.is_some());
            }
            Err(_) => {}
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn the_schema_agrees_with_the_reader_on_whole_files() {
    let original: Value = serde_json::from_str(EVERYTHING).unwrap();
    // A schema cannot know what a cell is used for.
    let is_usable =
        |row: &Value| row.get("length").is_none_or(Value::is_number) && row.get("to").is_none_or(Value::is_string);
    assert_agreement(&original, |file| (0..2).all(|row| is_usable(&file["tables"]["corridors"][row])));
}

#[test]
fn the_schema_agrees_with_the_reader_on_patches() {
    let patch = json!({
        "extends": "post",
        "name": "patched",
        "latches": [{ "output": "low health", "remove": true }],
        "facts": { "ammo": { "max": 9 }, "health": { "filter": { "alpha": 1 } } },
        "actions": { "walk": { "cost": { "base": "{length}" } }, "shoot": { "hook": { "reads": [] } } },
        "goals": { "rest": { "priority": 2.0 } },
        "settings": { "tie_break": "order" },
    });
    // Nor what an earlier file declares.
    let is_declared = |file: &Value| file["extends"] != json!([]) && file.get("extends").is_some();
    assert_agreement(&patch, is_declared);
}

#[test]
fn the_scenario_schema_agrees_with_the_reader() {
    let read = |files: &Memory| read_scenario(files).map(drop);
    let original = serde_json::from_str(SCENARIO).unwrap();
    assert_format_agrees(scenario_schema(), read, &original, |_| true);
}

#[test]
fn the_committed_schemas_are_fresh() {
    for (format, schema) in [("archetype", archetype_schema()), ("scenario", scenario_schema())] {
        assert_generated(&format!("schemas/{format}.schema.json"), |_| format!("{schema:#}\n"));
    }
}
