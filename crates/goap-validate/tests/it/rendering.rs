use goap_validate::{Memory, Style, render, validate_archetype};

use crate::support::validate;

fn draw(text: &str) -> String {
    render(&validate(text), Style::default())
}

#[test]
fn a_label_in_another_file_is_drawn_from_that_file() {
    let files = Memory::new()
        .with("base.goap.json", "{\n\t\"facts\": { \"距離\": { \"type\": \"int\" } }\n}")
        .with("guard.goap.json", r#"{ "extends": "base.goap.json", "goals": { "g": { "wants": { "距離": true } } } }"#);
    insta::assert_snapshot!(render(&validate_archetype(&files, "guard.goap.json".as_ref()).unwrap(), Style::default()));
}

#[test]
fn a_long_line_is_cut_around_its_marks_and_keeps_its_column() {
    let gap = "é".repeat(100_000);
    insta::assert_snapshot!(draw(&format!(r#"{{/*{gap}*/ "name": "a", /*{gap}*/ "name": "b" /*{gap}*/}}"#)));
}

#[test]
fn an_empty_file_and_a_span_of_many_lines_are_drawn() {
    insta::assert_snapshot!(draw("") + &draw("{\r\n  \"facts\": [\r\n    1\r\n  ]\r\n}"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let name = "a\u{1b}[2J\u{9b}\u{202e}.goap.json";
    let files = Memory::new().with(name, "{ \"\\u001b[31m\u{7}\u{202e}\": 1 /* \u{1b}]0;title\u{7} */ }");
    let findings = validate_archetype(&files, name.as_ref()).unwrap();
    for shown in [render(&findings, Style::default()), findings[0].to_string()] {
        assert!(shown.contains("[31m") && !shown.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']), "{shown:?}");
    }
}

#[test]
fn colour_is_asked_for() {
    let mut style = Style::default();
    style.color = true;
    assert!(render(&validate("["), style).contains("\u{1b}["));
}
