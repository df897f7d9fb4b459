//! Hostile sizes and paths, under a cap on memory.

use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::support::{Folder, Ran};

const TWO_GIB: &str = "-v 2097152";

fn capped(folder: &Folder, line: &str) -> Ran {
    folder.run_limited(TWO_GIB, line)
}

fn named(count: usize, value: impl Fn(usize) -> Value) -> Value {
    (0..count).map(|i| (format!("n{i}"), value(i))).collect()
}

/// So many actions, each with a copy for every row.
fn multiplied(rows: usize, actions: usize, mut action: Value) -> Value {
    action["for"] = "t".into();
    json!({
        "facts": { "x": { "type": "int" } },
        "tables": { "t": Value::from_iter((0..rows).map(|n| json!({ "n": n }))) },
        "actions": named(actions, |_| action.clone()),
    })
}

/// A search that never ends, over states of so many words.
fn endless(words: usize) -> Value {
    let never = (0..words).map(|i| json!({ format!("n{i}"): { "!=": { "fact": format!("n{i}") } } }));
    json!({
        "facts": named(words, |_| json!({ "type": "scalar" })),
        "actions": named(words, |i| json!({ "effects": { format!("n{i}"): { "add": 1 } } })),
        "goals": { "g": { "wants": { "$any": Value::from_iter(never) } } },
        "settings": { "max_expansions": 1e15 },
    })
}

/// `validate` reports it under this code, and every other command that reads it refuses it in the same words.
#[track_caller]
fn assert_refused(folder: &Folder, file: &str, code: &str, words: &str) {
    let found = capped(folder, &format!("validate {file} --format json")).exits(1).json()["diagnostics"].take();
    assert_eq!(crate::support::column(&found, "code"), json!([code]), "{found}");
    assert!(found[0]["message"].as_str().unwrap().contains(words), "{found}");
    let commands: &[&str] =
        if file.ends_with(".scenario.json") { &["simulate", "tune"] } else { &["plan --goal g", "survey"] };
    commands.iter().for_each(|command| capped(folder, &format!("{command} {file}")).fails_with(code));
}

#[test]
fn an_archetype_past_a_limit_is_refused_by_name() {
    let many = |value: Value| Value::from(vec![value; 10_000]);
    let mut nested = multiplied(1, 1, json!({ "requires": { "$any": many("{n}".into()) } }));
    nested["tables"]["t"][0]["n"] = json!({ "$any": many(json!({ "x": 1 })) });
    for (archetype, limit) in [
        ("[".repeat(100_000), "64 levels"),
        (multiplied(10_000, 101, json!({})).to_string(), "1000000 actions"),
        (
            multiplied(10_000, 1, json!({ "requires": { "$any": many(json!({ "x": 1 })) } })).to_string(),
            "20000000 condition",
        ),
        (multiplied(10_000, 1, json!({ "requires": { "x": { "in": many(1.into()) } } })).to_string(), "1 GiB"),
        (multiplied(10_000, 1, json!({ "as": format!("{{n}}{}", "x".repeat(200_000)) })).to_string(), "1 GiB"),
        (nested.to_string(), "1 GiB"),
    ] {
        assert_refused(&Folder::new().with("a.goap.json", archetype), "a.goap.json", "limit-exceeded", limit);
    }
}

#[test]
fn a_scenario_past_a_limit_or_a_product_of_limits_is_refused_by_name() {
    let wide = json!({ "facts": named(200, |_| json!({ "type": "scalar" })) });
    let variants = |count| named(count, |_| json!({}));
    let reloads = vec![json!({ "at": 0, "reload": {} }); 200];
    for (keys, code, words) in [
        (json!({ "agents": 10_000_001 }), "limit-exceeded", "10000000 agents"),
        (json!({ "agents": 1e300 }), "limit-exceeded", "10000000 agents"),
        (json!({ "duration": 1e6, "dt": 1e-6 }), "limit-exceeded", "10^11"),
        (json!({ "duration": 100, "agents": 1e7, "variants": variants(11) }), "limit-exceeded", "10^11"),
        (json!({ "dt": 1e-9 }), "invalid-value", "rounds to zero"),
        (
            json!({ "archetype": wide, "sensors": [{ "fact": "n0", "samples": [1], "every": 1e-9 }] }),
            "invalid-value",
            "rounds to zero",
        ),
        (json!({ "archetype": wide, "agents": 1e6, "budget": 9 }), "limit-exceeded", "run together"),
        (json!({ "archetype": wide, "agents": 1e6, "squad_size": 1e6 }), "limit-exceeded", "run together"),
        (
            json!({ "archetype": multiplied(1000, 1, json!({})), "variants": variants(5000) }),
            "limit-exceeded",
            "5000 archetypes",
        ),
        (json!({ "variants": variants(2000), "events": reloads }), "limit-exceeded", "402000 archetypes"),
    ] {
        let mut scenario = json!({ "archetype": {}, "duration": 1 });
        scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        // Its unused facts are not the point.
        scenario["archetype"]["allow"] = json!(["unused-fact", "useless-action"]);
        assert_refused(&Folder::new().with("a.scenario.json", scenario.to_string()), "a.scenario.json", code, words);
    }
}

#[test]
fn events_and_csv_rows_are_counted_before_they_are_read() {
    let sensor = json!({ "fact": "distance", "csv": { "file": "a.csv", "time": "t", "column": "x" } });
    let scenario = |rest: String| format!(r#"{{ "archetype": "guard.goap.json", "duration": 1, {rest} }}"#);
    let folder = Folder::with_starter()
        .with("a.csv", format!("t,x\n{}", "0,0\n".repeat(100_000)))
        .with("a.scenario.json", scenario(format!(r#""sensors": {}"#, Value::from(vec![sensor; 200]))))
        .with("b.json", scenario(format!(r#""events": [{}0]"#, "0,".repeat(2_000_000))));
    assert_refused(&folder, "a.scenario.json", "limit-exceeded", "20000000 CSV rows");
    capped(&folder, "simulate b.json").fails_with("2000000 events");
}

#[test]
fn a_path_that_would_never_end_is_an_error() {
    let folder = Folder::with_starter();
    assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    symlink("loop", folder.path("loop")).unwrap();
    std::fs::File::create(folder.path("huge")).unwrap().set_len(8 << 30).unwrap();
    let mut folder = folder;
    for (path, code, words) in [
        ("pipe", "missing-file", "a pipe or a device"),
        ("/dev/zero", "missing-file", "a pipe or a device"),
        ("loop", "missing-file", "symbolic links"),
        ("huge", "limit-exceeded", "64 MiB"),
    ] {
        let sensor = json!({ "fact": "distance", "csv": { "file": path, "time": "t", "column": "x" } });
        let archetype = json!({ "facts": { "distance": { "type": "scalar" } }, "allow": ["unused-fact"] });
        folder = folder
            .with("a.goap.json", json!({ "extends": path }).to_string())
            .with("a.scenario.json", json!({ "archetype": path, "duration": 1 }).to_string())
            .with("b.scenario.json", json!({ "archetype": archetype, "duration": 1, "sensors": [sensor] }).to_string());
        for file in ["a.goap.json", "a.scenario.json", "b.scenario.json"] {
            assert_refused(&folder, file, code, words);
        }
        for command in ["simulate", "explain", "graph", "plan guard.goap.json --queries"] {
            capped(&folder, &format!("{command} {path}")).fails_with(words);
        }
        capped(&folder, &format!("inspect {path} -o page.html")).fails_with("cannot read");
    }
}

#[test]
fn a_file_that_refers_to_itself_is_an_error_and_a_link_back_up_a_folder_is_not() {
    let folder = Folder::with_starter();
    symlink(".", folder.path("again")).unwrap();
    assert!(capped(&folder, "validate .").exits(0).stdout.contains("2 files"));
    let folder = folder
        .with("a.goap.json", r#"{ "extends": "again/a.goap.json" }"#)
        .with("a.scenario.json", r#"{ "archetype": "a.scenario.json", "duration": 1 }"#);
    assert_refused(&folder, "a.goap.json", "missing-file", "circle");
    assert_refused(&folder, "a.scenario.json", "unknown-key", "makes this a scenario");
    symlink("loop.goap.json", folder.path("loop.goap.json")).unwrap();
    capped(&folder, "validate .").fails_with("symbolic links");
}

#[test]
fn standard_input_can_be_named_on_the_command_line() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, br#"{ "name": "a", "name": "b" }"#).unwrap();
    drop(writer);
    let ran = Ran::from(Folder::new().command(&["validate", "/dev/stdin"]).stdin(reader).output().unwrap());
    assert!(ran.exits(1).stdout.contains("duplicate-key"));
}

#[test]
fn a_search_gives_the_same_answer_on_a_machine_with_little_memory() {
    let mut archetype = endless(20);
    archetype["settings"]["max_expansions"] = 10_000.into();
    let (folder, line) = (Folder::new().with("a.goap.json", archetype.to_string()), "plan a.goap.json --goal g");
    assert_eq!(folder.run_limited("-v 262144", line).exits(1).stdout, folder.run(line).stdout);
}

#[test]
fn memory_that_the_system_refuses_is_an_abort_and_leaves_no_draft() {
    let folder =
        Folder::new().with("a.scenario.json", r#"{ "archetype": {}, "duration": 1, "agents": 1e6, "budget": 9 }"#);
    let ran = folder.run_limited("-c 0 && ulimit -v 150000", "simulate . --trace trace.jsonl --jobs 1");
    assert!(ran.status.is_none() && ran.stderr.contains("memory allocation"), "{}", ran.stderr);
    assert_eq!(folder.names(), ["a.scenario.json"]);
}
