use std::path::PathBuf;

use goap_core::{ActionId, Archetype, FactId, NoPlan, Planner, SearchLimit, State};
use goap_explain::OwnedPlan;
use serde_json::json;

use crate::kit::facts::{self, Assignments};
use crate::kit::progress::Progress;
use crate::kit::queries::{self, Query};
use crate::kit::style::{BAD, FAINT, GOOD, PLAIN, STRONG, WARNING, paint};
use crate::kit::table::{Align, Cell, Table};
use crate::kit::text::{count, safe};
use crate::kit::{Answer, Format, Out, Outcome, Streamed, load, plans};

/// Find the cheapest plan for a goal
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("question").required(true))]
#[command(after_long_help = include_str!("../help/plan.txt"))]
pub(crate) struct Args {
    /// The archetype's file
    archetype: PathBuf,

    /// The goal to plan for; its `when` and score play no part
    #[arg(long, value_name = "NAME", group = "question")]
    goal: Option<String>,

    #[command(flatten)]
    facts: Assignments,

    /// Answer many queries: a JSON list of objects, each with a "goal" and optionally a "state"
    #[arg(long, value_name = "FILE", group = "question", conflicts_with = "set")]
    queries: Option<PathBuf>,

    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// A query with its result.
struct Solved<'a> {
    archetype: &'a Archetype,
    query: Query,
    plan: Result<OwnedPlan, NoPlan>,
    expanded: u64,
    limit: Option<SearchLimit>,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let archetype = load::archetype(&args.archetype)?;
    let mut planner = Planner::new();
    let Some(path) = &args.queries else {
        let goal = facts::goal(&archetype, args.goal.as_deref().unwrap_or_default())?;
        let solved = Solved::new(Query { goal, writes: args.facts.values(&archetype)? }, &archetype, &mut planner);
        match args.format {
            Format::Human => solved.describe(out)?,
            Format::Json => out.json(&solved.json())?,
        }
        return Ok(Answer::yes_if(solved.plan.is_ok()));
    };

    let queries = queries::read(path, &archetype)?;
    let progress = Progress::new("planning", queries.len() as u64);
    let solve = |query| Solved::new(query, &archetype, &mut planner);
    let all: Vec<Solved> = queries.into_iter().map(solve).inspect(|_| progress.advance(1)).collect();
    drop(progress);
    match args.format {
        Format::Human => list(&all, out)?,
        Format::Json => out.json(&Streamed(all.iter().map(Solved::json)))?,
    }
    Ok(Answer::Yes)
}

impl<'a> Solved<'a> {
    fn new(query: Query, archetype: &'a Archetype, planner: &mut Planner) -> Self {
        let plan = planner.plan(archetype, &query.state(archetype), query.goal).map(OwnedPlan::from);
        Self { archetype, query, plan, expanded: planner.expanded(), limit: planner.limit_reached() }
    }

    fn goal(&self) -> &str {
        &self.archetype[self.query.goal].name
    }

    fn out_of(&self) -> String {
        self.limit.map(|limit| format!("out of {limit}")).unwrap_or_default()
    }

    fn json(&self) -> serde_json::Value {
        let head = json!({ "goal": self.goal(), "status": plans::status(self.plan.as_ref().err().copied()) });
        let mut json = plans::joined(head, plans::json(self.archetype, self.plan.as_ref().ok()));
        json["expanded"] = self.expanded.into();
        json
    }

    fn describe(&self, out: &mut Out) -> Outcome<()> {
        let goal = paint(STRONG, safe(self.goal()));
        let settings = self.archetype.settings();
        let effort = paint(FAINT, format!("({} expanded)", count(self.expanded, "state")));
        match &self.plan {
            Ok(plan) if plan.steps.is_empty() => writeln!(out, "{} {goal} holds already", paint(GOOD, "✓")),
            Ok(OwnedPlan { steps, cost, .. }) => {
                writeln!(out, "{} {goal}: {}, cost {cost} {effort}\n", paint(GOOD, "✓"), count(steps.len(), "step"))?;
                steps_table(steps, &self.query.state(self.archetype)).write(out)
            }
            Err(NoPlan::Budget) => {
                writeln!(out, "{} {goal}: the search ran {} {effort}", paint(WARNING, "?"), self.out_of())?;
                let cure = match self.limit {
                    Some(SearchLimit::Expansions) => "Raise \"max_expansions\", or split the goal into nearer ones.",
                    _ => "No setting raises this limit, so split the goal into nearer ones.",
                };
                writeln!(out, "  A plan may still exist. {cure}")
            }
            Err(_) => {
                let most = count(settings.max_plan_depth, "step");
                writeln!(out, "{} {goal}: no plan of at most {most} exists {effort}", paint(BAD, "✗"))
            }
        }
    }
}

fn steps_table(steps: &[ActionId], start: &State) -> Table {
    let mut table =
        Table::new(&[("", Align::Right), ("action", Align::Left), ("cost", Align::Right), ("changes", Align::Left)]);
    let mut state = start.clone();
    for (number, &step) in (1..).zip(steps) {
        let before = state.clone();
        let cost = state.apply(step).unwrap_or_default();
        let name = Cell::new(STRONG, &start.definition()[step].name);
        table.row([Cell::new(FAINT, number), name, Cell::plain(cost), changes(step, &before, &state)]);
    }
    table
}

/// What a step changed, each latch after its source.
fn changes(step: ActionId, before: &State, after: &State) -> Cell {
    let definition = before.definition();
    let written: Vec<FactId> = definition[step].written_facts().collect();
    let latched = |&source: &FactId| definition.latches_of(&definition[source]).map(|latch| latch.output);
    let touched =
        written.iter().flat_map(|fact| [*fact].into_iter().chain(latched(fact).filter(|it| !written.contains(it))));
    let changed = touched.filter(|&fact| before.value(fact) != after.value(fact));
    changed.enumerate().fold(Cell::default(), |cell, (position, fact)| {
        let [old, new] = [before, after].map(|state| facts::shown(&definition[fact], state.value(fact)));
        let cell = cell.and(FAINT, if position == 0 { "" } else { ", " }).and(PLAIN, &definition[fact].name);
        cell.and(FAINT, format_args!(" {old} → ")).and(PLAIN, new)
    })
}

fn list(all: &[Solved<'_>], out: &mut Out) -> Outcome<()> {
    let mut table =
        Table::new(&[("", Align::Right), ("goal", Align::Left), ("cost", Align::Right), ("plan", Align::Left)]);
    for (number, solved) in (1..).zip(all) {
        let (cost, plan) = match &solved.plan {
            Ok(plan) if plan.steps.is_empty() => (Cell::plain(plan.cost), Cell::new(FAINT, "holds already")),
            Ok(plan) => (Cell::plain(plan.cost), Cell::plain(plans::names(solved.archetype, &plan.steps).join(" → "))),
            Err(NoPlan::Budget) => (Cell::default(), Cell::new(WARNING, solved.out_of())),
            Err(_) => (Cell::default(), Cell::new(BAD, "no plan")),
        };
        table.row([Cell::new(FAINT, number), Cell::new(STRONG, solved.goal()), cost, plan]);
    }
    table.write(out)?;
    let found = all.iter().filter(|solved| solved.plan.is_ok()).count();
    writeln!(out, "\n{}, {found} with a plan", count(all.len(), "query"))
}
