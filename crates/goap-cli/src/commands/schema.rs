use crate::kit::{Answer, Out, Outcome};

/// Print the JSON Schema of a file format, for an editor's completion and hover help
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The format
    kind: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// *.goap.json
    Archetype,
    /// *.scenario.json
    Scenario,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    out.json(&match args.kind {
        Kind::Archetype => goap_schema::format::archetype_schema(),
        Kind::Scenario => goap_schema::format::scenario_schema(),
    })?;
    Ok(Answer::Yes)
}
