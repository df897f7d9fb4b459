//! The planner beside a hand-written A* and the `dogoap` crate. Every plan's cost is held against the known optimum.

mod a_star;
pub(crate) mod dogoap;
mod simple;

use std::hint::black_box;
use std::time::Instant;

use goap_core::draft::Literal;
use goap_core::{Archetype, Definition, GoalId, Planner, State};
use serde_json::Value as Json;

use crate::{Result, best_pass, workload};

const WORKLOADS: [&str; 5] = ["scout", "shooter", "shooter-weighted", "wide", "crafting"];

struct Query {
    goal: GoalId,
    state: State,
    /// In millionths; `None` if there is no plan.
    optimum: Option<u64>,
}

fn millionths(cost: f64) -> u64 {
    (cost * 1e6).round() as u64
}

pub(crate) fn run() -> Result {
    println!("| workload | prepared in | prepared size | ours, per plan | A* on `pathfinding` | `dogoap` |");
    println!("|---|---|---|---|---|---|");
    for name in WORKLOADS {
        let (definition, queries) = load(name)?;
        let began = Instant::now();
        let archetype = Archetype::new(definition);
        let (prepared_in, kib) = (began.elapsed(), archetype.prepared_bytes() / 1024);

        let ours = ours(&archetype, &queries)?;
        let a_star = a_star::nanoseconds_per_plan(&archetype, &queries)? / ours;
        let dogoap = dogoap::compare(name, |answered| self::ours(&archetype, &queries[..answered]))?;
        println!("| {name} | {prepared_in:.1?} | {kib} KiB | {ours:.0} ns | {a_star:.1}x as long | {dogoap} |");
    }
    Ok(())
}

fn ours(archetype: &Archetype, queries: &[Query]) -> Result<f64> {
    let mut planner = Planner::new();
    nanoseconds_per_plan(queries, |index| {
        let plan = planner.plan(archetype, &queries[index].state, queries[index].goal).ok()?;
        Some(millionths(plan.cost().as_f64()))
    })
}

/// Checks each query's cost, and then times them all.
fn nanoseconds_per_plan(queries: &[Query], mut cost_of: impl FnMut(usize) -> Option<u64>) -> Result<f64> {
    if let Some(wrong) = (0..queries.len()).find(|&index| cost_of(index) != queries[index].optimum) {
        return Err(format!("query {wrong} got a plan that is not the cheapest").into());
    }
    let pass = best_pass(|| {
        for index in 0..queries.len() {
            black_box(cost_of(black_box(index)));
        }
    });
    Ok(pass.as_secs_f64() * 1e9 / queries.len() as f64)
}

fn load(name: &str) -> Result<(Definition, Vec<Query>)> {
    let definition = Definition::clone(&*goap_validate::load(workload(&format!("{name}.goap.json")))?);
    let queries: Vec<Json> = serde_json::from_slice(&std::fs::read(workload(&format!("{name}.queries.json")))?)?;
    let queries = queries.iter().map(|query| read_query(&definition, query)).collect::<Result<_>>()?;
    Ok((definition, queries))
}

fn read_query(definition: &Definition, query: &Json) -> Result<Query> {
    let mut values = Vec::new();
    for (name, value) in query["state"].as_object().ok_or("a query needs a state")? {
        let fact = &definition[definition.fact_id(name)?];
        let literal = value.as_bool().map(Literal::from).or(value.as_f64().map(Literal::from));
        values.push((fact.id, literal.and_then(|it| fact.parse(&it)).ok_or("a query's value does not fit its fact")?));
    }
    let mut state = State::new(definition);
    state.set_values(&values)?;
    let goal = definition.goal(query["goal"].as_str().ok_or("a query needs a goal")?)?;
    Ok(Query { goal, state, optimum: query["cost"].as_f64().map(millionths) })
}
