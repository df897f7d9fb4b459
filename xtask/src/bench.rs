//! The benchmarks, which are a workspace of their own in bench/.

use crate::Result;
use crate::tool::{Tool, cargo, target};

/// A cargo command on that workspace. It builds in the same folder, so that it shares what it can.
pub(crate) fn cargo_on_bench(command: &str) -> Tool {
    cargo().args([command, "--manifest-path", "bench/Cargo.toml"]).env("CARGO_TARGET_DIR", target())
}

pub(crate) fn run(sections: &[String]) -> Result {
    cargo_on_bench("run").args(["--release", "--"]).args(sections).run()
}
