//! The project's own fixtures pass what a team's CI would run.

use std::process::Command;

#[track_caller]
fn check(arguments: &[&str]) {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures");
    let done = Command::new(env!("CARGO_BIN_EXE_goap-cli")).args(arguments).arg(fixtures).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&[done.stdout, done.stderr].concat()));
}

#[test]
fn no_fixture_has_a_warning() {
    check(&["validate", "--deny", "warnings"]);
}

#[test]
fn every_scenario_meets_its_expectations() {
    check(&["simulate"]);
}
