//! Pauses and quickloads.

use std::time::Duration;

use goap_replication::{Mirror, Subject};

use crate::rig::{INTERVAL, Rig, guard};

/// Updates the server so many times with the clock as it last was, and gives the packets.
fn paused(rig: &mut Rig, updates: usize) -> Vec<Vec<u8>> {
    let now = rig.now - INTERVAL;
    let packets = (0..updates).flat_map(|_| rig.server.update(now, Subject::all(&rig.crowd)).unwrap());
    packets.map(|packet| packet.into_bytes()).collect()
}

fn after(snapshots: usize) -> Rig {
    let mut rig = Rig::new(&guard(), 1);
    (0..snapshots).for_each(|_| drop(rig.sync()));
    rig
}

#[test]
fn a_client_that_joins_in_a_pause_sees_the_world_at_once() {
    let mut rig = after(4);
    (rig.client, rig.mirror) = (rig.server.connect(), Mirror::new(&[&rig.archetype]));
    let packets = paused(&mut rig, 1);
    rig.deliver(&packets);
    rig.assert_converged();
    assert_eq!(rig.replica(0).elapsed(rig.now), Some(3 * INTERVAL));
}

#[test]
fn in_a_pause_changes_are_sent_and_resent_at_the_usual_rate() {
    let mut rig = after(2);
    rig.set(0, "ammo", 5_i64);
    let packets = paused(&mut rig, 60);
    assert_eq!(packets.len(), 4, "at 0.1, 0.4, 0.7 and 1 s");
    rig.deliver(&packets[3..]);
    rig.assert_converged();
    assert_eq!((paused(&mut rig, 60).len(), rig.mirror.server_time()), (0, Some(INTERVAL)));
}

#[test]
fn a_quickload_within_one_action_moves_its_elapsed_time() {
    let mut rig = after(3);
    let early = (rig.crowd.save().unwrap(), 3);
    (0..20).for_each(|_| drop(rig.sync()));
    let (late, mut on_client) = ((rig.crowd.save().unwrap(), 23), rig.now);
    for (save, frames) in [&early, &late, &early] {
        rig.crowd.restore(save, std::slice::from_ref(&rig.archetype), &mut ()).unwrap();
        // The agents go on with the clock that was saved, and the server with its own.
        rig.crowd.tick(INTERVAL * *frames, &mut ());
        let packets = rig.server.update(on_client, Subject::all(&rig.crowd).map(|it| it.every(50))).unwrap();
        // No acknowledgement goes back, as on a slow link.
        rig.mirror.receive(on_client, packets[0].bytes()).unwrap();
        assert_eq!(rig.replica(0).elapsed(on_client), Some(INTERVAL * *frames));
        on_client += Duration::from_millis(100);
    }
}
