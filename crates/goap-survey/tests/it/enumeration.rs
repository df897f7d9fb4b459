//! Survey, diff and explain against plain enumeration of small random archetypes.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use goap_core::definition::Condition;
use goap_core::{ActionId, Agent, Archetype, Cost, Defeat, Definition, GoalId, Planner, State, Status};
use goap_explain::{Cause, Explainer, OwnedPlan};
use goap_survey::{ArchetypeRule, Demand, Error, Options, Pair, survey};

use crate::random::{self, Dice};

/// Runs a check on many seeds, and makes sure that enough of them met the case that it is about.
/// `GOAP_SEEDS` sets another number.
fn for_seeds(seeds: u64, check: impl Fn(&mut Dice) -> bool + Sync) {
    use rayon::prelude::*;
    let seeds = std::env::var("GOAP_SEEDS").map_or(seeds, |seeds| seeds.parse().unwrap());
    let telling = (0..seeds).into_par_iter().filter(|&seed| {
        let check = std::panic::AssertUnwindSafe(|| check(&mut Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15))));
        std::panic::catch_unwind(check).unwrap_or_else(|_| panic!("with seed {seed}"))
    });
    assert!(telling.count() as u64 > seeds / 40);
}

/// An archetype, options with a random given condition, and every state that meets it.
fn setting(dice: &mut Dice) -> (Archetype, Options<'static>, Vec<State>) {
    let draft = dice.draft();
    let (archetype, mut options) = (draft.build().unwrap(), Options::default());
    if dice.roll(2) == 0 {
        options.given = archetype.condition(&dice.condition(&draft, 2)).unwrap();
    }
    let all: HashSet<_> = random::writes(&archetype).iter().map(|write| random::state(&archetype, write)).collect();
    let states = all.into_iter().filter(|state| state.holds(&options.given)).collect();
    (archetype, options, states)
}

fn is_stuck(archetype: &Archetype, state: &State) -> bool {
    let mut planner = Planner::new();
    let decision = planner.decide(archetype, state).unwrap();
    let lacks_plan = |it| matches!(decision.defeat(it), Some(Defeat::NoPlan(_)));
    decision.winner().is_none() && decision.candidates().iter().any(lacks_plan)
}

#[test]
fn a_survey_finds_the_winners_actions_and_dead_ends_that_every_state_shows() {
    for_seeds(100, |dice| {
        let (archetype, options, states) = setting(dice);
        let rule = ArchetypeRule::new("", Condition::All([].into()), Demand::PlanExists(None));
        let found = survey(&archetype, &[rule], &options);
        assert_eq!(found.as_ref().err(), states.is_empty().then_some(&Error::NoState));
        let Ok(found) = found else { return false };
        assert!(found.coverage.is_exhaustive());

        let (mut planner, mut winners, mut used) = (Planner::new(), BTreeSet::new(), BTreeSet::new());
        for state in &states {
            let decision = planner.decide(&archetype, state).unwrap();
            winners.extend(decision.winner().map(|winner| winner.goal));
            used.extend(decision.plan().iter().flat_map(|plan| plan.steps()));
        }
        assert_eq!(BTreeSet::from_iter(found.goals.iter().filter(|it| it.wins > 0).map(|it| it.goal)), winners);
        let unused = archetype.actions().iter().map(|action| action.id).filter(|action| !used.contains(action));
        assert!(found.unused_actions.iter().map(|it| it.action).eq(unused));

        let (stuck, free): (Vec<_>, Vec<_>) = states.iter().partition(|state| is_stuck(&archetype, state));
        assert_eq!(found.stuck.count > 0, !stuck.is_empty());
        assert_eq!(found.rules[0].broken, found.stuck);
        let has_objects = archetype.fact_id("p").is_ok();
        assert!(
            has_objects || !free.iter().any(|state| found.stuck.regions.iter().any(|it| state.holds(&it.condition)))
        );
        if archetype.facts().iter().all(|fact| fact.kind.bounds().is_none()) && !has_objects {
            assert_eq!(found.stuck.count * states.len() as u64, stuck.len() as u64 * found.coverage.states);
        }
        if let Some(example) = found.stuck.example.filter(|_| random::overwritten(&archetype).is_none()) {
            let state = random::after(&archetype, &example);
            assert!(is_stuck(&archetype, &state) && state.holds(&options.given));
        }
        !stuck.is_empty()
    });
}

#[test]
fn a_rule_is_broken_just_if_some_state_and_active_goal_break_it() {
    for_seeds(100, |dice| {
        let (archetype, options, states) = setting(dice);
        let (goal, mut planner) = (&archetype.goals()[0], Planner::new());
        let rule = ArchetypeRule::new("", goal.when.clone(), Demand::GoalWins(goal.id));
        let Ok(found) = survey(&archetype, &[rule], &options) else { return false };
        let broken = states.iter().filter(|state| state.holds(&goal.when) && !state.holds(&goal.wants)).any(|state| {
            archetype.goals().iter().map(|it| Some(it.id)).chain([None]).any(|active| {
                planner.decide_pursuing(&archetype, state, active).unwrap().winner().map(|it| it.goal) != Some(goal.id)
            })
        });
        assert_eq!(found.rules[0].broken.count > 0, broken);
        found.rules[0].active.is_some()
    });
}

/// The goals that an agent is still taking up in turn, long after it was left alone.
fn goals_in_the_end(archetype: &Archetype, state: &State, planner: &mut Planner) -> BTreeSet<GoalId> {
    let mut agent = Agent::new(archetype);
    archetype.facts().iter().for_each(|it| agent.set_values_unfiltered(&[(it.id, state.value(it.id))]).unwrap());
    let mut goals = BTreeSet::new();
    for second in 0..60 {
        agent.tick(Duration::from_secs(second), planner, &mut ());
        let Some(step) = agent.step() else { return BTreeSet::new() };
        goals.extend(agent.goal().map(|goal| goal.id).filter(|_| second >= 30));
        agent.report(step.ticket(), Status::Succeeded);
    }
    goals
}

#[test]
fn a_survey_finds_the_loops_that_an_agent_falls_into() {
    for_seeds(80, |dice| {
        let (archetype, options, states) = setting(dice);
        let Ok(found) = survey(&archetype, &[], &options) else { return false };
        let mut planner = Planner::new();
        let loops = states.iter().map(|state| goals_in_the_end(&archetype, state, &mut planner));
        let loops: BTreeSet<_> = loops.filter(|goals| !goals.is_empty()).collect();
        let reported = found.cycles.iter().map(|cycle| cycle.lap.iter().map(|(goal, _)| *goal).collect());
        assert_eq!(BTreeSet::from_iter(reported), loops);
        for cycle in found.cycles.iter().filter(|_| random::overwritten(&archetype).is_none()) {
            let goals = goals_in_the_end(&archetype, &random::after(&archetype, &cycle.example), &mut planner);
            assert_eq!(goals, cycle.lap.iter().map(|(goal, _)| *goal).collect());
        }
        !loops.is_empty()
    });
}

/// A decision by name.
fn decision(archetype: &Archetype, state: &State, active: Option<&str>) -> Option<(String, Cost, Vec<String>)> {
    let (mut planner, active) = (Planner::new(), active.map(|name| archetype.goal(name).unwrap()));
    let decision = planner.decide_pursuing(archetype, state, active).unwrap();
    let (goal, plan) = (decision.winner()?.goal, decision.plan()?);
    Some((archetype[goal].name.clone(), plan.cost(), plan.steps().map(|it| archetype[it].name.clone()).collect()))
}

fn differs(sides: [&Archetype; 2], facts: &Definition, write: &[(goap_core::FactId, goap_core::Value)]) -> bool {
    let goals = sides[0].goals().iter().map(|goal| Some(goal.name.as_str()));
    [None].into_iter().chain(goals).any(|active| differs_with(active, sides, facts, write))
}

fn differs_with(
    active: Option<&str>,
    sides: [&Archetype; 2],
    facts: &Definition,
    write: &[(goap_core::FactId, goap_core::Value)],
) -> bool {
    let [old, new] = sides.map(|side| {
        let own = write.iter().filter_map(|&(fact, value)| Some((side.fact_id(&facts[fact].name).ok()?, value)));
        let state = random::state(side, &Vec::from_iter(own));
        decision(side, &state, active).map(|decision| (decision, state))
    });
    let (Some(old), Some(new)) = (&old, &new) else { return old.is_some() != new.is_some() };
    let would_do = |steps: &[String], ((goal, cost, _), state): &((String, Cost, _), State)| {
        let side = state.definition();
        let steps: Option<Vec<_>> = steps.iter().map(|name| side.action(name).ok()).collect();
        steps
            .and_then(|steps| OwnedPlan::check(state, steps, side.goal(goal).unwrap()))
            .is_some_and(|it| it.cost == *cost)
    };
    (&old.0.0, old.0.1) != (&new.0.0, new.0.1) || !(would_do(&old.0.2, new) || would_do(&new.0.2, old))
}

#[test]
fn a_diff_finds_a_change_just_where_some_state_shows_one() {
    for_seeds(100, |dice| {
        let old = dice.draft();
        let mut new = old.clone();
        match dice.roll(7) {
            0 => new.actions.reverse(),
            1 => drop(new.actions.pop()),
            2 => new.actions.insert(0, dice.action(&old, "extra")),
            3 => new.actions[0].cost += 1.0,
            4 => new.goals[0] = dice.goal(&old, "goal0"),
            5 if !new.latches.is_empty() => new.latches[0].exit = 0.25,
            _ => {
                new.facts.insert(0, goap_core::draft::Fact::bool("d"));
                new.actions[0] = dice.action(&new, "action0");
            }
        }
        let (old, new) = (old.build().unwrap(), new.build().unwrap());
        let pair = Pair::new(&old, &new).unwrap();
        let (diff, facts) = (pair.diff(&Options::default()).unwrap(), pair.facts());
        assert!(diff.coverage.is_exhaustive());

        let all = random::writes(facts);
        let (changed, same): (Vec<_>, Vec<_>) = all.iter().partition(|write| differs([&old, &new], facts, write));
        assert_eq!(diff.changed > 0, !changed.is_empty());
        assert!(diff.changes.iter().all(|change| differs([&old, &new], facts, &change.example)));
        if facts.fact_id("latched").is_err() && facts.fact_id("p").is_err() {
            let regions = || diff.changes.iter().flat_map(|change| &change.regions);
            assert!(!same.iter().any(|write| regions().any(|it| random::after(facts, write).holds(&it.condition))));
        }
        if facts.facts().iter().all(|fact| ["bool", "enum"].contains(&fact.kind.name())) {
            let of_new_agents = changed.iter().filter(|write| differs_with(None, [&old, &new], facts, write)).count();
            let found: u64 = diff.changes.iter().filter(|it| it.active.is_none()).map(|it| it.states).sum();
            assert_eq!(found * all.len() as u64, of_new_agents as u64 * diff.coverage.states);
        }
        !changed.is_empty()
    });
}

/// The least cost of reaching a goal within so many steps, by a plan with the action if one is given.
fn cheapest(start: &State, goal: GoalId, steps: u32, with: Option<ActionId>) -> Option<Cost> {
    let archetype = start.definition();
    let mut costs = HashMap::from([((start.clone(), with.is_none()), Cost::ZERO)]);
    for _ in 0..steps {
        let before = costs.clone();
        for (((state, used), &cost), action) in
            before.iter().flat_map(|it| archetype.actions().iter().map(move |action| (it, action)))
        {
            let mut next = state.clone();
            let Some(step) = next.apply(action.id) else { continue };
            let least = costs.entry((next, *used || with == Some(action.id))).or_insert(cost + step);
            *least = (cost + step).min(*least);
        }
        if costs == before {
            break;
        }
    }
    costs.into_iter().filter(|((state, used), _)| *used && state.holds(&archetype[goal].wants)).map(|it| it.1).min()
}

#[test]
fn an_explanation_agrees_with_trying_every_plan_and_every_change() {
    for_seeds(200, |dice| {
        let archetype = dice.draft().build().unwrap();
        let all = random::writes(&archetype);
        let mut write = all[dice.roll(all.len())].clone();
        write.retain(|_| dice.roll(3) > 0);
        let mut explainer = Explainer::given(&archetype, &write).unwrap();
        let (state, goal, depth) =
            (explainer.state().clone(), archetype.goals()[0].id, archetype.settings().max_plan_depth);

        let action = archetype.actions()[0].id;
        let alternative = explainer.why_not(goal, &[action]);
        assert_eq!(alternative.as_ref().ok().map(|it| it.plan.cost), cheapest(&state, goal, depth, Some(action)));
        if let Err(obstacle) = alternative {
            assert_eq!(obstacle.cause == Cause::Impossible, cheapest(&state, goal, u32::MAX, Some(action)).is_none());
            assert_eq!(obstacle.cause == Cause::Impossible, !obstacle.chain.is_empty());
        }

        let (plan, fixes) = (explainer.plan(goal), explainer.fixes(goal));
        assert_eq!(plan.as_ref().ok().map(|plan| plan.cost), cheapest(&state, goal, depth, None));
        assert!(plan.is_err() || fixes.is_empty());
        let Err(obstacle) = plan else { return false };
        assert_eq!(obstacle.cause == Cause::Impossible, cheapest(&state, goal, u32::MAX, None).is_none());
        assert_eq!(obstacle.cause == Cause::Impossible, !obstacle.chain.is_empty());

        let changed = |changes: &[_]| random::after(&archetype, &[&write, changes].concat());
        let wants = &archetype[goal].wants;
        assert!(fixes.iter().all(|fix| cheapest(&changed(&fix.changes), goal, depth, None) == Some(fix.plan.cost)));
        assert!(fixes.is_sorted_by_key(|fix| fix.changes.len()));
        assert_eq!(
            fixes.is_empty(),
            !all.iter().any(|changes| cheapest(&changed(changes), goal, depth, None).is_some())
        );
        let singles =
            archetype.facts().iter().flat_map(|it| random::values(&it.kind).into_iter().map(|value| [(it.id, value)]));
        if singles.map(|it| changed(&it)).any(|it| !it.holds(wants) && cheapest(&it, goal, depth, None).is_some()) {
            assert_eq!((fixes[0].changes.len(), fixes[0].plan.steps.is_empty()), (1, false));
        }
        true
    });
}
