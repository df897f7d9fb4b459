use serde_json::Value;

use super::editor::apply;
use super::{Editor, family};

const CHILD: &str = r#"{ "extends": "soldier.goap.json", "#;
const SCENARIO: &str = r#"{ "archetype": "soldier.goap.json", "#;
const FACTS: &str = "armed ammo spare health hurt at home target down";

fn items(editor: &mut Editor, text: &str) -> Vec<Value> {
    let at = editor.set("new.json", text);
    editor.ask("textDocument/completion", at)["items"].as_array().unwrap().clone()
}

/// Each case is the rest of a file that is cut off there, and all that is offered.
#[track_caller]
fn check(start: &str, cases: &[(&str, &str)]) {
    let mut editor = family();
    for (rest, expected) in cases {
        let items = items(&mut editor, &format!("{start}{rest}"));
        let labels = Vec::from_iter(items.iter().map(|item| item["label"].as_str().unwrap()));
        assert_eq!(labels.join(" "), expected.replace("FACTS", FACTS), "{rest}");
    }
}

#[test]
fn keys_are_those_of_the_place_that_are_not_there_yet() {
    check(
        CHILD,
        &[
            (r#""latches": [{ "source": "health", ‸ "exit": 1"#, "output enter initial remove description allow"),
            (r#""facts": { "a": { "filter": { "‸"#, "alpha"),
            (r#""actions": { "a": { "cost": { ba‸"#, "base per"),
            (r#""actions": { "take": {}, ‸"#, "go retire shoot"),
            (r#""tables": { "t": [{ "a": 1, "b": 2 }, { "b": 1, ‸"#, "a"),
            ("// a comment‸", ""),
        ],
    );
    check(
        SCENARIO,
        &[
            (r#""sensors": [{ "noise": { ‸"#, "uniform gaussian"),
            (r#""variants": { "v": { "patch": { "facts": { "a": { "filter": { ‸"#, "alpha"),
        ],
    );
}

#[test]
fn the_formats_words_are_offered_as_values() {
    check(
        CHILD,
        &[
            (r#""facts": { "a": { "type": ‸"#, "bool int scalar enum object"),
            (r#""goals": { "g": { "level": "u‸"#, "normal urgent critical"),
            (r#""actions": { "a": { "interruptible": ‸"#, "true false"),
            (r#""settings": { "momentum_bonus": ‸"#, "0.15"),
        ],
    );
}

#[test]
fn facts_are_of_a_type_that_fits() {
    check(
        CHILD,
        &[
            (r#""goals": { "g": { "wants": { "$any": [{ "$not": { ‸"#, "FACTS $any $all $not"),
            (r#""latches": [{ "source": "‸"#, "ammo spare health"),
            (r#""latches": [{ "output": ‸"#, "armed hurt down"),
            (r#""actions": { "a": { "cost": { "per": { ‸"#, "armed ammo spare health hurt down"),
            (r#""actions": { "a": { "requires": { "ammo": { "<": { "fact": ‸"#, "spare health"),
            (r#""actions": { "a": { "effects": { "ammo": { "add": { "fact": ‸"#, "ammo spare"),
            (r#""actions": { "a": { "effects": { "at": { "fact": ‸"#, "home"),
            (r#""facts": { "spare": null, "ammo": { "type": "bool" } }, "latches": [{ "source": ‸"#, "health"),
        ],
    );
    check(SCENARIO, &[(r#""drift": { ‸"#, "health"), (r#""events": [{ "set": { "‸"#, "FACTS")]);
}

#[test]
fn values_and_operators_fit_their_fact() {
    check(
        CHILD,
        &[
            (r#""goals": { "g": { "wants": { "at": ‸"#, "post armory"),
            (r#""goals": { "g": { "wants": { "at": { "in": ["post", "‸"#, "post armory"),
            (r#""goals": { "g": { "wants": { "armed": t‸"#, "true false"),
            (r#""goals": { "g": { "wants": { "target": { "!=": ‸"#, "null"),
            (r#""goals": { "g": { "wants": { "ammo": { ">=": 1, ‸"#, "== != < <= > in"),
            (r#""goals": { "g": { "wants": { "at": { ‸"#, "== != in"),
            (r#""actions": { "a": { "effects": { "ammo": { ‸"#, "fact add"),
            (r#""actions": { "a": { "effects": { "at": { ‸"#, "fact"),
        ],
    );
    check(SCENARIO, &[(r#""sensors": [{ "fact": "at", "samples": [‸"#, "post armory")]);
}

#[test]
fn tables_give_their_columns() {
    check(
        CHILD,
        &[
            (r#""actions": { "a": { "for": ‸"#, "gaits"),
            (r#""actions": { "a": { "for": "gaits", "as": "a_{‸"#, "gait effort"),
            (r#""actions": { "go": { "effects": { "at": ‸"#, "post armory {gait} {effort}"),
            (
                r#""actions": { "a": { "for": "t", "effects": { "at": "{to}" } } }, "tables": { "t": [{ "to": ‸"#,
                "post armory",
            ),
        ],
    );
}

#[test]
fn actions_goals_resources_and_files_are_offered() {
    check(
        SCENARIO,
        &[
            (r#""actions": { ‸"#, "go retire take shoot go(run,3) go(creep,2)"),
            (r#""expect": { "actions": [‸"#, "retire take shoot go(run,3) go(creep,2)"),
            (r#""variants": { "v": { "patch": { "goals": { "flee": {} } }, "expect": { "goals": [‸"#, "attack flee"),
        ],
    );
    check(
        CHILD,
        &[(r#""actions": { "a": { "claims": [‸"#, "cover"), (r#""rules": { "r": { "goal_wins": ‸"#, "attack")],
    );
    check(
        "{ ",
        &[
            (r#""extends": "‸"#, "dungeon.goap.json sniper.goap.json soldier.goap.json tests/"),
            (r#""archetype": { "facts": { "fed": { "type": "bool" } } }, "initial": { ‸"#, "fed"),
        ],
    );
}

#[test]
fn a_mistake_does_not_hide_what_is_declared_after_it() {
    let facts = "\n  },\n  \"facts\": { \"fed\": { \"type\": \"bool\" } }\n}";
    for line in [r#"{ "‸ }, "cost": 1 }"#, r#"{ "‸"#, r#"{ fe‸ "cost": 1"#, r#"{ ‸ } "cost": [ }"#] {
        check("{\n  \"actions\": {\n    \"eat\": { \"effects\": ", &[(&format!("{line}{facts}"), "fed")]);
    }
}

#[test]
fn taking_an_item_replaces_what_was_typed_and_escapes_the_name() {
    let mut editor = family();
    let start = "{ \"facts\": { \"🐺\\\"\": { \"type\": \"bool\" } },\r\n\"tables\": { \"t\": [{ \"to\": 1 }] }, \"actions\": { \"🐺\": { \"for\": \"t\", ";
    for (typed, label, result) in [
        (r#""effects": { "x‸y" }"#, "🐺\"", r#""effects": { "🐺\"":  }"#),
        (r#""effects": { "x‸": true }"#, "🐺\"", r#""effects": { "🐺\"": true }"#),
        (r#""eff‸ }"#, "effects", r#""effects":  }"#),
        (r#""as": "a_{t‸}_b""#, "to", r#""as": "a_{to}_b""#),
        (r#""as": "a_{‸""#, "to", r#""as": "a_{to}""#),
    ] {
        let items = items(&mut editor, &format!("{start}{typed}"));
        let item = items.iter().find(|item| item["label"] == label).expect(typed);
        assert_eq!(apply(&editor.text("new.json"), &[item["textEdit"].clone()]), format!("{start}{result}"));
    }
}

#[test]
fn an_item_has_its_type_and_description() {
    let mut editor = family();
    let fact = &items(&mut editor, &format!(r#"{SCENARIO}"initial": {{ ‸"#))[0];
    assert_eq!([&fact["detail"], &fact["documentation"]], ["bool", "Has a rifle."]);
    let code = &items(&mut editor, r#"{ "allow": [‸"#)[0];
    assert!(goap_validate::rule(code["label"].as_str().unwrap()).unwrap().summary() == code["documentation"]);
}

#[test]
fn a_long_list_is_narrowed_to_what_is_typed() {
    let facts = Vec::from_iter((0..1200).map(|it| format!(r#""f{it}": {{}}"#))).join(",");
    check(&format!(r#"{{ "facts": {{ {facts} }}, "#), &[(r#""goals": { "g": { "wants": { "f1199‸"#, "f1199")]);
}

#[test]
fn an_editor_that_has_the_schemas_gets_only_names() {
    let start = serde_json::json!({ "capabilities": {}, "initializationOptions": { "editorHasSchemas": true } });
    let mut editor = Editor::starting_with(start, &[]);
    let items = items(&mut editor, r#"{ "facts": { "fed": {} }, "goals": { "g": { "wants": { ‸"#);
    assert_eq!(Vec::from_iter(items.iter().map(|item| &item["label"])), ["fed"]);
    let at = editor.at("new.json", "fac‸ts");
    assert_eq!(editor.ask("textDocument/hover", at), Value::Null);
}
