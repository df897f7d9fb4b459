use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::json;

use super::{Literal, Whole, add_rule, no_nulls};
use crate::archetype::keys;

/// Something that the agent knows. The game writes it, and so do the effects of actions.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Fact {
    /// What it holds.
    #[serde(rename = "type")]
    kind: Option<FactType>,
    /// An enum's values. The first is its default.
    #[schemars(length(min = 1), extend("uniqueItems" = true))]
    values: Option<Vec<String>>,
    /// The least value of an int or a scalar. An int's default is -2147483648.
    min: Option<f64>,
    /// The greatest value of an int or a scalar. An int's default is 2147483647.
    max: Option<f64>,
    /// For an int: an effect that would leave the range stops at the bound, instead of ruling its action out.
    #[schemars(extend("default" = false))]
    clamp: Option<bool>,
    /// Its value in a new agent. By default false, 0 or the bound nearest to it, an enum's first value, or null.
    initial: Option<Literal>,
    /// Smooths the game's writes to a scalar. Effects are never filtered.
    filter: Option<Filter>,
    /// If false, a change does not wake the agent to decide again.
    #[schemars(extend("default" = true))]
    triggers_replan: Option<bool>,
    /// Only the game writes it: plans count on effects on it, but a finished action leaves it as it is.
    #[schemars(extend("default" = false))]
    sensed: Option<bool>,
    /// For a sensed fact: seconds that the agent waits, after an action succeeds, to see the result in it.
    #[schemars(range(min = 0))]
    lag: Option<f64>,
    /// Makes the agent ask the game for the fact, instead of waiting for a write.
    sensor: Option<Sensor>,
    /// The members of a squad share one value.
    #[schemars(extend("default" = false))]
    squad: Option<bool>,
    /// Replication keeps it from clients.
    #[schemars(extend("default" = false))]
    private: Option<bool>,
    /// For a scalar: the step in which replication sends it. Without one it is sent exactly.
    #[schemars(extend("exclusiveMinimum" = 0))]
    precision: Option<f64>,
    /// A note for people.
    description: Option<String>,
    /// Codes of warnings and infos to silence for this fact.
    allow: Option<Vec<String>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum FactType {
    /// True or false. Costs and scores read it as 1 or 0.
    Bool,
    /// A whole number from "min" to "max".
    Int,
    /// A real number, which stops at "min" and "max".
    Scalar,
    /// One of the names in "values".
    Enum,
    /// Null, or a handle of the game's, such as an entity. It is compared and copied, never looked into.
    Object,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Filter {
    /// The share of each new sample: a write stores alpha * new + (1 - alpha) * old. Smaller is calmer and later.
    /// Unless it is above 0 and at most 1, the filter is off.
    #[schemars(extend("default" = 0.25))]
    alpha: Option<f64>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Sensor {
    /// Asked only when a decision reads the fact, and at most once a tick.
    Lazy,
    /// Asked once a tick, for all agents.
    Shared,
    #[serde(untagged)]
    Periodic(Periodic),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Periodic {
    /// Seconds between readings. A crowd's readings are spread over the interval.
    #[schemars(extend("exclusiveMinimum" = 0))]
    every: Option<f64>,
}

/// Derives a bool from a number. With enter <= exit it is true when the number is low, and else when it is high.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls, transform = whole_unless_removed)]
pub(super) struct Latch {
    /// The int or scalar fact that it follows, after any filter.
    source: Option<String>,
    /// The bool fact that it writes.
    output: String,
    /// The output turns true when the source goes past this.
    enter: Option<f64>,
    /// The output turns false again when the source comes back past this.
    exit: Option<f64>,
    /// The output until the source is first written.
    initial: Option<bool>,
    /// In a patch: takes away the earlier latch with this output.
    remove: Option<bool>,
    /// A note for people.
    description: Option<String>,
    /// Codes of warnings and infos to silence for this latch, such as "inverse-band".
    allow: Option<Vec<String>>,
}

fn whole_unless_removed(schema: &mut Schema) {
    let removal =
        json!({ "propertyNames": { "enum": keys::LATCH_REMOVAL }, "properties": { "remove": { "const": true } } });
    let whole = json!({ "required": ["source", "enter", "exit"] });
    add_rule(schema, json!({ "if": { "required": ["remove"] }, "then": removal, "else": whole }));
}

/// Something that only so many members of a squad may hold at once.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Resource {
    /// How many may hold it at once.
    #[schemars(range(min = 1), extend("default" = 1))]
    slots: Option<Whole>,
    /// A note for people.
    description: Option<String>,
    /// Codes of warnings and infos to silence for this resource.
    allow: Option<Vec<String>>,
}
