//! The listings in api/. Rust's are made here from rustdoc's JSON, and the others by tests.

use std::env::consts::EXE_SUFFIX;

use crate::tool::{Tool, cargo, target};
use crate::{Result, bevy, published};

/// Their interfaces are not Rust's, and tests list them.
const NOT_RUST: [&str; 2] = ["goap-cli", "goap-ffi"];

pub(crate) fn run(arguments: &[String]) -> Result {
    let (mut settings, mut libraries) = (Vec::new(), Vec::new());
    for argument in arguments {
        match argument.as_str() {
            "--update" => settings.push("UPDATE_GENERATED"),
            "--allow-breaks" => settings.push("ALLOW_BREAKS"),
            name if name.starts_with("goap-") => libraries.push(name),
            _ => return Err("usage: cargo xtask api [--update [--allow-breaks]] [CRATE...]".into()),
        }
    }
    let crates = published::in_workspace("Cargo.toml")?;
    if libraries.is_empty() {
        // A refresh covers everything. A check leaves to `cargo test` and `cargo xtask bevy` what they check anyway.
        let all = crates.iter().map(published::name).chain([bevy::CRATE]);
        libraries.extend(all.filter(|name| !settings.is_empty() || is_plain(name)));
    }
    let with_bevy = libraries.contains(&bevy::CRATE);
    let with_tests = libraries.iter().any(|name| NOT_RUST.contains(name));
    libraries.retain(|name| is_plain(name));

    if arguments.is_empty() {
        cargo().args(["test", "--locked", "--package=goap-listing", "--features=programs", "--bins"]).run()?;
    }
    if !libraries.is_empty() {
        // The whole workspace, as `lint` builds it, so that nothing is built twice.
        check(cargo().args(["doc", "--all-features"]), &libraries, &settings)?;
    }
    if with_tests {
        with(cargo().args(["test", "--tests", "--no-fail-fast", "is_as_listed"]), &settings).run()?;
    }
    if with_bevy { bevy::check_api(&settings) } else { Ok(()) }
}

/// Whether it is a Rust library of the main workspace.
fn is_plain(name: &str) -> bool {
    name != bevy::CRATE && !NOT_RUST.contains(&name)
}

/// Checks libraries against their listings, given the `cargo doc` that covers them.
pub(crate) fn check(doc: Tool, libraries: &[&str], settings: &[&str]) -> Result {
    cargo().args(["build", "--locked", "--package=goap-listing", "--features=programs"]).run()?;
    let program = |name: &str| target().join(format!("debug/{name}{EXE_SUFFIX}"));
    doc.args(["--no-deps", "--quiet"])
        .env("RUSTDOC", program("unstable-rustdoc"))
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json --cap-lints allow")
        .run()?;
    let files = libraries.iter().map(|name| target().join(format!("doc/{}.json", name.replace('-', "_"))));
    let lister = with(Tool::new(program("list-rust-api"), "build goap-listing"), settings);
    lister.args(files).output().map(drop).map_err(|_| "the API is not as listed".into())
}

fn with(tool: Tool, settings: &[&str]) -> Tool {
    settings.iter().fold(tool, |tool, setting| tool.env(setting, "1"))
}
