//! Spawns, despawns, reloads, restarts and reconnections.

use std::time::Duration;

use goap_core::draft::{Draft, Fact};
use goap_core::{Agent, AgentId, Planner};
use goap_replication::Change::{Despawned, Spawned, Updated};
use goap_replication::{Error, Mirror, Server, Subject};

use crate::rig::{Rig, guard};

#[test]
fn a_lost_despawn_is_sent_until_it_is_acknowledged() {
    let mut rig = Rig::new(&guard(), 2);
    rig.sync();
    rig.crowd.despawn(rig.ids[1], &mut ()).unwrap();
    assert_eq!([(); 6].map(|()| rig.snapshot().len()), [1, 0, 0, 1, 0, 0]);
    assert_eq!(rig.sync(), [Despawned(rig.ids[1])]);
    assert!((0..10).all(|_| rig.snapshot().is_empty()));
}

#[test]
fn a_slot_that_is_reused_between_snapshots_holds_a_new_agent() {
    let mut rig = Rig::new(&guard(), 1);
    rig.sync();
    rig.crowd.despawn(rig.ids[0], &mut ()).unwrap();
    let heir = rig.crowd.spawn(&rig.archetype, ());
    assert_eq!(rig.sync(), [Despawned(rig.ids[0]), Spawned(heir)]);
    assert!(heir.index() == rig.ids[0].index() && rig.mirror.agent(rig.ids[0]).is_none());
}

#[test]
fn a_late_spawn_does_not_undo_its_despawn() {
    let mut rig = Rig::new(&guard(), 1);
    let spawn = rig.snapshot();
    rig.crowd.despawn(rig.ids[0], &mut ()).unwrap();
    assert_eq!([rig.sync(), rig.deliver(&spawn)], [[], []]);
    rig.assert_converged();
}

#[test]
fn a_value_that_changes_back_is_put_right_although_the_change_was_never_acknowledged() {
    let mut rig = Rig::new(&guard(), 1);
    rig.sync();
    rig.set(0, "ammo", 5);
    let packets = rig.snapshot();
    rig.mirror.receive(rig.now, &packets[0]).unwrap();
    rig.set(0, "ammo", 0);
    rig.sync();
    assert_eq!(rig.shown(0, "ammo"), Some(0));
}

#[test]
fn lone_agents_go_by_the_ids_that_the_game_gives_them() {
    let mut rig = Rig::new(&guard(), 1);
    let (mut boss, ids) = (Agent::new(&rig.archetype), [u64::MAX, 7].map(AgentId::from_bits));
    // Its own clock is 50 s ahead of the game's, which has been set back.
    [50, 0, 2].into_iter().for_each(|second| boss.tick(Duration::from_secs(second), &mut Planner::new(), &mut ()));
    let subjects = ids.map(|id| Subject::lone(id, &boss)).into_iter().chain(Subject::all(&rig.crowd));
    let packets = rig.server.update(Duration::from_secs(2), subjects).unwrap();

    let changes = rig.mirror.receive(Duration::ZERO, packets[0].bytes()).unwrap();
    assert_eq!(changes, [rig.ids[0], ids[1], ids[0]].map(Spawned));
    assert_eq!(rig.mirror.agent(ids[0]).unwrap().elapsed(Duration::ZERO), Some(Duration::from_secs(2)));
    assert_eq!(rig.mirror.agent(ids[0]).unwrap().started_at(), Some(Duration::from_secs(50)));
}

#[test]
fn two_agents_in_one_slot_are_refused_and_the_snapshot_is_still_due() {
    let mut rig = Rig::new(&guard(), 1);
    let boss = Agent::new(&rig.archetype);
    let subjects = Subject::all(&rig.crowd).chain([Subject::lone(boss.id(), &boss)]);
    assert_eq!(rig.server.update(rig.now, subjects), Err(Error::DuplicateId(boss.id())));
    assert_eq!(rig.sync(), [Spawned(rig.ids[0])]);
}

#[test]
fn after_a_reload_a_mirror_keeps_its_last_state_until_it_has_the_new_archetype() {
    let mut rig = Rig::new(&guard(), 1);
    rig.set(0, "ammo", 5);
    rig.sync();
    let mut edited = guard();
    edited.facts.insert(0, Fact::int("rank").initial(3));
    let edited = edited.build().unwrap();
    rig.crowd.reload(&rig.archetype, &edited, &mut ());

    let packets = rig.snapshot();
    assert!(matches!(rig.mirror.receive(rig.now, &packets[0]), Err(Error::Mismatch { .. })));
    assert_eq!(rig.shown(0, "ammo"), Some(5));

    rig.mirror.add_archetype(&edited);
    assert_eq!([(); 3].map(|()| rig.sync()).concat(), [Updated(rig.ids[0])]);
    assert_eq!((rig.shown(0, "ammo"), rig.replica(0).get(edited.fact::<i64>("rank").unwrap())), (Some(5), Some(3)));
}

#[test]
fn a_client_may_reload_first() {
    let mut rig = Rig::new(&guard(), 1);
    rig.sync();
    let mut retuned = guard();
    retuned.goals[1].score = 9.0;
    rig.mirror.add_archetype(&retuned.check().unwrap());
    rig.mirror.add_archetype(&guard().fact(Fact::int("rank")).check().unwrap());
    assert_eq!(rig.replica(0).goal().unwrap().score.base, 9.0);
    rig.crowd.spawn(&rig.archetype, ());
    rig.sync();
    rig.assert_converged();
}

#[test]
fn a_restarted_server_replaces_the_world_and_the_old_ones_packets_are_refused() {
    for agents in [0, 1] {
        let mut old = Rig::new(&guard(), 2);
        old.sync();
        old.set(0, "ammo", 5);
        let (late, old_acknowledgement) = (old.snapshot(), {
            old.set(1, "ammo", 5);
            let packets = old.snapshot();
            old.mirror.receive(old.now, &packets[0]).unwrap();
            old.mirror.acknowledgement().unwrap()
        });

        let mut new = Rig { server: Server::new(2), mirror: old.mirror, ..Rig::new(&guard(), agents) };
        new.client = new.server.connect();
        let expected: Vec<_> =
            old.ids.iter().copied().map(Despawned).chain(new.ids.iter().copied().map(Spawned)).collect();
        assert_eq!(new.sync(), expected);
        assert_eq!(new.mirror.receive(new.now, &late[0]), Err(Error::OtherConnection));
        assert_eq!(new.server.receive(new.client, &old_acknowledgement), Err(Error::OtherConnection));
        new.assert_converged();
    }
}

#[test]
fn a_new_mirror_is_told_that_it_needs_a_new_connection() {
    let mut rig = Rig::new(&guard(), 1);
    rig.sync();
    rig.mirror = Mirror::new(&[&rig.archetype]);
    rig.set(0, "ammo", 5);
    let packets = rig.snapshot();
    assert_eq!(rig.mirror.receive(rig.now, &packets[0]), Err(Error::MissingAgent));

    rig.server.disconnect(rig.client).unwrap();
    assert_eq!(rig.server.receive(rig.client, &[]), Err(Error::UnknownClient));
    assert!(rig.snapshot().is_empty());
    rig.client = rig.server.connect();
    rig.sync();
    rig.assert_converged();
}

#[test]
fn sequence_numbers_do_not_wrap_at_16_bits() {
    let mut rig = Rig::new(&Draft::new("clock").fact(Fact::int("n")), 1);
    rig.sync();
    rig.set(0, "n", -1);
    let straggler = rig.snapshot();
    // An outage of more than half of 2^16 packets, after which a 16-bit number would take old for new.
    for n in 0..40_000 {
        rig.set(0, "n", n);
        rig.snapshot();
    }
    rig.set(0, "n", 7);
    assert_eq!([rig.sync(), rig.deliver(&straggler)], [vec![Updated(rig.ids[0])], vec![]]);
    assert_eq!(rig.shown(0, "n"), Some(7));
}

#[test]
fn a_mirror_holds_no_more_agents_than_its_limit() {
    let mut rig = Rig::new(&guard(), 2);
    rig.mirror.set_max_agents(2);
    rig.sync();
    rig.crowd.spawn(&rig.archetype, ());
    let packets = rig.snapshot();
    assert_eq!(rig.mirror.receive(rig.now, &packets[0]), Err(Error::TooManyAgents(2)));
    assert_eq!(rig.mirror.agents().len(), 2);
}
