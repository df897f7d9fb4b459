//! Version 1 of a save's contents, in postcard, and its migration. No type here may ever change.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use serde::Deserialize;

use super::actor::Actor;
use super::format as new;
use crate::carry::snapshot as mind;
use crate::definition::{FactDef, Settings};
use crate::{Archetype, StableHash};

#[derive(Deserialize)]
pub(super) struct Save {
    tick: u64,
    micros: u64,
    game_micros: u64,
    kinds: Vec<Kind>,
    slots: Vec<Slot>,
    free: Vec<u32>,
    squads: Vec<Squad>,
    free_squads: Vec<u32>,
    budget: Option<(u64, u32, u32)>,
    /// It only affects timing. Without it, the agents decide again.
    _progress: Vec<u8>,
}

#[derive(Deserialize)]
struct Kind {
    archetype: String,
    facts: Vec<(String, Vec<String>)>,
    actions: Vec<(String, u64)>,
    goals: Vec<String>,
    stamp: u64,
}

#[derive(Deserialize)]
struct Slot {
    generation: u32,
    runs: u32,
    agent: Option<Agent>,
}

#[derive(Deserialize)]
struct Agent {
    kind: u32,
    squad: Option<u32>,
    mind: Mind,
    actor: Vec<u8>,
}

#[derive(Deserialize)]
struct Mind {
    facts: Vec<Value>,
    sampled: Vec<u32>,
    awake: Option<Level>,
    goal: Option<u16>,
    goal_level: Level,
    said_no_plan: bool,
    step_succeeded: bool,
    plan: Vec<u32>,
    run: Option<Running>,
    runs: u32,
    /// The action, its failures, whether it is avoided, whether it rests, and until when.
    rests: Vec<(u32, u8, bool, bool, u64)>,
    disabled_actions: Vec<(u32, u64)>,
    disabled_goals: Vec<(u16, u64)>,
    /// The fact, its value before, the value expected, until when, and the level.
    awaited: Vec<(u32, Value, Value, u64, Level)>,
    polled: Option<u64>,
    decisions: u64,
    searches: u64,
}

#[derive(Deserialize)]
struct Running {
    started: u64,
    reported: Status,
    at_start: Vec<(u32, Value)>,
    computed: Vec<(u32, Value)>,
}

#[derive(Deserialize)]
struct Squad {
    generation: u32,
    /// The key, the value, and whether its filter has had a sample.
    facts: Option<Vec<(u64, SquadValue, bool)>>,
}

#[derive(Deserialize)]
enum SquadValue {
    Plain(Value),
    Choice(u64),
}

#[derive(Deserialize)]
enum Value {
    Bool(bool),
    Int(i64),
    Scalar(f64),
    Enum(u32),
    Object(Option<u64>),
}

#[derive(Deserialize)]
enum Level {
    Normal,
    Urgent,
    Critical,
}

#[derive(Deserialize)]
enum Status {
    Running,
    Succeeded,
    Failed,
}

/// Whether this is the very archetype that a stamp was made from, which tells apart archetypes of one name.
///
/// The stamp is a hash of the `Debug` text of that release's types. A type whose text changes has to be spelt out here
/// as facts are, and the frozen saves fail until it is.
pub(super) fn has_stamp(archetype: &Archetype, stamp: u64) -> bool {
    let facts: Vec<_> = archetype.facts().iter().map(fact_text).collect();
    let parts = (facts, archetype.latches(), archetype.resources(), archetype.actions(), archetype.goals());
    // The default depth was 64.
    [archetype.settings().max_plan_depth, 64].into_iter().any(|max_plan_depth| {
        let mut hash = StableHash::new().word(2).text("0.1.0");
        write!(hash, "{parts:?} {:?}", Settings { max_plan_depth, ..*archetype.settings() })
            .expect("hashing cannot fail");
        let masks = archetype.goals().iter().flat_map(|goal| archetype.prepared().depends_on(goal.id.index));
        masks.fold(hash, |hash, &(word, mask)| hash.word(word.into()).word(mask)).finish() == stamp
    })
}

fn fact_text(fact: &FactDef) -> impl fmt::Debug {
    fmt::from_fn(move |f| {
        let FactDef { id, name, kind, initial, filter, triggers_replan, sensed, lag, sensor, squad, .. } = fact;
        let FactDef { precision, key, place, choices, latches, latched_by, .. } = fact;
        let private = fact.stated_private == Some(true);
        write!(
            f,
            "FactDef {{ id: {id:?}, name: {name:?}, kind: {kind:?}, initial: {initial:?}, filter: {filter:?}, \
             triggers_replan: {triggers_replan}, sensed: {sensed}, lag: {lag:?}, sensor: {sensor:?}, squad: {squad}, \
             private: {private}, precision: {precision:?}, key: {key}, place: {place:?}, choices: {choices:?}, \
             latches: {latches:?}, latched_by: {latched_by:?} }}"
        )
    })
}

fn each<Old, New>(list: Vec<Old>, migrate: impl FnMut(Old) -> New) -> Vec<New> {
    list.into_iter().map(migrate).collect()
}

impl Save {
    pub(super) fn migrate(self) -> new::Save {
        let kind = |Kind { archetype, facts, actions, goals, stamp }| new::Kind {
            names: mind::Names { archetype, facts, actions, goals },
            stamp: new::Stamp::Version1(stamp),
        };
        let agent = |Agent { kind, squad, mind, actor }| new::Agent {
            kind,
            squad,
            mind: mind.migrate(),
            actor: Actor::Version1(actor),
        };
        new::Save {
            clock: new::Clock { tick: self.tick, micros: self.micros, game_micros: self.game_micros },
            kinds: each(self.kinds, kind),
            slots: each(self.slots, |it| new::Slot {
                generation: it.generation,
                runs: it.runs,
                agent: it.agent.map(agent),
            }),
            free: self.free,
            squads: each(self.squads, Squad::migrate),
            free_squads: self.free_squads,
            budget: self.budget,
            ..new::Save::default()
        }
    }
}

impl Mind {
    fn migrate(self) -> mind::Snapshot {
        use mind::Timer;
        // Version 1 kept no goal with a failure, but one that is still avoided was the active goal's.
        let failure = |&(action, failures, avoided, ..): &(u32, u8, bool, bool, u64)| mind::Failure {
            action,
            goal: self.goal.filter(|_| avoided),
            doublings: failures.saturating_sub(1),
            avoided,
            ..Default::default()
        };
        let rests = self.rests.iter().filter(|&&(.., resting, _)| resting).map(|it| (Timer::Rest(it.0), it.4));
        let deadlines = rests
            .chain(self.disabled_actions.iter().map(|&(action, until)| (Timer::ActionOff(action), until)))
            .chain(self.disabled_goals.iter().map(|&(goal, until)| (Timer::GoalOff(goal), until)))
            .chain(self.awaited.iter().map(|&(fact, _, _, until, _)| (Timer::Lag(fact), until)))
            .chain(self.polled.map(|polled| (Timer::Sensors, polled.saturating_add(1))));
        let awaited = |(fact, before, expected, _, level)| mind::Awaited {
            fact,
            before: Value::migrate(before),
            expected: Value::migrate(expected),
            level: Level::migrate(level),
        };
        mind::Snapshot {
            deadlines: deadlines.collect(),
            failures: self.rests.iter().map(failure).collect(),
            facts: each(self.facts, Value::migrate),
            filters: each(self.sampled, |fact| mind::Filter { fact, ..Default::default() }),
            awake: self.awake.map(Level::migrate),
            goal: self.goal,
            goal_level: self.goal_level.migrate(),
            said_no_plan: self.said_no_plan,
            step_succeeded: self.step_succeeded,
            plan: self.plan,
            run: self.run.map(Running::migrate),
            runs: self.runs,
            awaited: each(self.awaited, awaited),
            decisions: self.decisions,
            searches: self.searches,
            ..Default::default()
        }
    }
}

impl Running {
    fn migrate(self) -> mind::Running {
        let write = |(fact, value): (u32, Value)| (fact, value.migrate());
        mind::Running {
            started: self.started,
            reported: match self.reported {
                Status::Running => mind::Status::Running,
                Status::Succeeded => mind::Status::Succeeded,
                Status::Failed => mind::Status::Failed,
            },
            at_start: each(self.at_start, write),
            computed: each(self.computed, write),
        }
    }
}

impl Squad {
    fn migrate(self) -> new::Squad {
        let fact = |(key, value, sampled)| {
            let value = match value {
                SquadValue::Plain(value) => new::SquadValue::Plain(value.migrate()),
                SquadValue::Choice(name) => new::SquadValue::Choice(name),
            };
            new::SquadFact { key, value, sampled }
        };
        new::Squad { generation: self.generation, facts: self.facts.map(|facts| each(facts, fact)) }
    }
}

impl Value {
    fn migrate(self) -> mind::Value {
        match self {
            Self::Bool(it) => mind::Value::Bool(it),
            Self::Int(it) => mind::Value::Int(it),
            Self::Scalar(it) => mind::Value::Scalar(it),
            Self::Enum(it) => mind::Value::Enum(it),
            Self::Object(it) => mind::Value::Object(it),
        }
    }
}

impl Level {
    fn migrate(self) -> mind::Level {
        match self {
            Self::Normal => mind::Level::Normal,
            Self::Urgent => mind::Level::Urgent,
            Self::Critical => mind::Level::Critical,
        }
    }
}
