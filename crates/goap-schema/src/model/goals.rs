use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::json;

use super::{Condition, Whole, add_rule, no_nulls};

/// Something that the agent can want. Unmet goals rank by level, then priority, then score.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Goal {
    /// The condition that a plan must end in. While it holds, the goal is not pursued.
    wants: Option<Condition>,
    /// The goal is considered only while this holds.
    when: Option<Condition>,
    /// How much it is wanted. A goal that scores 0 ranks below all others.
    #[schemars(extend("default" = 1))]
    score: Option<Score>,
    /// Its tier. A lower one is more urgent, whatever the scores.
    #[schemars(extend("default" = 0))]
    priority: Option<Whole>,
    /// A goal of a higher level outranks the others, and interrupts their actions at once.
    #[schemars(extend("default" = "normal"))]
    level: Option<Level>,
    /// Replication keeps it from clients.
    #[schemars(extend("default" = false))]
    private: Option<bool>,
    /// A note for people.
    description: Option<String>,
    /// Codes of warnings and infos to silence for this goal.
    allow: Option<Vec<String>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Level {
    /// Everyday work.
    Normal,
    /// Interrupts everyday work.
    Urgent,
    /// Interrupts everything else.
    Critical,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Score {
    Fixed(#[schemars(range(min = 0))] f64),
    Curved(CurvedScore),
}

/// A base times every consideration.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls)]
struct CurvedScore {
    /// The score before considerations.
    #[schemars(range(min = 0), extend("default" = 1))]
    base: Option<f64>,
    /// Factors that each follow one fact.
    considerations: Option<Vec<Consideration>>,
}

/// One factor of a score: either "points", or a "range" and a "curve".
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = no_nulls, transform = points_or_range)]
struct Consideration {
    /// The bool, int or scalar that it reads.
    fact: String,
    /// [value, factor] pairs with the values ascending: straight lines between them, and flat outside.
    #[schemars(length(min = 1))]
    points: Option<Vec<[f64; 2]>>,
    /// [from, to]: the values that count as 0 and as 1. Put the greater first to favour low values.
    #[schemars(extend("default" = [0, 1]))]
    range: Option<[f64; 2]>,
    /// How the place in the range, x from 0 to 1, becomes the factor.
    #[schemars(extend("default" = "linear"))]
    curve: Option<Curve>,
}

fn points_or_range(schema: &mut Schema) {
    let either = json!({ "anyOf": [{ "required": ["range"] }, { "required": ["curve"] }] });
    add_rule(schema, json!({ "dependencies": { "points": { "not": either } } }));
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Curve {
    /// The factor is x.
    Linear,
    /// The factor is x to this power. Above 1 it rises late, and below 1 early.
    Power(#[schemars(range(min = 0))] f64),
    /// An S-shaped curve, which comes near 0 and 1 and never reaches them.
    Logistic(Logistic),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Logistic {
    /// How sharply it rises. 10 is a clear step.
    steepness: f64,
    /// The x, from 0 to 1, at which the factor is one half.
    midpoint: f64,
}
