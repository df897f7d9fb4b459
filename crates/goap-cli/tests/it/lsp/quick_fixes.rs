use serde_json::{Value, json};

use super::Editor;

fn fixes(editor: &mut Editor, name: &str, text: &str) -> Vec<Value> {
    let at = editor.set(name, text);
    let range = json!({ "start": at["position"], "end": at["position"] });
    let params = json!({ "textDocument": at["textDocument"], "range": range, "context": { "diagnostics": [] } });
    editor.ask("textDocument/codeAction", params).as_array().unwrap().clone()
}

/// The fix with the title changes one piece of one file, and nothing else.
#[track_caller]
fn check(base: &str, text: &str, title: &str, (file, old, new): (&str, &str, &str)) {
    let mut editor = Editor::new(&[("base", base)]);
    let fixes = fixes(&mut editor, "main", text);
    let fix = fixes.iter().find(|fix| fix["title"] == title).unwrap_or_else(|| panic!("{fixes:#?}"));
    assert!(editor.text(file).contains(old));
    assert_eq!(editor.edited(&fix["edit"]), [(file.into(), editor.text(file).replacen(old, new, 1))].into());
}

const NUMBERS: &str = r#"{ "facts": { "health": { "type": "scalar" }, "hurt": { "type": "bool" } } }"#;
const LATCH: &str = r#"{ "extends": "base", "latches": [{ ‸"source": "health", "output": "hurt", "enter": 0.4 /* 🐺 */, "exit": 0.25 }] }"#;

#[test]
fn the_suggested_name_is_taken() {
    let text = r#"{ "extends": "base", /* 🐺 */ "goals": { "g": { "wants": { "hur‸tt": true } } } }"#;
    check(NUMBERS, text, r#"Change to "hurt""#, ("main", "hurtt", "hurt"));
    check(
        NUMBERS,
        text,
        r#"Declare "hurtt" as bool"#,
        ("main", "} } } }", r#"} } }, "facts": { "hurtt": { "type": "bool" } } }"#),
    );
}

#[test]
fn a_missing_fact_is_declared_with_the_type_of_its_use_and_in_the_files_layout() {
    for (entry, kind, declaration) in [
        (r#""x‸": { ">=": 2 }"#, "int", r#""int""#),
        (r#""x‸": 0.5"#, "scalar", r#""scalar""#),
        (r#""x‸": { "!=": null }"#, "object", r#""object""#),
        (r#""x‸": { "in": ["a", "b"] }"#, "enum", r#""enum", "values": ["a", "b"]"#),
        (r#""fed": { "==": { "fact": "x‸" } }"#, "bool", r#""bool""#),
    ] {
        let facts = "\t\"facts\": {\r\n\t\t\"fed\": { \"type\": \"bool\" } // last\r\n\t},";
        let text = format!("{{\r\n{facts}\r\n\t\"goals\": {{ \"g\": {{ \"wants\": {{ {entry} }} }} }}\r\n}}");
        let new = format!(", // last\r\n\t\t\"x\": {{ \"type\": {declaration} }}");
        check("", &text, &format!("Declare \"x\" as {kind}"), ("main", " // last", &new));
    }
}

#[test]
fn a_scenarios_missing_fact_is_declared_in_its_archetype() {
    let text = r#"{ "archetype": "base", "duration": 1, "drift": { "thi‸rst": 1 } }"#;
    check(NUMBERS, text, r#"Declare "thirst" as scalar"#, ("base", " } }", r#" }, "thirst": { "type": "scalar" } }"#));
}

#[test]
fn an_inverse_band_is_swapped_or_allowed() {
    let band = r#"0.4 /* 🐺 */, "exit": 0.25"#;
    check(NUMBERS, LATCH, "Swap enter and exit", ("main", band, r#"0.25 /* 🐺 */, "exit": 0.4"#));
    check(NUMBERS, LATCH, "Allow inverse-band here", ("main", "0.25", r#"0.25, "allow": ["inverse-band"]"#));
    check(
        NUMBERS,
        LATCH,
        "Allow inverse-band in the whole archetype",
        ("main", "}]", r#"}], "allow": ["inverse-band"]"#),
    );
}

#[test]
fn allowing_keeps_the_codes_that_are_there_or_inherited() {
    let base = r#"{ "facts": { "a": { "type": "bool", "allow": ["alpha-range"] } } }"#;
    let both = r#"["alpha-range", "unused-fact"]"#;
    check("", &base.replace("\"a\"", "\"‸a\""), "Allow unused-fact here", ("main", r#"["alpha-range"]"#, both));
    let child = r#"{ "extends": "base", "facts": { "‸a": {} } }"#;
    check(base, child, "Allow unused-fact here", ("main", "{}", &format!(r#"{{ "allow": {both} }}"#)));
}

#[test]
fn a_syntax_error_can_be_mended_and_no_error_can_be_allowed() {
    let text = r#"{ "facts": { "a": { "type": "bool", "initial": Tr‸ue } } }"#;
    check("", text, "Change to true", ("main", "True", "true"));
    assert_eq!(fixes(&mut Editor::new(&[]), "main", text).len(), 1);
}
