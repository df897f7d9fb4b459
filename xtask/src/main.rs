//! The project's own chores. `cargo xtask` lists them.
//!
//! A command is one file with a `run` function, and one line in [`COMMANDS`].

mod api;
mod bench;
mod bevy;
mod bindings;
mod c;
mod ci;
mod conformance;
mod csharp;
mod editors;
mod fuzz;
mod inspector;
mod lint;
mod package;
mod platforms;
mod published;
mod soak;
mod tool;

use std::env;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Runs a command, given the arguments after its name.
type Run = fn(&[String]) -> Result;

const COMMANDS: &[(&str, &str, Run)] = &[
    ("api", "check the Rust API and the C header against the last release", api::run),
    ("bench", "[SECTION...]: measure the figures of docs/performance.md", bench::run),
    ("bevy", "test and lint goap-bevy, and run its village (Rust 1.95 or later)", bevy::run),
    ("c", "build the C and C++ examples, and run them under valgrind", c::run),
    ("ci", "lint, then the tests and the doc tests", ci::run),
    ("conformance", "DIR: check a release goap-cli against the known answers in DIR", conformance::run),
    ("csharp", "build the C# binding, and test it on .NET and on Mono", csharp::run),
    ("determinism", "check the committed hashes in release, on aarch64 and on wasm32", platforms::determinism),
    ("fuzz", "[TARGET...] [SECONDS]: fuzz each target, by default for ten minutes (nightly Rust)", fuzz::run),
    (
        "inspector",
        "[build|bench]: check the inspector page in Chromium, rebuild its assets, or time it",
        inspector::run,
    ),
    ("lint", "rustfmt, clippy and rustdoc, with warnings denied", lint::run),
    ("neovim", "drive the language server from headless Neovim", editors::neovim),
    ("no-std", "link and run goap-core without the standard library", platforms::no_std),
    ("oldest-rust", "compile every published crate with the oldest Rust that is supported", platforms::oldest_rust),
    ("package", "package every crate, then install and use them from the packages and from git", package::run),
    ("schemas", "check the JSON Schemas and the SARIF output with Ajv", editors::schemas),
    ("soak", "[TICKS] [SEED]: play long random games under a referee, by default a million ticks each", soak::run),
    ("vscode", "type-check, lint, test and package the VS Code extension", editors::vscode),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    if env::var_os(api::AS_RUSTDOC).is_some() {
        return api::rustdoc().folder(".").args(arguments).inherit().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let name = arguments.first().map_or("help", String::as_str);
    if matches!(name, "help" | "--help" | "-h") {
        print!("{}", usage());
        return ExitCode::SUCCESS;
    }
    let Some((_, _, run)) = COMMANDS.iter().find(|command| command.0 == name) else {
        eprint!("error: no command is named {name:?}\n\n{}", usage());
        return ExitCode::from(2);
    };
    if let Err(error) = run(&arguments[1..]) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn usage() -> String {
    let lines: String = COMMANDS.iter().map(|(name, summary, _)| format!("  {name:<13} {summary}\n")).collect();
    format!("usage: cargo xtask COMMAND\n\n{lines}")
}

/// Refuses arguments, for a command that takes none.
fn no_arguments(arguments: &[String]) -> Result {
    arguments.first().map_or(Ok(()), |first| Err(format!("this command takes no arguments, but got {first:?}").into()))
}
