//! What a replica shows of facts, goals and actions.

use std::time::Duration;

use goap_core::draft::{Draft, Fact};
use goap_core::{Status, Value};
use goap_replication::Change;

use crate::rig::{INTERVAL, Rig, guard};

/// Checks what a mirror shows for each write, both as a delta and to a client that joins then.
#[track_caller]
fn check<T: Into<Value> + Copy>(fact: Fact, cases: &[(T, T)]) {
    let draft = Draft::new("probe").fact(fact);
    let mut early = Rig::new(&draft, 1);
    early.sync();
    for &(written, shown) in cases {
        for rig in [&mut early, &mut Rig::new(&draft, 1)] {
            let fact = rig.archetype.facts()[0].id;
            rig.crowd.agent_mut(rig.ids[0]).unwrap().set_values(&[(fact, written.into())]).unwrap();
            rig.sync();
            assert_eq!(rig.replica(0).value(fact), Some(shown.into()));
        }
    }
}

fn exact<T: Copy, const N: usize>(values: [T; N]) -> [(T, T); N] {
    values.map(|value| (value, value))
}

#[test]
fn a_scalar_shows_the_nearest_step_within_its_bounds() {
    check(Fact::scalar("x").range(0, 1).precision(0.1), &[(0.34, 0.3), (0.66, 0.7), (0.99, 1.0), (0.01, 0.0)]);
    check(Fact::scalar("x").range(-7, 11).precision(4.0), &[(-7.0, -7.0), (-5.0, -4.0), (10.5, 11.0), (1.0, 0.0)]);
    check(Fact::scalar("x").range(0.2, 0.3).precision(5.0), &[(0.25, 0.2)]);
    check(Fact::scalar("x").precision(0.01), &[(-1234.5678, -1234.57), (1e9 + 0.123, 1e9 + 0.12)]);
}

#[test]
fn a_scalar_too_large_for_its_steps_is_exact() {
    check(Fact::scalar("x").precision(0.01), &exact([1e300, f64::MIN, 3.0, f64::MAX]));
    check(Fact::scalar("x").range(1e200, 1e201).precision(1.0), &exact([2e200]));
    check(Fact::scalar("x").precision(5e-324), &exact([0.1, 0.0, 1e-323]));
    check(Fact::scalar("x").precision(1e308), &[(f64::MAX, f64::MAX), (1.0, 0.0)]);
}

#[test]
fn everything_without_a_precision_is_exact() {
    const LARGEST: i64 = (1 << 53) - 1;
    check(Fact::scalar("x"), &exact([0.1, 0.1f32.into(), -2.5, 5e-324, f64::MAX, f64::MIN, 0.0]));
    check(Fact::int("x").range(-LARGEST as f64, LARGEST as f64), &exact([LARGEST, -LARGEST, -1, 0]));
    check(Fact::int("x").range(-5, -5), &exact([-5]));
    check(Fact::int("x").range(1000, 1003), &exact([1003, 1001]));
    check(Fact::object("x"), &exact([Some(0), Some(u64::MAX), None]));
    check(Fact::enumeration("x", ["a", "b", "c"]), &exact([Value::Enum(2), Value::Enum(0)]));
}

#[test]
fn a_change_below_the_precision_sends_nothing() {
    let mut rig = Rig::new(&guard(), 1);
    rig.sync();
    rig.set(0, "distance", 0.2);
    assert!(rig.snapshot().is_empty());
    rig.set(0, "distance", 0.3);
    assert_eq!(rig.sync(), [Change::Updated(rig.ids[0])]);
}

#[test]
fn a_latch_shows_the_servers_output_and_does_not_run_on_the_rounded_source() {
    let mut rig = Rig::new(&guard(), 1);
    rig.set(0, "health", 2.12);
    rig.sync();
    assert_eq!((rig.shown(0, "health"), rig.shown(0, "hurt")), (Some(2.0), Some(false)));
}

#[test]
fn the_servers_handles_read_a_replica_and_another_archetypes_do_not() {
    let mut rig = Rig::new(&guard(), 1);
    let gate = rig.archetype.choice(rig.archetype.fact("at").unwrap(), "gate").unwrap();
    rig.set(0, "at", gate);
    rig.sync();
    assert_eq!(rig.shown(0, "at"), Some(gate));

    let thief = Draft::new("thief").fact(Fact::bool("traitor")).fact(Fact::bool("armed")).build().unwrap();
    assert_eq!(rig.replica(0).get(thief.fact::<bool>("armed").unwrap()), None);
    assert_eq!(rig.replica(0).value(thief.fact_id("armed").unwrap()), None);
}

#[test]
fn a_replica_gives_the_goal_and_the_action_with_its_parameters() {
    let mut rig = Rig::new(&guard(), 1);
    rig.sync();
    let (goal, action) = (rig.replica(0).goal().unwrap(), rig.replica(0).action().unwrap());
    assert_eq!((goal.name.as_str(), action.kind()), ("arm", "walk"));
    assert_eq!(action.parameter("to").and_then(|to| to.text()), Some("armory"));
}

#[test]
fn elapsed_time_runs_on_the_clients_clock_and_ignores_later_jitter() {
    let mut rig = Rig::new(&guard(), 1);
    let on_client = |millis: u64| Duration::from_millis(70_000 + millis);
    for _lost in 0..3 {
        rig.snapshot();
    }
    let packets = rig.snapshot();
    rig.mirror.receive(on_client(0), &packets[0]).unwrap();
    assert_eq!(rig.replica(0).elapsed(on_client(0)), Some(3 * INTERVAL));
    assert_eq!(rig.replica(0).elapsed(Duration::ZERO), Some(Duration::ZERO));

    for is_acknowledged in [false, true] {
        rig.set(0, "ammo", 1 + i64::from(is_acknowledged));
        let packets = rig.snapshot();
        rig.mirror.receive(on_client(900), &packets[0]).unwrap();
        assert_eq!(rig.replica(0).elapsed(on_client(1000)), Some(13 * INTERVAL));
        rig.deliver(&[]);
    }
}

#[test]
fn the_same_action_again_starts_from_zero() {
    let mut rig = Rig::new(&guard(), 1);
    rig.set(0, "health", 0.0);
    rig.sync();
    let ticket = rig.crowd.agent(rig.ids[0]).unwrap().step().unwrap().ticket();
    rig.crowd.agent_mut(rig.ids[0]).unwrap().report(ticket, Status::Succeeded);
    rig.sync();
    assert_eq!(rig.replica(0).action().unwrap().name, "bandage");
    assert_eq!((rig.replica(0).started_at(), rig.replica(0).elapsed(rig.now)), (Some(INTERVAL), Some(Duration::ZERO)));
}
