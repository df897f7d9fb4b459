use schemars::JsonSchema;
use serde::Deserialize;

use super::Condition;

/// What a new agent must decide in every state that meets "given": one of "goal_wins", "plan_exists" and
/// "never_chosen".
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    /// The states that the rule is about. By default, all.
    given: Option<Condition>,
    /// The goal that must win, unless it is met already.
    goal_wins: Option<String>,
    /// true: if there are candidate goals, one must have a plan. A goal's name: that goal must have one.
    plan_exists: Option<PlanFor>,
    /// The action that the chosen plan must not have. A table action's name stands for all its copies.
    never_chosen: Option<String>,
    /// A note for people.
    description: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum PlanFor {
    AnyCandidate(#[schemars(extend("const" = true))] bool),
    Goal(String),
}
