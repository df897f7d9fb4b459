//! Whatever the network does, a mirror shows only states that the server had, in order, and converges.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fastrand::Rng;
use goap_core::definition::{FactDef, FactType};
use goap_core::draft::{Draft, Fact};
use goap_core::{AgentId, Archetype, Crowd, Game, Status, Step, Value};
use goap_replication::{Change, ClientId, Mirror, Server, Subject};

use crate::rig::{INTERVAL, View, guard, options, views};

#[derive(Clone, Copy)]
struct Weather {
    loss: f64,
    duplication: f64,
    /// In snapshots. Each packet has its own delay, which is what reorders them.
    max_delay: u32,
}

/// One direction of a connection.
#[derive(Default)]
struct Pipe(Vec<(u32, Vec<u8>)>);

impl Pipe {
    fn send(&mut self, bytes: &[u8], weather: Weather, rng: &mut Rng) {
        for _ in 0..1 + u8::from(rng.f64() < weather.duplication) {
            if rng.f64() >= weather.loss {
                self.0.push((rng.u32(..=weather.max_delay), bytes.to_vec()));
            }
        }
    }

    fn arrivals(&mut self, rng: &mut Rng) -> Vec<Vec<u8>> {
        let mut arrived: Vec<_> = self.0.extract_if(.., |(delay, _)| *delay == 0).map(|(_, bytes)| bytes).collect();
        self.0.iter_mut().for_each(|(delay, _)| *delay -= 1);
        rng.shuffle(&mut arrived);
        arrived
    }
}

/// Each agent's states, oldest first.
type History = BTreeMap<AgentId, Vec<View>>;

struct Client {
    id: ClientId,
    mirror: Mirror,
    down: Pipe,
    up: Pipe,
    /// For each agent that it was told of, how far through its history it has come.
    reached: BTreeMap<AgentId, usize>,
    despawned: BTreeSet<AgentId>,
}

impl Client {
    fn receive(&mut self, bytes: &[u8], history: &History) {
        for change in self.mirror.receive(Duration::ZERO, bytes).unwrap() {
            match change {
                Change::Spawned(id) => assert!(self.reached.insert(id, 0).is_none() && !self.despawned.contains(&id)),
                Change::Despawned(id) => assert!(self.reached.remove(&id).is_some() && self.despawned.insert(id)),
                Change::Updated(id) => *self.reached.get_mut(&id).unwrap() += 1,
                _ => unreachable!(),
            }
            if let Change::Spawned(id) | Change::Updated(id) = change {
                let (shown, reached) =
                    (View::shown(self.mirror.agent(id).unwrap()), self.reached.get_mut(&id).unwrap());
                let ahead = history[&id][*reached..].iter().position(|had| *had == shown);
                *reached += ahead.unwrap_or_else(|| panic!("{shown:?} is not a later state of the server's"));
            }
        }
    }

    /// Nothing has changed without being reported.
    fn assert_unchanged_since(&self, history: &History) {
        assert_eq!(self.mirror.agents().len(), self.reached.len());
        for shown in views(&self.mirror) {
            assert_eq!(shown, history[&shown.id][self.reached[&shown.id]]);
        }
    }
}

/// Ends actions at random.
struct Dice<'a>(&'a mut Rng);

impl Game for Dice<'_> {
    fn tick(&mut self, _: &mut (), _: Step<'_>, _: Duration) -> Status {
        [Status::Running, Status::Running, Status::Succeeded, Status::Failed][self.0.usize(..4)]
    }
}

fn any_value(fact: &FactDef, rng: &mut Rng) -> Value {
    match &fact.kind {
        FactType::Bool => Value::Bool(rng.bool()),
        &FactType::Int { min, max, .. } => Value::Int(rng.i64(min..=max)),
        FactType::Scalar { .. } => Value::Scalar(rng.f64() * 12.0 - 2.0),
        FactType::Enum { values } => Value::Enum(rng.u32(..values.len() as u32)),
        FactType::Object => Value::Object(rng.bool().then(|| rng.u64(..))),
    }
}

struct World {
    rng: Rng,
    /// Two versions of the guard, the one in use first, and then a wolf.
    archetypes: [Archetype; 3],
    crowd: Crowd,
    server: Server,
    packet_bytes: usize,
    clients: Vec<Client>,
    history: History,
    now: Duration,
}

impl World {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let wolf = (0..20).fold(Draft::new("wolf"), |wolf, n| wolf.fact(Fact::bool(format!("scent_{n}"))));
        let archetypes = [guard(), guard().fact(Fact::int("rank").range(0, 3)), wolf].map(|it| it.build().unwrap());
        let options = options(|it| (it.packet_bytes, it.packets_per_snapshot) = (rng.usize(140..300), rng.usize(1..6)));
        let (server, packet_bytes) = (Server::with_options(seed, options).unwrap(), options.packet_bytes);
        let (crowd, clients, history, now) = Default::default();
        Self { rng, archetypes, crowd, server, packet_bytes, clients, history, now }
    }

    fn join(&mut self) {
        let (id, mirror) = (self.server.connect(), Mirror::new(&self.archetypes.each_ref().map(|it| &**it)));
        let (down, up, reached, despawned) = Default::default();
        self.clients.push(Client { id, mirror, down, up, reached, despawned });
    }

    fn play(&mut self) {
        let rng = &mut self.rng;
        for id in self.crowd.agents().map(|mind| mind.id()).collect::<Vec<_>>() {
            let archetype = self.crowd.archetype(id).unwrap().clone();
            for _ in 0..rng.u8(..3) {
                let fact = rng.choice(archetype.facts()).unwrap();
                self.crowd.agent_mut(id).unwrap().set_values(&[(fact.id, any_value(fact, rng))]).unwrap();
            }
            if rng.u8(..30) == 0 {
                self.crowd.despawn(id, &mut ()).unwrap();
            }
        }
        while self.crowd.len() < 8 || rng.u8(..4) == 0 {
            self.crowd.spawn(&self.archetypes[2 * rng.usize(..2)], ());
        }
        if rng.u8(..25) == 0 {
            self.crowd.reload(&self.archetypes[0], &self.archetypes[1], &mut ());
            self.archetypes.swap(0, 1);
        }
        self.crowd.tick(self.now, &mut Dice(rng));
        for mind in self.crowd.agents() {
            self.history.entry(mind.id()).or_default().push(View::due(mind));
        }
    }

    /// Takes a snapshot and lets the network run. Returns how many packets the server sent.
    fn exchange(&mut self, weather: Weather) -> usize {
        let subjects = Subject::all(&self.crowd).map(|it| it.every(1 + it.id().index() as u32 % 3));
        let packets = self.server.update(self.now, subjects).unwrap();
        assert!(packets.iter().all(|packet| packet.bytes().len() <= self.packet_bytes));
        for client in &mut self.clients {
            for packet in packets.iter().filter(|packet| packet.client() == client.id) {
                client.down.send(packet.bytes(), weather, &mut self.rng);
            }
            client.down.arrivals(&mut self.rng).iter().for_each(|bytes| client.receive(bytes, &self.history));
            client.assert_unchanged_since(&self.history);
            client.mirror.acknowledgement().into_iter().for_each(|it| client.up.send(&it, weather, &mut self.rng));
            client.up.arrivals(&mut self.rng).iter().for_each(|it| self.server.receive(client.id, it).unwrap());
        }
        self.now += INTERVAL;
        packets.len()
    }
}

fn check(weather: Weather) {
    for seed in 0..12 {
        println!("seed {seed}");
        let mut world = World::new(seed);
        for snapshot in 0..120 {
            if [0, 40, 110].contains(&snapshot) {
                world.join();
            }
            world.play();
            world.exchange(weather);
        }
        // The game stands still and the weather does not improve. Silence means that all is acknowledged.
        let mut silent_for = 0;
        let fell_silent = (0..2000).any(|_| {
            silent_for = if world.exchange(weather) == 0 { silent_for + 1 } else { 0 };
            silent_for > weather.max_delay + 5
        });
        assert!(fell_silent);
        for client in &world.clients {
            assert_eq!(views(&client.mirror), world.crowd.agents().map(View::due).collect::<Vec<_>>());
        }
    }
}

#[test]
fn mirrors_stay_true_under_loss() {
    check(Weather { loss: 0.5, duplication: 0.0, max_delay: 0 });
}

#[test]
fn mirrors_stay_true_under_duplication() {
    check(Weather { loss: 0.0, duplication: 0.6, max_delay: 1 });
}

#[test]
fn mirrors_stay_true_under_reordering() {
    check(Weather { loss: 0.0, duplication: 0.0, max_delay: 8 });
}

#[test]
fn mirrors_stay_true_under_all_of_it_with_very_late_packets() {
    check(Weather { loss: 0.3, duplication: 0.3, max_delay: 40 });
}
