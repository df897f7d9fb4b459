//! What a new user does first, with the command line and with the library.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::sharing_builds;
use crate::Result;
use crate::tool::{Tool, root};

/// All that goap-core, without features, brings into a game's build.
const CORE_DEPENDENCIES: [&str; 2] = ["hashbrown", "libm"];

/// Where the user gets the crates.
pub(super) enum Source<'a> {
    /// The folder of each unpacked package.
    Packages(BTreeMap<&'a str, PathBuf>),
    /// A URL.
    Git(String),
}

impl Source<'_> {
    pub(super) fn try_out(&self, home: &Path) -> Result {
        self.install_and_run_cli(home)?;
        self.build_on_core(&home.join("game"))
    }

    fn install_and_run_cli(&self, home: &Path) -> Result {
        let install = sharing_builds().args(["install", "--debug", "--root"]).args([home]);
        match self {
            Self::Git(url) => install.args(["--locked", "--git", url, "goap-cli"]).run()?,
            Self::Packages(folders) => {
                // The packages stand in for the registry.
                let patches = folders.iter().map(|(name, folder)| format!("{name}.path = {}\n", json!(folder)));
                let config = home.with_extension("toml");
                fs::write(&config, format!("[patch.crates-io]\n{}", String::from_iter(patches)))?;
                install.args(["--config"]).args([config]).args(["--path"]).args([&folders["goap-cli"]]).run()?;
            }
        }

        let empty = home.join("empty");
        fs::create_dir(&empty)?;
        for line in ["new guard", "validate .", "simulate guard.scenario.json --report out.html"] {
            let cli = Tool::new(home.join(format!("bin/goap-cli{EXE_SUFFIX}")), "it should have been installed");
            cli.folder(&empty).args(line.split(' ')).run()?;
        }
        let script = fs::read_to_string(root().join("crates/goap-inspect/assets/inspector.js"))?;
        match fs::read_to_string(empty.join("out.html"))?.contains(&script) {
            true => Ok(()),
            false => Err("the installed goap-cli's report lacks the inspector's script".into()),
        }
    }

    /// Runs the program of goap-core's README as a new crate.
    fn build_on_core(&self, game: &Path) -> Result {
        let dependency = match self {
            Self::Packages(folders) => format!("path = {}", json!(folders["goap-core"])),
            Self::Git(url) => format!("git = {}", json!(url)),
        };
        let readme = fs::read_to_string(root().join("crates/goap-core/README.md"))?;
        let program = readme.split("```").find_map(|block| block.strip_prefix("rust"));
        fs::create_dir_all(game.join("src"))?;
        fs::write(game.join("src/main.rs"), program.ok_or("goap-core's README has no program")?)?;
        let package = "[package]\nname = \"game\"\nedition = \"2024\"\n[workspace]\n";
        fs::write(game.join("Cargo.toml"), format!("{package}[dependencies]\ngoap-core.{dependency}\n"))?;
        sharing_builds().folder(game).args(["run"]).run()?;

        let tree = sharing_builds().folder(game).args(["tree", "--prefix=none", "--target=all"]).output()?;
        let names = tree.lines().filter_map(|line| line.split(' ').next());
        let brought: BTreeSet<_> = names.filter(|name| !["game", "goap-core"].contains(name)).collect();
        match brought == CORE_DEPENDENCIES.into() {
            true => Ok(()),
            false => Err(format!("goap-core brings {brought:?}, and should bring only {CORE_DEPENDENCIES:?}").into()),
        }
    }
}
