//! What the tests share: an archetype with every kind of fact, and a server with one mirror.

use std::time::Duration;

use goap_core::definition::FactType;
use goap_core::draft::{Action, Draft, Fact, Goal, Latch, fact};
use goap_core::{AgentId, Archetype, Crowd, FactValue, Level, Mind, Value};
use goap_replication::{Change, ClientId, Mirror, Options, Packet, Replica, Server, Subject};

pub(crate) const INTERVAL: Duration = Duration::from_millis(100);

pub(crate) fn guard() -> Draft {
    let walk = |to: &str| Action::new(format!("walk_{to}")).kind("walk").parameter("to", to).sets("at", to);
    Draft::new("guard")
        .fact(Fact::bool("traitor").private())
        .fact(Fact::bool("armed"))
        .fact(Fact::bool("hurt"))
        .fact(Fact::int("ammo").range(-2, 30))
        .fact(Fact::int("score"))
        .fact(Fact::scalar("health").range(0, 8).initial(8).precision(0.25))
        .fact(Fact::scalar("distance").precision(0.5))
        .fact(Fact::scalar("heading"))
        .fact(Fact::enumeration("at", ["post", "armory", "gate"]))
        .fact(Fact::object("target"))
        .latch(Latch::new("health", "hurt", 2.1, 4.0))
        .action(walk("armory"))
        .action(walk("gate"))
        .action(Action::new("take_rifle").requires(fact("at").is("armory")).sets("armed", true))
        .action(Action::new("bandage").adds("health", 3.0))
        .goal(Goal::new("betray", fact("at").is("gate")).when(fact("traitor").is(true)).score(2).private())
        .goal(Goal::new("arm", fact("armed").is(true)))
        .goal(Goal::new("recover", fact("hurt").is(false)).level(Level::Urgent))
}

pub(crate) fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

pub(crate) struct Rig {
    pub(crate) archetype: Archetype,
    pub(crate) crowd: Crowd,
    pub(crate) ids: Vec<AgentId>,
    pub(crate) server: Server,
    pub(crate) client: ClientId,
    pub(crate) mirror: Mirror,
    /// The time of the next snapshot.
    pub(crate) now: Duration,
}

impl Rig {
    pub(crate) fn new(draft: &Draft, agents: usize) -> Self {
        Self::with_options(draft, agents, Options::default())
    }

    pub(crate) fn with_options(draft: &Draft, agents: usize, options: Options) -> Self {
        let (archetype, mut crowd) = (draft.build().unwrap(), Crowd::new());
        let ids = (0..agents).map(|_| crowd.spawn(&archetype, ())).collect();
        let mut server = Server::with_options(1, options).unwrap();
        let (client, mirror) = (server.connect(), Mirror::new(&[&archetype]));
        Self { archetype, crowd, ids, server, client, mirror, now: Duration::ZERO }
    }

    pub(crate) fn set<T: FactValue>(&mut self, agent: usize, fact: &str, value: T) {
        self.crowd.agent_mut(self.ids[agent]).unwrap().set(self.archetype.fact(fact).unwrap(), value).unwrap();
    }

    pub(crate) fn replica(&self, agent: usize) -> &Replica {
        self.mirror.agent(self.ids[agent]).unwrap()
    }

    pub(crate) fn shown<T: FactValue>(&self, agent: usize, fact: &str) -> Option<T> {
        self.replica(agent).get(self.archetype.fact(fact).unwrap())
    }

    /// Ticks the crowd and takes a snapshot, which is not delivered.
    pub(crate) fn snapshot(&mut self) -> Vec<Vec<u8>> {
        self.crowd.tick(self.now, &mut ());
        let packets = self.server.update(self.now, Subject::all(&self.crowd)).unwrap();
        self.now += INTERVAL;
        packets.into_iter().map(Packet::into_bytes).collect()
    }

    /// Hands packets to the mirror, and its acknowledgement to the server.
    pub(crate) fn deliver(&mut self, packets: &[Vec<u8>]) -> Vec<Change> {
        let changes = packets.iter().flat_map(|bytes| self.mirror.receive(self.now, bytes).unwrap()).collect();
        if let Some(acknowledgement) = self.mirror.acknowledgement() {
            self.server.receive(self.client, &acknowledgement).unwrap();
        }
        changes
    }

    pub(crate) fn sync(&mut self) -> Vec<Change> {
        let packets = self.snapshot();
        self.deliver(&packets)
    }

    #[track_caller]
    pub(crate) fn assert_converged(&self) {
        assert_eq!(views(&self.mirror), self.crowd.agents().map(View::due).collect::<Vec<_>>());
    }
}

/// All that a client can learn of an agent.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct View {
    pub(crate) id: AgentId,
    facts: Vec<(String, Value)>,
    goal: Option<String>,
    action: Option<(String, Duration)>,
}

impl View {
    /// What a client should see, worked out without the crate. It is exact for a precision that is a power of two.
    pub(crate) fn due(mind: &Mind) -> Self {
        let public = mind.definition().facts().iter().filter(|fact| !fact.private);
        let facts = public.map(|fact| match (mind.state().value(fact.id), fact.precision, &fact.kind) {
            (Value::Scalar(value), Some(step), &FactType::Scalar { min, max }) => {
                (fact.name.clone(), Value::Scalar(((value / step).round() * step).clamp(min, max)))
            }
            (value, ..) => (fact.name.clone(), value),
        });
        Self {
            id: mind.id(),
            facts: facts.collect(),
            goal: mind.goal().filter(|goal| !goal.private).map(|goal| goal.name.clone()),
            action: mind.step().map(|step| (step.action().name.clone(), step.started_at())),
        }
    }

    pub(crate) fn shown(replica: &Replica) -> Self {
        Self {
            id: replica.id(),
            facts: replica.facts().map(|(fact, value)| (fact.name.clone(), value)).collect(),
            goal: replica.goal().map(|goal| goal.name.clone()),
            action: replica.action().map(|action| action.name.clone()).zip(replica.started_at()),
        }
    }
}

pub(crate) fn views(mirror: &Mirror) -> Vec<View> {
    mirror.agents().map(View::shown).collect()
}
