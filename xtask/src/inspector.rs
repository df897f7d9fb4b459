//! The inspector page. Its bundle is committed, so that building the crates needs no Node.

use std::fs;

use crate::Result;
use crate::tool::{Tool, build_cli, root, target};

const PAGE: &str = "crates/goap-inspect/page";
const ASSETS: &str = "crates/goap-inspect/assets";

pub(crate) fn run(arguments: &[String]) -> Result {
    let task: fn() -> Result = match arguments {
        [] => check,
        [task] if task == "build" => || bundle(&root().join(ASSETS)),
        [task] if task == "bench" => || in_browser("bench"),
        _ => return Err("usage: cargo xtask inspector [build|bench]".into()),
    };
    npm().args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]).run()?;
    task()
}

fn npm() -> Tool {
    Tool::new(if cfg!(windows) { "npm.cmd" } else { "npm" }, "install Node 20 or later").args(["--prefix", PAGE])
}

fn bundle(folder: &std::path::Path) -> Result {
    npm().args(["run", "--silent", "build", "--", &format!("--outdir={}", folder.display())]).run()
}

fn check() -> Result {
    let fresh = target().join("inspector");
    bundle(&fresh)?;
    for asset in ["inspector.js", "inspector.css"] {
        if fs::read(fresh.join(asset))? != fs::read(root().join(ASSETS).join(asset))? {
            return Err(format!("{ASSETS}/{asset} is stale: run `cargo xtask inspector build`").into());
        }
    }
    npm().args(["run", "--silent", "lint"]).run()?;
    in_browser("test")
}

fn in_browser(script: &str) -> Result {
    npm().args(["run", "--silent", script]).env("GOAP_CLI", build_cli()?).run()
}
