use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, column};

const ERROR: &str = "{\n  \"facts\": { \"é\": { \"type\": \"bool\" }, \"é\": { \"type\": \"int\" } }\n}";
const WARNING: &str =
    r#"{ "facts": { "x": { "type": "scalar", "filter": { "alpha": 2 } } }, "allow": ["unused-fact"] }"#;
const INFO: &str = r#"{ "facts": { "x": { "type": "bool" } } }"#;

fn folder() -> Folder {
    Folder::new().with("ai/a, 100%.goap.json", ERROR).with("ai/b.goap.json", WARNING).with("ai/c/c.goap.json", INFO)
}

#[test]
fn errors_exit_with_1_and_so_do_denied_warnings() {
    for (text, statuses) in [(ERROR, [1, 1]), (WARNING, [0, 1]), (INFO, [0, 0]), ("", [1, 1])] {
        let folder = Folder::new().with("a.goap.json", text);
        for format in ["human", "json", "github", "sarif"] {
            folder.run(&format!("validate . --format {format}")).exits(statuses[0]);
            folder.run(&format!("validate . --format {format} --deny warnings")).exits(statuses[1]);
        }
    }
}

#[test]
fn people_see_the_source_lines_and_a_summary() {
    assert_snapshot!(folder().run("validate ai").stdout.replace('\\', "/"));
}

#[test]
fn json_counts_lines_and_characters_from_1() {
    let found = &folder().run("validate ai --format json").json()["diagnostics"];
    assert_eq!(column(found, "code"), json!(["duplicate-key", "alpha-range", "unused-fact"]));
    assert_eq!(column(found, "severity"), json!(["error", "warning", "info"]));
    assert_eq!([&found[0]["line"], &found[0]["column"], &found[0]["related"][0]["column"]], [2, 39, 14]);
    assert!(["file", "message", "help"].iter().all(|key| found[0][key].as_str() > Some("")));
}

#[test]
fn github_gets_one_escaped_command_for_each_finding() {
    assert_snapshot!(folder().run("validate ai --format github").stdout);
}

#[test]
fn sarif_has_rules_levels_and_encoded_locations() {
    let log = folder().run("validate ai --format sarif").json();
    let (run, results) = (&log["runs"][0], &log["runs"][0]["results"]);
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(column(results, "level"), json!(["error", "warning", "note"]));
    assert_eq!(run["tool"]["driver"]["rules"][results[1]["ruleIndex"].as_u64().unwrap() as usize]["id"], "alpha-range");
    let place = json!({
        "artifactLocation": { "uri": "ai/a%2C%20100%25.goap.json" },
        "region": { "startLine": 2, "startColumn": 39, "endLine": 2, "endColumn": 42 },
    });
    assert_eq!(results[0]["locations"][0]["physicalLocation"], place);
}

#[test]
fn a_file_that_is_reached_in_several_ways_is_reported_once() {
    let folder = Folder::new()
        .with("ai/b.goap.json", WARNING)
        .with("ai/sub/child.goap.json", r#"{ "extends": "..\\b.goap.json" }"#)
        .with("tests/b.scenario.json", r#"{ "archetype": "../ai/b.goap.json", "duration": 1, "initial": { "y": 1 } }"#);
    let found = &folder.run("validate . ai\\b.goap.json --format json").exits(1).json()["diagnostics"];
    assert_eq!(column(found, "code"), json!(["alpha-range", "unknown-fact"]));
}

#[test]
fn the_archetype_key_makes_a_scenario_whatever_the_name() {
    let folder =
        Folder::new().with("a.goap.json", r#"{ "archetype": {}, "duration": 1 }"#).with("b.scenario.json", INFO);
    assert_eq!(
        column(&folder.run("validate . --format json").exits(0).json()["diagnostics"], "code"),
        json!(["unused-fact"])
    );
}

#[test]
fn nothing_to_check_exits_with_2() {
    let folder = folder().with("docs/notes.json", "{}");
    folder.run("validate ai absent.goap.json --format json").fails_with("cannot read absent.goap.json");
    folder.run("validate ai docs").fails_with("no *.goap.json or *.scenario.json file is under docs");
    folder.run("validate").fails_with("<PATH>");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_their_loops_end() {
    let folder = Folder::new().with("real/a.goap.json", INFO).with("ai/.keep", "");
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    for (target, name) in [("../real", "ai/one"), ("../real", "ai/two"), ("../ai", "real/back"), ("self", "ai/self")] {
        link(target, name);
    }
    assert!(folder.run("validate ai").exits(0).stdout.contains("1 file checked: 1 info"));
    link("loop.goap.json", "ai/loop.goap.json");
    folder.run("validate ai").fails_with("cannot read ai/loop.goap.json");
    folder.run("plan ai/loop.goap.json --goal x").fails_with("cannot read ai/loop.goap.json");
}
