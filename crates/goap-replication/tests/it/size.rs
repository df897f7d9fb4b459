//! The figures in the manual.

use std::collections::VecDeque;

use fastrand::Rng;
use goap_core::draft::{Action, Draft, Fact, Goal, fact};

use crate::rig::Rig;

const AGENTS: usize = 50;
const SNAPSHOTS: usize = 100;

fn soldier() -> Draft {
    let draft = Draft::new("soldier")
        .fact(Fact::scalar("health").range(0, 100).precision(0.1))
        .fact(Fact::scalar("distance").range(0, 500).precision(0.01))
        .action(Action::new("stand_guard").sets("relieved", true))
        .goal(Goal::new("hold", fact("relieved").is(true)))
        .fact(Fact::bool("relieved").private());
    (0..64).fold(draft, |draft, n| draft.fact(Fact::bool(format!("flag_{n}"))))
}

/// The mean bytes per agent and snapshot, where an acknowledgement misses so many snapshots on its way.
fn bytes_per_agent(missed: usize) -> f64 {
    let (mut rig, mut rng, mut bytes) = (Rig::new(&soldier(), AGENTS), Rng::with_seed(1), 0);
    // A server that started in 2026 and has run for a day, since both make headers longer.
    rig.server = goap_replication::Server::new(1_798_000_000);
    (rig.client, rig.now) = (rig.server.connect(), std::time::Duration::from_hours(24));
    rig.sync();
    let flags: Vec<_> = (0..64).map(|n| rig.archetype.fact::<bool>(&format!("flag_{n}")).unwrap()).collect();
    let mut acknowledgements = VecDeque::new();
    for _ in 0..SNAPSHOTS {
        for agent in 0..AGENTS {
            rig.set(agent, "health", rng.f64() * 100.0);
            rig.set(agent, "distance", rng.f64() * 500.0);
            let mut agent = rig.crowd.agent_mut(rig.ids[agent]).unwrap();
            for &flag in rng.choose_multiple(&flags, 4) {
                agent.set(flag, agent.get(flag) == Some(false)).unwrap();
            }
        }
        let packets = rig.snapshot();
        bytes += packets.iter().map(Vec::len).sum::<usize>();
        let changes = packets.iter().map(|packet| rig.mirror.receive(rig.now, packet).unwrap().len());
        assert_eq!(changes.sum::<usize>(), AGENTS);
        acknowledgements.extend(rig.mirror.acknowledgement());
        if acknowledgements.len() > missed {
            rig.server.receive(rig.client, &acknowledgements.pop_front().unwrap()).unwrap();
        }
    }
    bytes as f64 / (AGENTS * SNAPSHOTS) as f64
}

#[test]
fn a_busy_agent_takes_under_16_bytes_at_any_round_trip() {
    let manual = include_str!("../../../../docs/networking.md");
    let rows = [("under 100 ms", 0), ("100 to 200 ms", 1), ("200 to 300 ms", 2), ("2 s", 20)].map(|(trip, missed)| {
        let bytes = bytes_per_agent(missed);
        assert!(bytes < 16.0, "{bytes} bytes at a round trip of {trip}");
        format!("| {trip} | {bytes:.1} |\n")
    });
    assert!(manual.contains(&rows.concat()), "the manual should say:\n{}", rows.concat());
}

#[test]
fn nothing_is_sent_for_acknowledged_agents() {
    let mut rig = Rig::new(&soldier(), AGENTS);
    rig.sync();
    assert!((0..20).all(|_| rig.snapshot().is_empty()));
    assert_eq!(rig.mirror.acknowledgement(), None);
}

#[test]
fn acknowledged_agents_add_nothing_to_anothers_packet() {
    let [alone, in_a_crowd] = [1, AGENTS].map(|agents| {
        let mut rig = Rig::new(&soldier(), agents);
        rig.sync();
        rig.set(0, "flag_7", true);
        rig.snapshot()
    });
    assert_eq!(alone.len(), 1);
    assert_eq!(alone, in_a_crowd);
}
