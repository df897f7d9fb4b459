//! Damaged and forged packets, to either side.

use std::time::Duration;

use crc::{CRC_32_ISCSI, Crc};
use fastrand::Rng;
use goap_core::Value;
use goap_core::definition::FactType;
use goap_replication::{Error, Mirror};

use crate::rig::{Rig, guard, views};

/// A rig in the middle of a game, with a packet on its way that has an entry of each kind, and the acknowledgement of
/// the one before.
fn mid_game() -> (Rig, Vec<u8>, Vec<u8>) {
    let mut rig = Rig::new(&guard(), 3);
    rig.sync();
    rig.set(0, "ammo", 3);
    let packets = rig.snapshot();
    rig.mirror.receive(rig.now, &packets[0]).unwrap();
    let acknowledgement = rig.mirror.acknowledgement().unwrap();

    rig.crowd.spawn(&rig.archetype, ());
    rig.crowd.despawn(rig.ids[1], &mut ()).unwrap();
    rig.set(2, "health", 1.0);
    rig.set(2, "heading", 0.1);
    rig.set(2, "target", Some(77));
    let packet = rig.snapshot().remove(0);
    (rig, packet, acknowledgement)
}

/// Every cut, every flipped bit and a byte too many.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let cuts = (0..bytes.len()).map(|len| bytes[..len].to_vec());
    let flips = (0..bytes.len() * 8).map(|bit| {
        let mut flipped = bytes.to_vec();
        flipped[bit / 8] ^= 1 << (bit % 8);
        flipped
    });
    cuts.chain(flips).chain([[bytes, &[0]].concat()])
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
    bytes.extend(CHECKSUM.checksum(&bytes).to_le_bytes());
    bytes
}

/// A packet with some of its body changed, and the right checksum.
fn forged(packet: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = packet[..packet.len() - 4].to_vec();
    for _ in 0..rng.u8(1..4) {
        let at = rng.usize(2..bytes.len());
        match rng.u8(..8) {
            0 => bytes.truncate(at + 1),
            1 => drop(bytes.splice(at..at, vec![[0, 0xff][rng.usize(..2)]; rng.usize(..20)])),
            2 => bytes[at] = rng.u8(..),
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
    }
    sealed(bytes)
}

#[test]
fn a_damaged_snapshot_is_an_error_and_changes_nothing() {
    let (mut rig, packet, acknowledgement) = mid_game();
    let before = views(&rig.mirror);
    for bytes in damaged(&packet).chain([acknowledgement]) {
        assert!(matches!(rig.mirror.receive(rig.now, &bytes), Err(Error::Corrupt(_) | Error::UnsupportedVersion(_))));
    }
    assert_eq!((views(&rig.mirror), rig.mirror.acknowledgement()), (before, None));
    rig.deliver(&[packet]);
    rig.assert_converged();
}

#[test]
fn a_damaged_acknowledgement_is_an_error_and_changes_nothing() {
    let ((mut rig, packet, acknowledgement), (mut untouched, ..)) = (mid_game(), mid_game());
    for bytes in damaged(&acknowledgement).chain([packet]) {
        assert!(matches!(
            rig.server.receive(rig.client, &bytes),
            Err(Error::Corrupt(_) | Error::UnsupportedVersion(_))
        ));
    }
    (0..5).for_each(|_| assert_eq!(rig.snapshot(), untouched.snapshot()));
}

#[test]
fn a_later_version_is_refused_by_number() {
    let (mut rig, mut packet, _) = mid_game();
    packet[1] = 2;
    let message = rig.mirror.receive(rig.now, &packet).unwrap_err().to_string();
    assert_eq!(message, "the packet is in version 2 of the wire format, and this release reads version 1");
}

#[test]
fn an_acknowledgement_of_the_future_is_refused() {
    let ((_, _, acknowledgement), mut fresh) = (mid_game(), Rig::new(&guard(), 1));
    fresh.snapshot();
    let refusal = Error::Corrupt("it acknowledges a packet that was never sent");
    assert_eq!(fresh.server.receive(fresh.client, &acknowledgement), Err(refusal));
}

fn assert_within_bounds(mirror: &Mirror) {
    for agent in mirror.agents() {
        for (fact, value) in agent.facts() {
            assert_eq!(fact.bounded(value), value, "{agent:?}");
            if let (Value::Enum(position), FactType::Enum { values }) = (value, &fact.kind) {
                assert!((position as usize) < values.len());
            }
        }
        assert!(agent.goal().is_none_or(|goal| !goal.private));
        assert!(agent.elapsed(Duration::MAX) >= agent.elapsed(Duration::ZERO));
        assert_eq!(agent.action().is_some(), agent.started_at().is_some());
    }
}

#[test]
fn a_forged_snapshot_changes_nothing_or_shows_values_that_the_archetype_allows() {
    let ((rig, packet, _), mut rng, mut accepted) = (mid_game(), Rng::with_seed(1), 0);
    let before = views(&rig.mirror);
    for _ in 0..10_000 {
        let (mut mirror, bytes, mut is_accepted) = (rig.mirror.clone(), forged(&packet, &mut rng), false);
        let allocated = allocation_counter::measure(|| is_accepted = mirror.receive(rig.now, &bytes).is_ok());
        assert!(allocated.bytes_max < 100 * 1024);
        if is_accepted {
            accepted += 1;
            assert_within_bounds(&mirror);
            mirror.acknowledgement();
        } else {
            assert_eq!((views(&mirror), mirror.acknowledgement()), (before.clone(), None));
        }
    }
    assert!((500..9500).contains(&accepted), "only with {accepted} accepted are both outcomes tried");
}

#[test]
fn forged_acknowledgements_harm_no_other_client() {
    let ((mut rig, _, acknowledgement), mut rng) = (mid_game(), Rng::with_seed(2));
    let forger = std::mem::replace(&mut rig.client, rig.server.connect());
    let accepted = (0..10_000).filter(|_| rig.server.receive(forger, &forged(&acknowledgement, &mut rng)).is_ok());
    assert!((1..9500).contains(&accepted.count()));

    let packets = rig.server.update(rig.now, goap_replication::Subject::all(&rig.crowd)).unwrap();
    let honest = packets.into_iter().filter(|packet| packet.client() == rig.client).map(|packet| packet.into_bytes());
    rig.deliver(&honest.collect::<Vec<_>>());
    rig.assert_converged();
}

#[test]
fn the_longest_forgeries_allocate_little() {
    let (mut rig, ..) = mid_game();
    // After a header for epoch 2, all ones read as despawns without end.
    let despawns = |len: usize| sealed([&b"S\x01\x02\0\0\xe0"[..], &vec![0xff; len]].concat());
    for (bytes, reason) in [(despawns(65_000), "it has too many entries"), (despawns(1 << 20), "it is too long")] {
        let refuse = || assert_eq!(rig.mirror.receive(rig.now, &bytes), Err(Error::Corrupt(reason)));
        assert!(allocation_counter::measure(refuse).bytes_max < 1 << 20);
    }
}
