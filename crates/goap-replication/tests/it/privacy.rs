//! The bytes are the same whatever the secrets are.

use goap_core::draft::{Action, Draft, Fact, Goal, Latch, fact};
use goap_replication::Mirror;

use crate::rig::{Rig, views};

/// All that a client needs.
fn public() -> Draft {
    Draft::new("butler").fact(Fact::bool("smiling")).action(Action::new("polish")).action(Action::new("pour"))
}

/// Whichever goal he has, he polishes first.
fn butler() -> Draft {
    let mut draft = Draft::new("butler")
        .fact(Fact::scalar("greed").private())
        .fact(Fact::bool("tempted").private())
        .fact(Fact::bool("smiling"))
        .fact(Fact::bool("polished").private())
        .fact(Fact::bool("poured").private())
        .latch(Latch::new("greed", "tempted", 5.0, 3.0))
        .goal(Goal::new("poison", fact("poured").is(true)).when(fact("tempted").is(true)).score(5).private())
        .goal(Goal::new("case_the_silver", fact("polished").is(true)).private());
    let pour = Action::new("pour").requires(fact("polished").is(true)).sets("poured", true);
    draft.actions = vec![Action::new("polish").sets("polished", true), pour];
    draft
}

/// Every packet of a run in which the butler's greed takes these values, and the goal and plan that he ends with.
fn run(greed: [f64; 6]) -> (Vec<Vec<Vec<u8>>>, String, usize) {
    let mut rig = Rig::new(&butler(), 1);
    let snapshots = greed.into_iter().enumerate().map(|(snapshot, greed)| {
        rig.set(0, "greed", greed);
        rig.set(0, "smiling", snapshot >= 3);
        let packets = rig.snapshot();
        rig.deliver(&packets);
        packets
    });
    let (packets, mind) = (snapshots.collect(), rig.crowd.agent(rig.ids[0]).unwrap());
    (packets, mind.goal().unwrap().name.clone(), mind.plan().len())
}

#[test]
fn private_facts_private_goals_and_future_steps_leave_no_trace() {
    let (calm, greedy) = (run([0.0; 6]), run([9.0, 1.0, 1e300, 2.0, -4.0, 7.0]));
    assert_eq!([(&*calm.1, calm.2), (&*greedy.1, greedy.2)], [("case_the_silver", 1), ("poison", 2)]);
    assert_eq!(calm.0, greedy.0);
    assert_eq!(calm.0.iter().map(Vec::len).collect::<Vec<_>>(), [1, 0, 0, 1, 0, 0]);
}

#[test]
fn having_secrets_leaves_no_trace() {
    let idle = |mut draft: Draft| {
        draft.goals.iter_mut().for_each(|goal| goal.when = fact("smiling").is(true));
        Rig::new(&draft, 3).snapshot()
    };
    assert_eq!(idle(butler()), idle(public()));
}

#[test]
fn a_replica_has_no_value_for_a_private_fact_and_no_private_goal() {
    let mut rig = Rig::new(&butler(), 1);
    rig.sync();
    assert_eq!((rig.shown::<f64>(0, "greed"), rig.shown::<bool>(0, "tempted")), (None, None));
    assert!(rig.replica(0).goal().is_none());
    assert_eq!(rig.replica(0).action().unwrap().name, "polish");
}

#[test]
fn a_client_needs_only_the_public_part_of_the_archetype() {
    let mut rig = Rig::new(&butler(), 1);
    rig.mirror = Mirror::new(&[&public().check().unwrap()]);
    rig.set(0, "smiling", true);
    rig.sync();
    rig.assert_converged();
    assert_eq!(rig.shown(0, "smiling"), Some(true));
}

#[test]
fn a_reload_that_adds_a_secret_sends_nothing() {
    let mut rig = Rig::new(&butler(), 1);
    rig.sync();
    let (before, mut edited) = (views(&rig.mirror), butler());
    edited.facts.insert(0, Fact::int("debts").private());
    rig.crowd.reload(&rig.archetype, &edited.build().unwrap(), &mut ());
    assert!(rig.snapshot().is_empty());
    rig.set(0, "smiling", true);
    rig.sync();
    rig.assert_converged();
    assert_ne!(views(&rig.mirror), before);
}
