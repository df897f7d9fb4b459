//! The cheapest plan that uses a given action.

use goap_core::definition::{Change, Condition};
use goap_core::draft::{Effect, Fact, fact};
use goap_core::{ActionId, Archetype, GoalId, NoPlan, Planner, State};
use goap_logic::needs;

use crate::chain::Tracer;
use crate::variation::Variation;
use crate::{Cause, Link, Obstacle, OwnedPlan, obstacle, words};

/// The cheapest plan that uses a given action.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Alternative {
    /// The plan.
    pub plan: OwnedPlan,
    /// How much dearer it is than the goal's cheapest plan. `None` if the search for that one ran out of budget.
    pub extra_cost: Option<f64>,
    /// Whether the plan reaches the goal without the action too.
    pub needless: bool,
}

pub(crate) fn find(
    archetype: &Archetype,
    state: &State,
    goal: GoalId,
    actions: &[ActionId],
    planner: &mut Planner,
) -> Result<Alternative, Obstacle> {
    let (cheapest, bars) = planner.plan_as_agent(archetype, state, goal);
    let cheapest = cheapest.ok().map(|cheapest| cheapest.cost());
    let barred: Vec<_> = bars.iter().filter_map(|bar| bar.action).collect();
    let question = with_one_of(actions, state, &archetype[goal].wants);
    let plan = match question.plan(planner) {
        Ok(plan) if plan.steps.iter().any(|step| barred.contains(step)) => {
            question.without(&barred).plan(planner).map_err(|status| {
                let cause = if status == NoPlan::Budget { Cause::Budget(None) } else { Cause::Barred(plan) };
                Obstacle { status, cause, chain: Vec::new() }
            })?
        }
        Ok(plan) => plan,
        Err(status) => {
            let cause = obstacle::cause(status, question, planner);
            let chain = what_stops(actions, state, goal, cause == Cause::Impossible, planner);
            return Err(Obstacle { status, cause: if chain.is_empty() { cause } else { Cause::Impossible }, chain });
        }
    };
    let others = plan.steps.iter().copied().filter(|step| !actions.contains(step)).collect();
    let extra_cost = cheapest.map(|cheapest| plan.extra_cost(cheapest));
    Ok(Alternative { needless: OwnedPlan::check(state, others, goal).is_some(), extra_cost, plan })
}

/// Asks for a plan that also sets a new fact, which only these actions do.
fn with_one_of(actions: &[ActionId], state: &State, wants: &Condition) -> Variation {
    let definition = state.definition();
    let mut marker = String::from("used");
    while definition.fact_id(&marker).is_ok() {
        marker.push('_');
    }
    let mut question = Variation::new(state, wants);
    let draft = &mut question.draft;
    draft.facts.push(Fact::bool(&marker));
    for &action in actions {
        let effects = &mut draft.actions[definition[action].id.index()].effects;
        if effects.last().is_none_or(|last| last.fact != marker) {
            effects.push(Effect::new(&marker, Change::Set, true));
        }
    }
    draft.goals[0].wants = draft.goals[0].wants.clone().and(fact(marker).is(true));
    question
}

/// The chain, or nothing if no impossibility is `proved` and none can be seen.
fn what_stops(actions: &[ActionId], state: &State, goal: GoalId, proved: bool, planner: &mut Planner) -> Vec<Link> {
    let definition = state.definition();
    let goal = &definition[goal];
    let each_needs: Box<[_]> = actions.iter().map(|&action| needs(definition, &definition[action])).collect();
    let any_can_start = Condition::Any(each_needs);
    let mut tracer = Tracer::new(state, [&goal.wants, &any_can_start], planner);
    if tracer.is_impossible(&any_can_start) {
        tracer.trace_actions(actions, 0);
        return tracer.into_links();
    }
    if tracer.is_impossible(&goal.wants) {
        tracer.trace_goal(goal, 0);
        return tracer.into_links();
    }
    if !proved {
        return Vec::new();
    }

    // The action can run and the goal can be met, so it is the action that closes the way. Show one case of that.
    let Ok(start) = with_one_of(actions, state, &Condition::All([].into())).at_any_depth().plan(planner) else {
        let names = words::list(actions.iter().take(3).map(|&action| &definition[action].name), "or");
        return vec![Link::new(0, format!("the effects of {names} never fit within their facts' bounds"))];
    };
    let mut after = state.clone();
    start.steps.iter().for_each(|&step| _ = after.apply(step));
    let steps = words::steps(definition, &start.steps);
    let mut chain = vec![Link::new(0, format!("it can run, but that closes the way: after {steps},"))];
    let mut tracer = Tracer::new(&after, [&goal.wants], planner);
    tracer.trace_goal(goal, 1);
    chain.extend(tracer.into_links());
    chain
}
