//! Formatting, lints and API docs.

use crate::bench::cargo_on_bench;
use crate::fuzz::cargo_on_fuzz;
use crate::tool::cargo;
use crate::{Result, no_arguments};

pub(crate) fn run(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        let missing = |_| format!("{component} was not found: run `rustup component add {component}`");
        cargo().args([command, "--version"]).output().map_err(missing)?;
    }
    cargo().args(["fmt", "--all", "--check"]).run()?;
    cargo().args(["clippy", "--locked", "--all-targets", "--all-features", "--", "-D", "warnings"]).run()?;
    cargo_on_bench("fmt").args(["--check"]).run()?;
    cargo_on_bench("clippy").args(["--", "-D", "warnings"]).run()?;
    cargo_on_fuzz("fmt").args(["--check"]).run()?;
    cargo_on_fuzz("clippy").args(["--no-default-features", "--", "-D", "warnings"]).run()?;
    cargo().args(["doc", "--locked", "--no-deps", "--all-features"]).env("RUSTDOCFLAGS", "-D warnings").run()
}
