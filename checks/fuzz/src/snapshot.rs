//! From a series of packets to a mirror's agents. The server gets each too, as if it were an acknowledgement.

use std::time::Duration;

use crc::{CRC_32_ISCSI, Crc};
use goap_core::{AgentId, Crowd, Value};
use goap_replication::{Change, Mirror, Replica, Server, Subject};

use crate::examples::Examples;
use crate::skirmish::{Dice, SOLDIER, TICK, VETERAN, check_value};
use crate::{BETWEEN, pieces};

static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
const CHECKSUM_BYTES: usize = 4;

pub(crate) fn seeds(_: &Examples) -> Vec<Vec<u8>> {
    (0..24).map(conversation).collect()
}

fn conversation(seed: u64) -> Vec<u8> {
    let (mut dice, mut server, mut mirror, mut packets) = (Dice::new(seed), Server::new(1), mirror(), Vec::new());
    let (mut crowd, client) = (dice.muster(|| ()), server.connect());
    for _ in 0..2 + seed % 6 {
        let first = crowd.agents().next().map(|mind| mind.id());
        match (dice.0.u8(..8), first) {
            (0, _) => drop(crowd.reload(&SOLDIER, &VETERAN, &mut dice)),
            (1, Some(id)) => drop(crowd.despawn(id, &mut dice)),
            (2, _) => drop(crowd.spawn(&SOLDIER, ())),
            _ => dice.play(&mut crowd),
        }
        dice.play(&mut crowd);
        for packet in server.update(crowd.now().time(), Subject::all(&crowd)).unwrap() {
            mirror.receive(crowd.now().time(), packet.bytes()).unwrap();
            let acknowledgement = mirror.acknowledgement().unwrap();
            server.receive(client, &acknowledgement).unwrap();
            packets.extend([packet.into_bytes(), acknowledgement]);
        }
    }
    Vec::from_iter(packets.iter().map(|packet| &packet[..packet.len() - CHECKSUM_BYTES])).join(&BETWEEN[..])
}

fn mirror() -> Mirror {
    Mirror::new(&[&SOLDIER, &VETERAN])
}

/// The input's packets have no checksums, since no fuzzer would get past them.
pub(crate) fn check(input: &[u8]) -> bool {
    let (mut mirror, mut honest_mirror, mut crowd, mut server) = (mirror(), mirror(), Crowd::new(), Server::new(1));
    let (client, honest_client, mut dice) = (server.connect(), server.connect(), Dice::new(0));
    let (id, mut is_shown) = (crowd.spawn(&SOLDIER, ()), false);
    for (piece, tick) in pieces(input).zip(0..) {
        let bytes = [piece, &CHECKSUM.checksum(piece).to_le_bytes()].concat();
        is_shown |= check_packet(&mut mirror, TICK * tick, &bytes);
        if bytes.starts_with(b"A") {
            dice.play(&mut crowd);
            let packets = server.update(crowd.now().time(), Subject::all(&crowd)).unwrap();
            for packet in packets.iter().filter(|packet| packet.client() == honest_client) {
                honest_mirror.receive(TICK * tick, packet.bytes()).expect("another client did this one no harm");
            }
            let action = crowd.agent(id).unwrap().step().map(|step| step.action().id);
            assert_eq!(honest_mirror.agent(id).unwrap().action().map(|action| action.id), action);
        }
        _ = server.receive(client, &bytes);
    }
    is_shown
}

/// Returns whether the packet changed anything.
fn check_packet(mirror: &mut Mirror, now: Duration, bytes: &[u8]) -> bool {
    let before = views(mirror);
    let Ok(changes) = mirror.receive(now, bytes) else {
        assert_eq!((views(mirror), mirror.acknowledgement()), (before, None), "a refused packet changed the mirror");
        return false;
    };
    let (after, mut ids) = (views(mirror), Vec::from_iter(before.iter().map(|view| view.id)));
    for change in &changes {
        match *change {
            Change::Spawned(id) => ids.push(id),
            Change::Despawned(id) => drop(ids.remove(ids.iter().position(|&it| it == id).expect("it was there"))),
            _ => {}
        }
    }
    ids.sort_by_key(|id| id.index());
    assert!(ids.iter().eq(after.iter().map(|view| &view.id)), "{changes:?} do not give {after:?}");
    for View { id, .. } in after.iter().filter(|view| !before.contains(view)) {
        assert!(changes.contains(&Change::Spawned(*id)) || changes.contains(&Change::Updated(*id)), "{changes:?}");
    }
    mirror.acknowledgement();
    assert_eq!(mirror.receive(now, bytes), Ok(Vec::new()), "a repeated packet changed the mirror");
    mirror.acknowledgement();
    !changes.is_empty()
}

/// All that a client can learn of an agent.
#[derive(Debug, PartialEq)]
struct View {
    id: AgentId,
    values: Vec<Value>,
    goal: Option<usize>,
    run: Option<(usize, Duration)>,
}

fn views(mirror: &Mirror) -> Vec<View> {
    mirror.agents().map(view).collect()
}

fn view(agent: &Replica) -> View {
    agent.facts().for_each(|(fact, value)| check_value(fact, value));
    assert!(agent.facts().all(|(fact, _)| !fact.private) && agent.goal().is_none_or(|goal| !goal.private));
    assert!(agent.elapsed(Duration::MAX) >= agent.elapsed(Duration::ZERO));
    assert_eq!(agent.action().is_some(), agent.started_at().is_some());
    View {
        id: agent.id(),
        values: agent.facts().map(|(_, value)| value).collect(),
        goal: agent.goal().map(|goal| goal.id.index()),
        run: agent.action().map(|action| action.id.index()).zip(agent.started_at()),
    }
}
