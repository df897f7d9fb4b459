//! goap-bevy, which is a workspace of its own since it needs a newer Rust and minutes to build.

use crate::tool::{Tool, cargo, target};
use crate::{Result, api, no_arguments};

pub(crate) const MANIFEST: &str = "crates/goap-bevy/Cargo.toml";

/// The minor version of Rust that Bevy needs.
const LEAST_RUST: u32 = 95;

pub(crate) fn run(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    check_rust(&cargo().args(["--version"]).output()?)?;
    on_bevy("fmt").args(["--check"]).run()?;
    on_bevy("test").run()?;
    on_bevy("run").args(["--example", "village"]).run()?;
    on_bevy("clippy").args(["--all-targets", "--", "-D", "warnings"]).run()?;
    api::check_libraries(MANIFEST, Vec::new())
}

/// A cargo command on that workspace. It builds in the same folder, so that it shares what it can.
pub(crate) fn on_bevy(command: &str) -> Tool {
    cargo().args([command, "--manifest-path", MANIFEST]).env("CARGO_TARGET_DIR", target())
}

fn check_rust(version: &str) -> Result {
    let minor = version.split('.').nth(1).and_then(|minor| minor.parse::<u32>().ok());
    if minor.is_some_and(|minor| minor < LEAST_RUST) {
        let version = version.trim();
        return Err(
            format!("Bevy needs Rust 1.{LEAST_RUST} or later, and this is {version}: run `rustup update`").into()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_rust_says_what_to_install() {
        assert!(check_rust("cargo 1.94.0\n").unwrap_err().to_string().ends_with("cargo 1.94.0: run `rustup update`"));
        assert!(check_rust("cargo 1.95.0").is_ok() && check_rust("cargo 1.100.0-nightly").is_ok());
    }
}
