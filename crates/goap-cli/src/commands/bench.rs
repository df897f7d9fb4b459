use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use goap_core::{Archetype, Cost, Planner};
use indicatif::HumanBytes;
use serde_json::json;

use crate::kit::queries::{self, Query};
use crate::kit::style::{FAINT, STRONG, paint};
use crate::kit::text::{count, json_number, safe};
use crate::kit::{Answer, Failure, Format, Out, Outcome, load};

const MEASURING_TIME: Duration = Duration::from_secs(1);
/// Reading the clock takes as long as a short plan, so a short pass is timed several times over.
const SHORTEST_TIMING: Duration = Duration::from_micros(20);

/// Time the planner alone, on one thread
#[derive(clap::Args)]
#[command(after_long_help = include_str!("../help/bench.txt"))]
pub(crate) struct Args {
    /// The archetype's file
    archetype: PathBuf,

    /// The queries to time: a JSON list of objects, each with a "goal" and optionally a "state"
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,

    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let definition = load::definition(&args.archetype)?;
    let queries = queries::read(&args.queries, &definition)?;
    if queries.is_empty() {
        return Err(Failure::new(format_args!("{} has no queries to time", args.queries.display())));
    }
    let began = Instant::now();
    let archetype = Archetype::new(definition);
    let preparing = began.elapsed();
    let (best_pass, total_cost) = best_pass(&archetype, &queries);
    let ns_per_plan = (best_pass * 1e10 / queries.len() as f64).round() / 10.0;

    if args.format == Format::Json {
        out.json(&json!({
            "queries": queries.len(),
            "prepare_ns": preparing.as_nanos() as u64,
            "prepared_bytes": archetype.prepared_bytes(),
            "ns_per_plan": json_number(ns_per_plan),
            "total_cost": json_number(total_cost.as_f64()),
        }))?;
        return Ok(Answer::Yes);
    }
    let per_plan = Duration::from_secs_f64(ns_per_plan / 1e9);
    let bytes = HumanBytes(archetype.prepared_bytes() as u64);
    writeln!(out, "{}: {}\n", paint(STRONG, safe(archetype.name())), count(queries.len(), "query"))?;
    writeln!(out, "  {}  {}", paint(FAINT, "per plan  "), paint(STRONG, format_args!("{per_plan:.1?}")))?;
    writeln!(out, "  {}  {preparing:.1?}, {bytes}", paint(FAINT, "preparing "))?;
    writeln!(out, "  {}  {total_cost}", paint(FAINT, "total cost"))?;
    Ok(Answer::Yes)
}

/// The seconds of the quickest pass over all queries, and the sum of a pass's plans.
fn best_pass(archetype: &Archetype, queries: &[Query]) -> (f64, Cost) {
    let mut planner = Planner::new();
    let queries = Vec::from_iter(queries.iter().map(|query| (query.state(archetype), query.goal)));
    let mut pass = || -> Cost {
        let plan = |(state, goal): &(_, _)| planner.plan(archetype, black_box(state), *goal).ok().map(|it| it.cost());
        black_box(queries.iter().filter_map(plan).sum())
    };
    let (began, mut best, mut repeats) = (Instant::now(), f64::INFINITY, 1_u32);
    loop {
        let timing = Instant::now();
        let total_cost = (0..repeats).fold(Cost::ZERO, |_, _| pass());
        let took = timing.elapsed();
        best = best.min(took.as_secs_f64() / f64::from(repeats));
        if began.elapsed() >= MEASURING_TIME {
            return (best, total_cost);
        }
        if took < SHORTEST_TIMING {
            repeats = repeats.saturating_mul(2);
        }
    }
}
