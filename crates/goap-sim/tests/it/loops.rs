use goap_sim::Count;
use serde_json::{Value, json};

use crate::support::{run, with};

/// Two goals that undo each other in one step each. In ten ticks it closes a loop on ticks 2, 4, 6 and 8.
fn doorman() -> Value {
    json!({
        "facts": {
            "open": { "type": "bool" },
            "mood": { "type": "scalar" },
            "cross": { "type": "bool" },
            "swings": { "type": "int", "min": 0, "max": 99 },
            "heard": { "type": "bool", "sensed": true },
        },
        "actions": { "push": { "effects": { "open": true } }, "pull": { "effects": { "open": false } } },
        "goals": { "air": { "wants": { "open": true } }, "warmth": { "wants": { "open": false } } },
        "settings": { "retry_delay": 0 },
    })
}

/// The loops of a doorman who goes on switching between his goals.
#[track_caller]
fn loops(changes: Value, scenario: Value) -> u64 {
    let report = run(with(doorman(), changes), scenario);
    assert!(report.count(Count::GoalSwitches) >= 4, "he has stopped");
    report.count(Count::Loops)
}

/// A sensor that writes these in turn, one on each tick.
fn writing(fact: &str, values: [f64; 2]) -> Value {
    json!({ "sensors": [{ "fact": fact, "samples": values.repeat(5) }] })
}

#[test]
fn each_round_counts_once_and_not_once_for_each_goal() {
    assert_eq!(loops(json!({}), json!({})), 4);
}

#[test]
fn a_goal_that_only_follows_itself_is_no_loop() {
    let archetype = json!({
        "facts": { "door": { "type": "bool" } },
        "actions": { "lean": { "effects": { "door": true } } },
        "goals": { "air": { "wants": { "door": true } } },
    });
    let events = json!([{ "at": 3, "set": { "door": false } }, { "at": 6, "set": { "door": false } }]);
    let report = run(archetype, json!({ "events": events }));
    assert_eq!([Count::ActionsSucceeded, Count::Loops].map(|count| report.count(count)), [3, 0]);
}

#[test]
fn a_round_with_a_failure_is_no_loop() {
    let outcomes = ["fail", "succeed"].repeat(5);
    assert_eq!(loops(json!({}), json!({ "actions": { "pull": { "outcomes": outcomes } } })), 0);
}

#[test]
fn a_round_that_leaves_a_fact_changed_is_work() {
    let counted = json!({ "actions": { "push": { "effects": { "swings": { "add": 1 } } } } });
    assert_eq!(loops(counted, json!({})), 0);
}

#[test]
fn a_round_that_the_game_prompted_is_no_loop() {
    let reads_mood = json!({ "goals": { "air": { "when": { "mood": { "<": 9 } } } } });
    assert_eq!(loops(reads_mood.clone(), writing("mood", [1.0, 2.0])), 0, "it changed what a goal reads");
    assert_eq!(loops(reads_mood, writing("mood", [1.0, 1.0])), 4, "it wrote the same again");
    assert_eq!(loops(json!({}), writing("mood", [1.0, 2.0])), 4, "nothing reads it");

    let calms = json!({ "actions": { "push": { "effects": { "mood": 0 } }, "pull": { "effects": { "mood": 0 } } } });
    assert_eq!(loops(calms, writing("mood", [0.0, 2.0])), 0, "it changed what an effect puts back");
}

#[test]
fn the_game_changes_a_latch_through_its_source() {
    let latched = json!({
        "latches": [{ "source": "mood", "output": "cross", "enter": 5, "exit": 3 }],
        "goals": { "air": { "score": { "considerations": [{ "fact": "cross", "points": [[0, 1], [1, 0.9]] }] } } },
    });
    assert_eq!(loops(latched.clone(), writing("mood", [0.0, 9.0])), 0);
    assert_eq!(loops(latched, writing("mood", [0.0, 1.0])), 4);
}

#[test]
fn work_on_a_sensed_fact_is_no_loop_unless_it_overwrites_what_a_goal_wants() {
    let slams = json!({ "actions": { "pull": { "effects": { "heard": true } } } });
    assert_eq!(loops(slams.clone(), json!({})), 4);
    assert_eq!(loops(with(slams, json!({ "actions": { "pull": { "requires": { "open": true } } } })), json!({})), 0);
}

#[test]
fn a_reload_begins_the_search_for_a_loop_anew() {
    assert_eq!(loops(json!({}), json!({ "events": [{ "at": 2, "reload": { "name": "porter" } }] })), 3);
}

#[test]
fn an_expectation_is_missed_on_the_tick_of_the_first_loop() {
    let report = run(doorman(), json!({ "expect": { "loops": 0 } }));
    let miss = &report.misses()[0];
    assert_eq!((miss.expectation, &*miss.got, miss.tick), ("loops", "4", 2));
}

#[test]
fn agents_that_loop_are_the_worst() {
    let moody = with(doorman(), json!({ "goals": { "air": { "when": { "mood": { ">": 0 } } } } }));
    let sensors = json!([{ "fact": "mood", "samples": [0], "noise": { "uniform": 1 } }]);
    let report = run(moody, json!({ "agents": 20, "sensors": sensors }));
    let (loopers, others) = report.worst_agents().split_at(report.count(Count::Loops) as usize / 4);
    assert!(loopers.is_sorted() && others.is_sorted() && loopers.last() > others.first(), "{loopers:?} {others:?}");
}
