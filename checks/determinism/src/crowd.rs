//! The raiders as a game would run them: one crowd under one budget, split over threads.
//!
//! A trace shows a stray bit only once it tips a decision. This hash takes in the bits of every number and score.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use goap_core::{Budget, Chunk, Crowd, Event, Game, Mind, Planner, StableHash, Status, Step, split_mix};

/// Too little for every raider to decide on every tick.
pub(crate) const WORK: u64 = 900;
const AGENTS: usize = 330;
const TICKS: u64 = 40;

/// Each actor is a hash of what its agent has done.
struct Raid;

impl Game<StableHash> for Raid {
    fn tick(&mut self, history: &mut StableHash, _: Step<'_>, elapsed: Duration) -> Status {
        match elapsed >= Duration::from_millis(300) {
            false => Status::Running,
            true if noise(history.finish()) < 0.1 => Status::Failed,
            true => Status::Succeeded,
        }
    }

    fn event(&mut self, history: &mut StableHash, mind: &Mind, event: Event<'_>) {
        *history = history.bytes(event.to_string().as_bytes());
        let (state, definition) = (mind.state(), mind.definition());
        let numbers = definition.facts().iter().filter_map(|fact| state.value(fact.id).number());
        let scores = definition.goals().iter().map(|goal| state.score(goal.id));
        *history = numbers.chain(scores).fold(*history, |hash, number| hash.bytes(&number.to_le_bytes()));
    }
}

pub(crate) fn hash(threads: NonZeroUsize, work: u64) -> u64 {
    let raider = goap_validate::load_with(&crate::files(), "raider.goap.json").expect("the archetype is valid");
    let senses =
        [("distance", 45.0), ("fear", 1.0)].map(|(name, most)| (raider.fact(name).expect("it is a scalar"), most));
    let mut crowd = Crowd::new();
    crowd.set_budget(Some(Budget::new(work)));
    let ids: Vec<_> = (0..AGENTS).map(|_| crowd.spawn(&raider, StableHash::new())).collect();

    let (mut all, mut draws) = (StableHash::new(), 0..);
    for tick in 0..TICKS {
        for &id in &ids {
            let mut agent = crowd.agent_mut(id).expect("none is despawned");
            for (&(fact, most), draw) in senses.iter().zip(&mut draws) {
                agent.set(fact, most * noise(draw)).expect("noise is finite");
            }
        }
        crowd.tick_with(Duration::from_millis(100 * tick), &mut Raid, |chunk| spread(chunk, threads.get()));
        let histories = ids.iter().map(|&id| crowd.actor(id).expect("none is despawned").finish());
        all = [crowd.work_spent()].into_iter().chain(histories).fold(all, |all, word| all.bytes(&word.to_le_bytes()));
    }
    all.finish()
}

fn spread(chunk: Chunk<'_, StableHash, ()>, threads: usize) {
    if threads == 1 {
        return chunk.run(&mut Planner::new(), &mut Raid);
    }
    thread::scope(|scope| chunk.split(threads).for_each(|part| _ = scope.spawn(|| spread(part, 1))));
}

/// From 0 to 1.
fn noise(draw: u64) -> f64 {
    (split_mix(0, draw) >> 11) as f64 / (1_u64 << 53) as f64
}
