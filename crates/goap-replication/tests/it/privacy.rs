//! The bytes are the same whatever the secrets are.

use goap_core::definition::Change;
use goap_core::draft::{Action, Draft, Effect, Fact, Goal, Hook, Latch, fact};
use goap_replication::{Mirror, Subject};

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

/// The names of the facts that a client has of the first agent.
fn sent(rig: &Rig) -> Vec<&str> {
    rig.replica(0).facts().map(|(fact, _)| &*fact.name).collect()
}

/// Everything but `mood` and `shown` derives from `plot`.
fn schemer(plot: Fact) -> Draft {
    let action = Action::new("scheme")
        .sets("copy", fact("plot"))
        .adds("sum", fact("copy"))
        .on_start(Effect::new("early", Change::Set, fact("sum")))
        .hook(Hook::new().reads("latched").writes("computed"))
        .sets("shown", fact("plot"))
        .sets("mood", fact("shown"));
    let draft = Draft::new("schemer").fact(Fact::bool("latched")).fact(plot).fact(Fact::int("shown").public());
    let draft =
        ["computed", "early", "sum", "copy", "mood"].into_iter().fold(draft, |it, name| it.fact(Fact::int(name)));
    draft.latch(Latch::new("early", "latched", 5.0, 3.0)).action(action)
}

#[test]
fn what_derives_from_a_private_fact_is_private_unless_it_is_stated_public() {
    let mut rig = Rig::new(&schemer(Fact::int("plot").private()), 1);
    rig.sync();
    assert_eq!(sent(&rig), ["shown", "mood"]);
}

#[test]
fn packets_from_before_privacy_was_derived_are_read() {
    let (now, mut before) = (schemer(Fact::int("plot").private()), schemer(Fact::int("plot").private()));
    before.facts.iter_mut().for_each(|fact| fact.public = !fact.private);
    let mut rig = Rig::new(&before, 1);
    rig.mirror = Mirror::new(&[&now.check().unwrap()]);
    rig.set(0, "copy", 3_i64);
    rig.sync();
    rig.assert_converged();
}

/// A schemer in a squad with a spy whom clients are not shown, and who tells it a plot and is gone.
fn told(plot: Fact, value: i64) -> (Rig, Vec<Vec<u8>>) {
    let mut rig = Rig::new(&schemer(plot.squad()), 1);
    rig.sync();
    let archetype = Draft::new("spy").fact(Fact::int("plot").squad().private()).build().unwrap();
    let (spy, squad) = (rig.crowd.spawn(&archetype, ()), rig.crowd.add_squad());
    [spy, rig.ids[0]].into_iter().for_each(|id| rig.crowd.set_squad(id, Some(squad), &mut ()).unwrap());
    rig.crowd.agent_mut(spy).unwrap().set(archetype.fact("plot").unwrap(), value).unwrap();
    rig.crowd.despawn(spy, &mut ()).unwrap();
    let mut packets = rig.snapshot();
    rig.deliver(&packets);

    rig.crowd.disband(squad).unwrap();
    rig.crowd.spawn(&rig.archetype, ());
    rig.mirror.add_archetype(&rig.archetype);
    rig.set(0, "mood", 2_i64);
    packets.extend(rig.snapshot());
    rig.deliver(&packets);
    (rig, packets)
}

#[test]
fn a_squad_fact_that_is_private_in_one_archetype_is_sent_for_none() {
    let (rig, packets) = told(Fact::int("plot"), 7);
    assert_eq!((sent(&rig), rig.shown(0, "mood")), (vec!["shown", "mood"], Some(2_i64)));
    assert_eq!(packets, told(Fact::int("plot"), -1000).1);
    assert_eq!(told(Fact::int("plot").public(), 7).0.shown::<i64>(0, "plot"), None);
}

#[test]
fn a_squads_secret_passes_through_an_archetype_to_the_next() {
    let squad_fact = |name| Fact::int(name).squad();
    let mut rig = Rig::new(&Draft::new("gossip").fact(squad_fact("rumour")).fact(squad_fact("ammo")), 1);
    let courier = Draft::new("courier").fact(squad_fact("plot")).fact(squad_fact("rumour"));
    let spy = Draft::new("spy").fact(squad_fact("plot").private()).fact(Fact::int("ammo").private());
    for draft in [courier.action(Action::new("tell").sets("rumour", fact("plot"))), spy] {
        rig.crowd.spawn(&draft.build().unwrap(), ());
    }
    let packets = rig.server.update(rig.now, Subject::all(&rig.crowd).take(1)).unwrap();
    rig.deliver(&[packets[0].bytes().to_vec()]);
    assert_eq!(sent(&rig), ["ammo"]);
}
