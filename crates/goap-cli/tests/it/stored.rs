//! Files of the first release, which every later one must open. They use every key, and are never edited.

use std::fs;

use crate::support::Folder;

const VERSION_1: &str = "tests/it/stored/v1";

pub(crate) fn version_1() -> Folder {
    let files = fs::read_dir(VERSION_1).unwrap().map(Result::unwrap);
    files.fold(Folder::new(), |folder, file| {
        folder.with(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap())
    })
}

#[test]
fn version_1_archetypes_and_scenarios_load_and_mean_the_same() {
    let folder = version_1();
    folder.run("validate .").exits(0);
    let plan = folder.run("plan veteran.goap.json --goal attack --set armed=true --set 距離=10 --format json");
    assert_eq!(plan.exits(0).json()["cost"], 3);
    assert_eq!(folder.run("simulate . --format json").exits(0).json()["runs"][0]["agents"], 4);
}

#[test]
fn a_version_1_trace_opens_and_replays() {
    let folder = version_1();
    folder.run("inspect veteran.jsonl").exits(0);
    let replay = folder.run("replay veteran.jsonl --archetype veteran.goap.json --format json").exits(0).json();
    assert_eq!(replay["agents"][0]["ticks"], 4);
}
