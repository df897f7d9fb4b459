//! The shape of scenario files.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{ArchetypeFile, ArchetypePatch, Condition, Literal, Whole, no_nulls, schema_of};

/// The JSON Schema of `*.scenario.json` files.
pub fn scenario_schema() -> Value {
    schema_of::<ScenarioFile>()
}

/// Runs agents without a game, against scripted signals, and states what must happen.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Stable GOAP scenario", transform = no_nulls)]
pub struct ScenarioFile {
    /// The JSON Schema that editors check this file against.
    #[serde(rename = "$schema")]
    schema: Option<String>,
    /// The version of the format. A later one is refused.
    #[schemars(range(min = 1, max = 1))]
    version: Option<f64>,
    /// A note for people, which `simulate` shows above the results.
    description: Option<String>,
    /// The agents' archetype: a path from this file's folder, or the archetype itself.
    archetype: PathOrArchetype,
    /// Seconds. Ticks run at 0, dt, 2 dt, ... while the time is less than this.
    duration: Interval,
    /// Seconds from one tick to the next.
    #[schemars(extend("default" = 0.1))]
    dt: Option<Interval>,
    /// How many agents run, each with noise of its own.
    #[schemars(range(min = 1, max = 10_000_000), extend("default" = 1))]
    agents: Option<Whole>,
    /// What the noise is drawn from. The same seed gives the same run on every platform.
    #[schemars(range(min = 0), extend("default" = 1))]
    seed: Option<Whole>,
    /// An action that starts at most this many seconds after it was interrupted counts as a flap.
    #[schemars(range(min = 0), extend("default" = 2))]
    flap_window: Option<f64>,
    /// So many consecutive agents form a squad, and share its facts and resources.
    #[schemars(range(min = 1, max = 1_000_000))]
    squad_size: Option<Whole>,
    /// Units of deciding per tick for all agents together, as in a game with a frame budget.
    #[schemars(range(min = 1))]
    budget: Option<Whole>,
    /// Facts that are written before the first tick. For a filtered fact this is the first sample.
    initial: Option<Writes>,
    /// What the game does at given times, to every agent.
    events: Option<Vec<Event>>,
    /// Signals that feed facts, through their filters and latches.
    sensors: Option<Vec<Sensor>>,
    /// Seconds that an action takes, unless "actions" says otherwise.
    #[schemars(range(min = 0), extend("default" = 1))]
    action_duration: Option<f64>,
    /// Change per second of scalar facts, such as a hunger that grows.
    drift: Option<BTreeMap<String, f64>>,
    /// How the game carries out each action. A table action's name stands for all of its copies.
    actions: Option<BTreeMap<String, ActionScript>>,
    /// What must hold for every agent.
    expect: Option<Expect>,
    /// Runs the scenario once for each of these, instead of on its own.
    variants: Option<BTreeMap<String, Variant>>,
}

type Writes = BTreeMap<String, Literal>;

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(inline)]
struct Interval(#[schemars(range(min = 0.000_000_5))] f64);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum PathOrArchetype {
    Path(String),
    Inline(Box<ArchetypeFile>),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct Event {
    /// Seconds. It happens on the first tick at or after this time.
    #[schemars(range(min = 0))]
    at: f64,
    /// Facts to write together.
    set: Option<Writes>,
    /// Makes each agent decide again, though no fact has changed.
    replan: Option<bool>,
    /// New answers for actions' hooks. An agent learns of them at its next decision, so you may want "replan" too.
    hooks: Option<BTreeMap<String, Answer>>,
    /// Turns actions or goals off.
    disable: Option<Disable>,
    /// Turns actions or goals on again.
    enable: Option<Enable>,
    /// Patches the archetype and hot-reloads it, before the rest of this event.
    reload: Option<Patch>,
    /// A note for people.
    description: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Patch(Box<ArchetypePatch>);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct Disable {
    /// The actions to leave out of plans.
    actions: Option<Vec<String>>,
    /// The goals to leave out of decisions.
    goals: Option<Vec<String>>,
    /// Seconds until they are on again. Without this they stay off.
    r#for: Option<Interval>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct Enable {
    /// The actions to plan with again.
    actions: Option<Vec<String>>,
    /// The goals to consider again.
    goals: Option<Vec<String>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ScriptedSensor", transform = no_nulls)]
#[schemars(extend("oneOf" = [{ "required": ["samples"] }, { "required": ["points"] }, { "required": ["csv"] }]))]
struct Sensor {
    /// The fact that it writes.
    fact: String,
    /// Seconds between writes. Without this it answers the archetype's "sensor" for the fact, or writes on every tick.
    every: Option<Interval>,
    /// The next value each time. After the last it stops writing.
    samples: Option<Vec<Literal>>,
    /// Pairs of time and value, with straight lines between them and flat outside.
    #[schemars(length(min = 1))]
    points: Option<Vec<[f64; 2]>>,
    /// A signal that was recorded in a game: the latest row at or before now.
    csv: Option<Csv>,
    /// A random amount that is added to each value, different for each agent.
    noise: Option<Noise>,
    /// A note for people.
    description: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct Csv {
    /// A path from this file's folder.
    file: String,
    /// The heading of the column that holds the time: numbers, clock times or ISO 8601 timestamps.
    time: String,
    /// The heading of the column that holds the values.
    column: String,
    /// What a number in the time column counts. Without this, seconds.
    unit: Option<TimeUnit>,
    /// The log's time at which the run begins: "first" for its first row, or a time as the log writes it.
    start: Option<LogTime>,
    /// The log's decimal mark, which decides what 1,250 and 1.250 are.
    decimal: Option<DecimalMark>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum TimeUnit {
    Min,
    S,
    Ms,
    Us,
    Ns,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum LogTime {
    Number(f64),
    Text(String),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(inline)]
enum DecimalMark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls, extend("minProperties" = 1, "maxProperties" = 1))]
struct Noise {
    /// Evenly spread, up to this far either way.
    #[schemars(range(min = 0))]
    uniform: Option<f64>,
    /// Normally distributed, with this standard deviation.
    #[schemars(range(min = 0))]
    gaussian: Option<f64>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct ActionScript {
    /// Seconds. It finishes on the first tick at or after this time.
    #[schemars(range(min = 0))]
    duration: Option<f64>,
    /// How it ends, each time that it finishes. The last one repeats.
    outcomes: Option<Vec<Outcome>>,
    /// Facts that the game writes as it starts.
    on_start: Option<Writes>,
    /// Change per second of scalar facts while it runs, on top of the scenario's drift.
    drift: Option<BTreeMap<String, f64>>,
    /// What the game answers when planning asks about it. The action needs a "hook" in the archetype.
    hook: Option<Answer>,
    /// A note for people.
    description: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    /// Its effects are written.
    Succeed,
    /// The plan is dropped, and the action rests.
    Fail,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct Answer {
    /// Whether the action can be done.
    #[schemars(extend("default" = true))]
    possible: Option<bool>,
    /// What it costs on top of the archetype's cost.
    #[schemars(range(min = 0), extend("default" = 0))]
    cost: Option<f64>,
    /// Values for the facts that the hook writes.
    values: Option<Writes>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct Variant {
    /// Changes to the archetype: objects merge key by key, and null removes a key.
    patch: Option<Patch>,
    /// Replaces the scenario's "expect".
    expect: Option<Expect>,
    /// A note for people.
    description: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct Expect {
    /// How often it adopts a goal other than its last one. The first goal is not a switch.
    goal_switches: Option<Count>,
    /// How often an action starts again within "flap_window" of being interrupted.
    flaps: Option<Count>,
    /// How often it returns to a goal after a round of work that changed nothing.
    loops: Option<Count>,
    /// How many actions start.
    actions_started: Option<Count>,
    /// How many actions succeed.
    actions_succeeded: Option<Count>,
    /// How many actions fail.
    actions_failed: Option<Count>,
    /// How many actions are interrupted.
    actions_interrupted: Option<Count>,
    /// How often it reports that no goal that it wants has a plan.
    no_plans: Option<Count>,
    /// A condition on the facts after the last tick.
    r#final: Option<Condition>,
    /// The exact list of actions started.
    actions: Option<Vec<String>>,
    /// The exact list of goals adopted.
    goals: Option<Vec<String>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Count {
    Exactly(#[schemars(range(min = 0))] Whole),
    Compared(CountComparisons),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls, extend("minProperties" = 1))]
struct CountComparisons {
    /// Exactly this many.
    #[serde(rename = "==")]
    equal: Option<f64>,
    /// Any number but this.
    #[serde(rename = "!=")]
    not_equal: Option<f64>,
    /// Fewer than this.
    #[serde(rename = "<")]
    less: Option<f64>,
    /// At most this many.
    #[serde(rename = "<=")]
    at_most: Option<f64>,
    /// More than this.
    #[serde(rename = ">")]
    greater: Option<f64>,
    /// At least this many.
    #[serde(rename = ">=")]
    at_least: Option<f64>,
    /// One of these numbers.
    r#in: Option<Vec<f64>>,
}

#[cfg(test)]
mod tests {
    use crate::model::tests::assert_keys;
    use crate::scenario::keys;

    #[test]
    fn the_schema_and_the_reader_know_the_same_keys_and_each_is_described() {
        let schema = super::scenario_schema();
        let objects = [
            ("Event", keys::EVENT),
            ("Disable", keys::DISABLE),
            ("Enable", keys::ENABLE),
            ("ScriptedSensor", keys::SENSOR),
            ("Csv", keys::CSV),
            ("Noise", keys::NOISE),
            ("ActionScript", keys::ACTION),
            ("Answer", keys::ANSWER),
            ("Variant", keys::VARIANT),
            ("Expect", keys::EXPECT),
        ];
        assert_keys(&schema, keys::FILE, &objects);
    }
}
