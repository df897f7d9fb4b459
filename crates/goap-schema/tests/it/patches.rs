use std::fs;

use goap_core::Definition;
use goap_schema::{Disk, Kind, Layers, Memory, Problem, Report, Source, Tree};

use crate::support::{MAIN, contents, read, read_from};

const BASE: &str = r#"{
    "facts": {"a": {"type": "scalar", "max": 9, "filter": {"alpha": 0.5}}, "b": {"type": "bool"}, "o": {"type": "object"}},
    "latches": [{"source": "a", "output": "b", "enter": 1, "exit": 2}],
    "actions": {"x": {"requires": {"b": true}, "cost": {"base": 2, "per": {"a": 1}}, "hook": {"reads": ["a"]}}, "y": {}},
    "settings": {"retry_delay": 3}
}"#;

fn read_all(files: &[(&str, &str)]) -> Result<Definition, Vec<Problem>> {
    read_from(&files.iter().fold(Memory::new(), |all, &(path, text)| all.with(path, text)), MAIN)
}

fn extend(patch: &str) -> Result<Definition, Vec<Problem>> {
    read_all(&[("base.goap.json", BASE), (MAIN, &format!(r#"{{"extends": "base.goap.json", {patch}}}"#))])
}

fn places(result: Result<Definition, Vec<Problem>>) -> Vec<(Kind, String)> {
    result.unwrap_err().iter().map(|it| (it.kind, format!("{} {}", it.span.path().display(), it.span.text()))).collect()
}

#[test]
fn a_patch_is_the_same_as_an_edit() {
    for (patch, before, after) in [
        (r#""facts": {"a": {"max": 5, "filter": {}}}"#, r#""max": 9"#, r#""max": 5"#),
        (r#""facts": {"a": {"max": null}}"#, r#""max": 9,"#, ""),
        (r#""facts": {"a": {"filter": {"alpha": null}}}"#, r#""alpha": 0.5"#, ""),
        (r#""actions": {"x": {"requires": {"o": null}}}"#, r#"{"b": true}"#, r#"{"o": null}"#),
        (r#""actions": {"x": {"cost": {"base": 4}}}"#, r#"2, "per": {"a": 1}"#, "4"),
        (r#""actions": {"x": {"hook": {}}}"#, r#""reads": ["a"]"#, ""),
        (r#""actions": {"z": {"cost": null}, "y": null}"#, r#""y": {}"#, r#""z": {}"#),
        (r#""latches": [{"source": "a", "output": "b", "enter": 1, "exit": 7}]"#, r#""exit": 2"#, r#""exit": 7"#),
        (r#""latches": null"#, r#"{"source": "a", "output": "b", "enter": 1, "exit": 2}"#, ""),
        (
            r#""latches": [{"output": "b", "remove": true}]"#,
            r#"{"source": "a", "output": "b", "enter": 1, "exit": 2}"#,
            "",
        ),
        (r#""settings": {"tie_break": "cost"}"#, r#""retry_delay": 3"#, r#""retry_delay": 3, "tie_break": "cost""#),
    ] {
        assert!(BASE.contains(before));
        assert_eq!(contents(&extend(patch).unwrap()), contents(&read(BASE.replace(before, after)).unwrap()), "{patch}");
    }
}

#[test]
fn a_file_reached_twice_applies_the_first_time() {
    let definition = read_all(&[
        ("lib/base.json", r#"{"actions": {"x": {"cost": 1}, "y": {}}}"#),
        ("lib/left side.json", r#"{"extends": "./base.json", "actions": {"x": {"cost": 2}, "y": null}}"#),
        ("right.json", r#"{"extends": "lib/../lib/base.json", "actions": {"z": {}, "y": {}}}"#),
        (MAIN, r#"{"extends": ["lib\\left side.json", "right.json"]}"#),
    ]);
    let actions: Vec<_> = definition.unwrap().actions().iter().map(|it| (it.name.clone(), it.cost.base)).collect();
    assert_eq!(actions, [("x".into(), 2.0), ("z".into(), 1.0), ("y".into(), 1.0)]);
}

#[test]
fn a_problem_is_in_the_file_that_holds_it() {
    let twice = r#"{"source": "a", "output": "b", "enter": 1, "exit": 2}"#;
    for (patch, kind, place) in [
        (r#""actions": {"x": {"cost": -1}}"#, Kind::InvalidValue, "main.goap.json -1"),
        (r#""actions": {"w": null}"#, Kind::UnknownName, r#"main.goap.json "w""#),
        (r#""actions": {"x": {"cots": null}}"#, Kind::UnknownKey, r#"main.goap.json "cots""#),
        (r#""facts": {"b": null}, "latches": null"#, Kind::UnknownFact, r#"base.goap.json "b""#),
        (r#""latches": [{"output": "o", "remove": true}]"#, Kind::UnknownName, r#"main.goap.json "o""#),
        (r#""latches": [{"output": "b", "remove": false}]"#, Kind::InvalidValue, "main.goap.json false"),
        (r#""latches": [{"output": "b", "remove": true, "exit": 2}]"#, Kind::UnknownKey, r#"main.goap.json "exit""#),
        (&format!(r#""latches": [{twice}, {twice}]"#), Kind::LatchDuplicateOutput, r#"main.goap.json "b""#),
    ] {
        assert_eq!(places(extend(patch)), [(kind, place.into())]);
    }
}

#[test]
fn a_patch_removes_one_latch_and_keeps_the_others() {
    let patch = r#"{"extends": "two.json", "latches": [{"output": "b", "remove": true}]}"#;
    let two = r#"{"extends": "base.json", "facts": {"c": {"type": "bool"}},
        "latches": [{"source": "a", "output": "c", "enter": 3, "exit": 4}]}"#;
    let definition = read_all(&[("base.json", BASE), ("two.json", two), (MAIN, patch)]).unwrap();
    assert_eq!(definition.latches().iter().map(|it| &definition[it.output].name).collect::<Vec<_>>(), ["c"]);
}

#[test]
fn a_use_of_what_a_patch_removed_points_at_the_patch() {
    let problems = extend(r#""facts": {"b": null}"#).unwrap_err();
    assert_eq!(problems.len(), 2);
    for problem in problems {
        assert_eq!(problem.help.unwrap(), r#"main.goap.json removes "b": there, remove or replace this too"#);
        assert_eq!((problem.related[0].span.path(), problem.fix), (MAIN.as_ref(), None));
    }
}

#[test]
fn a_parent_that_cannot_be_used_is_the_only_problem() {
    let child =
        r#"{"extends": "p.json", "facts": {"a": {"max": null}}, "actions": {"x": null, "y": {"effects": {"b": 1}}}}"#;
    for (parent, kind, place) in [
        (("other.json", "{}"), Kind::MissingFile, r#"main.goap.json "p.json""#),
        (("p.json", "{,}"), Kind::Syntax, "p.json ,"),
        (("p.json", "[]"), Kind::InvalidShape, "p.json []"),
        (("p.json", r#"{"version": 3}"#), Kind::UnsupportedVersion, "p.json 3"),
        (("p.json", r#"{"extends": "main.goap.json"}"#), Kind::MissingFile, r#"p.json "main.goap.json""#),
    ] {
        assert_eq!(places(read_all(&[parent, (MAIN, child)])), [(kind, place.into())]);
    }
}

#[test]
fn a_chain_of_files_may_be_long() {
    let link = |index: usize| format!(r#"{{"extends": "{}.json", "actions": {{"a{index}": {{}}}}}}"#, index + 1);
    let files = (0..5000).fold(Memory::new(), |files, index| files.with(format!("{index}.json"), link(index)));
    assert_eq!(read_from(&files.with("5000.json", "{}"), "0.json").unwrap().actions().len(), 5000);
}

#[test]
fn an_inline_archetype_takes_a_patch_from_the_same_file() {
    let text = r#"[{"extends": "base.goap.json", "actions": {"z": {}}}, {"actions": {"z": null, "x": null}}]"#;
    let (files, mut report) = (Memory::new().with("ai/base.goap.json", BASE), Report::new());
    let tree = Tree::parse(Source::new("ai/drill.scenario.json", text), &mut report).unwrap();
    let plain = Layers::from_node(&files, tree.root().item(0).unwrap(), &mut report);
    let patched = plain.patched(tree.root().item(1).unwrap(), &mut report);
    let [plain, patched] = [&plain, &patched].map(|it| it.document(&mut report).into_definition().unwrap());
    assert_eq!((plain.name(), plain.actions().len(), patched.actions().len()), ("drill", 3, 1));
}

#[cfg(unix)]
#[test]
fn links_on_disk_cannot_hide_a_circle() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(".", folder.path().join("here")).unwrap();
    std::os::unix::fs::symlink("loop", folder.path().join("loop")).unwrap();
    fs::write(folder.path().join(MAIN), r#"{"extends": ["here/main.goap.json", "loop", "."]}"#).unwrap();
    let problems = read_from(&Disk, folder.path().join(MAIN)).unwrap_err();
    assert_eq!(problems.iter().map(|it| it.kind).collect::<Vec<_>>(), [Kind::MissingFile; 3]);
    assert!(problems[0].message.contains("circle"));
}
