use goap_schema::{Kind, Position, Report, Source, Tree};

use crate::support::{EVERYTHING, assert_one, read};

#[test]
fn a_syntax_error_names_its_cause() {
    for (marked, words) in [
        ("⟦⟧", "the file is empty"),
        ("⟦⟧ // nothing\n", "only comments"),
        (r#"{"a": 1 ⟦"b"⟧: 2}"#, "a comma is missing"),
        (r#"{"a": [1 ⟦2⟧]}"#, "a comma is missing"),
        (r#"{"a": [{}⟦false⟧]}"#, "a comma is missing"),
        (r#"{"a": ⟦true$⟧}"#, "not in quotes"),
        (r#"{⟦name⟧: 1}"#, "double quotes"),
        (r#"{"a": ⟦guard⟧}"#, r#"write "guard""#),
        (r#"{"a": ⟦True⟧, "b": 1}"#, "write true"),
        (r#"{"a": ⟦NaN⟧}"#, "finite"),
        ("{⟦'⟧a': 1}", "single quotes"),
        ("{⟦“⟧a”: 1}", "curly quote"),
        (r#"{"a⟦”⟧: 1}"#, "curly quote"),
        (r#"{"a": "b⟦”⟧, "c": 1}"#, "curly quote"),
        ("{\"a\": ⟦\"b,⟧\n\"c\": 1}", "no closing quote"),
        (r#"{⟦"a: ⟧"b"}"#, "no closing quote"),
        (r#"{"a": ⟦"b, ⟧"c": 1}"#, "no closing quote"),
        (r#"{"a": ⟦0,25⟧}"#, "decimal comma"),
        (r#"{"a": ⟦07⟧}"#, "leading zeros"),
        (r#"{"a": ⟦.⟧5}"#, "write numbers like"),
        (r#"{"a": 3⟦s⟧, "b": 1}"#, "no unit"),
        (r#"{"a": ⟦−⟧1}"#, "plain minus"),
        (r#"{"a": "..⟦\s⟧hared"}"#, "backslash"),
        (r#"{"a": 1,⟦,⟧}"#, "expected a key"),
        (r#"{"a": ⟦}⟧"#, "expected a value"),
        (r#"{⟦"a"⟧ 1}"#, "expected `:`"),
        (r#"{"a": [1⟦}⟧"#, "close the `[`"),
        ("{\"a\": {⟦}⟧\n", "ends before"),
        ("{}⟦}⟧", "more after the end"),
        ("{} ⟦/*⟧ note", "never closed"),
        ("{⟦#⟧ note\n}", "`//`"),
        ("{\n⟦<⟧<<<<<< HEAD\n}", "merge conflict"),
        ("{⟦\0⟧}\0", "UTF-16"),
    ] {
        assert_one(marked, Kind::Syntax, words);
    }
}

#[test]
fn bytes_that_are_not_text_are_refused_where_they_stand() {
    let problems = read(*b"{\n\"name\": \"\xe9t\xe9\"}").unwrap_err();
    assert_eq!((problems[0].kind, problems[0].span.position()), (Kind::Syntax, Position { line: 2, column: 10 }));
}

#[test]
fn a_file_cut_anywhere_is_one_syntax_error() {
    for end in 0..EVERYTHING.trim_end().len() {
        let kinds: Vec<_> = read(&EVERYTHING.as_bytes()[..end]).unwrap_err().iter().map(|it| it.kind).collect();
        assert_eq!(kinds, [Kind::Syntax], "cut at {end}");
    }
}

#[test]
fn a_repeated_key_is_set_aside_and_points_at_the_first() {
    for others in [0, 50] {
        let filler: String = (0..others).map(|index| format!(r#""k{index}": 0, "#)).collect();
        let (text, mut report) = (format!(r#"{{"a": 1, {filler}"\u0061": 2, "b": 3}}"#), Report::new());
        let tree = Tree::parse(Source::new("a.json", &text), &mut report).unwrap();
        assert_eq!(tree.root().entries().len(), others + 2);
        assert_eq!(tree.root().get("a").unwrap().number(), Some(1.0));
        assert_eq!(tree.repeats().map(|entry| entry.value.number()).collect::<Vec<_>>(), [Some(2.0)]);
        let problem = report.into_problems().remove(0);
        assert_eq!((problem.kind, problem.related[0].span.range()), (Kind::DuplicateKey, 1..4));
    }
}

#[test]
fn columns_count_characters_and_any_line_ending_ends_a_line() {
    let text = format!("a\r\nb\rc\n{}é😀x", "ü".repeat(1000));
    let source = Source::new("a.json", &text);
    let position = |found| source.position(text.find(found).unwrap());
    let expected = [(2, 1), (3, 1), (4, 1003)].map(|(line, column)| Position { line, column });
    assert_eq!(['b', 'c', 'x'].map(position), expected);
    assert_eq!(source.line(1), Some(0..1));
}

#[test]
fn comments_keep_their_places() {
    let tree = Tree::parse(Source::new("a.json", "// one\n[1, /* two */ 2]"), &mut Report::new()).unwrap();
    assert_eq!(tree.comments().map(|span| span.text().to_owned()).collect::<Vec<_>>(), ["// one", "/* two */"]);
}
