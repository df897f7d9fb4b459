//! Plays the story that is named, or lists them all.

use std::ffi::OsStr;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use goap_examples::{Result, Run, STORIES, Stage};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let story = STORIES.iter().find(|story| arguments == [story.0]);
    let outcome = if let Some(&(_, _, run)) = story {
        play(run)
    } else if arguments.is_empty() || arguments == ["--help"] {
        print(&usage())
    } else {
        eprint!("error: no story is named {:?}\n\n{}", arguments.join(OsStr::new(" ")), usage());
        return ExitCode::from(2);
    };
    outcome.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn play(run: Run) -> Result {
    let mut stage = Stage::default();
    let outcome = run(&mut stage);
    print(stage.log()).and(outcome)
}

fn usage() -> String {
    let lines: String = STORIES.iter().map(|(name, summary, _)| format!("  {name:<14} {summary}\n")).collect();
    format!("usage: cargo run -p goap-examples -- STORY\n\n{lines}")
}

fn print(text: &str) -> Result {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
