//! What the runtime works out once per archetype.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::mind::Extras;
use super::sense::Periodic;
use crate::definition::{FactDef, Sensor};
use crate::hash::StableHash;
use crate::time::{micros, seconds};
use crate::{Capacity, Choice, Definition, FactId, Level, Value};

pub(crate) struct Wiring {
    /// Per fact: whether a change wakes the agent, and the highest level of a goal that reads it.
    pub(crate) wakes: Box<[Option<Level>]>,
    pub(crate) min_commit_time: u64,
    pub(crate) retry_delay: u64,
    pub(crate) periodic: Box<[Periodic]>,
    pub(crate) lazy: Box<[FactId]>,
    pub(crate) shared_sensors: Keyed<FactId>,
    pub(crate) squad_facts: Keyed<FactId>,
    pub(crate) resources: Keyed<u32>,
    /// Per resource: its key, and the actions that claim it.
    pub(crate) claims: Box<[(u64, Vec<u32>)]>,
    pub(crate) most_claims: usize,
    most_computed: usize,
    lagging: usize,
}

/// A list that other archetypes search by a hash of a name.
pub(crate) struct Keyed<T>(Box<[(u64, T)]>);

impl<T: Copy> Keyed<T> {
    fn new(items: impl Iterator<Item = (u64, T)>) -> Self {
        let mut items: Box<[_]> = items.collect();
        items.sort_unstable_by_key(|&(key, _)| key);
        Self(items)
    }

    pub(crate) fn get(&self, key: u64) -> Option<T> {
        self.0.binary_search_by_key(&key, |&(key, _)| key).ok().map(|found| self.0[found].1)
    }

    #[inline]
    pub(crate) fn all(&self) -> &[(u64, T)] {
        &self.0
    }
}

/// A value that means the same to every archetype that has a fact of one name and type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Common {
    Plain(Value),
    Choice(Choice),
}

impl Common {
    pub(crate) fn key(fact: &FactDef) -> u64 {
        StableHash::new().text(&fact.name).text(fact.kind.name()).finish()
    }

    pub(crate) fn new(fact: &FactDef, value: Value) -> Self {
        match value {
            Value::Enum(index) => fact.choices.get(index as usize).map_or(Self::Plain(value), |&it| Self::Choice(it)),
            _ => Self::Plain(value),
        }
    }

    /// `None` for an enum's value that this fact does not list.
    pub(crate) fn value_for(self, fact: &FactDef) -> Option<Value> {
        match self {
            Self::Plain(value) => Some(value),
            Self::Choice(choice) => fact.value_of(choice),
        }
    }
}

impl Wiring {
    pub(crate) fn new(definition: &Definition) -> Self {
        let (facts, actions) = (definition.facts(), definition.actions());
        let with_sensor = |wanted| facts.iter().filter(move |fact| fact.sensor == Some(wanted));
        let keyed = |fact: &FactDef| (Common::key(fact), fact.id);

        let key = |name| StableHash::new().text(name).finish();
        let mut claims: Box<[_]> = definition.resources().iter().map(|it| (key(&it.name), Vec::new())).collect();
        for action in actions {
            action.claims.iter().for_each(|resource| claims[resource.index()].1.push(action.id.index));
        }
        Self {
            wakes: wakes(definition),
            min_commit_time: micros(seconds(definition.settings().min_commit_time)),
            retry_delay: micros(seconds(definition.settings().retry_delay)),
            periodic: facts.iter().filter_map(Periodic::of).collect(),
            lazy: with_sensor(Sensor::Lazy).map(|fact| fact.id).collect(),
            shared_sensors: Keyed::new(with_sensor(Sensor::Shared).map(keyed)),
            squad_facts: Keyed::new(facts.iter().filter(|fact| fact.squad).map(keyed)),
            resources: Keyed::new(claims.iter().zip(0..).map(|(&(key, _), index)| (key, index))),
            claims,
            most_claims: actions.iter().map(|action| action.claims.len()).max().unwrap_or(0),
            most_computed: actions.iter().flat_map(|it| &it.hook).map(|hook| hook.writes.len()).max().unwrap_or(0),
            lagging: facts.iter().filter(|fact| !fact.lag.is_zero()).count(),
        }
    }

    /// The extras of a new agent, with room for all that a tick can put in them.
    pub(crate) fn extras(&self, capacity: &Capacity) -> Option<Box<Extras>> {
        let squad_facts = self.squad_facts.all().len();
        let uses = self.most_computed + self.lagging + self.periodic.len() + self.lazy.len();
        (uses + squad_facts + self.most_claims > 0).then(|| {
            Box::new(Extras {
                computed: Vec::with_capacity(self.most_computed),
                computed_next: Vec::with_capacity(self.most_computed),
                awaited: Vec::with_capacity(self.lagging),
                sensed_on: vec![None; self.lazy.len()],
                held: Vec::with_capacity(self.most_claims),
                // In one tick a sensor, the action that ends and the action that starts can each write a fact.
                outbox: Vec::with_capacity(3 * squad_facts),
                proposed_plan: Vec::with_capacity(if self.most_claims > 0 { capacity.plan_steps } else { 0 }),
                ..Extras::default()
            })
        })
    }
}

fn wakes(definition: &Definition) -> Box<[Option<Level>]> {
    let mut wakes = vec![None; definition.facts().len()].into_boxed_slice();
    let mut read = |fact: FactId, level| {
        if definition[fact].triggers_replan {
            wakes[fact.index()] = wakes[fact.index()].max(Some(level));
        }
    };
    definition.actions().iter().for_each(|action| action.for_each_read(&mut |fact| read(fact, Level::Normal)));
    definition.goals().iter().for_each(|goal| goal.for_each_read(&mut |fact| read(fact, goal.level)));
    wakes
}
