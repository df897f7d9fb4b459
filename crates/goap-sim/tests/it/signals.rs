use serde_json::{Value, json};

use crate::support::{history, idler, last, run, with, worker};

#[track_caller]
fn assert_sensor(sensor: Value, expected: &str) {
    let fact = sensor["fact"].as_str().unwrap().to_owned();
    assert_eq!(history(idler(), json!({ "sensors": [sensor] }), &fact, expected.split(' ').count() as u32), expected);
}

#[test]
fn ticks_run_while_the_time_is_less_than_the_duration() {
    for (duration, dt, ticks) in [(1.0, 0.1, 10), (0.3, 0.1, 3), (0.31, 0.1, 4), (30.0, 0.016667, 1800), (0.5, 9.0, 1)]
    {
        assert_eq!(run(idler(), json!({ "duration": duration, "dt": dt })).run().setup().ticks(), ticks);
    }
}

#[test]
fn points_are_joined_by_lines_and_flat_outside() {
    assert_sensor(json!({ "fact": "x", "points": [[1, 10], [3, 20], [4, -1]] }), "10 10 15 20 -1 -1");
}

#[test]
fn points_for_an_int_round_halves_away_from_zero_and_stop_at_its_range() {
    assert_sensor(json!({ "fact": "n", "points": [[0, 2.5], [5, -7.5]] }), "3 1 -2 -4 -5 -5");
}

#[test]
fn a_sensor_is_due_on_the_first_tick_at_or_after_each_multiple() {
    assert_sensor(json!({ "fact": "x", "every": 2.5, "points": [[0, 0], [100, 100]] }), "0 0 0 3 3 5 5 5 8");
    assert_sensor(json!({ "fact": "n", "every": 0.25, "samples": [1, 2, 3] }), "1 2 3 3");
}

#[test]
fn samples_can_be_of_any_type() {
    assert_sensor(json!({ "fact": "on", "samples": [true, false] }), "true false");
    assert_sensor(json!({ "fact": "at", "samples": ["armory", "post"] }), r#""armory" "post""#);
    assert_sensor(json!({ "fact": "target", "samples": [u64::MAX, null] }), "18446744073709551615 null");
    assert_sensor(json!({ "fact": "n", "samples": [3.0, 9000] }), "3 5000");
}

#[test]
fn samples_stop_writing_after_the_last() {
    let events = json!([{ "at": 2, "set": { "x": 1 } }]);
    let scenario = json!({ "sensors": [{ "fact": "x", "samples": [0, 8] }], "events": events });
    assert_eq!(history(idler(), scenario, "x", 4), "0 8 1 1");
}

#[test]
fn initial_is_a_filters_first_sample() {
    let scenario = json!({ "initial": { "smooth": 8 }, "sensors": [{ "fact": "smooth", "samples": [0] }] });
    assert_eq!(history(idler(), scenario, "smooth", 2), "8 0.0078125", "a second halves it ten times");
}

#[test]
fn events_go_by_time_and_then_by_file_order() {
    let set = |at: f64, n: i32| json!({ "at": at, "set": { "n": n } });
    let events = [set(2.9, 4), set(1.0, 1), set(2.1, 3), set(1.0, 2), set(99.0, 5)];
    assert_eq!(history(idler(), json!({ "events": events }), "n", 5), "0 2 2 4 4");
}

#[test]
fn drift_comes_before_events_and_events_before_sensors() {
    let scenario = json!({
        "drift": { "x": 1 },
        "events": [{ "at": 2, "set": { "x": 50 } }, { "at": 4, "set": { "x": 60 } }],
        "sensors": [{ "fact": "x", "every": 4, "samples": [10, 20] }],
    });
    assert_eq!(history(idler(), scenario, "x", 6), "10 11 50 51 20 21");
}

#[test]
fn drift_passes_the_filter_and_never_overflows() {
    assert_eq!(history(idler(), json!({ "initial": { "smooth": 0 }, "drift": { "smooth": 2 } }), "smooth", 3), "0 2 4");
    assert_eq!(last(&run(idler(), json!({ "drift": { "x": 1e308 } })), "x"), f64::MAX.to_string());
}

#[test]
fn the_running_actions_drift_is_added_to_the_scenarios() {
    let scenario = json!({
        "drift": { "x": 1 },
        "actions": { "work": { "drift": { "x": 10 } } },
        "events": [{ "at": 2, "set": { "alarm": true } }],
    });
    assert_eq!(history(worker(), scenario, "x", 5), "0 11 22 23 24");
}

fn noisy(noise: Value, changes: Value) -> Vec<f64> {
    let scenario = with(json!({ "sensors": [{ "fact": "x", "points": [[0, 10]], "noise": noise }] }), changes);
    history(idler(), scenario, "x", 3).split(' ').map(|value| value.parse().unwrap()).collect()
}

#[test]
fn noise_is_the_same_on_every_platform() {
    assert_eq!(noisy(json!({ "uniform": 1 }), json!({})), [10.769579633069826, 9.539724906734012, 9.434124554215387]);
    assert_eq!(
        noisy(json!({ "gaussian": 1 }), json!({})),
        [10.576682667069248, 10.243813180011978, 10.315977081760535]
    );
}

#[test]
fn noise_depends_on_the_seed_but_not_on_the_crowd() {
    let draws = |changes| noisy(json!({ "uniform": 1 }), changes);
    assert_eq!(draws(json!({ "agents": 40 })), draws(json!({ "seed": 1 })));
    assert_ne!(draws(json!({ "seed": 2 })), draws(json!({ "seed": 1 })));
}

#[test]
fn each_agent_has_noise_of_its_own() {
    let sensors = json!([{ "fact": "x", "points": [[0, 0]], "noise": { "uniform": 1 } }]);
    let expect = json!({ "final": { "x": { ">": 0 } } });
    let report = run(idler(), json!({ "agents": 1000, "duration": 1, "sensors": sensors, "expect": expect }));
    assert!((440..560).contains(&report.misses()[0].agents), "{report}");
}

#[test]
fn huge_noise_gives_finite_values() {
    let sensors = json!([{ "fact": "x", "points": [[0, 1e308], [9, -1e308]], "noise": { "gaussian": 1.7e308 } }]);
    assert!(last(&run(idler(), json!({ "agents": 20, "sensors": sensors })), "x").parse::<f64>().unwrap().is_finite());
}
