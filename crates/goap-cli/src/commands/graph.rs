use std::path::PathBuf;

use goap_core::{ActionId, Planner};

use crate::kit::facts::{self, Assignments};
use crate::kit::{Answer, Failure, Out, Outcome, load, warn};

/// Draw goals, actions and facts in Graphviz's DOT, with a plan lit
#[derive(clap::Args)]
#[command(after_help = "For a picture: goap-cli graph guard.goap.json | dot -Tsvg > guard.svg")]
pub(crate) struct Args {
    /// The archetype's file
    archetype: PathBuf,

    /// The goal whose plan is lit [default: the one that a new agent would choose]
    #[arg(long, value_name = "NAME")]
    goal: Option<String>,

    #[command(flatten)]
    facts: Assignments,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let archetype = load::archetype(&args.archetype)?;
    let (state, mut planner) = (args.facts.state(&archetype)?, Planner::new());
    let goal = match &args.goal {
        Some(name) => Some(facts::goal(&archetype, name)?),
        None => planner.decide(&archetype, &state).map_err(Failure::new)?.winner().map(|winner| winner.goal),
    };
    let steps: Vec<ActionId> = match goal.map(|goal| planner.plan(&archetype, &state, goal)) {
        Some(Ok(plan)) => plan.steps().collect(),
        Some(Err(reason)) => {
            warn(format_args!("no action is lit, since {reason}"));
            Vec::new()
        }
        None => Vec::new(),
    };
    out.verbatim(goap_inspect::dot(&archetype, goal.map(|goal| (goal, &steps[..]))).as_bytes())?;
    Ok(Answer::Yes)
}
