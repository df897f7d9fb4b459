//! What holds for every archetype and every course of events.

use std::time::Duration;

use fastrand::Rng;
use goap_core::{Agent, AgentId, Archetype, Budget, Crowd, Event, Level, Mind, Moment, Observation, Observer};
use goap_core::{Planner, Ruling, Source, SquadId, State};

use crate::chance::{Chance, Diary};
use crate::random;
use crate::stage::TICK;

/// Checks each start and each preemption.
#[derive(Default)]
pub(crate) struct Referee {
    /// The state after the last write but one, and after the last.
    states: [Option<State>; 2],
    landed_effects: bool,
    level: Option<Level>,
}

impl Observer for Referee {
    fn observe(&mut self, mind: &Mind, at: Moment, observation: Observation<'_>) {
        match observation {
            Observation::Decided(decision) => {
                let level = decision.winner().map_or(Level::Normal, |winner| winner.level);
                if let (Ruling::Escalated | Ruling::Interrupted, Some(active)) = (decision.ruling(), self.level) {
                    let step = mind.step().expect("only a running action is interrupted");
                    let is_safe = at.time() - step.started_at() < 3 * TICK || !step.action().interruptible;
                    assert!(!is_safe || level > active, "a committed action was preempted from its own level");
                }
                // In a squad a verdict may fall through, so it does not always set the level.
                if !matches!(decision.ruling(), Ruling::Held | Ruling::Waiting | Ruling::OwnProgress) {
                    self.level = mind.squad().is_none().then_some(level);
                }
            }
            Observation::Event(Event::ActionStarted { step }) => {
                let before = if self.landed_effects { self.states[0].as_ref() } else { Some(mind.state()) };
                assert!(
                    before.unwrap().clone().apply(step.action().id).is_some(),
                    "{step:?} started against its requires"
                );
            }
            Observation::Reloaded => self.level = None,
            _ => {}
        }
        self.landed_effects = matches!(observation, Observation::Wrote { source: Source::Effect, .. });
        self.states = [self.states[1].take(), Some(mind.state().clone())];
    }
}

/// A crowd in a world that writes facts, and, if it is `eventful`, also spawns, despawns, regroups and reloads.
pub(crate) struct World<O = ()> {
    pub(crate) crowd: Crowd<Diary, O>,
    pub(crate) archetype: Archetype,
    squads: Vec<SquadId>,
    rng: Rng,
    eventful: bool,
    departed: Vec<Diary>,
}

impl<O: Observer + Default> World<O> {
    pub(crate) fn new(seed: u64, agents: usize, eventful: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (archetype, mut crowd) = (random::archetype(&mut rng).build().unwrap(), Crowd::default());
        let squads = if eventful { vec![crowd.add_squad(), crowd.add_squad()] } else { vec![] };
        let mut world = Self { crowd, archetype, squads, rng, eventful, departed: vec![] };
        (0..agents).for_each(|_| world.spawn());
        world
    }

    /// A budget that is tight for most seeds, and none for the rest.
    pub(crate) fn sometimes_budgeted(mut self) -> Self {
        let mut budget = Budget::new(self.rng.u64(1..12));
        (budget.slots, budget.patience) = (self.rng.u32(1..4), 2);
        self.crowd.set_budget((self.rng.u8(..3) > 0).then_some(budget));
        self
    }

    fn game(&self) -> Chance {
        Chance { tick: self.crowd.now().tick() }
    }

    fn spawn(&mut self) {
        let id = self.crowd.spawn(&self.archetype, Diary::default());
        self.regroup(id);
    }

    fn regroup(&mut self, id: AgentId) {
        let (squad, mut game) = (self.squads.get(self.rng.usize(..3)).copied(), self.game());
        self.crowd.set_squad(id, squad, &mut game).unwrap();
    }

    fn disturb(&mut self) {
        let ids: Vec<_> = self.crowd.agents().map(Mind::id).collect();
        for &id in &ids {
            let fact = &self.archetype.facts()[self.rng.usize(..self.archetype.facts().len())];
            if self.rng.u8(..3) == 0 {
                self.crowd.agent_mut(id).unwrap().set_values(&[(fact.id, random::value(&mut self.rng, fact))]).unwrap();
            }
        }
        let (id, mut game) = (ids[self.rng.usize(..ids.len())], self.game());
        match self.rng.u8(..24) {
            _ if !self.eventful => {}
            0 | 1 => self.spawn(),
            2 | 3 if ids.len() > 2 => self.departed.push(self.crowd.despawn(id, &mut game).unwrap().0),
            4 => self.regroup(id),
            5 => self.crowd.stop(id, &mut game).unwrap(),
            6 | 7 => {
                let (action, until) =
                    (self.archetype.actions()[self.rng.usize(..7)].id, self.crowd.now().time() + 5 * TICK);
                self.crowd.agent_mut(id).unwrap().disable_until(action, until).unwrap();
            }
            8 if self.rng.u8(..3) == 0 => {
                let new = random::archetype(&mut self.rng).build().unwrap();
                self.crowd.reload(&std::mem::replace(&mut self.archetype, new.clone()), &new, &mut game);
            }
            _ => {}
        }
    }

    pub(crate) fn step_with(&mut self, tick: impl FnOnce(&mut Crowd<Diary, O>, Duration, Chance)) {
        self.disturb();
        let game = self.game();
        tick(&mut self.crowd, TICK * game.tick as u32, game);
    }

    pub(crate) fn step(&mut self) {
        self.step_with(|crowd, now, mut game| crowd.tick(now, &mut game));
    }

    pub(crate) fn run(mut self, ticks: usize) -> Self {
        (0..ticks).for_each(|_| self.step());
        self
    }

    pub(crate) fn history(&self) -> Vec<(Diary, Option<State>)> {
        let living =
            self.crowd.agents().map(|mind| (self.crowd.actor(mind.id()).unwrap().clone(), Some(mind.state().clone())));
        self.departed.iter().map(|diary| (diary.clone(), None)).chain(living).collect()
    }

    fn holders(&self, squad: SquadId, resource: usize) -> u32 {
        let steps = self.crowd.members(squad).unwrap().filter_map(|id| self.crowd.agent(id).unwrap().step());
        steps.filter(|step| step.action().claims.iter().any(|claim| claim.index() == resource)).count() as u32
    }
}

#[test]
fn executors_pair_up_starts_meet_their_requires_and_commitment_holds() {
    let mut interruptions = 0;
    for seed in 0..60 {
        let mut world = World::<Referee>::new(seed, 4, true).sometimes_budgeted().run(60);
        for id in world.crowd.agents().map(Mind::id).collect::<Vec<_>>() {
            world.departed.push(world.crowd.despawn(id, &mut Chance { tick: 0 }).unwrap().0);
        }
        assert!(world.departed.iter().all(|diary| !diary.entered), "seed {seed}");
        interruptions += world.departed.iter().flat_map(|it| &it.lines).filter(|it| it.contains("interrupted")).count();
    }
    assert!(interruptions > 300, "only {interruptions} interruptions were tried");
}

#[test]
fn no_slot_is_held_twice_or_leaked_and_squads_agree_on_their_facts() {
    let mut full = 0;
    for seed in 100..160 {
        let mut world = World::<()>::new(seed, 8, true).sometimes_budgeted();
        for _ in 0..50 {
            world.step();
            for (&squad, resource) in world.squads.iter().flat_map(|squad| [(squad, 0), (squad, 1)]) {
                let (holders, slots) = (world.holders(squad, resource), world.archetype.resources()[resource].slots);
                assert!(holders <= slots, "seed {seed}");
                full += u32::from(holders == slots);
                let count = world.archetype.fact::<i64>("count").unwrap();
                let counts: Vec<_> =
                    world.crowd.members(squad).unwrap().map(|it| world.crowd.agent(it).unwrap().get(count)).collect();
                assert!(counts.windows(2).all(|pair| pair[0] == pair[1]), "seed {seed}");
            }
        }
        assert_every_slot_can_be_had(world, seed);
    }
    assert!(full > 300, "a resource was full only {full} times");
}

/// Stops everyone, and lets newcomers take each squad's slots.
fn assert_every_slot_can_be_had(mut world: World, seed: u64) {
    use goap_core::draft::{Draft, Resource};
    let idle = Draft::new("random").build().unwrap();
    world.crowd.reload(&world.archetype, &idle, &mut Chance { tick: 0 });
    world.crowd.set_budget(None);
    let greedy = Draft::new("greedy").resource(Resource::new("spot", 1)).resource(Resource::new("token", 1));
    let greedy = crate::stage::chore(greedy, "take", |action, goal| (action.claims("spot").claims("token"), goal))
        .build()
        .unwrap();
    for &squad in &world.squads {
        let id = world.crowd.spawn(&greedy, Diary::default());
        world.crowd.set_squad(id, Some(squad), &mut ()).unwrap();
    }
    world.crowd.tick(Duration::from_secs(60), &mut ());
    assert_eq!(world.crowd.agents().filter(|mind| mind.step().is_some()).count(), world.squads.len(), "seed {seed}");
}

#[test]
fn neither_threads_nor_the_order_of_chunks_change_anything() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for seed in 200..206 {
        let [mut serial, mut threaded, mut reversed] = [(); 3].map(|()| {
            let mut world = World::<()>::new(seed, 140, true);
            world.crowd.set_budget(seed.is_multiple_of(3).then(|| Budget::new(150)));
            world
        });
        for _ in 0..12 {
            serial.step();
            threaded.step_with(|crowd, now, game| pool.install(|| crowd.par_tick(now, &game)));
            reversed.step_with(|crowd, now, game| {
                crowd.tick_with(now, &mut { game }, |all| {
                    let chunks: Vec<_> = all.split(3).collect();
                    chunks.into_iter().rev().for_each(|chunk| chunk.run(&mut Planner::new(), &mut { game }));
                });
            });
        }
        assert!(serial.history() == threaded.history() && serial.history() == reversed.history(), "seed {seed}");
    }
}

#[test]
fn neither_an_ample_budget_nor_an_observer_changes_anything() {
    for seed in 300..330 {
        let mut budgeted = World::<()>::new(seed, 3, false);
        budgeted.crowd.set_budget(Some(Budget::new(100_000)));
        let expected = World::<()>::new(seed, 3, false).run(40).history();
        assert_eq!(budgeted.run(40).history(), expected, "seed {seed}");
        assert_eq!(World::<Referee>::new(seed, 3, false).run(40).history(), expected, "seed {seed}");
    }
}

#[test]
fn a_lone_agent_does_what_it_would_in_a_crowd() {
    for seed in 400..440 {
        let mut rng = Rng::with_seed(seed);
        let archetype = random::archetype(&mut rng).build().unwrap();
        let (mut agent, mut planner, mut crowd) =
            (Agent::with(&archetype, Diary::default(), ()), Planner::new(), Crowd::new());
        let id = crowd.spawn(&archetype, Diary::default());
        for tick in 0..50 {
            let fact = &archetype.facts()[rng.usize(..archetype.facts().len())];
            let write = [(fact.id, random::value(&mut rng, fact))];
            agent.set_values(&write).unwrap();
            crowd.agent_mut(id).unwrap().set_values(&write).unwrap();
            agent.tick(TICK * tick, &mut planner, &mut Chance { tick: tick.into() });
            crowd.tick(TICK * tick, &mut Chance { tick: tick.into() });
        }
        assert_eq!(agent.actor(), crowd.actor(id).unwrap(), "seed {seed}");
    }
}
