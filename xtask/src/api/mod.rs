//! Holds the Rust API and the C header to those of the last release.

mod header;
mod rust;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::tool::{Tool, cargo, root, target};
use crate::{Result, no_arguments, published};

/// The commit of the last release.
const RELEASE: &str = "acefbcc";
const ACCEPTED: &str = "checks/accepted-breaks.txt";
const HEADER: &str = "crates/goap-ffi/include/goap.h";
/// Their interfaces are not Rust's.
const NOT_RUST: [&str; 2] = ["goap-cli", "goap-ffi"];
/// Set where cargo is to run this program in place of rustdoc.
pub(crate) const AS_RUSTDOC: &str = "XTASK_AS_RUSTDOC";

/// The declarations that a user's program may rely on, each on one line. One that is gone is a break.
type Api = BTreeSet<String>;

pub(crate) fn run(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    let release = check_out(RELEASE)?;
    cargo().args(["test", "--locked", "--package=xtask", "--", "--ignored"]).run()?;
    let [before, after] = [&release, root()].map(|tree| fs::read_to_string(tree.join(HEADER)));
    let c = compare("goap.h", &header::list(&before?), &header::list(&after?), &accepted()?);
    check_libraries("Cargo.toml", c.err().into_iter().collect())
}

/// Checks each library that a workspace published in the release, and fails with its problems and those given.
pub(crate) fn check_libraries(manifest: &str, mut problems: Vec<String>) -> Result {
    let release = check_out(RELEASE)?;
    let crates = published::in_workspace(release.join(manifest))?;
    let names = Vec::from_iter(crates.iter().map(published::name).filter(|name| !NOT_RUST.contains(name)));
    // Cargo would take one side's builds for the other's, since they have the same names and versions.
    let before = document(&release.join(manifest), &target().join("release-api"), &names)?;
    let after = document(&root().join(manifest), &target(), &names)?;
    for ((name, before), after) in names.iter().zip(before).zip(after) {
        problems.extend(compare(name, &before, &after, &accepted()?).err());
    }
    let advice = format!("Undo each break, or give its upgrade step in CHANGELOG.md and copy its line to {ACCEPTED}.");
    if problems.is_empty() {
        Ok(())
    } else {
        Err(format!("since {RELEASE}\n\n{}\n{advice}", problems.join("\n")).into())
    }
}

/// The folder with a commit's files.
fn check_out(commit: &str) -> Result<PathBuf> {
    let (git, folder) = (|| Tool::new("git", "install git"), target().join("commits").join(commit));
    let missing = |_| format!("the release's commit {commit} is not in this clone: run `git fetch --unshallow`");
    git().args(["cat-file", "-e", &format!("{commit}^{{commit}}")]).output().map_err(missing)?;
    if !folder.exists() {
        git().args(["clone", "--quiet", "--shared", "--no-checkout", "."]).args([&folder]).output()?;
    }
    git().folder(&folder).args(["checkout", "--quiet", "--force", "--detach", commit]).output()?;
    Ok(folder)
}

/// The API of each of these crates, from one run of `cargo doc`.
fn document(manifest: &Path, target: &Path, names: &[&str]) -> Result<Vec<Api>> {
    cargo()
        .args(["doc", "--locked", "--lib", "--no-deps", "--all-features", "--manifest-path"])
        .args([manifest])
        .args(names.iter().map(|name| format!("--package={name}")))
        .env("CARGO_TARGET_DIR", target)
        .env("RUSTDOC", env::current_exe()?)
        .env(AS_RUSTDOC, "1")
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json --cap-lints allow")
        .run()?;
    names.iter().map(|name| rust::list(&target.join(format!("doc/{}.json", name.replace('-', "_"))))).collect()
}

/// Rustdoc with the unstable options that JSON needs. Allowing them for all of cargo would rebuild the dependencies.
pub(crate) fn rustdoc() -> Tool {
    Tool::new("rustdoc", "install Rust from https://rustup.rs").env("RUSTC_BOOTSTRAP", "1")
}

fn accepted() -> Result<String> {
    Ok(fs::read_to_string(root().join(ACCEPTED))?)
}

/// Fails unless the breaks are exactly those that are accepted, by lines of the form `NAME: DECLARATION`.
fn compare(name: &str, before: &Api, after: &Api, accepted: &str) -> std::result::Result<(), String> {
    let accepted =
        Api::from_iter(accepted.lines().filter_map(|it| Some(it.strip_prefix(name)?.strip_prefix(": ")?.into())));
    let broken = before - after;
    let breaks = broken.difference(&accepted).map(|line| format!("removed or changed:\n{name}: {line}\n"));
    let stale = accepted.difference(&broken).map(|line| format!("accepted, but no break:\n{name}: {line}\n"));
    let problems = String::from_iter(breaks.chain(stale));
    eprintln!("{name}: {} of the release's {} declarations are kept", before.len() - broken.len(), before.len());
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn breaks_must_be_exactly_those_that_are_accepted() {
        let (before, after) = (Api::from(["fn a()".into()]), Api::from(["fn b()".into()]));
        assert!(compare("lib", &before, &(&before | &after), "").is_ok());
        assert!(compare("lib", &before, &after, "# Why.\nlib: fn a()\n").is_ok());
        assert_eq!(compare("lib", &before, &after, "other: fn a()").unwrap_err(), "removed or changed:\nlib: fn a()\n");
        assert!(compare("lib", &before, &before, "lib: fn a()").unwrap_err().starts_with("accepted, but no break"));
    }

    #[test]
    fn a_missing_release_is_an_error() {
        assert!(check_out("0000000").unwrap_err().to_string().ends_with("run `git fetch --unshallow`"));
    }
}
