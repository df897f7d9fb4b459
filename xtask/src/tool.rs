//! Running other programs.

use std::env;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Result;

/// The workspace's folder.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}

/// Where cargo builds.
pub(crate) fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// The cargo that runs this program.
pub(crate) fn cargo() -> Tool {
    Tool::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), "install Rust from https://rustup.rs")
}

/// A program to run in the workspace's folder, and how to get it.
#[must_use]
pub(crate) struct Tool {
    command: Command,
    install: &'static str,
}

impl Tool {
    /// `install` finishes the sentence "PROGRAM was not found: ...".
    pub(crate) fn new(program: impl AsRef<OsStr>, install: &'static str) -> Self {
        let mut command = Command::new(program);
        command.current_dir(root());
        Self { command, install }
    }

    pub(crate) fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    pub(crate) fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub(crate) fn folder(mut self, folder: impl AsRef<Path>) -> Self {
        self.command.current_dir(folder);
        self
    }

    /// Runs a command that has to fail, and gives what it said.
    pub(crate) fn complaint(mut self) -> Result<String> {
        match self.command.output()? {
            done if done.status.success() => Err(format!("`{}` should have failed", self.line()).into()),
            done => Ok(String::from_utf8(done.stderr)?),
        }
    }

    /// Shows the command, and runs it on this terminal.
    pub(crate) fn run(self) -> Result {
        eprintln!("$ {}", self.line());
        self.inherit()
    }

    /// Runs the command on this terminal.
    pub(crate) fn inherit(mut self) -> Result {
        self.command.stdout(Stdio::inherit());
        self.output().map(drop)
    }

    /// Runs the command, and gives what it printed.
    pub(crate) fn output(mut self) -> Result<String> {
        match self.command.stderr(Stdio::inherit()).output() {
            Ok(done) if done.status.success() => Ok(String::from_utf8(done.stdout)?),
            Ok(done) => Err(format!("`{}` failed ({})", self.line(), done.status).into()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(format!("{} was not found: {}", self.command.get_program().display(), self.install).into())
            }
            Err(error) => Err(format!("`{}` could not start: {error}", self.line()).into()),
        }
    }

    fn line(&self) -> String {
        let program = Path::new(self.command.get_program()).file_name();
        let words: Vec<_> = program.into_iter().chain(self.command.get_args()).map(OsStr::to_string_lossy).collect();
        words.join(" ")
    }
}

/// A debug build of the command line.
pub(crate) fn build_cli() -> Result<PathBuf> {
    cargo().args(["build", "--locked", "--package", "goap-cli"]).run()?;
    Ok(target().join(format!("debug/goap-cli{}", env::consts::EXE_SUFFIX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_program_says_what_to_install() {
        let error = Tool::new("goap-no-such-tool", "install the tool").run().unwrap_err();
        assert_eq!(error.to_string(), "goap-no-such-tool was not found: install the tool");
    }

    #[test]
    fn output_is_what_the_program_printed() {
        assert!(cargo().args(["--version"]).output().unwrap().starts_with("cargo 1."));
    }
}
