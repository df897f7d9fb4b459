use goap_core::definition::{Condition, GoalDef};
use goap_core::{Archetype, Candidate, Defeat, FactId, GoalId, NoPlan, Planner, State, Value};
use goap_logic::conjuncts;

use crate::prose;
use crate::{OwnedPlan, words};

/// What a new agent would choose, and what became of every other goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranking {
    /// The goal that is chosen, if a candidate has a plan.
    pub winner: Option<GoalId>,
    /// Every goal: the candidates in the order of their rank, and then the rest as they are declared.
    pub goals: Vec<Standing>,
}

/// One goal in a [`Ranking`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// The goal.
    pub goal: GoalId,
    /// What became of it.
    pub verdict: Verdict,
    /// The verdict in words, with its figures.
    pub message: String,
    /// Its score, even if it is no candidate.
    pub score: f64,
    /// What each of its considerations gave.
    pub factors: Vec<Factor>,
    /// A candidate's cheapest plan, even if it ranks too low for an agent to look for one.
    pub plan: Option<Result<OwnedPlan, NoPlan>>,
}

/// What became of a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is chosen.
    Won,
    /// It is a candidate, and lost by this rule.
    Lost(Defeat),
    /// Its `when` does not hold.
    Gated,
    /// Its `wants` holds already.
    Met,
}

/// What one consideration gave.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Factor {
    /// The fact that it reads.
    pub fact: FactId,
    /// The fact's value.
    pub input: Value,
    /// What the score is multiplied by.
    pub value: f64,
}

/// Ranks the goals in a state of the archetype.
pub(crate) fn rank(archetype: &Archetype, state: &State, planner: &mut Planner) -> Ranking {
    let decision = planner.decide(archetype, state).expect("an explainer's state is of its archetype");
    let winner = decision.winner();
    let judge = |candidate: &Candidate| match decision.defeat(candidate) {
        Some(defeat) => (candidate.goal, Verdict::Lost(defeat), words::defeat(archetype, defeat, candidate, winner)),
        None => (candidate.goal, Verdict::Won, "it is the best candidate that has a plan".into()),
    };
    let candidates: Vec<_> = decision.candidates().iter().map(judge).collect();
    let winner = winner.map(|winner| winner.goal);

    let mut goals = Vec::new();
    for (goal, verdict, message) in candidates {
        let plan = Some(planner.plan(archetype, state, goal).map(OwnedPlan::from));
        goals.push(Standing { plan, ..standing(&archetype[goal], state, verdict, message) });
    }
    goals.extend(archetype.goals().iter().filter_map(|goal| bystander(goal, state)));
    Ranking { winner, goals }
}

/// The standing of a goal that is no candidate.
fn bystander(goal: &GoalDef, state: &State) -> Option<Standing> {
    let unmet: Box<[_]> = conjuncts(&goal.when).into_iter().filter(|part| !state.holds(part)).collect();
    if !unmet.is_empty() {
        let unmet = Condition::All(unmet);
        let (needed, found) = (prose::need(state.definition(), &unmet), prose::values_in(state, &unmet));
        let but = if found.is_empty() { "" } else { ", but " };
        return Some(standing(goal, state, Verdict::Gated, format!("its `when` needs {needed}{but}{found}")));
    }
    let message = || format!("it is met already: {}", words::condition(state.definition(), &goal.wants));
    state.holds(&goal.wants).then(|| standing(goal, state, Verdict::Met, message()))
}

fn standing(goal: &GoalDef, state: &State, verdict: Verdict, message: String) -> Standing {
    let factors = goal.score.considerations.iter().map(|it| {
        let input = state.value(it.fact);
        Factor { fact: it.fact, input, value: it.response.at(input.number().unwrap_or_default()) }
    });
    Standing { goal: goal.id, verdict, message, score: state.score(goal.id), factors: factors.collect(), plan: None }
}
