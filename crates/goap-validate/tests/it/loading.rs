use std::fs;

use goap_validate::{LoadError, load, load_str};

#[test]
fn a_file_on_disk_finds_what_it_extends() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my bases")).unwrap();
    fs::write(folder.path().join("my bases/soldier.goap.json"), r#"{"actions": {"march": {}}}"#).unwrap();
    fs::write(folder.path().join("guard.goap.json"), r#"{"extends": "my bases\\soldier.goap.json"}"#).unwrap();
    let guard = load(folder.path().join("guard.goap.json")).unwrap();
    assert_eq!((guard.name(), guard.actions()[0].name.as_str()), ("guard", "march"));
}

#[test]
fn a_missing_file_is_named() {
    let error = load("nowhere.goap.json").unwrap_err();
    assert!(matches!(error, LoadError::Unreadable(_)) && error.to_string().contains("nowhere.goap.json"));
}

#[test]
fn the_error_prints_file_line_column_and_cause() {
    let error =
        load_str("guard.goap.json", "{\n  \"actions\": { \"é\": { \"cost\": -1, \"Hook\": {} } }\n}").unwrap_err();
    insta::assert_snapshot!(format!("{error:?}"), @r#"
    guard.goap.json:2:31: error[invalid-value]: cost must be 0 or more, not -1 (use 0 or more; to favour this action, make the others dearer)
    guard.goap.json:2:35: error[unknown-key]: an action has no key "Hook" (did you mean "hook"?)
    "#);
}

#[test]
fn a_flood_of_errors_is_cut_short_in_print_only() {
    let keys: Vec<_> = (0..100).map(|index| format!(r#""key{index}": 1"#)).collect();
    let error = load_str("guard.goap.json", &format!("{{{}}}", keys.join(","))).unwrap_err();
    assert_eq!((error.findings().len(), error.to_string().lines().count()), (100, 21));
}
