use goap_schema::{Kind, Source};

use crate::support::{read, with_facts};

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

#[track_caller]
fn assert_refused(contents: impl Into<Vec<u8>>, limit: &str) {
    let problems = read(contents).unwrap_err();
    assert_eq!(problems.iter().map(|it| it.kind).collect::<Vec<_>>(), [Kind::LimitExceeded]);
    assert!(problems[0].message.contains(limit), "{}", problems[0].message);
}

#[test]
fn nesting_stops_at_64_levels() {
    let nested = |nots| {
        with_facts(&format!(r#""goals": {{"g": {{"wants": {}{{}}{}}}}}"#, r#"{"$not":"#.repeat(nots), "}".repeat(nots)))
    };
    assert!(read(nested(60)).is_ok());
    assert_refused(nested(61), "64 levels");
    assert_refused("[".repeat(1_000_000), "64 levels");
}

#[test]
fn a_file_over_64_mib_is_not_parsed() {
    assert_refused(vec![0; Source::MOST_BYTES + 1], "64 MiB");
}

#[test]
fn too_many_facts_or_goals_are_refused() {
    let names = repeated(65_536, |index| format!(r#""n{index}":0"#));
    assert_refused(format!(r#"{{"facts": {{{names}}}}}"#), "65535 facts");
    assert_refused(format!(r#"{{"goals": {{{names}}}}}"#), "65535 goals");
}

#[test]
fn tables_are_counted_before_they_are_multiplied_out() {
    let table = format!(r#""tables": {{"t": [{}]}}"#, repeated(10_000, |index| format!(r#"{{"n":{index}}}"#)));
    let actions = repeated(101, |index| format!(r#""a{index}": {{"for": "t"}}"#));
    assert_refused(with_facts(&format!(r#"{table}, "actions": {{{actions}}}"#)), "1000000 actions");

    let tests = repeated(2001, |_| r#"{"ammo": "{n}"}"#.into());
    let action = format!(r#""a": {{"for": "t", "requires": {{"$any": [{tests}]}}}}"#);
    assert_refused(with_facts(&format!(r#"{table}, "actions": {{{action}}}"#)), "20000000 condition");
}

#[test]
fn past_half_a_million_errors_one_says_that_the_rest_are_left_out() {
    let problems = read(format!(r#"{{"allow": [{}0]}}"#, "0,".repeat(500_100))).unwrap_err();
    assert_eq!(problems.len(), 500_001);
    assert_eq!([problems[499_999].kind, problems[500_000].kind], [Kind::InvalidShape, Kind::LimitExceeded]);
}
