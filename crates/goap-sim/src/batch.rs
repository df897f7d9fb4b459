//! Some agents of one run, in a crowd of their own, tick by tick.

use std::ops::Range;
use std::time::Duration;

use goap_core::{
    AgentId, AgentMut, Budget, Capacity, Crowd, FactId, Mind, Moment, Observation, Observer, Toggle, Value,
};
use goap_record::LoopCounter;
use goap_schema::scenario::{Event, Switch, Writes};

use crate::checker::Tally;
use crate::job::Job;
use crate::signal::{Reading, finite};
use crate::world::{Actor, World};

const CHECKED: &str = "the scenario has been checked against the archetype";
const ALIVE: &str = "a scenario despawns no agent";

pub(crate) struct Batch<'j, O: Observer> {
    job: &'j Job<'j>,
    crowd: Crowd<Actor, WithLoops<O>>,
    members: Vec<Member>,
    world: World<'j>,
    /// The stage's events that have not happened yet.
    events: &'j [Event],
    has_drift: bool,
    readings: Vec<Reading>,
    writes: Writes,
}

/// Counts an agent's loops, beside whatever else observes it.
struct WithLoops<O>(LoopCounter, O);

impl<O: Observer> Observer for WithLoops<O> {
    const EVERY_TICK: bool = O::EVERY_TICK;

    #[inline]
    fn observe(&mut self, mind: &Mind, at: Moment, observation: Observation<'_>) {
        self.0.observe(mind, &observation);
        self.1.observe(mind, at, observation);
    }
}

#[derive(Clone, Copy)]
struct Member {
    id: AgentId,
    /// Its index in the whole run.
    number: u32,
    /// Whether it is in a squad and not its first member. What the game writes to a squad's fact, it writes once.
    follows: bool,
}

impl<'j, O: Observer> Batch<'j, O> {
    /// Spawns the agents, each with the observer for its index, and writes `initial`.
    pub(crate) fn new(job: &'j Job<'j>, agents: Range<u32>, mut observer: impl FnMut(u32) -> O) -> Self {
        let mut world = World::new(job, agents.clone());
        let mut crowd = Crowd::with_capacity(Capacity::for_agents(agents.len()));
        crowd.set_budget(job.setup.budget.map(Budget::new));
        let mut squad = None;
        let spawn = |number| {
            let observer = WithLoops(LoopCounter::default(), observer(number));
            let id = crowd.spawn_observed(&world.archetypes[0], Actor::default(), observer);
            let place = job.setup.squad_size.map(|size| number % size);
            if place == Some(0) {
                squad = Some(crowd.add_squad());
            }
            crowd.set_squad(id, squad, &mut world).expect("the agent and the squad are new");
            Member { id, number, follows: place > Some(0) }
        };
        let members = agents.map(spawn).collect();
        let (readings, writes) = Default::default();
        let mut batch = Self { job, crowd, members, world, events: &[], has_drift: false, readings, writes };
        batch.begin_stage();
        batch.set(&job.run.script.initial);
        batch
    }

    /// Runs one tick: drift, events, sensors, the agents, and the `on_start` of what they started.
    pub(crate) fn tick(&mut self, tick: u64) {
        let now = Duration::from_micros(self.job.setup.dt.as_micros() as u64 * tick);
        (self.world.checker.tick, self.world.checker.now) = (tick, now);
        if self.has_drift && tick > 0 {
            self.drift();
        }
        self.run_events(now);
        self.push_readings();
        self.crowd.tick(now, &mut self.world);
        for id in self.world.adopters.drain(..) {
            let loops = self.crowd.observer(id).expect(ALIVE).0.count();
            self.world.checker.count_loops(self.crowd.agent(id).expect(ALIVE), loops);
        }
        for (id, script) in self.world.started.drain(..) {
            self.crowd.agent_mut(id).and_then(|mut agent| agent.set_values(&script.on_start)).expect(CHECKED);
        }
    }

    pub(crate) fn finish(self) -> Tally {
        self.world.checker.finish(self.crowd.agents())
    }

    fn begin_stage(&mut self) {
        let stage = self.world.stage;
        self.events = &stage.events;
        self.has_drift = !stage.drift.is_empty() || stage.scripts.iter().any(|script| !script.drift.is_empty());
    }

    fn drift(&mut self) {
        let (dt, everywhere) = (self.job.setup.dt.as_micros() as f64 / 1e6, &self.world.stage.drift);
        for &member in &self.members {
            let mut agent = member.open(&mut self.crowd);
            let own = agent.step().map_or(&[][..], |step| &self.world.script(step.action()).drift);
            let common = everywhere.iter().copied().filter(|&(fact, _)| member.takes(&agent, fact));
            self.writes.clear();
            self.writes.extend(summed(common, own).map(|(fact, rate)| {
                (fact, finite(agent.state().value(fact).number().unwrap_or_default() + rate * dt))
            }));
            if !self.writes.is_empty() {
                agent.set_values_unfiltered(&self.writes).expect(CHECKED);
            }
        }
    }

    fn run_events(&mut self, now: Duration) {
        loop {
            let (run, next_stage) = (self.job.run, self.world.stage_index + 1);
            match self.events.split_first() {
                Some((event, later)) if event.at <= now => {
                    self.events = later;
                    self.run_event(event, now);
                }
                None if run.script.stages.get(next_stage).is_some_and(|stage| stage.at <= now) => {
                    let [old, new] = [next_stage - 1, next_stage].map(|stage| self.world.archetypes[stage].clone());
                    self.crowd.reload(&old, &new, &mut self.world);
                    self.world.enter_stage(next_stage);
                    self.begin_stage();
                }
                _ => return,
            }
        }
    }

    fn run_event(&mut self, event: &'j Event, now: Duration) {
        self.set(&event.set);
        self.world.change_hooks(&event.hooks);
        for member in &self.members {
            let mut agent = member.open(&mut self.crowd);
            let mut disable = |what| match event.disable_for {
                Some(time) => agent.disable_until(what, now + time),
                None => agent.disable(what),
            };
            toggles(&event.disable).try_for_each(&mut disable).expect(CHECKED);
            toggles(&event.enable).try_for_each(|what| agent.enable(what)).expect(CHECKED);
            if event.replan {
                agent.request_replan();
            }
        }
    }

    fn set(&mut self, writes: &Writes) {
        for &member in &self.members {
            let mut agent = member.open(&mut self.crowd);
            self.writes.clear();
            self.writes.extend(writes.iter().filter(|&&(fact, _)| member.takes(&agent, fact)));
            if !self.writes.is_empty() {
                agent.set_values(&self.writes).expect(CHECKED);
            }
        }
    }

    fn push_readings(&mut self) {
        self.world.due_readings(&mut self.readings);
        if self.readings.is_empty() {
            return;
        }
        for &member in &self.members {
            let mut agent = member.open(&mut self.crowd);
            for reading in &self.readings {
                if member.takes(&agent, reading.fact) {
                    let write: (FactId, Value) = (reading.fact, reading.for_agent(member.number));
                    agent.set_values(&[write]).expect(CHECKED);
                }
            }
        }
    }
}

impl Member {
    #[inline]
    fn open<O: Observer>(self, crowd: &mut Crowd<Actor, O>) -> AgentMut<'_, Actor, O> {
        crowd.agent_mut(self.id).expect(ALIVE)
    }

    /// Whether the game's writes to every agent go to this one too.
    #[inline]
    fn takes(self, mind: &Mind, fact: FactId) -> bool {
        !(self.follows && mind.definition()[fact].squad)
    }
}

fn toggles(switch: &Switch) -> impl Iterator<Item = Toggle> {
    let actions = switch.actions.iter().flat_map(|copies| copies.iter().copied());
    actions.map(Toggle::from).chain(switch.goals.iter().copied().map(Toggle::from))
}

/// Two lists of rates, each sorted by fact, as one with each fact once.
fn summed(one: impl Iterator<Item = (FactId, f64)>, other: &[(FactId, f64)]) -> impl Iterator<Item = (FactId, f64)> {
    let (mut one, mut other) = (one.peekable(), other.iter().copied().peekable());
    std::iter::from_fn(move || {
        let fact = one.peek().into_iter().chain(other.peek()).map(|&(fact, _)| fact).min()?;
        let rates = [one.next_if(|next| next.0 == fact), other.next_if(|next| next.0 == fact)];
        Some((fact, rates.into_iter().flatten().map(|(_, rate)| rate).sum()))
    })
}
