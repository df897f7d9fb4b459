//! The checks of editor support that need more than Rust.

use std::path::PathBuf;
use std::{env, fs};

use crate::tool::{Tool, build_cli, cargo, root, target};
use crate::{Result, no_arguments};

/// Drives the language server from headless Neovim, which is the program in `NEOVIM` or on the PATH.
pub(crate) fn neovim(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    let folder = build_cli()?.with_file_name("");
    let path = env::join_paths([folder].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())))?;
    let home = target().join("neovim-test");
    Tool::new(
        env::var_os("NEOVIM").unwrap_or_else(|| "nvim".into()),
        "install Neovim 0.11 or later, or name it in NEOVIM",
    )
    .env("PATH", path)
    .env("XDG_CACHE_HOME", &home)
    .env("XDG_STATE_HOME", &home)
    .args(["--clean", "--headless", "-n", "-l", "editors/neovim/test.lua"])
    .run()
}

/// Type-checks, lints, tests and packages the extension.
pub(crate) fn vscode(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    install_packages()?;
    npm().args(["run", "check"]).run()?;
    npm().args(["run", "package"]).run()
}

/// Checks the JSON Schemas and the SARIF output with Ajv.
pub(crate) fn schemas(arguments: &[String]) -> Result {
    no_arguments(arguments)?;
    install_packages()?;
    npm().env("GOAP_CLI", build_cli()?).env("SARIF_SCHEMA", sarif_schema()?).args(["run", "formats"]).run()
}

fn npm() -> Tool {
    let npm = Tool::new(if cfg!(windows) { "npm.cmd" } else { "npm" }, "install Node.js 20.19 or later");
    npm.args(["--prefix", "editors/vscode"])
}

/// Only if the lock file is newer than what is installed.
fn install_packages() -> Result {
    let [wanted, installed] = ["package-lock.json", "node_modules/.package-lock.json"]
        .map(|file| fs::metadata(root().join("editors/vscode").join(file)).and_then(|it| it.modified()).ok());
    if installed >= wanted {
        return Ok(());
    }
    npm().args(["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]).run()
}

/// OASIS's schema, as the crate serde-sarif carries it.
fn sarif_schema() -> Result<PathBuf> {
    let folder = target().join("sarif-schema");
    let schema = folder.join("vendor/serde-sarif/src/schema.json");
    if !schema.is_file() {
        let package =
            "[package]\nname = \"sarif-schema\"\nedition = \"2024\"\n[lib]\npath = \"none.rs\"\n[workspace]\n";
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("Cargo.toml"), format!("{package}[dependencies]\nserde-sarif = \"=0.8.0\"\n"))?;
        let paths = [folder.join("Cargo.toml"), folder.join("vendor")];
        cargo().args(["vendor", "--quiet", "--respect-source-config", "--manifest-path"]).args(paths).output()?;
    }
    Ok(schema)
}
