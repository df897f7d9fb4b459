//! What `validate` and loading say of a scenario. `⟦` and `⟧` mark the span at fault.

use goap_sim::{Memory, Scenario};
use goap_validate::{Finding, Severity, validate};
use serde_json::json;

use crate::support::{MAIN, idler, with, worker};

fn files(scenario: &str) -> Memory {
    let hooked = json!({ "actions": { "hide": { "hook": { "writes": ["x"] } } }, "allow": ["unused-fact"] });
    Memory::new().with("a.goap.json", with(with(idler(), worker()), hooked).to_string()).with(MAIN, scenario)
}

fn findings(scenario: &str) -> Vec<Finding> {
    let found = validate(&files(scenario), MAIN).unwrap();
    let has_errors = found.iter().any(|finding| finding.severity() == Severity::Error);
    assert_eq!(Scenario::load_with(&files(scenario), MAIN).is_err(), has_errors, "{scenario}");
    found
}

fn whole(keys: &str) -> String {
    let duration = if keys.starts_with("\"duration") { "" } else { "\"duration\": 10, " };
    format!(r#"{{ "archetype": "a.goap.json", {duration}{keys} }}"#)
}

#[track_caller]
fn assert_file(marked: &str, code: &str) {
    let mut text = marked.replace(['⟦', '⟧'], "");
    let found = findings(&text);
    assert_eq!(Vec::from_iter(found.iter().map(Finding::code)), [code], "{marked}\n{found:#?}");
    let range = found[0].span().range();
    text.insert(range.end, '⟧');
    text.insert(range.start, '⟦');
    assert_eq!(text, marked);
}

#[track_caller]
fn assert_each(code: &str, cases: &[&str]) {
    cases.iter().for_each(|keys| assert_file(&whole(keys), code));
}

#[test]
fn facts_must_be_declared() {
    assert_each(
        "unknown-fact",
        &[
            r#""initial": { ⟦"y"⟧: 1 }"#,
            r#""drift": { ⟦"y"⟧: 1 }"#,
            r#""expect": { "final": { ⟦"y"⟧: 1 } }, "variants": { "a": { "expect": {} } }"#,
            r#""events": [{ "at": 1, "set": { ⟦"y"⟧: 1 } }]"#,
            r#""events": [{ "at": 1, "set": { ⟦"y"⟧: 1 } }, { "at": 2, "reload": { "facts": { "y": { "type": "int" } } } }]"#,
            r#""sensors": [{ "fact": ⟦"y"⟧, "samples": [1] }]"#,
            r#""actions": { "work": { "on_start": { ⟦"y"⟧: 1 } } }"#,
            r#""actions": { "work": { "drift": { ⟦"y"⟧: 1 } } }"#,
            r#""expect": { "final": { "$not": { ⟦"y"⟧: 1 } } }, "variants": { "a": {}, "b": {} }"#,
            r#""variants": { "a": { "patch": { "goals": { "toil": { "when": { ⟦"y"⟧: 1 } } } } } }"#,
        ],
    );
}

#[test]
fn actions_and_goals_must_be_declared() {
    assert_each(
        "unknown-name",
        &[
            r#""actions": { ⟦"wrok"⟧: {} }"#,
            r#""expect": { "actions": ["work", ⟦"toil"⟧] }"#,
            r#""variants": { "a": { "expect": { "goals": [⟦"work"⟧] } } }"#,
            r#""events": [{ "at": 1, "disable": { "goals": [⟦"nap"⟧] } }]"#,
            r#""events": [{ "at": 1, "enable": { "actions": [⟦"nap"⟧] } }]"#,
            r#""events": [{ "at": 1, "hooks": { ⟦"nap"⟧: {} } }]"#,
            r#""variants": { "a": { "patch": { "actions": { ⟦"nap"⟧: null } } } }"#,
        ],
    );
}

#[test]
fn values_must_fit_their_facts() {
    assert_each(
        "type-mismatch",
        &[
            r#""initial": { "on": ⟦"true"⟧ }"#,
            r#""initial": { "n": ⟦1.5⟧ }"#,
            r#""sensors": [{ "fact": "at", "samples": ["post", ⟦"roof"⟧] }]"#,
            r#""sensors": [{ "fact": "on", ⟦"points"⟧: [[0, 1]], "noise": { "uniform": 1 } }]"#,
            r#""sensors": [{ "fact": "on", "samples": [true], ⟦"noise"⟧: { "uniform": 1 } }]"#,
            r#""drift": { ⟦"n"⟧: 1 }"#,
        ],
    );
}

#[test]
fn values_must_make_sense() {
    assert_each(
        "invalid-value",
        &[
            r#""duration": ⟦0⟧"#,
            r#""duration": ⟦-1⟧"#,
            r#""dt": ⟦0⟧"#,
            r#""dt": ⟦4e-7⟧"#,
            r#""agents": ⟦0⟧"#,
            r#""agents": ⟦1.5⟧"#,
            r#""squad_size": ⟦0⟧"#,
            r#""budget": ⟦0⟧"#,
            r#""seed": ⟦-1⟧"#,
            r#""flap_window": ⟦-1⟧"#,
            r#""action_duration": ⟦-1⟧"#,
            r#""events": [{ "at": ⟦-1⟧ }]"#,
            r#""sensors": [{ "fact": "x", "every": ⟦1e-9⟧, "samples": [] }]"#,
            r#""sensors": [{ "fact": "x", "points": ⟦[]⟧ }]"#,
            r#""sensors": [{ "fact": "x", "points": [[2, 0], ⟦[1, 0]⟧, [0, 0]] }]"#,
            r#""sensors": [{ "fact": "x", "samples": [], "noise": { "gaussian": ⟦-1⟧ } }]"#,
            r#""actions": { "work": { "outcomes": [⟦"failed"⟧] } }"#,
            r#""actions": { ⟦"work"⟧: { "hook": {} } }"#,
            r#""actions": { "hide": { "hook": { "cost": ⟦-1⟧ } } }"#,
            r#""actions": { "hide": { "hook": { "values": { ⟦"n"⟧: 1 } } } }"#,
            r#""expect": { "flaps": ⟦-1⟧ }"#,
        ],
    );
}

#[test]
fn shapes_are_checked() {
    assert_each(
        "invalid-shape",
        &[
            r#""duration": ⟦"10"⟧"#,
            r#""events": [⟦{ "replan": true }⟧]"#,
            r#""sensors": [⟦{ "fact": "x" }⟧]"#,
            r#""sensors": [{ "fact": "x", "samples": [], ⟦"points"⟧: [[0, 0]] }]"#,
            r#""sensors": [{ "fact": "x", "samples": [], "noise": ⟦{}⟧ }]"#,
            r#""expect": { "flaps": ⟦{}⟧ }"#,
            r#""variants": ⟦[]⟧"#,
        ],
    );
    assert_file(r#"⟦{ "duration": 1 }⟧"#, "invalid-shape");
    assert_file(r#"{ "archetype": ⟦7⟧, "duration": 1 }"#, "invalid-shape");
}

#[test]
fn a_misspelt_key_is_one_finding() {
    assert_each(
        "unknown-key",
        &[
            r#""sensors": [{ "fact": "x", ⟦"sample"⟧: [1] }]"#,
            r#""sensors": [{ ⟦"Fact"⟧: "x", "samples": [1] }]"#,
            r#""expect": { ⟦"flap"⟧: 0 }"#,
            r#""expect": { "flaps": { ⟦"=<"⟧: 0 } }"#,
            r#""initial": { "y": 1 }, "variants": { "a": { ⟦"pach"⟧: { "facts": { "y": { "type": "int" } } } } }"#,
        ],
    );
    assert_file(r#"{ ⟦"Archetype"⟧: "a.goap.json", "duration": 1 }"#, "unknown-key");
    assert_file(r#"{ "archetype": {}, ⟦"durration"⟧: 1 }"#, "unknown-key");
}

#[test]
fn limits_are_refused_by_name() {
    assert_each(
        "limit-exceeded",
        &[
            r#""agents": ⟦10000001⟧"#,
            r#""agents": ⟦1e99⟧"#,
            r#""duration": ⟦1e300⟧"#,
            r#""duration": ⟦100001⟧, "dt": 0.000001"#,
            r#""duration": ⟦1000.1⟧, "agents": 10000000"#,
            r#""duration": ⟦1000⟧, "agents": 10000000, "variants": { "a": {}, "b": {} }"#,
            r#""agents": 1000001, "budget": ⟦5⟧"#,
        ],
    );
    assert_eq!(findings(&whole(r#""duration": 1000, "agents": 1e7"#)), []);
    let reloads = vec![r#"{ "at": 1, "reload": {} }"#; 257].join(",");
    assert_eq!(findings(&whole(&format!(r#""events": [{reloads}]"#)))[0].code(), "limit-exceeded");
}

#[test]
fn other_files_must_be_there_and_of_their_kind() {
    assert_file(r#"{ "archetype": ⟦"b.goap.json"⟧, "duration": 1, "initial": { "x": 1 } }"#, "missing-file");
    assert_each(
        "missing-file",
        &[r#""sensors": [{ "fact": "x", "csv": { "file": ⟦"no.csv"⟧, "time": "t", "column": "x" } }]"#],
    );
    assert_file(r#"{ ⟦"archetype"⟧: "main.scenario.json", "duration": 1 }"#, "unknown-key");
    assert_file(r#"{ "version": ⟦2⟧, "archetype": "a.goap.json", "future": true }"#, "unsupported-version");
}

#[test]
fn an_action_that_only_some_variants_have_is_no_mistake() {
    let variants =
        r#""variants": { "a": {}, "b": { "patch": { "actions": { "hide": null }, "goals": { "toil": null } } } }"#;
    assert_eq!(findings(&whole(&format!(r#""actions": {{ "hide": {{ "duration": 2 }} }}, {variants}"#))), []);
}

#[test]
fn a_mistake_in_some_variants_names_the_first() {
    let variants = r#""variants": { "a": {}, "b": { "patch": { "facts": { "n": null } } } }"#;
    let found = findings(&whole(&format!(r#""initial": {{ "n": 1 }}, {variants}"#)));
    assert_eq!((found.len(), found[0].related()[0].span.text()), (1, "\"b\""));
}

#[test]
fn inline_archetypes_and_patches_get_their_warnings() {
    assert_file(r#"{ "archetype": { "facts": { ⟦"x"⟧: { "type": "bool" } } }, "duration": 1 }"#, "unused-fact");
    assert_each(
        "alpha-range",
        &[r#""variants": { "a": { "patch": { "facts": { "x": { "filter": { "alpha": ⟦7⟧ } } } } } }"#],
    );
}
