use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to write files in and run the program from.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With `guard.goap.json` and `guard.scenario.json`, as `new` writes them.
    pub(crate) fn with_starter() -> Self {
        let folder = Self::new();
        folder.run("new guard").exits(0);
        folder
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_goap-cli"));
        command.args(args).current_dir(self.0.path()).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs a command line whose arguments hold no spaces.
    pub(crate) fn run(&self, line: &str) -> Ran {
        self.run_args(&Vec::from_iter(line.split_whitespace()))
    }

    /// Like [`Self::run`], after the shell's `ulimit` with these flags.
    #[cfg(unix)]
    pub(crate) fn run_limited(&self, limit: &str, line: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"ulimit {limit} && exec "$0" "$@""#), env!("CARGO_BIN_EXE_goap-cli")]);
        shell.args(line.split_whitespace()).current_dir(self.0.path()).output().unwrap().into()
    }

    /// What is in it, in order, hidden files too.
    #[cfg(unix)]
    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    pub(crate) fn run_args(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// Exit status 2, no result, and these words among the messages.
    #[track_caller]
    pub(crate) fn fails_with(self, words: &str) {
        let ran = self.exits(2);
        assert!(ran.stdout.is_empty() && ran.stderr.contains(words), "{}{}", ran.stdout, ran.stderr);
    }
}

/// One key of each object in a list.
pub(crate) fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// The lines of a trace that are of the four kinds that every trace has.
pub(crate) fn events(trace: &str) -> Vec<Value> {
    let kinds = ["action_ended", "goal_changed", "no_plan", "action_started"];
    let lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| kinds.iter().any(|kind| line["event"] == *kind)).collect()
}
