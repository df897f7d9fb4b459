//! Patrol/Chase, as a Bevy game and in the simulator that `goap-cli simulate` runs.

use std::fs;
use std::time::Duration;

use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_time::Time;
use goap_bevy::goap_record::{Tape, Trace, Verbosity};
use goap_bevy::prelude::*;
use goap_sim::{Scenario, Simulator};
use serde_json::Value;

use crate::support::{FIXTURES, FRAME, Game, Task, text};

#[derive(Resource)]
struct Distances(Vec<f64>);

fn see(time: Res<Time>, distances: Res<Distances>, mut crowd: ResMut<Crowd>, guard: Single<&Member>) -> Result {
    let row = time.elapsed().as_millis() / FRAME.as_millis();
    Ok(crowd.set(*guard, "distance", distances.0[row as usize])?)
}

/// Every action takes a second. The agent hears of a success on its next tick, so it is reported a frame before.
fn act(time: Res<Time>, mut task: Single<&mut Running<Task>>) {
    if task.elapsed(&time) + FRAME >= Duration::from_secs(1) {
        task.succeed();
    }
}

fn played() -> String {
    let rows = fs::read_to_string(format!("{FIXTURES}/patrol-chase-recorded.csv")).unwrap();
    let distances: Vec<f64> = rows.lines().skip(1).map(|row| row.split_once(',').unwrap().1.parse().unwrap()).collect();
    let (frames, output) = (distances.len(), Tape::default());
    let trace = Trace::new(output.clone(), Verbosity::Events);
    let recording = trace.clone();
    let record = move |mut crowd: ResMut<Crowd>, guard: Single<&Member, Added<Member>>| {
        crowd.record(*guard, recording.recorder()).unwrap();
    };

    let mut game = Game::new(&["walk_route", "run_at_player"]);
    game.insert_resource(Distances(distances))
        .add_systems(Update, ((record, see).chain().in_set(GoapSystems::Sense), act.in_set(GoapSystems::Act)));
    let guard = game.fixture("patrol-chase");
    game.spawn(&guard);
    game.frames(frames);
    trace.finish().unwrap();
    text(&output)
}

fn simulated() -> String {
    let scenario = Scenario::load(format!("{FIXTURES}/patrol-chase-recorded.scenario.json")).unwrap();
    let mut output = Vec::new();
    assert!(Simulator::new().run_traced(scenario.runs(), &mut output).unwrap().passed());
    String::from_utf8(output).unwrap()
}

fn events(trace: &str) -> Vec<Value> {
    let lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let kinds = ["action_started", "action_ended", "goal_changed", "no_plan"];
    lines.filter(|line| kinds.iter().any(|kind| line["event"] == *kind)).collect()
}

#[test]
fn patrol_chase_gives_the_simulators_trace() {
    let expected = events(&simulated());
    assert!(expected.len() > 60 && expected.iter().any(|line| line["outcome"] == "succeeded"));
    assert_eq!(events(&played()), expected);
}
