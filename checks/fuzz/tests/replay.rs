//! The harnesses on their seeds, and on the inputs that once found a fault.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use goap_fuzz::TARGETS;

/// The language server writes to the user's cache, so the harnesses run in a process that has another.
fn run(arguments: &[&str], paths: &[PathBuf]) -> String {
    let (mut command, cache) = (Command::new(env!("CARGO_BIN_EXE_goap-fuzz")), env!("CARGO_TARGET_TMPDIR"));
    let done = command.args(arguments).args(paths).env("XDG_CACHE_HOME", cache).env("LOCALAPPDATA", cache).output();
    let done = done.unwrap();
    let [output, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(done.status.success(), "{output}{errors}");
    output
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}

/// A harness that refused all its seeds would check nothing.
#[test]
fn seeds_pass_and_most_are_accepted() {
    let folder = tempfile::tempdir().unwrap();
    run(&["seed"], &[folder.path().into()]);
    for target in &TARGETS {
        let seeds = entries(&folder.path().join(target.name).join("corpus"));
        let sample = Vec::from_iter(seeds.iter().step_by(seeds.len().div_ceil(8)).cloned());
        let output = run(&["check", target.name], &sample);
        assert!(2 * output.matches("  accepted").count() >= sample.len(), "{output}");
    }
}

#[test]
fn kept_inputs_pass() {
    for folder in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept")) {
        run(&["check", &folder.file_name().unwrap().to_string_lossy()], &entries(&folder));
    }
}
