//! What a recorder writes, and what becomes of it.

mod lines;
mod outputs;

use std::time::Duration;

use goap_core::draft::{Action, Draft, Fact, Goal, fact};
use goap_core::{Agent, Archetype, Planner, Status};
use goap_record::Recorder;
use serde_json::Value;

fn cook() -> Archetype {
    Draft::new("cook")
        .fact(Fact::bool("hungry"))
        .action(Action::new("eat").sets("hungry", false))
        .goal(Goal::new("be_fed", fact("hungry").is(false)))
        .build()
        .unwrap()
}

/// Gets hungry on one tick and has eaten by the next, so many times.
fn dine(recorder: Recorder, meals: u64) -> Agent<(), Recorder> {
    let (cook, mut planner) = (cook(), Planner::new());
    let mut agent = Agent::with(&cook, (), recorder);
    for meal in 0..meals {
        agent.set(cook.fact("hungry").unwrap(), true).unwrap();
        agent.tick(Duration::from_millis(200 * meal), &mut planner, &mut ());
        agent.report(agent.step().unwrap().ticket(), Status::Succeeded);
        agent.tick(Duration::from_millis(200 * meal + 100), &mut planner, &mut ());
    }
    agent
}

fn parse(bytes: &[u8]) -> Vec<Value> {
    str::from_utf8(bytes).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn events(lines: &[Value]) -> String {
    lines.iter().map(|line| line["event"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}
