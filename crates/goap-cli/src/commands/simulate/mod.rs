mod human;
mod json;
mod junit;
mod timeline;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use goap_inspect::Recording;
use goap_sim::{Report, Run, Scenario, Simulator, Verbosity};

use crate::kit::files::{self, ARCHETYPE, SCENARIO};
use crate::kit::progress::Progress;
use crate::kit::{Answer, Failure, Out, Outcome, atomic};

/// Run scenarios without a game, and check what they expect
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scenario files, or folders to search for *.scenario.json
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How many threads to use; the results are the same for any [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Draw the noise from this seed instead of each scenario's own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write every agent's events to a file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// How much the trace holds: events, decisions (with scores and facts), or full (with every input, for `replay`)
    #[arg(long, value_name = "LEVEL", default_value_t, requires = "trace")]
    verbosity: Verbosity,

    /// Write the inspector page, with the agents that flap most
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Do only the I-th of N shares of the runs, counting from 1, to split them over CI machines
    #[arg(long, value_name = "I/N", default_value = "1/1", hide_default_value = true)]
    shard: Shard,

    /// How to show the results
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people, with a timeline of goals
    Human,
    /// One JSON document
    Json,
    /// JUnit XML, for CI dashboards
    Junit,
}

#[derive(Clone, Copy)]
struct Shard {
    /// From 0.
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse::<usize>(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => Ok(Self { index: number - 1, count }),
            _ => Err("write I/N, where I is from 1 to N, as in 2/4"),
        }
    }
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let runs = runs(&args)?;
    let report = match &args.report {
        Some(path) => simulate_with_page(&runs, &args, path)?,
        None => simulate(&runs, &args)?,
    };
    match args.format {
        Format::Human => human::write(&report, out)?,
        Format::Json => out.json(&json::document(&report))?,
        Format::Junit => out.verbatim(junit::document(&report).as_bytes())?,
    }
    Ok(Answer::yes_if(report.passed()))
}

/// Every file is loaded before anything runs, so that a mistake in the last does not wait for the first to finish.
fn runs(args: &Args) -> Outcome<Vec<Run>> {
    let mut runs = Vec::new();
    for path in files::find(&args.paths, &[SCENARIO])? {
        runs.extend_from_slice(Scenario::load(path)?.runs());
    }
    let share = runs.into_iter().skip(args.shard.index).step_by(args.shard.count);
    Ok(share.map(|run| args.seed.into_iter().fold(run, Run::with_seed)).collect())
}

fn simulate(runs: &[Run], args: &Args) -> Outcome<Report> {
    let progress = Progress::new("simulating", runs.iter().map(Run::agent_ticks).sum());
    let advance = |agent_ticks| progress.advance(agent_ticks);
    let simulator =
        args.jobs.into_iter().fold(Simulator::new().progress(&advance), Simulator::jobs).verbosity(args.verbosity);
    match &args.trace {
        Some(path) => atomic::replace(not_an_input(path)?, |trace| simulator.run_traced(runs, trace)),
        None => Ok(simulator.run(runs)),
    }
}

fn simulate_with_page(runs: &[Run], args: &Args, path: &Path) -> Outcome<Report> {
    if args.trace.as_deref().map(files::identity) == Some(files::identity(not_an_input(path)?)) {
        return Err(Failure::new(format_args!("--trace and --report both name {}", path.display())));
    }
    let report = simulate(runs, args)?;
    let recording = Recording::of_simulation(&report, args.jobs.into_iter().fold(Simulator::new(), Simulator::jobs));
    let names = args.paths.iter().map(|path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy());
    let page = recording.page(&Vec::from_iter(names).join(", "));
    atomic::replace(path, |file| file.write_all(page.as_bytes()))?;
    Ok(report)
}

/// `--trace *.scenario.json`, with the file's name forgotten, would replace the first scenario.
fn not_an_input(path: &Path) -> Outcome<&Path> {
    if files::has_ending(path, &[ARCHETYPE, SCENARIO, ".csv"]) {
        let failure = Failure::new(format_args!("{} is named like an input, so it is not written", path.display()));
        return Err(failure.help("give the output a name of its own, such as trace.jsonl or report.html"));
    }
    Ok(path)
}
