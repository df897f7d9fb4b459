use serde_json::{Value, json};

use super::editor::with;
use super::{DRILL, DUNGEON, Editor, SNIPER, SOLDIER, family};

#[track_caller]
fn check(method: &str, more: Value, cases: &[(&str, &str, &[&str])]) {
    let mut editor = family();
    for (name, piece, expected) in cases {
        let at = with(editor.at(name, piece), more.clone());
        let found = editor.ask(method, at);
        assert_eq!(Vec::from_iter(found.as_array().unwrap().iter().map(|it| editor.place(it))), *expected, "{piece}");
    }
}

#[test]
fn a_name_leads_to_its_first_declaration_in_any_file() {
    check(
        "textDocument/definition",
        json!({}),
        &[
            (SOLDIER, r#""output": "hu‸rt""#, &["soldier.goap.json:8 hurt"]),
            (SOLDIER, "{eff‸ort}", &["soldier.goap.json:16 effort"]),
            (SOLDIER, r#"["cov‸er"]"#, &["soldier.goap.json:15 cover"]),
            (SOLDIER, r#""requ‸ires""#, &[]),
            (SNIPER, "am‸mo", &["soldier.goap.json:5 ammo"]),
            (SNIPER, "sol‸dier", &["soldier.goap.json:1 "]),
            (DRILL, r#"["po‸st", "#, &["soldier.goap.json:9 post"]),
            (DRILL, "go(cre‸ep,2)", &["soldier.goap.json:18 go"]),
            (DUNGEON.0, r#""holds": "cr‸own""#, &["dungeon.goap.json:12 crown"]),
        ],
    );
}

#[test]
fn references_reach_children_closed_scenarios_and_tables() {
    check(
        "textDocument/references",
        json!({ "context": { "includeDeclaration": true } }),
        &[
            (
                SOLDIER,
                "ta‸ke",
                &[
                    "sniper.goap.json:1 take",
                    "soldier.goap.json:20 take",
                    "tests/drill.scenario.json:10 take",
                    "tests/drill.scenario.json:15 take",
                    "tests/drill.scenario.json:17 take",
                ],
            ),
            (
                DUNGEON.0,
                "iron_‸key",
                &["dungeon.goap.json:10 iron_key", "dungeon.goap.json:17 iron_key", "dungeon.goap.json:24 iron_key"],
            ),
        ],
    );
    check(
        "textDocument/references",
        json!({ "context": { "includeDeclaration": false } }),
        &[
            (SOLDIER, "spa‸re", &["soldier.goap.json:20 spare"]),
            (DUNGEON.0, "cellar_‸open", &["dungeon.goap.json:29 {room}_open"]),
        ],
    );
}

fn sketch(symbols: &Value) -> String {
    let symbol = |it: &Value| match it["children"].as_array().filter(|children| !children.is_empty()) {
        Some(_) => format!("{}({})", it["name"].as_str().unwrap(), sketch(&it["children"])),
        None => it["name"].as_str().unwrap().into(),
    };
    Vec::from_iter(symbols.as_array().unwrap().iter().map(symbol)).join(" ")
}

#[test]
fn the_outline_lists_what_each_section_declares_also_in_a_broken_file() {
    let text =
        r#"{ "name": "a", "facts": { "": {} "fed": {} }, "latches": [{ "output": "fed" }], "goals": { "eat": { "wa"#;
    let scenario =
        r#"{ "archetype": { "goals": { "g": {} } }, "events": [{ "at": 2 }], "variants": { "v": { "patch": {} } } }"#;
    for (mut editor, text, expected) in [
        (Editor::new(&[]), text, r#"facts("" fed) latches(fed) goals(eat)"#),
        (Editor::able_to(json!({}), &[]), text, r#"facts "" fed latches fed goals eat"#),
        (Editor::new(&[]), scenario, "archetype(goals(g)) events(at 2) variants(v(patch))"),
    ] {
        let at = editor.set("a.json", text);
        assert_eq!(sketch(&editor.ask("textDocument/documentSymbol", at)), expected);
    }
}
