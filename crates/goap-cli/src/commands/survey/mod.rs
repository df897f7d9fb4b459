mod human;
mod json;

use std::path::PathBuf;

use goap_core::Archetype;
use goap_survey::Survey;

use crate::kit::files::portable;
use crate::kit::inputs::Inputs;
use crate::kit::scope::Scope;
use crate::kit::{Answer, Format, Out, Outcome};

/// Decide in every state: find dead ends, unused actions, loops and noisy thresholds, and check the rules
#[derive(clap::Args)]
#[command(after_long_help = include_str!("../../help/survey.txt"))]
pub(crate) struct Args {
    /// The archetype's file
    archetype: PathBuf,

    #[command(flatten)]
    scope: Scope,

    /// Exit with 1 on these too, and not only on a broken rule
    #[arg(long, value_enum, value_name = "WHAT", value_delimiter = ',')]
    deny: Vec<Fault>,

    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Fault {
    /// A state with candidate goals and no plan
    Stuck,
    /// An action that is in no chosen plan
    Unused,
    /// A loop of goals that never ends
    Cycles,
    /// A threshold at which noise would flip the decision, or a target whose flicker keeps restarting an action
    Noise,
}

impl Fault {
    fn is_in(self, survey: &Survey) -> bool {
        match self {
            Self::Stuck => survey.stuck.count > 0,
            Self::Unused => !survey.unused_actions.is_empty(),
            Self::Cycles => !survey.cycles.is_empty(),
            Self::Noise => !survey.noisy_thresholds.is_empty() || survey.noisy_targets.iter().any(|it| !it.damped),
        }
    }
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let (definition, rules) =
        goap_validate::load_with_rules(&Inputs::new(&[&args.archetype])?, portable(&args.archetype))?;
    let archetype = Archetype::new(definition);
    let survey = args.scope.run(&archetype, |options| goap_survey::survey(&archetype, &rules, &options))?;
    let passed =
        survey.rules.iter().all(|check| check.broken.count == 0) && !args.deny.iter().any(|it| it.is_in(&survey));
    match args.format {
        Format::Human => human::Report { args: &args, archetype: &archetype, survey: &survey }.write(out)?,
        Format::Json => out.json(&json::document(&archetype, &survey, passed))?,
    }
    Ok(Answer::yes_if(passed))
}
