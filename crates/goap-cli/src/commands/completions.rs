use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::kit::{Answer, Out, Outcome};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example: goap-cli completions bash > ~/.local/share/bash-completion/completions/goap-cli")]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "goap-cli", &mut script);
    out.verbatim(&script)?;
    Ok(Answer::Yes)
}
