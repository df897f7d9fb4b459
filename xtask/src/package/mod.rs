//! The packages build, and work for someone who has only them, or only the repository's URL.
//!
//! `--quick` leaves out building each package on its own. goap-bevy is packaged and not built, since that needs the
//! others in a registry. Cargo caches a package by its version, so after a change, run this and not a second `cargo
//! package`.

mod contents;
mod user;

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::tool::{Tool, cargo, root, target};
use crate::{Result, bevy, published};
use user::Source;

pub(crate) fn run(arguments: &[String]) -> Result {
    // The installs below build most packages anyway, so building each on its own too can be left out.
    let verify: &[&str] = match arguments {
        [] => &[],
        [flag] if flag == "--quick" => &["--no-verify"],
        _ => return Err("usage: cargo xtask package [--quick]".into()),
    };
    // Only under target/package does cargo not take a crate for a member of this workspace.
    let scratch = root().join("target/package/check");
    if scratch.exists() {
        fs::remove_dir_all(&scratch)?;
    }
    fs::create_dir_all(&scratch)?;

    let crates = published::in_workspace("Cargo.toml")?;
    crates.iter().map(published::name).try_for_each(forget_earlier_package)?;
    sharing_builds().args(["package", "--workspace", "--allow-dirty"]).args(verify).run()?;
    // It cannot be resolved, and so not built, until the crates beneath it are in a registry.
    bevy::on_bevy("package").args(["--allow-dirty", "--no-verify", "--exclude-lockfile"]).run()?;
    for package in crates.iter().chain(&published::in_workspace(bevy::MANIFEST)?) {
        let name = published::name(package);
        contents::check(package, &unpack(name, &scratch)?).map_err(|fault| format!("{name} {fault}"))?;
    }

    let folders = crates.iter().map(published::name).map(|name| (name, unpacked(name, &scratch)));
    Source::Packages(folders.collect()).try_out(&scratch.join("from-packages"))?;
    Source::Git(commit_a_copy(&scratch.join("repository"))?).try_out(&scratch.join("from-git"))
}

/// A cargo that builds dependencies as the workspace does, and in its folder, so that it finds most of them built.
fn sharing_builds() -> Tool {
    cargo().env("CARGO_TARGET_DIR", target()).env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0")
}

/// Cargo takes a version of a package never to change, so it would build on what an earlier run left in its cache.
fn forget_earlier_package(name: &str) -> Result {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = fs::read_dir(home.ok_or("set CARGO_HOME")?.join("registry/src")).into_iter().flatten().flatten();
    // A cached registry is named HOST-HASH, and the one that `cargo package` makes has no host.
    for registry in registries.filter(|registry| registry.file_name().to_string_lossy().starts_with('-')) {
        let copy = unpacked(name, &registry.path());
        if copy.exists() {
            fs::remove_dir_all(copy)?;
            cargo().args(["clean", "--quiet", "--package", name]).run()?;
        }
    }
    Ok(())
}

fn unpacked(name: &str, folder: &Path) -> PathBuf {
    folder.join(format!("{name}-{}", env!("CARGO_PKG_VERSION")))
}

fn unpack(name: &str, scratch: &Path) -> Result<PathBuf> {
    let archive = target().join(format!("package/{name}-{}.crate", env!("CARGO_PKG_VERSION")));
    // With the archive's own dates, cargo would take an earlier run's build for fresh.
    Tool::new("tar", "install tar").folder(scratch).args(["-xzmf"]).args([archive]).output()?;
    Ok(unpacked(name, scratch))
}

/// Commits the working tree to a new repository, so that uncommitted work and shallow clones are checked too.
fn commit_a_copy(repository: &Path) -> Result<String> {
    let git = || Tool::new("git", "install git").env("GIT_DIR", repository);
    git().args(["init", "--quiet", "--bare"]).output()?;
    let on_tree = || git().env("GIT_WORK_TREE", root());
    on_tree().args(["add", "--all"]).output()?;
    let settings = ["user.name=xtask", "user.email=xtask@localhost", "commit.gpgsign=false"].map(|it| ["-c", it]);
    on_tree().args(settings.concat()).args(["commit", "--quiet", "--no-verify", "--message=Copy"]).output()?;
    Ok(format!("file://{}", repository.display()))
}
