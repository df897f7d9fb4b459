use goap_core::{Agent, Archetype, Decision, Defeat, GoalId, NoPlan, Observer, Planner, State};
use goap_explain::OwnedPlan;

/// The goal that an agent takes up, and its plan.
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
    decide_pursuing(planner, archetype, state, None)
}

pub(crate) fn decide_pursuing<'p>(
    planner: &'p mut Planner,
    archetype: &Archetype,
    state: &State,
    active: Option<GoalId>,
) -> Decision<'p> {
    planner.decide_pursuing(archetype, state, active).expect("every state here is made from its archetype")
}

/// The losers of a new agent's decision that might win if they were the active goal.
pub(crate) fn contenders<'d>(decision: Decision<'d>) -> impl Iterator<Item = GoalId> + 'd {
    let is_final = |defeat| matches!(defeat, Defeat::NoPlan(_) | Defeat::ZeroScore | Defeat::Level | Defeat::Priority);
    decision.candidates().iter().filter(move |it| decision.defeat(it).is_some_and(|by| !is_final(by))).map(|it| it.goal)
}

/// Gives an agent the facts of a state. Outputs of latches go last, since they need not agree with their sources.
pub(crate) fn put_in<O: Observer>(agent: &mut Agent<(), O>, state: &State) {
    let facts = state.definition();
    for outputs in [false, true] {
        let part = facts.facts().iter().filter(|fact| facts.latch_for(fact).is_some() == outputs);
        let values = Vec::from_iter(part.map(|fact| (fact.id, state.value(fact.id))));
        agent.set_values_unfiltered(&values).expect("every state here is made from its archetype");
    }
}

/// Whether no goal wins, and some goal has looked for a plan in vain.
pub(crate) fn is_stuck(decision: &Decision<'_>) -> bool {
    decision.winner().is_none() && decision.candidates().iter().any(|candidate| candidate.plan.is_some())
}

pub(crate) fn ran_out(decision: &Decision<'_>) -> bool {
    decision.candidates().iter().any(|candidate| candidate.plan == Some(Err(NoPlan::Budget)))
}
