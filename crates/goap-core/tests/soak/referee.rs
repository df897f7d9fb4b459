//! The game: it answers at random, keeps each agent's ledger, and sums up all that happens.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use fastrand::Rng;
use goap_core::definition::{FactDef, GoalDef};
use goap_core::{Answer, Event, Game, Mind, Outcome, Plan, Question, Status, Step, Value};

use crate::ledger::Ledger;
use crate::random::{self, pick};

pub(crate) struct Referee {
    pub(crate) rng: Rng,
    pub(crate) now: Duration,
    pub(crate) is_in_tick: bool,
    pub(crate) tally: Tally,
    start: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    /// Successes, failures and interruptions.
    pub(crate) ends: [u64; 3],
    pub(crate) plans_followed: u64,
    /// Of every event, with its time since the start and the agent's facts.
    hash: u64,
}

impl Referee {
    pub(crate) fn new(seed: u64, start: Duration) -> Self {
        Self { rng: Rng::with_seed(seed), now: start, is_in_tick: false, tally: Tally::default(), start }
    }

    /// Uneven frames, with a pause or a hitch now and then.
    pub(crate) fn pass_time(&mut self) {
        self.now += match self.rng.u8(..100) {
            0 => Duration::ZERO,
            1 => Duration::from_secs(3),
            2..50 => Duration::from_millis(100),
            _ => Duration::from_micros(self.rng.u64(..100_000)),
        };
    }

    /// A hook's answers are not kept, so a plan that has one cannot be followed here.
    fn follow(&mut self, mind: &Mind, goal: &GoalDef, plan: Plan<'_>) {
        if plan.steps().all(|action| mind.definition()[action].hook.is_none()) {
            let mut state = mind.state().clone();
            let reaches = plan.steps().all(|action| state.apply(action).is_some()) && state.holds(&goal.wants);
            // A squad may change its facts while a member's claim waits. That member is then due to decide again.
            let is_overtaken = mind.squad().is_some() && mind.is_awake();
            assert!(reaches || is_overtaken, "{plan:?} does not reach {:?} for {mind:?}", goal.name);
            self.tally.plans_followed += 1;
        }
    }
}

impl Game<Ledger> for Referee {
    fn enter(&mut self, ledger: &mut Ledger, step: Step<'_>) {
        ledger.enter(step, self.now);
    }

    fn tick(&mut self, ledger: &mut Ledger, step: Step<'_>, elapsed: Duration) -> Status {
        let status = match self.rng.u8(..12) {
            0 => Status::Failed,
            1 | 2 => Status::Succeeded,
            _ => Status::Running,
        };
        ledger.tick(step, elapsed, status, self.now);
        status
    }

    fn exit(&mut self, ledger: &mut Ledger, step: Step<'_>, outcome: Outcome) {
        ledger.exit(step, outcome, self.now, self.is_in_tick);
        self.tally.ends[outcome as usize] += 1;
    }

    fn ask(&mut self, _: &Ledger, question: &mut Question<'_>) -> Answer {
        for &fact in &question.action().hook.as_ref().unwrap().writes {
            question.set_value(fact, random::value(&mut self.rng, &question.mind().definition()[fact])).unwrap();
        }
        pick(&mut self.rng, &[Answer::Possible, Answer::Possible, Answer::Costs(1.5), Answer::Impossible])
    }

    fn sense(&mut self, _: &mut Ledger, _: &Mind, fact: &FactDef) -> Option<Value> {
        self.sense_shared(fact)
    }

    fn sense_shared(&mut self, fact: &FactDef) -> Option<Value> {
        (self.rng.u8(..4) == 0).then(|| random::value(&mut self.rng, fact))
    }

    fn event(&mut self, _: &mut Ledger, mind: &Mind, event: Event<'_>) {
        if let Event::PlanMade { goal, plan } = event {
            self.follow(mind, goal, plan);
        }
        let (mut hasher, doing) =
            (DefaultHasher::new(), (mind.goal().map(|it| it.id), mind.plan().next().map(|it| it.id)));
        (self.tally.hash, self.now - self.start, mind.id(), mind.state(), doing).hash(&mut hasher);
        self.tally.hash = hasher.finish();
    }
}
