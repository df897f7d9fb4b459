use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::editor::with;
use super::{DRILL, DUNGEON, Editor, FAMILY, SNIPER, SOLDIER, family};

fn rename(editor: &mut Editor, name: &str, piece: &str, new: &str) -> Value {
    let at = with(editor.at(name, piece), json!({ "newName": new }));
    editor.client.ask("textDocument/rename", at)
}

#[track_caller]
fn renamed(editor: &mut Editor, name: &str, piece: &str, new: &str) -> BTreeMap<String, String> {
    let response = rename(editor, name, piece, new);
    assert!(response.get("error").is_none(), "{piece}: {response}");
    editor.edited(&response["result"])
}

#[test]
fn every_name_is_renamed_in_every_place_and_file_with_escapes() {
    let mut editor = family();
    let facts = ["armed", "ammo", "spare", "health", "hurt", "home", "down", "target"];
    let others = ["post", "armory", "cover", "gaits", "effort", "go", "retire", "take", "shoot", "attack"];
    for old in facts.into_iter().chain(others) {
        let forms = [("\"", "\""), ("\"", "("), ("{", "}")];
        let replace = |text: String, (before, after)| {
            text.replace(&format!("{before}{old}{after}"), &format!(r#"{before}a \"🐺\\{after}"#))
        };
        let expected =
            FAMILY.iter().map(|&(name, text)| (name.to_owned(), forms.into_iter().fold(text.into(), replace)));
        let expected = BTreeMap::from_iter(expected.filter(|(name, text)| *text != editor.text(name)));
        assert_eq!(renamed(&mut editor, SOLDIER, &format!("\"‸{old}\""), "a \"🐺\\"), expected, "{old}");
    }
}

#[test]
fn a_rename_from_a_child_or_a_scenario_is_the_same() {
    let mut editor = family();
    let from_parent = renamed(&mut editor, SOLDIER, "am‸mo", "rounds");
    assert_eq!(from_parent.len(), 3);
    for name in [SNIPER, DRILL] {
        assert_eq!(renamed(&mut editor, name, "am‸mo", "rounds"), from_parent);
    }
}

#[test]
fn only_the_same_thing_is_renamed() {
    let child = r#"{ "extends": "base.goap.json", "facts": { "x": { "type": "enum", "values": ["x"] } }, "goals": { "x": { "wants": { "\u0078": "x" } } } }"#;
    let files = [
        ("base.goap.json", "{}"),
        ("a.goap.json", child),
        ("b.goap.json", child),
        (".git/c.goap.json", r#"{ "extends": "../a.goap.json", "facts": { "x": {} } }"#),
    ];
    let expected = child.replacen("\"x\"", "\"y\"", 1).replace(r"\u0078", "y");
    assert_eq!(
        renamed(&mut Editor::new(&files), "a.goap.json", "\"‸x", "y"),
        [("a.goap.json".into(), expected)].into()
    );
}

#[test]
fn a_base_that_uses_a_name_joins_the_children_that_declare_it() {
    let child = r#"{ "extends": "base.goap.json", "facts": { "x": { "type": "bool" } } }"#;
    let files = [
        ("base.goap.json", r#"{ "goals": { "g": { "wants": { "x": true } } } }"#),
        ("a.goap.json", child),
        ("b.goap.json", child),
    ];
    assert_eq!(renamed(&mut Editor::new(&files), "a.goap.json", "\"‸x", "y").len(), 3);
}

#[test]
fn what_is_not_safe_is_refused_with_the_reason() {
    let mut editor = family();
    editor.write("brute.goap.json", r#"{ "extends": "soldier.goap.json", "facts": { "rage": { "type": "bool" } } }"#);
    editor.write("log.csv", "t,at\n0,post\n");
    let sensor = r#"{ "fact": "at", "csv": { "file": "log.csv", "time": "t", "column": "at" } }"#;
    editor.write(
        "log.scenario.json",
        &format!(r#"{{ "archetype": "soldier.goap.json", "duration": 1, "sensors": [{sensor}] }}"#),
    );
    for (name, piece, new, reason) in [
        (SOLDIER, "arm‸ed", "ammo", r#"the fact "ammo" exists already, at soldier.goap.json:5"#),
        (SOLDIER, "arm‸ed", "rage", "exists already, at brute.goap.json:1"),
        (SOLDIER, "po‸st", "armory", r#"the value "armory" exists already"#),
        (SOLDIER, "ta‸ke", "go(run,3)", "exists already"),
        (SOLDIER, "arm‸ed", "$any", "cannot be empty or start with $"),
        (SOLDIER, "arm‸ed", "", "cannot be empty"),
        (SOLDIER, "\"a‸t\"", "{gait}", "the rename would break soldier.goap.json:18"),
        (SOLDIER, "po‸st", "gate", "the rename would break log.csv:2"),
        (SOLDIER, "requ‸ires", "needs", "there is no fact"),
        (DRILL, "go(cre‸ep", "sneak", "is built from a table at soldier.goap.json:18"),
        (DUNGEON.0, "tower_‸open", "x", r#"the fact "tower_open" is built from a table at dungeon.goap.json:28"#),
        (DUNGEON.0, "\"cr‸own\"", "x", "is built from a table at dungeon.goap.json:16"),
    ] {
        let error = &rename(&mut editor, name, piece, new)["error"];
        assert!(error["message"].as_str().is_some_and(|message| message.contains(reason)), "{piece}: {error}");
    }
    editor.set(SNIPER, r#"{ "extends": "soldier.goap.json", "facts": { "#);
    let error = &rename(&mut editor, SOLDIER, "arm‸ed", "x")["error"];
    assert_eq!(error["message"], "sniper.goap.json has a syntax error or a repeated key; mend that first");
}

#[test]
fn preparing_gives_the_name_or_the_refusal() {
    let mut editor = family();
    let at = editor.at(SOLDIER, "arm‸ed");
    let prepared = editor.ask("textDocument/prepareRename", at);
    assert_eq!(editor.covered(SOLDIER, &prepared["range"]), prepared["placeholder"]);
    let at = editor.at(DUNGEON.0, "tower_‸open");
    assert_eq!(editor.client.ask("textDocument/prepareRename", at)["error"]["code"], -32803);
}

#[test]
fn an_inline_archetype_is_renamed_with_its_scenario_and_no_other_file() {
    let text =
        r#"{ "archetype": { "facts": { "ammo": { "type": "int" } } }, "duration": 1, "initial": { "ammo": 1 } }"#;
    let mut editor = family();
    editor.set("untitled:a", text);
    let expected = [("untitled:a".into(), text.replace("ammo", "rounds"))];
    assert_eq!(renamed(&mut editor, "untitled:a", "am‸mo", "rounds"), expected.into());
}
