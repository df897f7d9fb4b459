use serde_json::{Value, json};

use crate::support::{last, load, run, with, worker};

/// Works, hides from tick 3, works from tick 4 and hides from tick 7.
fn story(expect: Value) -> Value {
    let alarm = |at: u32, on: bool| json!({ "at": at, "set": { "alarm": on, "x": at } });
    json!({ "action_duration": 99, "events": [alarm(3, true), alarm(4, false), alarm(7, true)], "expect": expect })
}

#[track_caller]
fn assert_misses(expect: Value, messages: &[&str]) {
    let report = run(worker(), story(expect));
    assert_eq!(Vec::from_iter(report.misses().iter().map(ToString::to_string)), messages);
    assert_eq!(report.passed(), messages.is_empty());
}

#[test]
fn expectations_that_hold_pass() {
    let expect = json!({
        "goal_switches": 3.0, "flaps": { ">": 0, "<": 1.5 }, "actions_started": { "in": [4, 9] },
        "actions_succeeded": { "==": 0 }, "actions_failed": { "!=": 1 }, "actions_interrupted": { ">=": 3, "<=": 3 },
        "no_plans": 0, "final": { "alarm": true, "x": { ">": 6 } },
        "actions": ["work", "hide", "work", "hide"], "goals": ["toil", "flee", "toil", "flee"],
    });
    assert_misses(expect, &[]);
}

#[test]
fn a_count_that_is_too_high_is_missed_on_the_tick_that_passes_its_bound() {
    assert_misses(json!({ "goal_switches": 1 }), &["goal_switches: expected 1, got 3 (agent 0, tick 4, at 4 s)"]);
    assert_misses(json!({ "flaps": { "<": 1 } }), &["flaps: expected < 1, got 1 (agent 0, tick 4, at 4 s)"]);
    let expect = json!({ "actions_started": { "in": [0, 1] } });
    assert_misses(expect, &["actions_started: expected one of 0, 1, got 4 (agent 0, tick 3, at 3 s)"]);
}

#[test]
fn a_count_that_is_too_low_is_missed_on_the_last_tick() {
    let expect = json!({ "flaps": { "<=": 9, ">": 1 } });
    assert_misses(expect, &["flaps: expected <= 9 and > 1, got 1 (agent 0, tick 9, at 9 s)"]);
}

#[test]
fn a_list_is_missed_where_it_first_differs() {
    let wrong = r#"actions: expected "work" as number 2, got "hide" (agent 0, tick 3, at 3 s)"#;
    assert_misses(json!({ "actions": ["work", "work", "hide"] }), &[wrong]);
    let more = r#"goals: expected no more after the first 2, got "toil" (agent 0, tick 4, at 4 s)"#;
    assert_misses(json!({ "goals": ["toil", "flee"] }), &[more]);
    assert_misses(json!({ "goals": [] }), &[r#"goals: expected none, got "toil" (agent 0, tick 0, at 0 s)"#]);
    let fewer = r#"goals: expected "toil" as number 5, got no more (agent 0, tick 9, at 9 s)"#;
    assert_misses(json!({ "goals": ["toil", "flee", "toil", "flee", "toil"] }), &[fewer]);
}

#[test]
fn a_missed_final_shows_the_facts_that_it_reads() {
    let message = r#"final: expected { "x": { ">": 0, "<": 5 } }, got { "x": 7 } (agent 0, tick 9, at 9 s)"#;
    assert_misses(json!({ "final": { "x": { ">": 0, "<": 5 } } }), &[message]);
}

#[test]
fn a_miss_keeps_the_state_of_its_tick() {
    let report = run(worker(), story(json!({ "goal_switches": 0 })));
    let state = &report.misses()[0].state;
    assert_eq!(state.get(state.definition().fact::<f64>("x").unwrap()), Some(3.0));
    assert_eq!(last(&report, "x"), "7");
}

#[test]
fn expectations_hold_for_each_agent_and_counts_are_totals() {
    let report = run(worker(), with(story(json!({ "goal_switches": 3, "flaps": 0 })), json!({ "agents": 50 })));
    assert_eq!(report.count(goap_sim::Count::GoalSwitches), 150);
    let failed =
        "main.scenario.json: FAILED\n  flaps: expected 0, got 1 (agent 0, tick 4, at 4 s; 50 agents missed it)";
    assert_eq!(report.to_string(), failed);
}

#[test]
fn a_variants_expect_replaces_the_scenarios() {
    let variants =
        json!({ "inherits": { "patch": {} }, "own": { "expect": { "flaps": 1 } }, "none": { "expect": {} } });
    let report = load(worker(), with(story(json!({ "goal_switches": 0 })), json!({ "variants": variants }))).run();
    let results = Vec::from_iter(report.runs().iter().map(|it| (it.run().variant().unwrap(), it.passed())));
    assert_eq!(results, [("inherits", false), ("own", true), ("none", true)]);
}
