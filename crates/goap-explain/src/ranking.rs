use std::collections::BTreeSet;

use goap_core::definition::{Condition, GoalDef};
use goap_core::{Archetype, Defeat, FactId, GoalId, NoPlan, Planner, Reason, Rule, State, Value};
use goap_logic::conjuncts;

use crate::{OwnedPlan, words};

/// What an agent would choose, and what became of every other goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranking {
    /// The goal that is chosen, if a candidate has a plan.
    pub winner: Option<GoalId>,
    /// Every goal: the candidates in the order of their rank, and then the rest as they are declared.
    pub goals: Vec<Standing>,
    /// Whatever a rule held back or barred, also for the candidates that rank too low for an agent to plan for.
    pub reasons: Vec<Reason>,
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
pub(crate) fn rank(archetype: &Archetype, state: &State, active: Option<GoalId>, planner: &mut Planner) -> Ranking {
    let decision = planner.decide_pursuing(archetype, state, active).expect("the goal is of the explainer's archetype");
    let (winner, mut reasons) = (decision.winner(), decision.reasons().to_vec());
    let candidates = decision.candidates().iter().map(|candidate| {
        let (verdict, message) = match decision.defeat(candidate) {
            Some(defeat) => (Verdict::Lost(defeat), words::defeat(archetype, defeat, candidate, winner)),
            None => (Verdict::Won, "it is the best candidate that has a plan".into()),
        };
        standing(&archetype[candidate.goal], state, verdict, message)
    });
    let (mut goals, winner) = (Vec::from_iter(candidates), winner.map(|winner| winner.goal));

    for it in &mut goals {
        let (plan, bars) = planner.plan_as_agent(archetype, state, it.goal);
        let (plan, bars) = (plan.map(OwnedPlan::from), bars.to_vec());
        if reasons.iter().any(|reason| reason.rule == Rule::Unwanted && reason.goal == Some(it.goal)) {
            it.message = "its considerations give 0, so it begins no plan".into();
        } else if it.verdict == Verdict::Lost(Defeat::NoPlan(NoPlan::Impossible))
            && !bars.is_empty()
            && planner.plan(archetype, state, it.goal).is_ok()
        {
            let kept = BTreeSet::from_iter(bars.iter().filter_map(|bar| Some(&archetype[bar.rival?].name)));
            it.message =
                format!("each of its plans would undo {}, which is met and of a higher level", words::list(kept, "or"));
        }
        it.plan = Some(plan);
        reasons.extend(Vec::from_iter(bars.into_iter().filter(|bar| !reasons.contains(bar))));
    }
    let others = archetype.goals().iter().filter(|goal| goals.iter().all(|it| it.goal != goal.id));
    goals.extend(Vec::from_iter(others.map(|goal| non_candidate(goal, state))));
    Ranking { winner, goals, reasons }
}

fn non_candidate(goal: &GoalDef, state: &State) -> Standing {
    let unmet: Box<[_]> = conjuncts(&goal.when).into_iter().filter(|part| !state.holds(part)).collect();
    if !unmet.is_empty() {
        let unmet = Condition::All(unmet);
        let (needed, found) = (words::need(state.definition(), &unmet), words::values_in(state, &unmet));
        let but = if found.is_empty() { "" } else { ", but " };
        return standing(goal, state, Verdict::Gated, format!("its `when` needs {needed}{but}{found}"));
    }
    let message = format!("it is met already: {}", words::condition(state.definition(), &goal.wants));
    standing(goal, state, Verdict::Met, message)
}

fn standing(goal: &GoalDef, state: &State, verdict: Verdict, message: String) -> Standing {
    let factors = goal.score.considerations.iter().map(|it| {
        let input = state.value(it.fact);
        Factor { fact: it.fact, input, value: it.response.at(input.number().unwrap_or_default()) }
    });
    Standing { goal: goal.id, verdict, message, score: state.score(goal.id), factors: factors.collect(), plan: None }
}
