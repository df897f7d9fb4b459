//! A server and a client, each with a UDP socket on the loopback address. The server plans, and the client keeps a
//! read-only mirror. A game runs the two in separate programs; here they take turns.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, UdpSocket};
use std::ops::Range;
use std::time::{Duration, SystemTime};

use goap_core::{Crowd, Game, Status, Step};
use goap_replication::{Change, Mirror, Replica, Server, Subject};
use goap_validate::load;

use crate::stage::done_if;
use crate::{Result, Stage, fixture};

const GATE_OPENS: Duration = Duration::from_secs(3);
const OUTAGE: Range<Duration> = Duration::from_millis(2900)..Duration::from_millis(3500);
/// A flood of datagrams cannot hold up a frame.
const DATAGRAMS_PER_FRAME: usize = 256;

/// Every action takes a second.
struct Executors;

impl Game for Executors {
    fn tick(&mut self, _: &mut (), _: Step<'_>, elapsed: Duration) -> Status {
        done_if(elapsed.as_secs() >= 1)
    }
}

/// Two sockets, on ports that the system picks, that hear only each other.
fn sockets() -> io::Result<[UdpSocket; 2]> {
    let [one, other] = [UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?, UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?];
    for (socket, peer) in [(&one, &other), (&other, &one)] {
        socket.connect(peer.local_addr()?)?;
        // The story's frames take no real time, so it waits a little. A game would use `set_nonblocking`.
        socket.set_read_timeout(Some(Duration::from_millis(2)))?;
    }
    Ok([one, other])
}

/// The datagrams that have arrived.
fn datagrams(socket: &UdpSocket) -> io::Result<Vec<Vec<u8>>> {
    let (mut buffer, mut arrived) = ([0; 1500], Vec::new());
    for _ in 0..DATAGRAMS_PER_FRAME {
        match socket.recv(&mut buffer) {
            Ok(length) => arrived.push(buffer[..length].to_vec()),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => break,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(arrived)
}

fn describe(guard: &Replica, now: Duration) -> String {
    match (guard.goal(), guard.action(), guard.elapsed(now)) {
        (Some(goal), Some(action), Some(elapsed)) => {
            format!("{}: {}, {:.1} s in", goal.name, action.name, elapsed.as_secs_f64())
        }
        _ => "idle".into(),
    }
}

/// The client's frame.
fn watch(socket: &UdpSocket, mirror: &mut Mirror, stage: &mut Stage) -> Result {
    for datagram in datagrams(socket)? {
        // A bad packet changes nothing, so it is no reason to stop.
        let changes = mirror.receive(stage.now(), &datagram).inspect_err(|error| stage.say(error));
        for change in changes.unwrap_or_default() {
            if let Change::Spawned(id) | Change::Updated(id) = change
                && let Some(guard) = mirror.agent(id)
            {
                stage.say(format!("{:2} bytes  {}", datagram.len(), describe(guard, stage.now())));
            }
        }
    }
    if let Some(acknowledgement) = mirror.acknowledgement() {
        socket.send(&acknowledgement)?;
    }
    Ok(())
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let guard = load(fixture("guard.goap.json"))?;
    let gate_open = guard.fact::<bool>("gate_open")?;
    let [server_socket, client_socket] = sockets()?;

    let mut crowd = Crowd::new();
    let id = crowd.spawn(&guard, ());
    crowd.agent_mut(id)?.set(guard.fact("intruder")?, true)?;
    let mut server = Server::new(SystemTime::UNIX_EPOCH.elapsed()?.as_secs());
    let client = server.connect();
    let mut mirror = Mirror::new(&[&guard]);

    stage.scene("What a client's mirror shows of a guard who meets an intruder");
    while let Some(now) = stage.frame_before(7.0) {
        crowd.agent_mut(id)?.set(gate_open, now >= GATE_OPENS)?;
        crowd.tick(now, &mut Executors);
        for datagram in datagrams(&server_socket)? {
            server.receive(client, &datagram).unwrap_or_else(|error| stage.say(error));
        }
        for packet in server.update(now, Subject::all(&crowd))? {
            if OUTAGE.contains(&now) {
                stage.say("a packet is lost");
            } else {
                server_socket.send(packet.bytes())?;
            }
        }
        watch(&client_socket, &mut mirror, stage)?;
    }
    Ok(())
}
