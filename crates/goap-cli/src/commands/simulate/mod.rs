mod human;
mod json;
mod junit;
mod timeline;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use goap_inspect::Recording;
use goap_sim::{Report, Run, Scenario, Simulator, Verbosity};

use crate::kit::atomic::Output;
use crate::kit::files::{self, SCENARIO};
use crate::kit::inputs::Inputs;
use crate::kit::jobs::Jobs;
use crate::kit::progress::Progress;
use crate::kit::{Answer, Failure, Out, Outcome};

/// Run scenarios without a game, and check what they expect
#[derive(clap::Args)]
#[command(after_long_help = include_str!("../../help/simulate.txt"))]
pub(crate) struct Args {
    /// Scenario files, or folders to search for *.scenario.json
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    jobs: Jobs,

    /// Draw the noise from this seed instead of each scenario's own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write every agent's events to a file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// How much the trace holds: events, decisions (with scores and facts), or full (with every input, for `replay`)
    #[arg(long, value_name = "LEVEL", default_value_t, requires = "trace")]
    verbosity: Verbosity,

    /// Write the inspector page, with the agents that flap or loop most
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
    let paths = files::find(&args.paths, &[SCENARIO])?;
    let inputs = Inputs::new(&paths)?;
    let runs = runs(&inputs, &paths, &args)?;
    if let (Some(trace), Some(report)) = (&args.trace, &args.report)
        && files::identity(trace) == files::identity(report)
    {
        return Err(Failure::new(format_args!("--trace and --report both name {}", report.display())));
    }
    let [trace, page] = [&args.trace, &args.report].map(|path| path.as_deref().map(|path| open(path, &inputs)));
    let (trace, page) = (trace.transpose()?, page.transpose()?);
    let simulator = Simulator::new().jobs(args.jobs.count());
    let report = simulate(simulator.verbosity(args.verbosity), &runs, trace)?;
    if let Some(page) = page {
        let names = args.paths.iter().map(|path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy());
        let html = Recording::of_simulation(&report, simulator).page(&Vec::from_iter(names).join(", "));
        page.write(|file| file.write_all(html.as_bytes()))?;
    }
    match args.format {
        Format::Human => human::write(&report, out)?,
        Format::Json => out.json(&json::document(&report))?,
        Format::Junit => out.verbatim(&junit::document(&report).map_err(Failure::new)?)?,
    }
    Ok(Answer::yes_if(report.passed()))
}

/// Every file is loaded before anything runs, so that a mistake in the last does not wait for the first to finish.
fn runs(inputs: &Inputs, paths: &[PathBuf], args: &Args) -> Outcome<Vec<Run>> {
    let mut runs = Vec::new();
    for path in paths {
        runs.extend_from_slice(Scenario::load_with(inputs, path)?.runs());
    }
    let share = runs.into_iter().skip(args.shard.index).step_by(args.shard.count);
    Ok(share.map(|run| args.seed.into_iter().fold(run, Run::with_seed)).collect())
}

fn open<'a>(path: &'a Path, inputs: &Inputs) -> Outcome<Output<'a>> {
    inputs.protect_from(path)?;
    Output::open(path)
}

fn simulate(simulator: Simulator<'_>, runs: &[Run], trace: Option<Output<'_>>) -> Outcome<Report> {
    let progress = Progress::new("simulating", runs.iter().map(Run::agent_ticks).sum());
    let advance = |agent_ticks| progress.advance(agent_ticks);
    let simulator = simulator.progress(&advance);
    match trace {
        Some(trace) => trace.write(|file| simulator.run_traced(runs, file)),
        None => Ok(simulator.run(runs)),
    }
}
