//! One module per command. To add one, write a module with a clap `Args` struct, whose doc comment is its help, and
//! `fn run(args: Args, out: &mut Out) -> Outcome`; then list it here. Reference text for `--help` goes in `src/help`.

mod bench;
mod completions;
mod diff;
mod explain;
mod graph;
mod inspect;
mod lsp;
mod new;
mod plan;
mod replay;
mod rules;
mod schema;
mod simulate;
mod survey;
mod tune;
mod validate;

use crate::kit::{Out, Outcome};

macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub(crate) enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub(crate) fn run(self, out: &mut Out) -> Outcome {
                match self {
                    $(Self::$variant(args) => $module::run(args, out),)*
                }
            }
        }
    };
}

// In the order of the help.
commands! {
    New => new,
    Validate => validate,
    Plan => plan,
    Explain => explain,
    Simulate => simulate,
    Inspect => inspect,
    Replay => replay,
    Graph => graph,
    Survey => survey,
    Diff => diff,
    Tune => tune,
    Bench => bench,
    Rules => rules,
    Schema => schema,
    Lsp => lsp,
    Completions => completions,
}
