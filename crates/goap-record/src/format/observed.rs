//! The line that each observation becomes.

use std::time::Duration;

use goap_core::definition::{FactDef, FactType};
use goap_core::{ActionId, Cost, Definition, Event, FactId, Mind, Observation, Toggle, Value};

use super::{Asked, Body, Decision, Facts, Outcome, Source, Toggled, Write, Wrote};

impl Body {
    /// The line that a recorder writes for an observation, if it has one.
    pub fn of(mind: &Mind, observation: Observation<'_>) -> Option<Self> {
        let definition = mind.definition();
        Some(match observation {
            Observation::Tick => Self::Tick { awake: mind.is_awake() },
            Observation::Wrote { raw, source, .. } => Self::Wrote(wrote(mind, raw, source.into())),
            Observation::ReplanRequested => Self::ReplanRequested,
            Observation::Queued => Self::Queued,
            Observation::Stopped => Self::Stopped,
            Observation::Toggled { what, off_until, .. } => {
                let (action, goal) = match what {
                    Toggle::Action(action) => (Some(definition[action].name.clone()), None),
                    Toggle::Goal(goal) => (None, Some(definition[goal].name.clone())),
                    _ => return None,
                };
                Self::Toggled(Toggled { action, goal, off_until: off_until.map(seconds) })
            }
            Observation::Asked { action, goal, reads, extra_cost, computed, .. } => {
                let read = definition[action].hook.iter().flat_map(|hook| &hook.reads).map(|&fact| &definition[fact]);
                Self::Asked(Asked {
                    action: definition[action].name.clone(),
                    goal: definition[goal].name.clone(),
                    reads: facts(read.zip(reads.iter().copied())),
                    extra_cost: extra_cost.map(Cost::as_f64),
                    computed: facts(computed.iter().map(|&(fact, value)| (&definition[fact], value))),
                })
            }
            Observation::Decided(decision) => Self::Decided(Decision::of(mind, &decision)),
            Observation::Event(event) => return Self::of_event(definition, event),
            _ => return None,
        })
    }

    fn of_event(definition: &Definition, event: Event<'_>) -> Option<Self> {
        Some(match event {
            Event::ActionStarted { step } => Self::ActionStarted { action: step.action().name.clone() },
            Event::ActionEnded { step, outcome } => {
                Self::ActionEnded { action: step.action().name.clone(), outcome: Some(outcome.into()) }
            }
            Event::GoalChanged { from, to } => {
                let [from, to] = [from, to].map(|goal| Some(goal?.name.clone()));
                Self::GoalChanged { from, to }
            }
            Event::NoPlan { reason: goap_core::NoPlan::Budget } => Self::NoPlan { reason: "budget".into() },
            Event::NoPlan { .. } => Self::NoPlan { reason: "impossible".into() },
            Event::PlanMade { goal, plan } => Self::PlanMade {
                goal: goal.name.clone(),
                plan: action_names(definition, plan.steps()),
                cost: plan.cost().as_f64(),
            },
            Event::BadCost { action, cost } => {
                Self::Warning { text: format!("the hook of {} gave the cost {cost}, so it was left out", action.name) }
            }
            Event::BadReading { fact, error, .. } => {
                Self::Warning { text: format!("a reading of {} was refused: {error}", fact.name) }
            }
            _ => return None,
        })
    }
}

fn wrote(mind: &Mind, raw: &[(FactId, Value)], source: Source) -> Wrote {
    let (definition, state) = (mind.definition(), mind.state());
    let write = |&(id, raw): &(FactId, Value)| {
        let (fact, stored) = (&definition[id], state.value(id));
        Write { fact: fact.name.clone(), raw: json(fact, raw), stored: (stored != raw).then(|| json(fact, stored)) }
    };
    let latches = raw.iter().flat_map(|&(fact, _)| definition.latches_of(&definition[fact]));
    let latched = facts(latches.map(|latch| (&definition[latch.output], state.value(latch.output))));
    Wrote { source, writes: raw.iter().map(write).collect(), latched }
}

impl From<goap_core::Source> for Source {
    fn from(source: goap_core::Source) -> Self {
        match source {
            goap_core::Source::Game => Self::Game,
            goap_core::Source::Unfiltered => Self::Unfiltered,
            goap_core::Source::Sensor => Self::Sensor,
            goap_core::Source::Effect => Self::Effect,
            goap_core::Source::Squad => Self::Squad,
            goap_core::Source::Filter => Self::Filter,
            _ => Self::Other,
        }
    }
}

impl From<goap_core::Outcome> for Outcome {
    fn from(outcome: goap_core::Outcome) -> Self {
        match outcome {
            goap_core::Outcome::Succeeded => Self::Succeeded,
            goap_core::Outcome::Failed => Self::Failed,
            goap_core::Outcome::Interrupted => Self::Interrupted,
        }
    }
}

pub(super) fn action_names(definition: &Definition, actions: impl Iterator<Item = ActionId>) -> Vec<String> {
    actions.map(|action| definition[action].name.clone()).collect()
}

pub(crate) fn facts<'a>(values: impl Iterator<Item = (&'a FactDef, Value)>) -> Facts {
    values.map(|(fact, value)| (fact.name.clone(), json(fact, value))).collect()
}

/// A fact's value, as an archetype file would state it.
fn json(fact: &FactDef, value: Value) -> serde_json::Value {
    match (value, &fact.kind) {
        (Value::Bool(value), _) => value.into(),
        (Value::Int(value), _) => value.into(),
        (Value::Scalar(value), _) => finite(value).into(),
        (Value::Object(handle), _) => handle.into(),
        (Value::Enum(index), FactType::Enum { values }) => values.get(index as usize).cloned().into(),
        (Value::Enum(index), _) => index.into(),
    }
}

/// JSON has no infinity, so a number that has overflowed is written as the largest.
pub(super) fn finite(number: f64) -> f64 {
    number.clamp(f64::MIN, f64::MAX)
}

/// Dividing the whole microseconds gives the shortest decimal, which [`Duration::as_secs_f64`] does not.
pub(crate) fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}
