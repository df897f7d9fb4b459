use std::time::Duration;

use goap_core::draft::{Action, Draft, Fact, Goal, fact};
use goap_core::{Agent, Outcome, Planner, Status, Value};
use goap_record::{AgentView, MirrorRecorder, Recorder, Run, Tape, Trace, Verbosity};
use serde_json::json;

use crate::{cook, dine, events, parse};

fn record(verbosity: Verbosity, play: impl FnOnce(&Trace)) -> Vec<serde_json::Value> {
    let tape = Tape::default();
    let trace = Trace::new(tape.clone(), verbosity);
    play(&trace);
    trace.finish().unwrap();
    parse(&tape.take())
}

#[test]
fn each_verbosity_adds_kinds_of_line() {
    let expected = [
        "goal_changed action_started action_ended goal_changed",
        "facts decided goal_changed plan_made action_started action_ended facts decided goal_changed",
        "wrote tick decided goal_changed plan_made action_started tick wrote action_ended decided goal_changed",
    ];
    for (&verbosity, expected) in Verbosity::ALL.iter().zip(expected) {
        let lines = record(verbosity, |trace| drop(dine(trace.recorder(), 1)));
        assert_eq!(events(&lines), format!("recording archetype state {expected} last_seen end"));
    }
}

#[test]
fn a_loop_is_recorded_with_its_goals_at_every_verbosity() {
    let doorman = Draft::new("doorman")
        .fact(Fact::bool("open"))
        .action(Action::new("push").sets("open", true))
        .action(Action::new("pull").sets("open", false))
        .goal(Goal::new("warmth", fact("open").is(false)))
        .goal(Goal::new("air", fact("open").is(true)));
    for &verbosity in Verbosity::ALL {
        let mut lines = record(verbosity, |trace| {
            let mut agent = Agent::with(&doorman.build().unwrap(), (), trace.recorder());
            for second in 0..4 {
                agent.tick(Duration::from_secs(second), &mut Planner::new(), &mut ());
                agent.report(agent.step().unwrap().ticket(), Status::Succeeded);
            }
        });
        lines.retain(|line| line["event"] == "looped");
        let expected =
            json!({ "run": 0, "agent": 0, "tick": 2, "event": "looped", "time": 2.0, "goals": ["air", "warmth"] });
        assert_eq!(lines, [expected], "{verbosity}");
    }
}

#[test]
fn an_event_says_whose_it_is_and_when() {
    let lines = record(Verbosity::Events, |trace| {
        ["first", "second"].into_iter().for_each(|name| trace.begin_run(&Run::new(name)));
        drop([trace.recorder()]);
        drop(dine(trace.recorder(), 1));
    });
    let ended = lines.iter().find(|line| line["event"] == "action_ended").unwrap();
    let expected = json!({ "run": 1, "agent": 1, "tick": 1, "event": "action_ended", "time": 0.1,
                           "action": "eat", "outcome": "succeeded" });
    assert_eq!(*ended, expected);
}

#[test]
fn memory_and_a_stream_hold_the_same_lines() {
    let appended =
        record(Verbosity::Full, |trace| trace.append(dine(Recorder::in_memory(Verbosity::Full), 5).observer()));
    assert_eq!(appended, record(Verbosity::Full, |trace| drop(dine(trace.recorder(), 5))));
}

#[test]
fn an_archetype_is_described_once_however_often_it_is_loaded() {
    let lines = record(Verbosity::Events, |trace| (0..3).for_each(|_| drop(dine(trace.recorder(), 1))));
    assert_eq!(lines.iter().filter(|line| line["event"] == "archetype").count(), 1);
}

#[test]
fn a_note_before_the_first_tick_is_kept() {
    let lines = record(Verbosity::Events, |trace| {
        let mut recorder = trace.recorder();
        recorder.note("two\nlines");
        drop(dine(recorder, 1));
    });
    assert_eq!((&lines[2]["event"], &lines[3]["text"]), (&json!("state"), &json!("two\nlines")));
}

#[test]
fn a_note_on_an_agent_that_comes_late_does_not_set_the_clock_back() {
    let lines = record(Verbosity::Events, |trace| {
        let mut agent = Agent::with(&cook(), (), trace.recorder());
        agent.observer_mut().note("spawned");
        agent.tick(Duration::from_secs(100), &mut Planner::new(), &mut ());
    });
    assert_eq!((&lines[3]["text"], &lines[3]["time"]), (&json!("spawned"), &json!(100.0)));
}

#[test]
fn a_ring_keeps_its_bound_and_opens_with_the_state() {
    for capacity in [2_000, 20_000] {
        let agent = dine(Recorder::ring(Verbosity::Full, capacity), 500);
        let lines = record(Verbosity::Full, |trace| trace.append(agent.observer()));
        let own = &lines[2..lines.len() - 2];
        let bytes: usize = own.iter().map(|line| line.to_string().len() - r#""run":0,"agent":0,"#.len()).sum();
        let ids = r#""archetype":"0123456789abcdef","#.len() * own.iter().filter(|it| it["event"] == "state").count();
        assert!((capacity / 2..=capacity).contains(&(bytes - ids)), "{bytes} of {capacity}");
        assert_eq!((&own[0]["event"], own[0].get("new")), (&json!("state"), None));
        assert_eq!(own[0]["facts"]["hungry"], true);
        assert_eq!(own[own.len() - 1]["tick"], 999);
    }
}

#[test]
fn a_recorder_that_comes_late_does_not_call_the_agent_new() {
    let cook = cook();
    let lines = record(Verbosity::Full, |trace| {
        let mut agent = Agent::with(&cook, (), None);
        agent.set(cook.fact("hungry").unwrap(), true).unwrap();
        *agent.observer_mut() = Some(trace.recorder());
        agent.request_replan();
    });
    assert_eq!((&lines[2]["event"], lines[2].get("new")), (&json!("state"), None));
}

#[test]
fn a_mirror_records_only_what_changes() {
    let cook = cook();
    let lines = record(Verbosity::Decisions, |trace| {
        let mut recorder = MirrorRecorder::new(trace.recorder());
        for (tick, run) in [(0, 1), (1, 1), (2, 2)] {
            let mut seen = AgentView::new(&cook, tick, Duration::from_secs(tick));
            (seen.goal, seen.action) = (cook.goals().first(), cook.actions().first());
            (seen.run, seen.last_outcome) = (run, Some(Outcome::Failed));
            recorder.record(&seen, [(&cook.facts()[0], Value::Bool(true))]);
        }
    });
    let expected = "state facts goal_changed action_started action_ended action_started last_seen end";
    assert_eq!(events(&lines[2..]), expected);
    assert_eq!((&lines[6]["tick"], &lines[6]["outcome"]), (&json!(2), &json!("failed")));
}
