//! Small cases with known answers. Each is a file of answers beside its input.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{Folder, events};

/// Calls `check` with the path of each input, the path of its answers, and the answers.
fn for_each_case(folder: &str, input: &str, answers: &str, check: impl Fn(&str, &str, Value)) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    let cases = Vec::from_iter(paths.filter(|path| path.ends_with(answers)));
    assert!(!cases.is_empty());
    for path in cases {
        check(&path.replace(answers, input), &path, serde_json::from_slice(&fs::read(&path).unwrap()).unwrap());
    }
}

/// Whether `got` has all that `wanted` has.
fn includes(got: &Value, wanted: &Value) -> bool {
    match (got, wanted) {
        (_, Value::Object(entries)) => entries.iter().all(|(key, wanted)| includes(&got[key], wanted)),
        (Value::Array(got), Value::Array(wanted)) => {
            got.len() == wanted.len() && got.iter().zip(wanted).all(|(got, wanted)| includes(got, wanted))
        }
        (Value::Number(got), Value::Number(wanted)) => (got.as_f64().unwrap() - wanted.as_f64().unwrap()).abs() < 1e-6,
        _ => got == wanted,
    }
}

#[test]
fn plans_have_their_optimal_costs() {
    for_each_case("plan", ".goap.json", ".queries.json", |archetype, path, queries| {
        let results = Folder::new().run_args(&["plan", archetype, "--queries", path, "--format=json"]).exits(0).json();
        for (index, query) in queries.as_array().unwrap().iter().enumerate() {
            assert_eq!(results[index]["status"], if query["cost"].is_null() { "no_plan" } else { "found" }, "{path}");
            assert!(includes(&results[index]["cost"], &query["cost"]), "{path}: {}", results[index]);
        }
    });
}

#[test]
fn scenarios_give_their_counts_and_traces() {
    for_each_case("simulate", ".scenario.json", ".runs.json", |scenario, _, wanted| {
        let folder = Folder::new();
        let mut results = folder.run_args(&["simulate", scenario, "--trace=t.jsonl", "--format=json"]).exits(0).json();
        let trace = events(&folder.read("t.jsonl"));
        for (index, run) in results["runs"].as_array_mut().unwrap().iter_mut().enumerate() {
            run["events"] = trace.iter().filter(|line| line["run"] == index).cloned().collect();
        }
        assert!(includes(&results["runs"], &wanted), "{scenario}: {results}");
    });
}

#[test]
fn archetypes_have_their_findings_and_no_other_errors() {
    for_each_case("validate", ".goap.json", ".findings.json", |archetype, _, wanted| {
        let errors = |list: &[Value]| list.iter().filter(|finding| finding["severity"] == "error").count();
        let has = wanted["has"].as_array().unwrap();
        let ran = Folder::new().run_args(&["validate", archetype, "--format=json"]).exits((errors(has) > 0).into());
        let found = ran.json()["diagnostics"].as_array().unwrap().clone();
        assert_eq!(errors(&found), errors(has), "{}", ran.stdout);
        assert!(has.iter().all(|wanted| found.iter().any(|it| includes(it, wanted))), "{}", ran.stdout);
        let mut lacks = wanted["lacks"].as_array().into_iter().flatten();
        assert!(lacks.all(|code| found.iter().all(|it| it["code"] != *code)), "{}", ran.stdout);
    });
}
