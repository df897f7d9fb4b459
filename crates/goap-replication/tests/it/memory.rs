//! Memory stays flat however long a game runs, and whatever a client does.

use goap_core::draft::{Draft, Fact};
use goap_core::{Agent, AgentId};
use goap_replication::Subject;

use crate::rig::{INTERVAL, Rig, options};

/// The most that a server and its mirror hold, where each snapshot has 50 agents under ids that are never used again.
fn peak_bytes(snapshots: u32, answers: bool) -> u64 {
    let measured = allocation_counter::measure(|| {
        let mut rig = Rig::with_options(&Draft::new("spark"), 0, options(|it| it.packets_per_snapshot = 1));
        for snapshot in 0..snapshots {
            let spark = Agent::new(&rig.archetype);
            let ids = (0..50).map(|n| AgentId::from_bits((snapshot * 50 + n).into()));
            let packets = rig.server.update(INTERVAL * snapshot, ids.map(|id| Subject::lone(id, &spark))).unwrap();
            if answers {
                rig.deliver(&[packets[0].bytes().to_vec()]);
            }
        }
    });
    measured.bytes_max
}

#[test]
fn memory_is_flat_under_churn_whether_or_not_the_client_answers() {
    for answers in [true, false] {
        let (short, long) = (peak_bytes(150, answers), peak_bytes(600, answers));
        assert!(long < short + short / 4, "{short} bytes grew to {long}");
    }
}

#[test]
fn a_client_that_missed_thousands_of_despawns_starts_over_and_converges() {
    let mut rig = Rig::new(&Draft::new("spark"), 1);
    rig.sync();
    let spark = Agent::new(&rig.archetype);
    for snapshot in 1..60 {
        let sparks = (0..100).map(|n| Subject::lone(AgentId::from_bits(snapshot * 100 + n), &spark));
        let packets = rig.server.update(rig.now, Subject::all(&rig.crowd).chain(sparks)).unwrap();
        rig.now += INTERVAL;
        if snapshot == 1 {
            rig.deliver(&[packets[0].bytes().to_vec()]);
        }
    }
    (0..5).for_each(|_| drop(rig.sync()));
    rig.assert_converged();
}

#[test]
fn reloaded_archetypes_are_let_go() {
    let peak_bytes = |reloads: u32| {
        let measured = allocation_counter::measure(|| {
            let mut rig = Rig::with_options(&Draft::new("imp"), 1, options(|it| it.packets_per_snapshot = 1));
            for _ in 0..reloads {
                let reloaded = Draft::new("imp").fact(Fact::bool("sly").private()).build().unwrap();
                rig.crowd.reload(&std::mem::replace(&mut rig.archetype, reloaded), &rig.archetype, &mut ());
                rig.mirror.add_archetype(&rig.archetype);
                rig.sync();
            }
        });
        measured.bytes_max
    };
    assert_eq!(peak_bytes(10), peak_bytes(200));
}
