//! Archetypes that are too large for the quick paths, or for the limits.

use alloc::format;
use alloc::vec::Vec;

use super::{run, solve};
use crate::Cost;
use crate::draft::{Action, Condition, Draft, Fact, Goal, fact};
use crate::planner::effort::Effort;
use crate::planner::{NoPlan, Permissive, Prepared, Query, Search, SearchLimit};

/// Each link needs the one before it, and each is a goal.
fn chain(links: u32) -> Draft {
    let name = |link: u32| format!("link {link}");
    let mut draft = Draft::new("chain").settings(|it| it.max_plan_depth = links);
    for link in (0..links).rev() {
        let before = link.checked_sub(1).map_or(Condition::ALWAYS, |before| fact(name(before)).is(true));
        draft = draft
            .fact(Fact::bool(name(link)))
            .action(Action::new(name(link)).requires(before).sets(name(link), true))
            .goal(Goal::new(name(link), fact(name(link)).is(true)));
    }
    draft
}

#[test]
fn goals_past_the_cap_share_one_model_and_still_get_their_plans() {
    let definition = &chain(300).check().unwrap();
    let prepared = &Prepared::with_effort(definition, Effort { model_work: 3000, table_work: 0, ..Effort::DEFAULT });
    assert!(prepared.models().count() <= 5);
    for goal in [0, 1, 150, 299] {
        let query = Query { goal, state: definition.initial_words(), excluded: &[] };
        let outcome = run(&mut Search::default(), prepared, query, &mut Permissive, u64::MAX);
        assert_eq!(outcome.result.map(Cost::as_f64), Ok(f64::from(300 - goal)));
    }
}

#[test]
fn small_goals_have_models_of_their_own_however_many_there_are() {
    let draft = (0..20_000).map(|at| format!("errand {at}")).fold(Draft::new("errands"), |draft, name| {
        let (action, goal) = (Action::new(&name).sets(&name, true), Goal::new(&name, fact(&name).is(true)));
        draft.fact(Fact::bool(&name)).action(action).goal(goal)
    });
    let prepared = Prepared::with_effort(&draft.check().unwrap(), Effort { table_work: 0, ..Effort::DEFAULT });
    assert_eq!(prepared.models().count(), 20_000);
}

/// Every subset of the switches is a state, and the goal is ruled out only by what no table sees.
fn switches(count: u32) -> Draft {
    let names: Vec<_> = (0..count).map(|at| format!("switch {at}")).collect();
    let wants = Condition::Any(names.iter().map(|name| fact(name).is_not(fact(name))).collect());
    let draft = Draft::new("switches").goal(Goal::new("goal", wants)).settings(|it| it.max_expansions = u64::MAX);
    names.iter().fold(draft, |draft, name| draft.fact(Fact::bool(name)).action(Action::new(name).sets(name, true)))
}

#[test]
fn a_search_ends_at_a_counted_limit_and_says_which() {
    let mut search = Search::default();
    for (draft, result, limit) in [
        (switches(40), NoPlan::Budget, Some(SearchLimit::Memory)),
        (switches(40).settings(|it| it.max_expansions = 5), NoPlan::Budget, Some(SearchLimit::Expansions)),
        (switches(9), NoPlan::Impossible, None),
    ] {
        let definition = &draft.check().unwrap();
        let prepared = &Prepared::with_effort(definition, Effort { search_bytes: 100_000, ..Effort::DEFAULT });
        let query = Query { goal: 0, state: definition.initial_words(), excluded: &[] };
        let outcome = run(&mut search, prepared, query, &mut Permissive, u64::MAX);
        assert_eq!((outcome.result, search.limit_reached()), (Err(result), limit));
    }
}

#[test]
fn independent_chores_are_tried_in_one_order() {
    for count in [20, 100] {
        let names: Vec<_> = (0..count).map(|at| format!("chore {at}")).collect();
        let wants = Condition::All(names.iter().map(|name| fact(name).is(true)).collect());
        let draft = Draft::new("chores").goal(Goal::new("goal", wants));
        let draft =
            names.iter().fold(draft, |it, name| it.fact(Fact::bool(name)).action(Action::new(name).sets(name, true)));
        let draft = draft.settings(|it| (it.max_plan_depth, it.max_expansions) = (count, count.into()));
        assert_eq!(solve(&draft, Effort { table_entries: 0, ..Effort::DEFAULT }, &mut Permissive).0, Ok(count.into()));
    }
}

#[test]
fn a_map_of_many_edges_has_its_shortest_routes_and_its_shortcuts() {
    let place = |x: i32, y: i32| format!("{x},{y}");
    let places = (0..20).flat_map(|x| (0..20).map(move |y| (x, y)));
    let mut draft = Draft::new("map")
        .fact(Fact::enumeration("at", places.clone().map(|(x, y)| place(x, y))))
        .goal(Goal::new("goal", fact("at").is(place(19, 12).as_str())));
    for (x, y) in places {
        for (to_x, to_y) in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] {
            let (from, to) = (place(x, y), place(to_x.clamp(0, 19), to_y.clamp(0, 19)));
            let walk = Action::new(format!("walk {}", draft.actions.len())).requires(fact("at").is(from.as_str()));
            draft.actions.push(walk.sets("at", to.as_str()));
        }
    }
    let with_portal = draft.clone().action(Action::new("portal").sets("at", place(19, 19).as_str()).cost(2));
    for effort in [Effort::DEFAULT, Effort { table_entries: 0, ..Effort::DEFAULT }] {
        assert_eq!([&draft, &with_portal].map(|draft| solve(draft, effort, &mut Permissive).0), [Ok(31.0), Ok(9.0)]);
    }
}
