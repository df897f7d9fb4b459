//! The fuzz targets, which are a workspace of their own in checks/fuzz-targets.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::tool::{Tool, cargo, root, target};

const INSTALL: &str = "run `rustup toolchain install nightly` and `cargo install cargo-fuzz`";
/// An input that takes longer or needs more is a fault.
const LIMITS: [&str; 2] = ["-timeout=10", "-rss_limit_mb=1024"];

/// A cargo command on that workspace. It builds in the same folder, so that it shares what it can.
pub(crate) fn cargo_on_fuzz(command: &str) -> Tool {
    cargo().args([command, "--manifest-path", "checks/fuzz-targets/Cargo.toml"]).env("CARGO_TARGET_DIR", target())
}

pub(crate) fn run(arguments: &[String]) -> Result {
    let (numbers, chosen): (Vec<_>, Vec<_>) = arguments.iter().partition(|it| it.parse::<u32>().is_ok());
    let (seconds, mut names) = (numbers.last().map_or(Ok(600), |it| it.parse::<u32>())?, names()?);
    if let Some(unknown) = chosen.iter().find(|it| !names.contains(it)) {
        return Err(format!("no target is named {unknown:?}; there are {}", names.join(", ")).into());
    }
    names.retain(|name| chosen.is_empty() || chosen.contains(&name));
    cargo_fuzz().args(["--version"]).output().map_err(|_| format!("cargo-fuzz did not run: {INSTALL}"))?;

    let folder = target().join("fuzz");
    cargo().args(["run", "--locked", "--package", "goap-fuzz", "--", "seed"]).args([&folder]).run()?;
    // To libFuzzer, no seconds means no end.
    let half = seconds.div_ceil(2).max(1);
    names.iter().try_for_each(|name| ["accepted", "all"].iter().try_for_each(|from| fuzz(name, from, &folder, half)))
}

fn names() -> Result<Vec<String>> {
    let paths = fs::read_dir(root().join("checks/fuzz-targets/targets"))?.flatten().map(|entry| entry.path());
    let mut names = Vec::from_iter(paths.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())));
    names.sort();
    Ok(names)
}

fn cargo_fuzz() -> Tool {
    Tool::new("rustup", "install Rust from https://rustup.rs").args(["run", "nightly", "cargo", "fuzz"])
}

/// `from` says which inputs are mutated further.
fn fuzz(name: &str, from: &str, folder: &Path, seconds: u32) -> Result {
    let (own, kept) = (folder.join(name), root().join("checks/fuzz/tests/kept").join(name));
    fs::create_dir_all(&kept)?;
    // The fuzzed crates have no unsafe code for a sanitizer to watch.
    let build = cargo_fuzz().args([
        "run",
        name,
        "--fuzz-dir=checks/fuzz-targets",
        "--sanitizer=none",
        "--codegen-units=16",
        "--target-dir",
    ]);
    let options = [
        format!("-max_total_time={seconds}"),
        format!("-dict={}", own.join("dictionary").display()),
        format!("-artifact_prefix={}/", kept.display()),
    ];
    build
        .args([folder, &own.join("corpus"), &kept])
        .args(["--"])
        .args(LIMITS)
        .args(options)
        .env("FUZZ_FROM", from)
        .run()
}
