use goap_core::draft::{Action, Draft, Fact, Goal, Hook, fact};
use goap_core::{Budget, Level};

use crate::stage::{Stage, chore, plain, walker};

fn budgeted(agents: usize, draft: Draft, work: u64) -> Stage {
    let mut stage = Stage::of(agents, draft);
    stage.crowd.set_budget(Some(Budget::new(work)));
    stage
}

fn with_alarm(draft: Draft) -> Draft {
    let draft = draft.fact(Fact::bool("fire"));
    chore(draft, "flee", |action, goal| (action, goal.when(fact("fire").is(true)).level(Level::Critical)))
}

#[test]
fn no_tick_spends_more_than_its_budget_and_none_of_it_is_wasted() {
    let mut alone = budgeted(1, walker(), 1000);
    let each = alone.run(1).crowd.work_spent();

    let mut stage = budgeted(100, walker(), 50);
    stage.game.endless = vec!["walk"];
    let spent: Vec<_> = (0..40).map(|_| stage.run(1).crowd.work_spent()).take_while(|&spent| spent > 0).collect();
    assert!(spent[..spent.len() - 1].iter().all(|&spent| spent == 50), "{spent:?}");
    assert!(spent.iter().sum::<u64>() <= 100 * (each + 1), "{spent:?} for {each} each");
    assert_eq!(stage.doing(), ["walk"; 100]);
}

#[test]
fn a_wave_too_large_to_queue_in_one_tick_is_queued_over_several_and_all_decide() {
    let mut stage = budgeted(640, chore(Draft::new("worker"), "work", plain), 4);
    stage.game.endless = vec!["do_work"];
    assert_eq!(stage.run(1).crowd.work_spent(), 4);
    assert_eq!(stage.doing(), ["-"; 640], "queueing took the whole of the first tick");

    let busy_ticks = (0..1000).take_while(|_| stage.run(1).crowd.work_spent() == 4).count();
    assert_eq!(stage.doing(), ["do_work"; 640], "after {busy_ticks} ticks");
    assert!(stage.crowd.agents().all(|mind| mind.decisions() == 1));
}

#[test]
fn a_flood_of_newcomers_does_not_keep_those_who_wait_from_deciding() {
    let mut stage = budgeted(1, chore(Draft::new("worker"), "work", plain), 1);
    stage.game.endless = vec!["do_work"];
    let archetype = stage.crowd.archetype(stage.mind(0).id()).unwrap().clone();
    for _ in 0..6 {
        for _ in 0..200 {
            stage.crowd.spawn(&archetype, ());
        }
        stage.run(1);
    }
    assert!(stage.mind(0).step().is_some());
}

#[test]
fn a_higher_level_goes_before_those_who_wait_and_those_in_the_middle_of_a_search() {
    let mut stage = budgeted(50, with_alarm(walker()), 8);
    stage.run(3).set(49, "fire", true).run(2);
    assert_eq!(stage.doing()[49], "do_flee");
    assert!(stage.doing()[10..49].iter().all(|&doing| doing == "-"));
}

#[test]
fn a_higher_level_overtakes_a_backlog_that_has_outwaited_it() {
    let mut stage = budgeted(500, with_alarm(walker()), 8);
    stage.game.endless = vec!["walk", "do_flee"];
    let patience = stage.crowd.budget().unwrap().patience;
    stage.run(3 * patience).set(499, "fire", true).run(3);
    assert_eq!(stage.doing()[499], "do_flee");
    assert_eq!(stage.doing()[400], "-", "the backlog is still there");
}

#[test]
fn waiting_outranks_any_level_after_twice_the_patience() {
    let mut stage = budgeted(21, with_alarm(chore(Draft::new("worker"), "work", plain)), 4);
    stage.game.endless = vec!["do_work", "do_flee"];
    let patience = u64::from(stage.crowd.budget().unwrap().patience);
    while stage.mind(0).step().is_none() {
        for agent in 1..21 {
            stage.set(agent, "fire", false).set(agent, "fire", true);
        }
        assert!(u64::from(stage.run(1).game.tick) <= 2 * patience + 3 * (21 * 3) / 4, "it waits past the stated bound");
    }
    assert!(u64::from(stage.game.tick) > 2 * patience, "the others did crowd it out");
}

#[test]
fn an_agent_keeps_following_its_plan_while_its_decision_is_pending() {
    let mut stage = budgeted(1, walker(), 100);
    stage.run(1).crowd.set_budget(Some(Budget::new(1)));
    stage.run(7);
    assert_eq!(stage.log(0), ["0 start walk", "3 succeeded walk", "3 start walk", "6 succeeded walk", "6 start walk"]);
    assert_eq!(stage.mind(0).decisions(), 1);
}

#[test]
fn a_plan_that_the_world_broke_during_its_search_is_not_adopted() {
    let draft = Draft::new("walker")
        .fact(Fact::int("post").range(0, 10))
        .fact(Fact::bool("flooded"))
        .action(Action::new("walk").requires(fact("flooded").is(false)).adds("post", 1).hook(Hook::new().reads("post")))
        .action(Action::new("swim").adds("post", 1).cost(3))
        .goal(Goal::new("arrive", fact("post").is(10)));
    let mut stage = budgeted(1, draft, 1);
    stage.game.endless = vec!["swim"];
    stage.run(4).set(0, "flooded", true).run(40);
    assert_eq!(stage.log(0).len(), 1);
    assert_eq!(stage.doing(), ["swim"]);
}

#[test]
fn a_world_that_never_holds_still_does_not_starve_a_long_search() {
    let mut draft = walker().fact(Fact::scalar("mud"));
    draft.actions[0].per.push(("mud".into(), 1.0));
    let mut stage = budgeted(1, draft, 1);
    for tick in 0..15 {
        stage.set(0, "mud", f64::from(tick)).run(1);
    }
    assert!(stage.log(0)[0].ends_with("start walk"));
}
