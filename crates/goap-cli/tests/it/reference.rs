//! The commands that print what the program knows.

use crate::support::Folder;

#[test]
fn every_rule_is_listed_and_explained() {
    let folder = Folder::new();
    let list = folder.run("rules").exits(0).stdout;
    let rules = folder.run("rules --format json").exits(0).json()["rules"].as_array().unwrap().clone();
    assert_eq!(rules.len(), goap_validate::rules().len());
    assert!(rules.iter().all(|rule| list.contains(rule["code"].as_str().unwrap())));

    let explained = folder.run("rules alpha-range").exits(0).stdout;
    assert!(explained.starts_with("alpha-range (warning)\n") && explained.contains("\"alpha\": 0.25"), "{explained}");
    assert_eq!(folder.run("rules alpha-range --format json").json()["severity"], "warning");
    folder.run("rules alpha_rang").fails_with("did you mean \"alpha-range\"?");
}

#[test]
fn each_format_has_its_schema() {
    for (kind, key) in [("archetype", "latches"), ("scenario", "sensors")] {
        let schema = Folder::new().run(&format!("schema {kind}")).exits(0).json();
        assert!(schema["properties"][key]["description"].is_string());
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::new().run(&format!("completions {shell}")).exits(0).stdout;
        assert!(script.contains("simulate") && script.contains("shard"), "{shell}");
    }
}

#[test]
fn help_is_a_result_and_wrong_usage_is_a_failure() {
    assert!(Folder::new().run("--help").exits(0).stdout.contains("Exit status"));
    assert_eq!(Folder::new().run("--version").exits(0).stdout, format!("goap-cli {}\n", env!("CARGO_PKG_VERSION")));
    Folder::new().run("").fails_with("Usage");
    Folder::new().run("simulat").fails_with("simulate");
}
