use goap_sim::Count;
use serde_json::{Value, json};

use crate::support::{assert_passes, history, run, with, worker};

fn alarms(ticks: &[u32]) -> Value {
    ticks.iter().enumerate().map(|(index, at)| json!({ "at": at, "set": { "alarm": index % 2 == 0 } })).collect()
}

#[test]
fn an_action_finishes_on_the_first_advance_at_or_after_its_duration() {
    for (duration, finished) in [(0.0, 9), (1.0, 9), (2.5, 3), (3.0, 3), (1e300, 0)] {
        let report = run(worker(), json!({ "actions": { "work": { "duration": duration } } }));
        assert_eq!(report.count(Count::ActionsSucceeded), finished, "{duration}");
    }
}

#[test]
fn the_last_outcome_repeats_and_each_agent_has_its_own_place() {
    let actions = json!({ "work": { "outcomes": ["fail", "fail", "succeed"] } });
    let expect = json!({ "actions_failed": 2, "actions_succeeded": 7 });
    assert_passes(worker(), json!({ "agents": 40, "actions": actions, "expect": expect }));
}

#[test]
fn an_interruption_uses_up_no_outcome() {
    let actions = json!({ "work": { "duration": 3, "outcomes": ["fail", "succeed"] } });
    let expect = json!({ "actions_interrupted": { ">": 0 }, "actions_failed": 1 });
    assert_passes(worker(), json!({ "actions": actions, "events": alarms(&[1, 2]), "expect": expect }));
}

#[test]
fn copies_share_their_actions_entry_unless_they_have_their_own() {
    let walker = json!({
        "facts": { "at": { "type": "int" } },
        "tables": { "legs": [{ "from": 0, "to": 1 }, { "from": 1, "to": 2 }, { "from": 2, "to": 3 }] },
        "actions": { "walk": { "for": "legs", "requires": { "at": "{from}" }, "effects": { "at": "{to}" } } },
        "goals": { "arrive": { "wants": { "at": 3 } } },
        "settings": { "retry_delay": 0 },
    });
    let actions = json!({ "walk": { "outcomes": ["succeed", "fail", "succeed"] }, "walk(1,2)": { "duration": 2 } });
    assert_eq!(history(walker, json!({ "actions": actions }), "at", 6), "0 1 1 2 2 3");
}

#[test]
fn on_start_is_written_on_the_tick_of_the_start() {
    let scenario = json!({ "actions": { "hide": { "on_start": { "x": 7 } } }, "events": alarms(&[2]) });
    assert_eq!(history(worker(), scenario, "x", 3), "0 0 7");
}

#[test]
fn a_flap_is_a_restart_at_most_the_window_after_an_interruption() {
    for (back_at, window, flaps) in [(3, 2, 1), (4, 2, 0), (4, 3, 1), (2, 0, 0)] {
        let scenario = json!({ "action_duration": 99, "flap_window": window, "events": alarms(&[1, back_at]) });
        assert_eq!(run(worker(), scenario).count(Count::Flaps), flaps, "back at {back_at}, window {window}");
    }
}

#[test]
fn only_the_previous_run_makes_a_flap() {
    let scenario = json!({ "flap_window": 99, "actions": { "work": { "duration": 2 } }, "events": alarms(&[1, 2]) });
    assert_eq!(run(worker(), scenario).count(Count::Flaps), 1);
}

#[test]
fn spells_without_a_goal_are_not_switches() {
    let resting = with(worker(), json!({ "goals": { "toil": { "when": { "x": 0 } } } }));
    let events = json!([{ "at": 2, "set": { "x": 1 } }, { "at": 4, "set": { "x": 0 } }]);
    assert_passes(resting, json!({ "events": events, "expect": { "goal_switches": 0, "goals": ["toil", "toil"] } }));
}

#[test]
fn replan_makes_one_more_decision() {
    let decisions = |events| run(worker(), json!({ "action_duration": 99, "events": events })).decisions();
    assert_eq!([json!([]), json!([{ "at": 5, "replan": true }])].map(decisions), [1, 2]);
}
