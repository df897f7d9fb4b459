use goap_schema::{Edit, Memory, Node, Report, Source, Tree};

fn parsed(text: &str) -> Tree {
    Tree::parse(Source::new("a.json", text), &mut Report::new()).unwrap_or_else(|| panic!("not JSON: {text}"))
}

#[track_caller]
fn check(edit: fn(Node<'_>) -> Option<Edit>, cases: &[(&str, &str)]) {
    for (before, after) in cases {
        let tree = parsed(before);
        let edited = tree.root().source().edited([&edit(tree.root()).unwrap()]).unwrap();
        assert_eq!(edited.text(), *after);
        parsed(after);
    }
}

#[test]
fn a_new_key_follows_the_layout_of_its_object() {
    check(
        |root| Edit::set(root, &["b"], "2"),
        &[
            ("{}", r#"{ "b": 2 }"#),
            ("{ /* } */ }", r#"{ "b": 2 /* } */ }"#),
            (r#"{ "a": 1 }"#, r#"{ "a": 1, "b": 2 }"#),
            (r#"{ "a": [1], }"#, r#"{ "a": [1], "b": 2, }"#),
            (r#"{ "a": 1, "a": "//" }"#, r#"{ "a": 1, "a": "//", "b": 2 }"#),
            ("{\n}", "{\n  \"b\": 2\n}"),
            ("{\r\n\t\"a\": 1 // é,\r\n}", "{\r\n\t\"a\": 1, // é,\r\n\t\"b\": 2\r\n}"),
            ("{\n    \"a\": 1,\n    // end \n\n}", "{\n    \"a\": 1,\n    // end\n    \"b\": 2, \n\n}"),
            ("{ \"x\": 0,\n  \"a\": 1 }", "{ \"x\": 0,\n  \"a\": 1,\n  \"b\": 2 }"),
            ("{\n \"x\": 0, \"a\": 1\n}", "{\n \"x\": 0, \"a\": 1,\n \"b\": 2\n}"),
        ],
    );
}

#[test]
fn setting_replaces_a_value_or_makes_the_objects_that_lead_to_it() {
    check(
        |root| Edit::set(root, &["a", "q\"", "c"], "2"),
        &[
            (r#"{"a":{"q\"":{"c":/*x*/1/*y*/}}}"#, r#"{"a":{"q\"":{"c":/*x*/2/*y*/}}}"#),
            ("{}", r#"{ "a": { "q\"": { "c": 2 } } }"#),
            ("{\n\t\"a\": {\n\t}\n}", "{\n\t\"a\": {\n\t\t\"q\\\"\": { \"c\": 2 }\n\t}\n}"),
        ],
    );
    assert_eq!(Edit::set(parsed(r#"{ "a": 1 }"#).root(), &["a", "b"], "2"), None);
}

#[test]
fn a_new_item_follows_the_layout_of_its_list() {
    check(
        |root| Edit::append(root, "2"),
        &[("[]", "[2]"), ("[ ]", "[ 2 ]"), ("[[]]", "[[], 2]"), ("[\n   1,\n]", "[\n   1,\n   2,\n]")],
    );
    assert_eq!(Edit::append(parsed("{}").root(), "2"), None);
}

#[test]
fn edits_that_collide_or_are_for_another_text_are_refused() {
    let (tree, other) = (parsed(r#"{ "a": 1, "b": 1 }"#), parsed("{}"));
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|key| Edit::set(tree.root(), &[key], "2").unwrap());
    let source = tree.root().source();
    assert_eq!(source.edited([&c, &b, &a]).unwrap().text(), r#"{ "a": 2, "b": 2, "c": 2 }"#);
    assert!(source.edited([&c, &d]).is_none());
    assert!(source.edited([&a, &Edit::replace(tree.root().span(), "")]).is_none());
    assert!(other.root().source().edited([&a]).is_none());
}

#[test]
fn an_edited_file_keeps_its_encoding_and_its_mark() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let read = |bytes: Vec<u8>| Source::read(&Memory::new().with("a", bytes), "a".as_ref()).unwrap();
    for encode in encodings {
        let source = read(encode("[1, \"🐺\"]"));
        assert_eq!(source.edited([&Edit::replace(source.span(1..2), "2")]).unwrap().bytes(), encode("[2, \"🐺\"]"));
    }
    assert!(read(b"\"\xff\"".into()).edited([]).is_none());
}
