use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::conditions::{Operand, OrCell};
use super::{Condition, no_nulls};

/// Something that the agent can do. The planner chains actions by what they require and what they change.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Action {
    /// What must hold before it starts.
    requires: Option<OrCell<Condition>>,
    /// What has changed once it succeeds, by fact. All effects read the state before the action.
    effects: Option<OrCell<BTreeMap<String, Effect>>>,
    /// What a plan pays for it. The planner finds the cheapest plan.
    #[schemars(extend("default" = 1))]
    cost: Option<OrCell<Cost>>,
    /// If false, only a goal of a higher level stops it once it runs.
    #[schemars(extend("default" = true))]
    interruptible: Option<OrCell<bool>>,
    /// The name of a table. The action exists once for each row, with {column} replaced by the row's value.
    #[serde(rename = "for")]
    table: Option<String>,
    /// The pattern of each copy's name, such as "walk_{from}_{to}". By default, the name and the row's values:
    /// walk(hall,store,3).
    #[serde(rename = "as")]
    pattern: Option<String>,
    /// Effects that land as it starts, even if it is then interrupted.
    on_start: Option<OrCell<BTreeMap<String, Effect>>>,
    /// Makes planning ask the game's own code about the action. {} is a hook too.
    hook: Option<OrCell<Hook>>,
    /// The resources of which it holds a slot while it runs.
    claims: Option<OrCell<Vec<String>>>,
    /// A note for people.
    description: Option<String>,
    /// Codes of warnings and infos to silence for this action.
    allow: Option<Vec<String>>,
}

/// A value to set, { "fact": NAME } to copy a fact, or { "add": N }.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
enum Effect {
    Set(Operand),
    Add {
        /// What is added to the int or scalar: a number, which may be negative, or { "fact": NAME }.
        add: Operand,
    },
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Cost {
    Fixed(#[schemars(range(min = 0))] f64),
    Weighted(WeightedCost),
}

/// A base, plus a weight times each of some facts. It is never below 0.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct WeightedCost {
    /// The fixed part.
    #[schemars(range(min = 0), extend("default" = 1))]
    base: Option<OrCell<f64>>,
    /// A weight for each bool, int or scalar, read in the state that the plan has reached: { "distance": 0.1 }.
    per: Option<OrCell<BTreeMap<String, OrCell<f64>>>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct Hook {
    /// The facts that the game's code sees, in the state that the plan has reached.
    reads: Option<OrCell<Vec<String>>>,
    /// The facts whose values the game's code computes.
    writes: Option<OrCell<Vec<String>>>,
}
