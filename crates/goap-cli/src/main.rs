//! The command line of Stable GOAP: arguments in, rendering out.
//!
//! Each command is one module under [`commands`], built from the helpers in [`kit`].

mod commands;
mod kit;
#[cfg(test)]
mod listing;

use std::process::ExitCode;

use clap::Parser;

use kit::{Answer, Failure, Out, Outcome};

/// Lint, plan with and simulate goal-oriented game AI
#[derive(Parser)]
#[command(name = "goap-cli", version, max_term_width = 100, after_help = AFTER_HELP)]
#[command(after_long_help = include_str!("help/goap-cli.txt"))]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    /// When to colour the output; `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: clap::ColorChoice,
}

const AFTER_HELP: &str = "\
Start with `goap-cli new guard`, then `goap-cli simulate guard.scenario.json`.

Exit status: 0 all is well; 1 the answer is no; 2 the command could not do its work.";

fn main() -> ExitCode {
    // With any handler, a write past the limit on a file's size fails as on a full disk, and its temporary file is removed.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    match run() {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(failure) => {
            failure.report();
            ExitCode::from(Failure::STATUS)
        }
    }
}

fn run() -> Outcome {
    match Cli::try_parse() {
        Ok(cli) => {
            kit::style::choose_color(cli.color);
            Out::with(|out| cli.command.run(out))
        }
        Err(usage) if usage.use_stderr() => Err(Failure::Rendered(usage.render().ansi().to_string())),
        // Help is a result like any other, so failing to write it is an error, which clap's own printing hides.
        Err(help) => Out::with(|out| {
            write!(out, "{}", help.render().ansi())?;
            Ok(Answer::Yes)
        }),
    }
}
