//! What CI services make of the reports.

use serde_json::json;

use crate::support::{Folder, Ran};

const BROKEN: &str = r#"{ "goals": { "g": { "wants": { "{0}": true } } } }"#;
const IDLE: &str = r#"{ "archetype": {}, "duration": 1 }"#;

#[test]
fn a_file_is_named_from_the_root_of_the_repository_however_it_is_reached() {
    let folder = Folder::new()
        .with(".git/HEAD", "")
        .with("ai/base/guard.goap.json", BROKEN)
        .with("ai/elites/elite.goap.json", r#"{ "extends": "../base/guard.goap.json" }"#);
    let absolute = folder.path("ai/base").display().to_string();
    for (inside, path) in [("", "./ai/elites"), ("ai/elites", "."), ("ai/elites", "../base"), ("", &absolute)] {
        let [github, sarif] = ["github", "sarif"].map(|format| {
            let mut command = folder.command(&["validate", path, "--format", format]);
            Ran::from(command.current_dir(folder.path(inside)).output().unwrap()).exits(1)
        });
        let (properties, text) = github.stdout[2..].split_once("::").unwrap();
        assert!(properties.starts_with("error file=ai/base/guard.goap.json,"), "{properties}");
        assert!(text.starts_with("ai/base/guard.goap.json:1:32: "), "{text}");
        let place = &sarif.json()["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
        assert_eq!(place["artifactLocation"]["uri"], "ai/base/guard.goap.json");
    }
}

#[test]
fn braces_in_a_sarif_message_are_no_placeholder() {
    let log = Folder::new().with("a.goap.json", BROKEN).run("validate . --format sarif").json();
    let message = log["runs"][0]["results"][0]["message"]["text"].as_str().unwrap();
    assert!(message.contains(r#""{{0}}""#), "{message}");
}

#[test]
fn junit_classes_are_scenarios_in_packages_of_folders_and_an_empty_shard_has_a_case() {
    let folder = Folder::new().with("ai/v1.2/guard.scenario.json", IDLE).with("Orc.JSON", IDLE);
    for (arguments, class, is_skipped) in
        [("./ai", "ai.v1_2.guard", false), ("Orc.JSON", "Orc", false), ("ai --shard 2/2", "goap-cli", true)]
    {
        let xml = folder.run(&format!("simulate {arguments} --format junit")).exits(0).stdout;
        let document = roxmltree::Document::parse(&xml).unwrap();
        let find = |tag| document.descendants().find(|node| node.has_tag_name(tag));
        assert_eq!(find("testcase").unwrap().attribute("classname"), Some(class));
        assert_eq!(
            (find("testsuites").unwrap().attribute("tests"), find("skipped").is_some()),
            (Some("1"), is_skipped)
        );
    }
}

#[test]
fn no_name_becomes_a_workflow_command() {
    for name in ["::error::x", " \u{a0}::error::x", "##[error]x", &" ::error::x".repeat(30)] {
        let archetype = json!({
            "name": name,
            "facts": { name: { "type": "bool" }, "done": { "type": "bool" } },
            "actions": { name: { "requires": { name: true }, "effects": { "done": true } } },
            "goals": { name: { "wants": { "done": true } } },
        });
        let folder = Folder::new()
            .with("a.goap.json", archetype.to_string())
            .with("b.goap.json", json!({ name: 1 }).to_string())
            .with(
                "a.scenario.json",
                json!({ "archetype": "a.goap.json", "description": name, "duration": 1 }).to_string(),
            );
        for line in ["survey a.goap.json", "explain a.goap.json", "simulate .", "validate .", "survey b.goap.json"] {
            let ran = folder.run(line);
            let said = ran.stdout + &ran.stderr;
            assert!(said.contains("error]x") || said.contains("error::x"), "{line}: {said}");
            assert!(!said.lines().any(|it| it.trim_start().starts_with("::") || it.contains("##[")), "{line}: {said}");
        }
    }
}
