//! A scenario as plain data, with every name resolved.

use std::sync::Arc;
use std::time::Duration;

use goap_core::{ActionId, Definition, FactId, GoalId, Value};

use super::{Expect, Sensor, Setup};

/// Values that the game writes as one `set`.
pub type Writes = Vec<(FactId, Value)>;

/// Changes per second of scalar facts, sorted by fact.
pub type Rates = Vec<(FactId, f64)>;

/// A scenario file without errors, from [`Script::bind`](super::Script::bind).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// What the file says that it shows.
    pub description: Option<String>,
    /// One for each variant, or just one.
    pub runs: Vec<Run>,
}

/// A scenario with one variant of its archetype.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The variant's name, if the scenario has variants.
    pub variant: Option<String>,
    /// The clock and the crowd.
    pub setup: Setup,
    /// What is written before the first tick.
    pub initial: Writes,
    /// The run up to its first reload, and then from each reload on.
    pub stages: Vec<Stage>,
    /// What must hold for every agent. It speaks of the facts of the last stage that is reached.
    pub expect: Expect,
}

/// The part of a run for which one archetype is loaded, in that archetype's ids.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// When it begins, after the earlier stage's events.
    pub at: Duration,
    /// The archetype.
    pub definition: Definition,
    /// The scenario's own drift.
    pub drift: Rates,
    /// Its events, in the order in which they happen.
    pub events: Vec<Event>,
    /// The sensors whose facts this archetype has, in file order.
    pub sensors: Vec<Sensor>,
    /// The default for actions without an entry, then the file's entries. A position means the same in every stage.
    pub scripts: Vec<ActionScript>,
    /// For each action of the archetype, a position in `scripts`.
    pub script_of: Vec<u32>,
    /// The hook answers that events of earlier stages gave, oldest first.
    pub inherited_hooks: Vec<HookChange>,
}

/// How the game carries out an action.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ActionScript {
    /// How long it takes.
    pub duration: Duration,
    /// Whether it succeeds, each time that it finishes. The last one repeats, and with none it succeeds.
    pub successes: Vec<bool>,
    /// What the game writes as it starts.
    pub on_start: Writes,
    /// What drifts while it runs, on top of the scenario's drift.
    pub drift: Rates,
    /// What its hook answers, until an event says otherwise.
    pub hook: Answer,
}

/// What the game says when planning asks about an action.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// Whether the action can be done.
    pub possible: bool,
    /// What it costs on top of the archetype's cost.
    pub cost: f64,
    /// Values for facts that the hook writes.
    pub values: Writes,
}

impl Default for Answer {
    fn default() -> Self {
        Self { possible: true, cost: 0.0, values: Writes::new() }
    }
}

/// Something that the game does once, to every agent, in the order of these fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Event {
    /// It happens on the first tick at or after this time.
    pub at: Duration,
    /// What is written.
    pub set: Writes,
    /// New answers of hooks. Where two concern one action, the later counts.
    pub hooks: Vec<HookChange>,
    /// What is turned off.
    pub disable: Switch,
    /// For how long; without this, for good.
    pub disable_for: Option<Duration>,
    /// What is turned on again.
    pub enable: Switch,
    /// Whether the agent is asked to decide again.
    pub replan: bool,
}

/// A new answer for some actions' hooks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HookChange {
    /// One action, or the copies of one.
    pub actions: Arc<[ActionId]>,
    /// The answer from now on.
    pub answer: Answer,
}

/// Actions and goals that are turned off or on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Switch {
    /// For each name, the action or its copies.
    pub actions: Vec<Arc<[ActionId]>>,
    /// The goals.
    pub goals: Vec<GoalId>,
}
