use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use goap_validate::{Severity, Style, load_str, render, rules};

use crate::support::{GUARD, codes, validate};

#[test]
fn each_bad_example_has_its_own_finding_and_each_good_one_has_none() {
    for rule in rules() {
        assert_eq!(codes(rule.bad_example()), [rule.code()]);
        assert_eq!(codes(rule.good_example()), [""; 0], "{rule:?}");
    }
}

#[test]
fn only_errors_stop_a_file_from_loading() {
    for rule in rules() {
        assert_eq!(load_str(GUARD, rule.bad_example()).is_err(), rule.severity() == Severity::Error, "{rule:?}");
    }
}

#[test]
fn the_file_can_allow_every_warning_and_no_error() {
    for rule in rules() {
        let allowed = rule.bad_example().replacen('{', &format!(r#"{{ "allow": ["{}"],"#, rule.code()), 1);
        assert_eq!(codes(&allowed).contains(&rule.code()), rule.severity() == Severity::Error, "{rule:?}");
    }
}

#[test]
fn each_rule_is_drawn() {
    let drawn: String = rules().iter().map(|rule| render(&validate(rule.bad_example()), Style::default())).collect();
    insta::assert_snapshot!(drawn);
}

#[test]
fn the_page_of_rules_is_fresh() {
    let mut fresh = include_str!("rules-introduction.md").replace("\r\n", "\n");
    fresh += "\n| code | severity | what it finds |\n|---|---|---|\n";
    for rule in rules() {
        writeln!(fresh, "| [`{0}`](#{0}) | {1} | {2} |", rule.code(), rule.severity(), rule.summary()).unwrap();
    }
    for rule in rules() {
        write!(fresh, "\n## {}\n\n**{}**: {}", rule.code(), rule.severity(), rule.explanation()).unwrap();
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/rules.md");
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == fresh, "run `UPDATE_GENERATED=1 cargo test`");
}
