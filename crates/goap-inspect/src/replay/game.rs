//! The game, played from the record: it ends actions, answers hooks and reads lazy sensors as the real one did.

use std::collections::HashMap;
use std::time::Duration;

use goap_core::definition::FactDef;
use goap_core::draft::Literal;
use goap_core::{Answer, Definition, FactId, Game, Mind, Question, Status, Step, Value};
use serde_json::Value as Json;

use super::Replay;
use goap_record::format::Asked;

pub(super) struct RecordedGame<'a> {
    pub(super) replay: &'a mut Replay,
    /// Counts the ticks, so that what was recorded on this one can be told from older answers.
    pub(super) now: u64,
    pub(super) ending: Option<Status>,
    pub(super) readings: HashMap<FactId, Value>,
    answers: HashMap<QuestionKey, (u64, Asked)>,
}

/// The action, the goal, and the values read. The answer of a hook that reads nothing serves every goal.
type QuestionKey = (String, Option<String>, String);

fn key(action: &str, goal: &str, reads: impl Iterator<Item = Option<Value>>) -> QuestionKey {
    let reads: Vec<_> = reads.collect();
    (action.into(), (!reads.is_empty()).then(|| goal.into()), format!("{reads:?}"))
}

fn parse(fact: &FactDef, value: &Json) -> Option<Value> {
    fact.parse(&match value {
        Json::Null => Literal::Null,
        Json::Bool(value) => Literal::Bool(*value),
        Json::Number(number) => number.as_i128().map(Literal::Whole).or(number.as_f64().map(Literal::Real))?,
        Json::String(text) => Literal::Text(text.clone()),
        Json::Array(_) | Json::Object(_) => return None,
    })
}

impl<'a> RecordedGame<'a> {
    pub(super) fn new(replay: &'a mut Replay) -> Self {
        Self { replay, now: 0, ending: None, readings: HashMap::new(), answers: HashMap::new() }
    }

    /// A recorded value in the edited archetype, if that has a place for it.
    pub(super) fn resolve(&mut self, definition: &Definition, name: &str, value: &Json) -> Option<(FactId, Value)> {
        let fact = definition.fact_id(name).ok();
        let resolved = fact.and_then(|fact| Some((fact, parse(&definition[fact], value)?)));
        if resolved.is_none() {
            let cause =
                if fact.is_some() { "that do not fit its type" } else { "because the archetype has no such fact" };
            self.replay.ignored.insert(format!("writes to {name} {cause}"));
        }
        resolved
    }

    pub(super) fn learn(&mut self, definition: &Definition, asked: Asked) {
        let hook = definition.action(&asked.action).ok().and_then(|action| definition[action].hook.as_ref());
        let Some(hook) = hook else { return };
        let reads = hook.reads.iter().map(|&fact| parse(&definition[fact], asked.reads.get(&definition[fact].name)?));
        self.answers.insert(key(&asked.action, &asked.goal, reads), (self.now, asked));
    }
}

impl Game for RecordedGame<'_> {
    fn tick(&mut self, (): &mut (), _: Step<'_>, _: Duration) -> Status {
        self.ending.unwrap_or(Status::Running)
    }

    fn ask(&mut self, (): &(), question: &mut Question<'_>) -> Answer {
        let (action, definition) = (question.action(), question.mind().definition());
        let reads = action.hook.iter().flat_map(|hook| &hook.reads).map(|&fact| question.value(fact));
        let Some((recorded_on, asked)) = self.answers.get(&key(&action.name, &question.goal().name, reads)) else {
            self.replay
                .assumed
                .insert(format!("the hook of {} allows it, where the game was never asked", action.name));
            return Answer::Possible;
        };
        if *recorded_on != self.now {
            self.replay
                .assumed
                .insert(format!("the hook of {} repeats its last answer, where it was not asked", action.name));
        }
        for (name, value) in &asked.computed {
            let resolved =
                definition.fact_id(name).ok().and_then(|fact| Some((fact, parse(&definition[fact], value)?)));
            if resolved.is_none_or(|(fact, value)| question.set_value(fact, value).is_err()) {
                self.replay.ignored.insert(format!("what the hook of {} made of {name}", action.name));
            }
        }
        asked.extra_cost.map_or(Answer::Impossible, Answer::Costs)
    }

    /// Only lazy sensors are read here. The readings of the others are written before the tick.
    fn sense(&mut self, (): &mut (), _: &Mind, fact: &FactDef) -> Option<Value> {
        self.readings.remove(&fact.id)
    }
}
