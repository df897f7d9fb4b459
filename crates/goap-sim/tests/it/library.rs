use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use goap_sim::{Count, Memory, Run, Scenario, Simulator};
use serde_json::{Value, json};

use crate::support::{MAIN, idler, last, load, run, text, with, worker};

/// Flees whenever noise takes `x` above zero.
fn nervous() -> Value {
    let latch = json!({ "source": "x", "output": "alarm", "enter": 0.001, "exit": 0 });
    with(worker(), json!({ "name": "nervous", "latches": [latch] }))
}

fn noise() -> Value {
    json!({ "agents": 70, "duration": 30, "sensors": [{ "fact": "x", "points": [[0, -0.5]], "noise": { "uniform": 1 } }] })
}

fn switches(run: Run) -> u64 {
    Simulator::new().run(&[run]).runs()[0].count(Count::GoalSwitches)
}

#[test]
fn a_run_can_take_another_seed_or_no_noise() {
    let base = load(nervous(), noise()).runs()[0].clone();
    let seeded = load(nervous(), with(noise(), json!({ "seed": 5 }))).runs()[0].clone();
    assert_eq!(switches(base.clone().with_seed(5)), switches(seeded.clone()));
    assert_ne!(switches(base.clone()), switches(seeded));
    assert_eq!(switches(base.without_noise()), 0);
}

#[test]
fn a_patch_goes_beneath_the_variants() {
    let variants = json!({ "plain": {}, "own": { "patch": { "facts": { "n": { "initial": 2 } } } } });
    let files = Memory::new().with(MAIN, text(idler(), json!({ "variants": variants })));
    let report = Scenario::load_patched(&files, MAIN, r#"{ "facts": { "n": { "initial": 1 } } }"#).unwrap().run();
    assert_eq!(Vec::from_iter(report.runs().iter().map(|run| last(run, "n"))), ["1", "2"]);
    assert_eq!(Scenario::load_patched(&files, MAIN, "{").unwrap_err().findings()[0].code(), "syntax");
}

#[test]
fn reports_do_not_depend_on_the_threads_and_progress_adds_up() {
    let scenario = load(nervous(), with(noise(), json!({ "expect": { "goal_switches": { "<": 16 } } })));
    let [one, many] = [1, 5].map(|jobs| {
        let done = AtomicU64::new(0);
        let count = |agent_ticks| _ = done.fetch_add(agent_ticks, Ordering::Relaxed);
        let report = Simulator::new().jobs(NonZeroUsize::new(jobs).unwrap()).progress(&count).run(scenario.runs());
        assert_eq!(done.into_inner(), 70 * 30);
        (report.runs()[0].misses()[0].agent, report.to_string())
    });
    assert_eq!(one, many);
    assert!(one.0 > 0, "the first agent to miss should not be the first agent");
}

#[test]
fn the_timeline_of_a_long_run_is_bounded_and_ends_as_the_run_does() {
    let samples = Vec::from_iter((0..20_000).map(|tick| tick % 2 == 1));
    let report = run(worker(), json!({ "duration": 20_000, "sensors": [{ "fact": "alarm", "samples": samples }] }));
    assert_eq!(report.count(Count::GoalSwitches), 19_999);
    assert!(report.timeline().len() <= 2 * 4096);
    assert_eq!(report.timeline().last().map(|it| (it.tick, it.goal.as_deref())), Some((19_999, Some("flee"))));
}

#[test]
fn the_final_state_is_of_the_last_archetype_that_a_run_reaches() {
    let scenario = |reload_at: f64, fact: &str| {
        let events = json!([{ "at": reload_at, "reload": { "facts": { "late": { "type": "int" } } } }]);
        let keys = json!({ "duration": 1, "dt": 0.1, "events": events, "expect": { "final": { fact: 0 } } });
        Scenario::load_str(MAIN, &text(idler(), keys))
    };
    assert!(scenario(0.9, "late").unwrap().run().passed());
    assert!(scenario(0.95, "n").unwrap().run().passed());
    assert_eq!(scenario(0.95, "late").unwrap_err().findings()[0].code(), "unknown-fact");
}
