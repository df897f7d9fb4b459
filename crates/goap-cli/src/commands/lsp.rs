use std::io;

use goap_lsp::Ending;

use crate::kit::{Answer, Failure, Out, Outcome};

/// Run the language server for an editor, over standard input and output
#[derive(clap::Args)]
#[command(after_long_help = include_str!("../help/lsp.txt"))]
pub(crate) struct Args {
    /// Changes nothing; some editors pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(crate) fn run(_: Args, _: &mut Out) -> Outcome {
    if io::IsTerminal::is_terminal(&io::stdin()) {
        crate::kit::note("This is a language server, which an editor starts: see docs/editors.md. Ctrl-C ends it.");
    }
    let ending = goap_lsp::serve(io::stdin(), io::stdout().lock());
    let ending = ending.map_err(|error| Failure::new(format_args!("the connection to the editor failed: {error}")))?;
    Ok(Answer::yes_if(ending == Ending::Orderly))
}
