use goap_core::{Archetype, Decision, GoalId, NoPlan, Planner, State};
use goap_explain::OwnedPlan;

/// The goal that a new agent takes up, and its plan.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Intent {
    /// The goal.
    pub goal: GoalId,
    /// Its cheapest plan.
    pub plan: OwnedPlan,
}

impl Intent {
    pub(crate) fn of(decision: &Decision<'_>) -> Option<Self> {
        Some(Self { goal: decision.winner()?.goal, plan: decision.plan()?.into() })
    }
}

pub(crate) fn decide<'p>(planner: &'p mut Planner, archetype: &Archetype, state: &State) -> Decision<'p> {
    planner.decide(archetype, state).expect("every state here is made from its archetype")
}

pub(crate) fn is_stuck(decision: &Decision<'_>) -> bool {
    decision.winner().is_none() && !decision.candidates().is_empty()
}

pub(crate) fn ran_out(decision: &Decision<'_>) -> bool {
    decision.candidates().iter().any(|candidate| candidate.plan == Some(Err(NoPlan::Budget)))
}
