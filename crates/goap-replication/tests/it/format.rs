//! Version 1 of the wire format. The vector must never change: a new format takes a new version.

use std::time::Duration;

use goap_core::draft::{Action, Draft, Fact};
use goap_replication::Fingerprint;

use crate::rig::{Rig, guard};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Has enough bools for a list of changes, and a parameter of every type.
fn herald() -> Draft {
    let shout = Action::new("shout").parameter("a", None).parameter("b", true).parameter("c", -3).parameter("d", 0.5);
    (0..20).fold(guard().action(shout), |draft, n| draft.fact(Fact::bool(format!("flag_{n}"))))
}

#[test]
fn version_1_is_written_and_read_as_it_always_was() {
    let steps: [fn(&mut Rig); 5] = [
        |rig| rig.now = Duration::from_secs(5),
        |rig| {
            rig.set(0, "flag_3", true);
            rig.set(0, "ammo", -1);
        },
        |rig| {
            (0..20).for_each(|n| rig.set(1, &format!("flag_{n}"), n % 2 == 0));
            rig.set(1, "score", -100_000);
            rig.set(1, "health", 1.3);
            rig.set(1, "distance", 1e300);
            rig.set(1, "heading", 0.1);
            rig.set(1, "target", Some(1 << 40));
        },
        |rig| _ = rig.crowd.despawn(rig.ids[0], &mut ()).unwrap(),
        |rig| _ = rig.crowd.spawn(&rig.archetype, ()),
    ];
    let mut rig = Rig::new(&herald(), 2);
    let mut written = format!("fingerprint {}\n", Fingerprint::of(&rig.archetype));
    for (number, step) in steps.into_iter().enumerate() {
        step(&mut rig);
        let packet = rig.snapshot().remove(0);
        written += &format!("snapshot {}\n", hex(&packet));
        // One is lost, so that acknowledgements have a gap to tell of.
        if number != 1 {
            rig.mirror.receive(rig.now, &packet).unwrap();
            let acknowledgement = rig.mirror.acknowledgement().unwrap();
            written += &format!("acknowledgement {}\n", hex(&acknowledgement));
            rig.server.receive(rig.client, &acknowledgement).unwrap();
        }
    }
    rig.assert_converged();
    assert!(written.lines().eq(include_str!("version-1.txt").lines()), "the format has changed to:\n{written}");
}
