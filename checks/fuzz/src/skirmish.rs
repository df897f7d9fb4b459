//! A small game that is drawn from a seed. It makes sound saves, snapshots and recordings, and plays on from others.

use std::sync::LazyLock;
use std::time::Duration;

use fastrand::Rng;
use goap_core::definition::{FactDef, FactType};
use goap_core::{Answer, Archetype, Budget, Crowd, Game, Mind, Observer, Question, State, Status, Step, Value};

pub(crate) const FILE: &str = "soldier.goap.json";
pub(crate) const TEXT: &str = include_str!("soldier.goap.json");
pub(crate) const TICK: Duration = Duration::from_millis(100);

pub(crate) static SOLDIER: LazyLock<Archetype> = LazyLock::new(|| goap_validate::load_str(FILE, TEXT).unwrap());
/// A later version, in which a fact, a value, an action and a goal have other names, and a bound has moved.
pub(crate) static VETERAN: LazyLock<Archetype> = LazyLock::new(|| {
    let edits = [("noise", "din"), ("gate", "roof"), ("punch", "kick"), ("evade", "flee"), ("max\": 6", "max\": 5")];
    goap_validate::load_str(FILE, &edits.iter().fold(TEXT.to_owned(), |text, (old, new)| text.replace(old, new)))
        .unwrap()
});

pub(crate) fn declaration(fact: &str) -> serde_json::Value {
    serde_json::from_str::<serde_json::Value>(TEXT).unwrap()["facts"][fact].take()
}

pub(crate) fn check_value(fact: &FactDef, value: Value) {
    let is_allowed = match (value, &fact.kind) {
        (Value::Enum(position), FactType::Enum { values }) => (position as usize) < values.len(),
        _ => value.number().is_none_or(f64::is_finite) && fact.bounded(value) == value,
    };
    assert!(is_allowed, "{:?} cannot be {value:?}", fact.name);
}

pub(crate) fn check_state(state: &State) {
    state.definition().facts().iter().for_each(|fact| check_value(fact, state.value(fact.id)));
}

pub(crate) struct Dice(pub(crate) Rng);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    /// Up to three soldiers, perhaps in a squad and perhaps on a budget.
    pub(crate) fn muster<O: Observer>(&mut self, mut observer: impl FnMut() -> O) -> Crowd<(), O> {
        let mut crowd = Crowd::default();
        crowd.set_budget(self.0.bool().then(|| Budget::new(self.0.u64(1..6))));
        let squad = self.0.bool().then(|| crowd.add_squad());
        for _ in 0..self.0.u8(1..=3) {
            let id = crowd.spawn_observed(&SOLDIER, (), observer());
            crowd.set_squad(id, squad, self).unwrap();
        }
        crowd
    }

    /// Meddles with some agents, and ticks.
    pub(crate) fn play<O: Observer>(&mut self, crowd: &mut Crowd<(), O>) {
        let now = crowd.now().time().saturating_add(TICK);
        for id in Vec::from_iter(crowd.agents().map(Mind::id)) {
            let (archetype, mut agent) = (crowd.archetype(id).unwrap().clone(), crowd.agent_mut(id).unwrap());
            let fact = self.0.choice(archetype.facts()).unwrap();
            match self.0.u8(..10) {
                0..=4 => agent.set_values(&[(fact.id, self.value(fact))]).unwrap(),
                5 => agent.disable_until(self.0.choice(archetype.actions()).unwrap().id, now + 3 * TICK).unwrap(),
                6 => agent.disable_until(self.0.choice(archetype.goals()).unwrap().id, now + 3 * TICK).unwrap(),
                _ => {}
            }
        }
        crowd.tick(now, self);
    }

    fn value(&mut self, fact: &FactDef) -> Value {
        match fact.kind {
            FactType::Int { .. } => self.0.i64(0..7).into(),
            FactType::Scalar { .. } => f64::from(self.0.u8(..11)).into(),
            FactType::Enum { .. } => Value::Enum(self.0.u32(..3)),
            FactType::Object => self.0.u64(..3).checked_sub(1).into(),
            _ => self.0.bool().into(),
        }
    }
}

impl Game for Dice {
    fn tick(&mut self, (): &mut (), _: Step<'_>, _: Duration) -> Status {
        *[Status::Succeeded, Status::Succeeded, Status::Failed].get(self.0.usize(..7)).unwrap_or(&Status::Running)
    }

    fn ask(&mut self, (): &(), question: &mut Question<'_>) -> Answer {
        for &fact in question.action().hook.iter().flat_map(|hook| &hook.writes) {
            question.set_value(fact, self.value(&question.mind().definition()[fact])).unwrap();
        }
        *[Answer::Impossible, Answer::Costs(0.5)].get(self.0.usize(..12)).unwrap_or(&Answer::Possible)
    }

    fn sense(&mut self, (): &mut (), _: &Mind, fact: &FactDef) -> Option<Value> {
        self.sense_shared(fact)
    }

    fn sense_shared(&mut self, fact: &FactDef) -> Option<Value> {
        self.0.bool().then(|| self.value(fact))
    }
}
