//! Hooks and sensors, answered from the world.

use std::collections::BTreeMap;
use std::mem;

use bevy_ecs::prelude::*;
use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem, SystemParamValidationError, SystemState};
use goap_core::definition::FactDef;
use goap_core::{Answer, Question, Value};

/// What is asked. Each has names of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    Hook,
    Sensor,
    SharedSensor,
}

/// A question, with a place for the reply.
pub(crate) enum Call<'a, 'q> {
    Hook(Entity, &'a mut Question<'q>, &'a mut Answer),
    Sensor(Entity, &'a FactDef, &'a mut Option<Value>),
    SharedSensor(&'a FactDef, &'a mut Option<Value>),
}

/// A function of the game's with its parameter fetched, which every thread of one tick shares.
type Bound<'w> = Box<dyn Fn(Call<'_, '_>) + Sync + 'w>;

trait Bind: Send + Sync {
    fn bind<'w>(&'w mut self, world: &'w World) -> Result<Bound<'w>, SystemParamValidationError>;
}

struct Function<P: ReadOnlySystemParam + 'static, F> {
    state: SystemState<P>,
    function: F,
}

impl<P, F> Bind for Function<P, F>
where
    P: for<'w, 's> ReadOnlySystemParam<Item<'w, 's>: Sync> + 'static,
    F: Fn(&SystemParamItem<'_, '_, P>, Call<'_, '_>) + Send + Sync,
{
    fn bind<'w>(&'w mut self, world: &'w World) -> Result<Bound<'w>, SystemParamValidationError> {
        let (param, function) = (self.state.get(world)?, &self.function);
        Ok(Box::new(move |call| function(&param, call)))
    }
}

struct Answerer {
    function: Box<dyn Bind>,
    /// Whether its parameter could not be had on the latest tick, so that the log says so once.
    failing: bool,
}

/// Every hook and sensor that the game has registered.
#[derive(Resource, Default)]
pub(crate) struct Answerers(BTreeMap<(Topic, String), Answerer>);

/// The hooks and sensors for one tick, in order of topic and name. One whose parameter cannot be had is `None`.
#[derive(Default)]
pub(crate) struct Answers<'w>(Vec<((Topic, &'w str), Option<Bound<'w>>)>);

pub(crate) fn register<P>(
    world: &mut World,
    topic: Topic,
    name: &str,
    function: impl Fn(&SystemParamItem<'_, '_, P>, Call<'_, '_>) + Send + Sync + 'static,
) where
    P: for<'w, 's> ReadOnlySystemParam<Item<'w, 's>: Sync> + 'static,
{
    let function = Box::new(Function::<P, _> { state: SystemState::new(world), function });
    world.get_resource_or_init::<Answerers>().0.insert((topic, name.into()), Answerer { function, failing: false });
}

impl Answerers {
    pub(crate) fn has(&self, topic: Topic, name: &str) -> bool {
        self.0.contains_key(&(topic, name.into()))
    }

    pub(crate) fn bind<'w>(&'w mut self, world: &'w World) -> Answers<'w> {
        let bound = self.0.iter_mut().map(|((topic, name), Answerer { function, failing })| {
            let bound = function.bind(world);
            let was_failing = mem::replace(failing, bound.is_err());
            if let Err(error) = &bound
                && !(was_failing || error.skipped)
            {
                let what = if *topic == Topic::Hook { "hook" } else { "sensor" };
                tracing::error!("the {what} of {name:?} cannot be asked: {error}");
            }
            ((*topic, name.as_str()), bound.ok())
        });
        Answers(bound.collect())
    }
}

impl Answers<'_> {
    /// Makes the call if it can be made, and says whether anything is registered for it.
    fn call(&self, topic: Topic, name: &str, call: Call<'_, '_>) -> bool {
        let Ok(found) = self.0.binary_search_by(|(key, _)| key.cmp(&(topic, name))) else { return false };
        if let Some(function) = &self.0[found].1 {
            function(call);
        }
        true
    }

    pub(crate) fn ask(&self, entity: Entity, question: &mut Question<'_>) -> Answer {
        let (kind, mut answer) = (question.action().kind(), Answer::Impossible);
        if self.call(Topic::Hook, kind, Call::Hook(entity, question, &mut answer)) { answer } else { Answer::Possible }
    }

    pub(crate) fn sense(&self, entity: Entity, fact: &FactDef) -> Option<Value> {
        let mut reading = None;
        self.call(Topic::Sensor, &fact.name, Call::Sensor(entity, fact, &mut reading));
        reading
    }

    pub(crate) fn sense_shared(&self, fact: &FactDef) -> Option<Value> {
        let mut reading = None;
        self.call(Topic::SharedSensor, &fact.name, Call::SharedSensor(fact, &mut reading));
        reading
    }
}
