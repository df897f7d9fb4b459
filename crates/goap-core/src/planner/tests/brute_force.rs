//! The planner against a search of every path, on random archetypes.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::random::{Author, Dice, Whims};
use super::{Outcome, run};
use crate::definition::ActionDef;
use crate::planner::effort::Effort;
use crate::planner::tally::Shortcut;
use crate::planner::{NoPlan, Oracle, Prepared, Query, Search};
use crate::{Cost, Definition};

const ARCHETYPES: u64 = 400;
const QUERIES: u32 = 8;

/// One step, by the definition's own meaning alone.
fn step(definition: &Definition, action: &ActionDef, state: &[u64], hooks: &mut Whims) -> Option<(Cost, Vec<u64>)> {
    let mut writes = Vec::new();
    let mut cost = action.try_in(definition, state, &mut writes)?;
    if let Some(hook) = &action.hook {
        let reads: Vec<_> = hook.reads.iter().map(|&fact| definition.read(fact, state)).collect();
        let (extra, computed) = hooks.ask(action.id.index, &reads)?;
        cost = cost + extra;
        writes.extend(computed);
    }
    let mut next = state.to_vec();
    definition.store_all(&writes, &mut next);
    Some((cost, next))
}

/// The least cost of a plan, found by extending every path one step at a time.
fn cheapest(definition: &Definition, query: Query<'_>, hooks: &mut Whims) -> Option<Cost> {
    let mut best = BTreeMap::from([(query.state.to_vec(), Cost::ZERO)]);
    let mut improved = best.clone();
    for _ in 0..definition.settings().max_plan_depth {
        for (state, so_far) in core::mem::take(&mut improved) {
            for action in definition.actions().iter().filter(|action| !query.excluded.contains(&action.id.index)) {
                let Some((cost, next)) = step(definition, action, &state, hooks) else { continue };
                if best.get(&next).is_none_or(|&known| so_far + cost < known) {
                    best.insert(next.clone(), so_far + cost);
                    improved.insert(next, so_far + cost);
                }
            }
        }
    }
    let wants = &definition.goals()[query.goal as usize].wants;
    best.into_iter().filter(|(state, _)| wants.holds(definition, state)).map(|(_, cost)| cost).min()
}

/// What a plan really costs, if it is allowed and reaches the goal.
fn replay(definition: &Definition, query: Query<'_>, steps: &[u32], hooks: &mut Whims) -> Option<Cost> {
    let (cost, end) = steps.iter().try_fold((Cost::ZERO, query.state.to_vec()), |(so_far, state), &action| {
        let (cost, next) = step(definition, &definition.actions()[action as usize], &state, hooks)?;
        (!query.excluded.contains(&action)).then_some((so_far + cost, next))
    })?;
    let arrives = definition.goals()[query.goal as usize].wants.holds(definition, &end);
    (arrives && steps.len() <= definition.settings().max_plan_depth as usize).then_some(cost)
}

/// The default, and limits under which small archetypes are treated as large ones.
fn efforts() -> [Effort; 5] {
    let eager = Effort { hard_after: 0, ..Effort::DEFAULT };
    [
        Effort::DEFAULT,
        Effort { largest_table: 12, ..eager },
        Effort { largest_table: 5, hard_after: 2, ..eager },
        Effort { table_entries: 0, terms: 0, most_latches: 0, ..eager },
        Effort { model_work: 0, ..eager },
    ]
}

/// Checks what the runtime relies on: slicing changes nothing, nor does anything that the search is said not to use.
fn assert_repeatable(
    (definition, prepared): (&Definition, &Prepared),
    query: Query<'_>,
    (hooks, dice): (&mut Whims, &mut Dice),
    expected: &Outcome,
) {
    let mut state = dice.state(definition).words;
    for &(word, mask) in prepared.depends_on(query.goal) {
        state[word as usize] = state[word as usize] & !mask | query.state[word as usize] & mask;
    }
    let unused = |action: &u32| query.excluded.contains(action) || !prepared.may_use(query.goal, *action);
    let excluded: Vec<_> = (0..definition.actions().len() as u32).filter(unused).collect();
    let (query, asked) = (Query { state: &state, excluded: &excluded, ..query }, hooks.questions);
    let slice = 1 + dice.below(3) as u64;
    assert_eq!(&run(&mut Search::default(), prepared, query, hooks, slice), expected);
    assert!(prepared.asks(query.goal) || hooks.questions == asked);
}

#[test]
fn plans_are_as_cheap_as_brute_force_finds_under_every_shortcut() {
    let mut search = Search::default();
    let (mut lengths, mut forks, mut sums, mut crowds) = (vec![0; 65], 0, 0, 0);
    for seed in 0..ARCHETYPES {
        let dice = &mut Dice::new(seed);
        let definition = &Author::definition(dice);
        let preparations = efforts().map(|effort| Prepared::with_effort(definition, effort));
        for model in preparations.iter().flat_map(Prepared::models) {
            let (summed, ways) = model.tables.counts();
            (sums, forks) = (sums + u32::from(summed > 1), forks + u32::from(ways > 1));
            crowds += u32::from(model.stubborn.is_some() && model.task.operators.len() > 64);
        }
        let hooks = &mut Whims::new(definition, seed);
        for number in 0..QUERIES {
            let (state, actions) = (dice.state(definition), 0..definition.actions().len() as u32);
            let excluded: Vec<_> = actions.filter(|_| number % 4 >= 2 && dice.chance(15)).collect();
            let query = Query { goal: number % 2, state: &state.words, excluded: &excluded };
            let expected = cheapest(definition, query, hooks);
            for prepared in &preparations {
                let case = || format!("seed {seed}, query {number}, {state:?}, {:?}", prepared.effort);
                let outcome = run(&mut search, prepared, query, hooks, u64::MAX);
                assert_eq!(outcome.result, expected.ok_or(NoPlan::Impossible), "{}", case());
                if expected.is_some() {
                    assert_eq!(replay(definition, query, &outcome.steps, hooks), expected, "{}", case());
                    lengths[outcome.steps.len()] += 1;
                }
                assert_repeatable((definition, prepared), query, (hooks, dice), &outcome);
            }
        }
    }

    let counts = &search.astar.tally.counts;
    for shortcut in Shortcut::ALL {
        assert!(counts.get(&shortcut) >= Some(&10), "{shortcut:?} was hardly tested: {counts:?}");
    }
    assert!(sums.min(forks).min(crowds) >= 10, "{sums} sums of tables, {forks} forks, {crowds} wide stubborn sets");
    assert!(lengths[3..].iter().sum::<u32>() >= 1000, "few plans were long: {lengths:?}");
}
