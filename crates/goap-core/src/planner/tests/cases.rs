//! What the planner promises beyond the least cost: what it proves, what it asks and what it depends on.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::solve;
use crate::draft::{Action, Condition, Draft, Fact, Goal, Hook, Latch, fact};
use crate::planner::effort::Effort;
use crate::planner::{NoPlan, Oracle, Permissive};
use crate::{Cost, FactId, Value};

fn cost(draft: &Draft) -> Result<f64, NoPlan> {
    solve(draft, Effort::DEFAULT, &mut Permissive).0
}

/// Three unbounded counters that each have an action, in a search that may expand few states.
fn counters(wants: Condition) -> Draft {
    let draft = Draft::new("counters").goal(Goal::new("goal", wants)).settings(|it| it.max_expansions = 100);
    ["a", "b", "c"]
        .iter()
        .fold(draft, |draft, &name| draft.fact(Fact::int(name)).action(Action::new(name).adds(name, 1)))
}

#[test]
fn counters_that_cannot_get_there_in_time_are_no_plan_and_not_budget() {
    let all = |a| fact("a").at_least(a).and(fact("b").at_least(1)).and(fact("c").at_least(1));
    assert_eq!(cost(&counters(all(1000))), Err(NoPlan::Impossible));
    assert_eq!(
        cost(&counters(all(5).and(fact("b").less_than(fact("b"))).and(fact("c").is(-1)))),
        Err(NoPlan::Impossible)
    );
    assert_eq!(cost(&counters(all(5))), Ok(7.0));
}

#[test]
fn counting_what_nothing_reads_adds_no_states() {
    let draft = counters(fact("left").is(true).and(fact("right").is(true)))
        .fact(Fact::bool("left"))
        .fact(Fact::bool("right"))
        .action(Action::new("lean_left").sets("left", true).sets("right", false).adds("a", 1))
        .action(Action::new("lean_right").sets("left", false).sets("right", true).adds("b", 1))
        .settings(|it| it.max_expansions = 3);
    let without_tables = Effort { table_entries: 0, ..Effort::DEFAULT };
    assert_eq!(solve(&draft, without_tables, &mut Permissive).0, Err(NoPlan::Impossible));
}

#[test]
fn a_search_that_runs_out_says_budget() {
    let draft = |most| counters(fact("a").is(10)).settings(|it| it.max_expansions = most);
    assert_eq!([0, 9, 10].map(|most| cost(&draft(most))), [Err(NoPlan::Budget), Err(NoPlan::Budget), Ok(10.0)]);
}

#[test]
fn a_dearer_way_is_found_again_when_the_cheap_one_proves_too_long() {
    let draft = |depth| {
        Draft::new("hiker")
            .fact(Fact::int("post").range(0, 5))
            .action(Action::new("walk").adds("post", 1))
            .action(Action::new("ride").requires(fact("post").is(0)).sets("post", 3).cost(10))
            .goal(Goal::new("goal", fact("post").is(5)))
            .settings(|it| it.max_plan_depth = depth)
    };
    for table_entries in [0, 1000] {
        let cost = |depth| solve(&draft(depth), Effort { table_entries, ..Effort::DEFAULT }, &mut Permissive).0;
        assert_eq!([2, 3, 4, 5].map(cost), [Err(NoPlan::Impossible), Ok(12.0), Ok(12.0), Ok(5.0)]);
    }
}

#[test]
fn a_sum_of_costs_stops_at_the_greatest() {
    let draft = Draft::new("dear")
        .fact(Fact::int("n").range(0, 20_000))
        .action(Action::new("step").adds("n", 1).cost(1e9))
        .goal(Goal::new("goal", fact("n").is(20_000)))
        .settings(|it| it.max_plan_depth = u32::MAX);
    let (cost, steps) = solve(&draft, Effort::DEFAULT, &mut Permissive);
    assert_eq!((cost, steps.len()), (Ok(Cost(u64::MAX).as_f64()), 20_000));
}

#[test]
fn a_plan_has_no_free_step_that_does_nothing_for_it() {
    let draft = Draft::new("fidget")
        .fact(Fact::bool("humming"))
        .fact(Fact::bool("done"))
        .action(Action::new("hum").sets("humming", true).cost(0))
        .action(Action::new("hush").sets("humming", false).cost(0))
        .action(Action::new("sing").requires(fact("humming").is(true)).sets("done", true).cost(2))
        .action(Action::new("work").sets("done", true))
        .goal(Goal::new("goal", fact("done").is(true)));
    for table_entries in [0, 1000] {
        assert_eq!(solve(&draft, Effort { table_entries, ..Effort::DEFAULT }, &mut Permissive).1, ["work"]);
    }
}

/// Refuses the first few actions, and adds 0.25 to the others.
struct Paths {
    blocked: u32,
    asked: Vec<u32>,
}

impl Oracle for Paths {
    fn ask(&mut self, action: u32, _: &[Value]) -> Option<(Cost, &[(FactId, Value)])> {
        if !self.asked.contains(&action) {
            self.asked.push(action);
        }
        (action >= self.blocked).then_some((Cost::of_step(0.25), &[]))
    }
}

#[test]
fn a_hook_is_not_asked_while_a_cheaper_way_is_open() {
    let mut draft = Draft::new("forager").fact(Fact::bool("fed")).goal(Goal::new("eat", fact("fed").is(true)));
    draft
        .actions
        .extend((0..200).map(|at| Action::new(format!("bush {at}")).sets("fed", true).cost(at).hook(Hook::new())));
    let mut paths = Paths { blocked: 2, asked: Vec::new() };
    assert_eq!(solve(&draft, Effort::DEFAULT, &mut paths), (Ok(2.25), vec!["bush 2".into()]));
    assert_eq!(paths.asked, [0, 1, 2]);
}

#[test]
fn a_goal_depends_only_on_what_can_change_its_plan() {
    let archetype = Draft::new("guard")
        .fact(Fact::scalar("distance"))
        .fact(Fact::scalar("hunger"))
        .fact(Fact::scalar("noise"))
        .fact(Fact::scalar("slope"))
        .fact(Fact::int("ammo").range(0, 5))
        .fact(Fact::int("score").range(0, 5).clamp())
        .fact(Fact::bool("near"))
        .fact(Fact::bool("bored"))
        .fact(Fact::bool("down"))
        .latch(Latch::new("distance", "near", 5.0, 8.0))
        .action(
            Action::new("shoot").requires(fact("near").is(true)).sets("down", true).adds("ammo", -1).adds("score", 1),
        )
        .action(Action::new("approach").sets("distance", 0).adds("hunger", 0.1).per("slope", 1.0))
        .action(Action::new("revive").requires(fact("bored").is(true)).sets("down", false).hook(Hook::new()))
        .goal(Goal::new("attack", fact("down").is(true)).when(fact("noise").at_least(1)))
        .build()
        .unwrap();
    let prepared = archetype.prepared();
    let facts = archetype.facts().iter().filter(|fact| {
        let field = fact.place.field;
        prepared.depends_on(0).iter().any(|&(word, mask)| word == field.word && mask >> field.shift & field.mask != 0)
    });
    assert_eq!(facts.map(|fact| &fact.name).collect::<Vec<_>>(), ["slope", "ammo", "near", "down"]);
    assert_eq!([0, 1, 2].map(|action| prepared.may_use(0, action)), [true, true, false]);
    assert!(!prepared.asks(0));
}
