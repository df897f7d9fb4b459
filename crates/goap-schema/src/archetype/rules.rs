//! What an archetype says must always be true of its decisions.

use goap_core::definition::Condition;
use goap_core::{ActionId, GoalId};

/// One entry of an archetype's `"rules"`, which `goap-cli survey` checks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArchetypeRule {
    /// Its name.
    pub name: String,
    /// The states that it is about.
    pub given: Condition,
    /// What must be true in each of them.
    pub demand: Demand,
}

/// What an [`ArchetypeRule`] asks of a new agent's decision.
#[derive(Clone, Debug, PartialEq)]
pub enum Demand {
    /// This goal wins, unless it is met already.
    GoalWins(GoalId),
    /// This goal has a plan. Without a goal: if there are candidates, one has a plan.
    PlanExists(Option<GoalId>),
    /// The chosen plan has none of these actions: one action, or all the copies of a table action.
    NeverChosen(Vec<ActionId>),
}

impl ArchetypeRule {
    /// A rule made in code.
    pub fn new(name: impl Into<String>, given: Condition, demand: Demand) -> Self {
        Self { name: name.into(), given, demand }
    }
}
