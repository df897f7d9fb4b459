//! The `dogoap` crate. Its search has no bound, so it runs in a process of its own that is ended after a time.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use dogoap::planner::make_plan;
use dogoap::prelude::{Action, Compare, Datum, Goal, LocalState, Mutator};
use goap_core::Definition;
use goap_core::definition::{Change, FactType};

use super::simple::{self, Between};
use super::{Query, millionths};
use crate::Result;

pub(crate) const FLAG: &str = "--dogoap";
const TIME_LIMIT: Duration = Duration::from_secs(3);

/// Says how `dogoap` did, given our own nanoseconds per plan on so many of the first queries.
pub(super) fn compare(workload: &str, ours: impl FnOnce(usize) -> Result<f64>) -> Result<String> {
    let output = Command::new(std::env::current_exe()?).args([FLAG, workload]).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("dogoap failed on {workload}").into());
    }
    let parse =
        |line: &str| line.split_once(' ').and_then(|(time, optimal)| Some((time.parse().ok()?, optimal == "true")));
    let answers: Vec<(f64, bool)> = String::from_utf8(output.stdout)?.lines().filter_map(parse).collect();
    if answers.is_empty() {
        return Ok(format!("no answer in {TIME_LIMIT:?}"));
    }
    let ratio = answers.iter().map(|answer| answer.0).sum::<f64>() / answers.len() as f64 / ours(answers.len())?;
    let dearer = answers.iter().filter(|answer| !answer.1).count();
    Ok(format!("{ratio:.0}x as long on the first {}, of which {dearer} not the cheapest", answers.len()))
}

/// Prints each query's time, and whether the plan was the cheapest, until the time is up.
pub(crate) fn run(workload: &str) -> Result {
    let (definition, queries) = super::load(workload)?;
    let actions = simple::actions(&definition)?;
    std::thread::spawn(|| {
        std::thread::sleep(TIME_LIMIT);
        std::process::exit(0);
    });
    for query in &queries {
        let facts = definition.facts().iter().filter(|fact| !matches!(fact.kind, FactType::Scalar { .. }));
        let start = facts.fold(LocalState::new(), |state, fact| {
            state.with_datum(&fact.name, datum(&definition, fact.id, simple::whole(query.state.value(fact.id))))
        });
        let goal = Goal::from_reqs(&tests(&definition, &simple::ranges(&definition, &definition[query.goal].wants)?));
        let actions: Vec<_> = actions.iter().map(|action| restate(&definition, action, query)).collect();

        let began = Instant::now();
        let cost = make_plan(&start, &actions, &goal).map(|(_, cost)| cost as u64 * unit(&definition));
        println!("{} {}", began.elapsed().as_nanos(), cost == query.optimum);
    }
    Ok(())
}

/// The millionths in one of `dogoap`'s whole costs. Its estimate counts unmet facts, so it does best with small costs.
fn unit(definition: &Definition) -> u64 {
    if definition.actions().iter().all(|action| action.cost.per.is_empty()) { 1_000_000 } else { 10_000 }
}

fn datum(definition: &Definition, fact: goap_core::FactId, value: i64) -> Datum {
    if definition[fact].kind == FactType::Bool { Datum::Bool(value != 0) } else { Datum::I64(value) }
}

fn tests(definition: &Definition, ranges: &[Between]) -> Vec<(String, Compare)> {
    let sides = |&Between { fact, low, high }: &Between| {
        let (datum, largest) = (|value| datum(definition, fact, value), simple::largest(&definition[fact]));
        let sides = [
            (low == high).then(|| Compare::Equals(datum(low))),
            (low != high && low > 0).then(|| Compare::GreaterThanEquals(datum(low))),
            (low != high && high < largest).then(|| Compare::LessThanEquals(datum(high))),
        ];
        sides.into_iter().flatten().map(move |side| (definition[fact].name.clone(), side))
    };
    ranges.iter().flat_map(sides).collect()
}

fn restate(definition: &Definition, action: &simple::Action, query: &Query) -> Action {
    let mut restated = Action::new(&definition[action.id].name);
    restated.preconditions = tests(definition, &action.requires);
    for &(fact, change, value) in &action.effects {
        let mutator = if change == Change::Set { Mutator::Set } else { Mutator::Increment };
        restated = restated.add_mutator(mutator(definition[fact].name.clone(), datum(definition, fact, value)));
    }
    restated.set_cost((millionths(query.state.cost(action.id).as_f64()) / unit(definition)) as usize)
}
