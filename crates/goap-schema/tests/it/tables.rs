use goap_core::draft::Literal;
use goap_schema::Kind::*;

use crate::support::{assert_marks, assert_one, read, with_facts};

fn file(rows: &str, action: &str) -> String {
    with_facts(&format!(r#""tables": {{"t": [{rows}]}}, "actions": {{"go": {{{action}}}}}"#))
}

const ROWS: &str = r#"{"to": "post", "n": 1}, {"to": "armory", "n": 2}"#;

#[test]
fn a_copy_is_named_after_its_row_and_carries_it() {
    let definition =
        read(file(r#"{"to": "hall", "n": 3.0, "lit": true, "w": 0.5, "who": null}"#, r#""for": "t""#)).unwrap();
    let copy = &definition.actions()[0];
    assert_eq!((copy.name.as_str(), copy.kind()), ("go(hall,3,true,0.5,null)", "go"));
    assert_eq!(copy.parameter("to"), Some(&Literal::from("hall")));
}

#[test]
fn placeholders_give_what_would_have_been_written() {
    for (row, template, written) in [
        (
            r#""f": "ammo", "op": ">=", "n": 2"#,
            r#""requires": {"{f}": {"{op}": "{n}"}}"#,
            r#""requires": {"ammo": {">=": 2}}"#,
        ),
        (r#""end": "ory""#, r#""effects": {"at": "arm{end}"}"#, r#""effects": {"at": "armory"}"#),
        (r#""größe m": 2"#, r#""cost": {"per": {"ammo": "{größe m}"}}"#, r#""cost": {"per": {"ammo": 2}}"#),
        (r#""b": false"#, r#""interruptible": "{b}""#, r#""interruptible": false"#),
        (
            r#""f": "health""#,
            r#""effects": {"health": {"add": {"fact": "{f}"}}}"#,
            r#""effects": {"health": {"add": {"fact": "health"}}}"#,
        ),
        (r#""l": ["post"]"#, r#""requires": {"at": {"in": "{l}"}}"#, r#""requires": {"at": {"in": ["post"]}}"#),
        (
            r#""c": {"armed": true}"#,
            r#""requires": "{c}", "effects": "{c}""#,
            r#""requires": {"armed": true}, "effects": {"armed": true}"#,
        ),
    ] {
        let meaning = |text: String| {
            let definition = read(text).unwrap();
            let it = &definition.actions()[0];
            format!("{:?}", (&it.requires, &it.effects, &it.cost, it.interruptible))
        };
        let filled = meaning(file(&format!("{{{row}}}"), &format!(r#""for": "t", "as": "go", {template}"#)));
        assert_eq!(filled, meaning(file("", written)));
    }
}

#[test]
fn an_empty_table_gives_no_copies() {
    assert!(read(file("", r#""for": "t", "cost": "{n}""#)).unwrap().actions().is_empty());
}

#[test]
fn a_mistake_in_the_action_is_reported_once() {
    for (action, kind, words) in [
        (r#""for": "t", "effects": {⟦"amo"⟧: "{n}"}"#, UnknownFact, "ammo"),
        (r#""for": "t", "effects": {⟦"seen_{to}"⟧: true}"#, UnknownFact, "every other row"),
        (r#""for": "t", "effects": {"at": ⟦"{n}"⟧}"#, TypeMismatch, "every other row"),
        (r#""for": "t", "cost": ⟦"{to}"⟧"#, InvalidShape, "every other row"),
        (r#""for": "t", "cost": ⟦-1⟧"#, InvalidValue, "0 or more"),
        (r#""for": "t", "effects": {"at": ⟦"{too}"⟧}"#, UnknownName, r#"did you mean "{to}"?"#),
        (r#""for": "t", "effects": {⟦"{fact}"⟧: 1}"#, UnknownName, "no column"),
        (r#""for": "t", "as": ⟦"go"⟧"#, DuplicateKey, "two copies"),
        (r#""for": ⟦"T"⟧, "cost": "{n}", "effects": {"{to}": "{n}"}"#, UnknownName, r#"did you mean "t"?"#),
        (r#"⟦"fro"⟧: "t", "cost": "{n}", "effects": {"at": "{to}"}"#, UnknownKey, "for"),
        (r#""requires": {"at": ⟦"{to}"⟧}, "effects": {"ammo": "{n}"}"#, TypeMismatch, r#"has "for""#),
        (r#""cost": ⟦"{n}"⟧"#, InvalidShape, "no table"),
    ] {
        assert_one(&file(ROWS, action), kind, words);
    }
}

#[test]
fn a_mistake_in_a_row_is_reported_in_that_row() {
    let action = r#""for": "t", "cost": "{n}", "requires": {"at": {"!=": "{to}"}}, "effects": {"at": "{to}"}"#;
    for (row, kind, words) in [
        (r#"{"to": ⟦"pots"⟧, "n": 3}"#, TypeMismatch, "post"),
        (r#"{"to": "post", "n": ⟦-3⟧}"#, InvalidValue, "0 or more"),
        (r#"{"to": "post", "n": ⟦"3"⟧}"#, InvalidShape, "quotes"),
        (r#"⟦{"n": 3}⟧"#, UnknownName, r#"no column "to""#),
        (r#"{⟦"To"⟧: "post", "n": 3}"#, UnknownName, r#"did you mean "to"?"#),
        (r#"⟦{"to": "post", "n": 1}⟧"#, DuplicateKey, "go(post,1)"),
        ("⟦3⟧", InvalidShape, "an object"),
    ] {
        assert_one(&file(&format!("{ROWS}, {row}"), action), kind, words);
    }
    assert_marks(
        &file(r#"{"to": ⟦"a"⟧, "n": 1}, {"to": "post", "n": 1}, {"to": ⟦"b"⟧, "n": 1}"#, action),
        &[TypeMismatch; 2],
    );
}
