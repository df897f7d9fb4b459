use goap_core::Answer;
use goap_core::draft::{Action, Draft, Fact, Goal, Hook, fact};

use crate::stage::{Stage, chore, walker};

fn two_ways() -> Draft {
    let draft = chore(Draft::new("traveller"), "cross", |action, goal| (action.hook(Hook::new()), goal));
    draft.action(Action::new("wade").sets("cross", true).cost(5))
}

#[test]
fn the_plan_is_the_cheapest_for_the_answer_given() {
    let cases: [(Answer, &[&str]); 7] = [
        (Answer::Possible, &["0 start do_cross"]),
        (Answer::Costs(3.9), &["0 start do_cross"]),
        (Answer::Costs(4.1), &["0 start wade"]),
        (Answer::Impossible, &["0 start wade"]),
        (Answer::Costs(f64::INFINITY), &["0 start wade"]),
        (Answer::Costs(-1.0), &[r#"0 the hook of "do_cross" gave a cost of -1"#, "0 start wade"]),
        (Answer::Costs(f64::NAN), &[r#"0 the hook of "do_cross" gave a cost of NaN"#, "0 start wade"]),
    ];
    for (answer, expected) in cases {
        let mut stage = Stage::new(two_ways());
        stage.game.hook = Some(Box::new(move |_| answer));
        assert_eq!(stage.run(1).log(0), expected, "{answer:?}");
    }
}

#[test]
fn an_answer_serves_neither_another_agent_nor_a_later_decision() {
    let mut stage = Stage::of(2, two_ways());
    stage.game.endless = vec!["do_cross", "wade"];
    stage.game.hook =
        Some(Box::new(|it| if it.mind().id().index() == 0 { Answer::Possible } else { Answer::Impossible }));
    assert_eq!(stage.run(5).doing(), ["do_cross", "wade"]);
    stage.game.hook = None;
    stage.agent(1).request_replan();
    assert_eq!(stage.run(1).doing(), ["do_cross", "do_cross"]);
}

#[test]
fn a_hook_that_reads_nothing_is_asked_once_per_decision_and_only_when_needed() {
    let draft = Draft::new("climber")
        .fact(Fact::int("height").range(0, 9))
        .fact(Fact::bool("winged"))
        .action(Action::new("climb").adds("height", 1).hook(Hook::new()))
        .action(Action::new("fly").requires(fact("winged").is(true)).sets("height", 9).hook(Hook::new()))
        .goal(Goal::new("peak", fact("height").is(9)))
        .goal(Goal::new("ledge", fact("height").at_least(4)))
        .settings(|it| it.tie_break = goap_core::definition::TieBreak::Cost);
    let mut stage = Stage::new(draft);
    assert_eq!(stage.run(1).game.calls, ["0 climb"]);
    assert_eq!(stage.mind(0).plan().len(), 4);
}

#[test]
fn a_hook_sees_the_searched_state() {
    let mut stage = Stage::new(walker().action(Action::new("leap").adds("post", 2).cost(5)));
    let post = stage.archetype.fact::<i64>("post").unwrap();
    stage.game.hook =
        Some(Box::new(move |it| if it.get(post) == Some(4) { Answer::Impossible } else { Answer::Possible }));
    stage.run(1);
    assert_eq!(stage.mind(0).plan().filter(|action| action.name == "leap").count(), 1);
    assert_eq!(stage.mind(0).plan().len(), 9);
}

#[test]
fn a_computed_target_reaches_the_executor_and_is_written_on_success() {
    let draft = Draft::new("picker")
        .fact(Fact::object("bush"))
        .fact(Fact::bool("fed"))
        .action(Action::new("approach").hook(Hook::new().writes("bush")))
        .action(Action::new("pick").requires(fact("bush").is_not(None)).sets("fed", true))
        .goal(Goal::new("eat", fact("fed").is(true)));
    let mut stage = Stage::new(draft);
    let (bush, fed) = (stage.archetype.fact("bush").unwrap(), stage.archetype.fact("fed").unwrap());
    stage.game.hook = Some(Box::new(move |question| {
        assert!(question.set(fed, true).is_err() && question.get(fed).is_none(), "the hook declares neither");
        question.set(bush, Some(77)).unwrap();
        Answer::Possible
    }));
    stage.run(1);
    assert_eq!((stage.mind(0).step().unwrap().aim(bush), stage.mind(0).get(bush)), (Some(Some(77)), Some(None)));
    assert_eq!(stage.run(3).doing(), ["pick"]);
    assert_eq!(stage.mind(0).get(bush), Some(Some(77)));
}

#[test]
fn a_hook_knows_a_copy_by_its_kind_and_its_row() {
    let ride = |miles: i32| {
        let action = Action::new(format!("ride_{miles}")).kind("ride").parameter("miles", miles);
        action.sets("cross", true).hook(Hook::new())
    };
    let mut stage = Stage::new(two_ways().action(ride(3)).action(ride(2)));
    stage.game.hook = Some(Box::new(|it| match (it.kind(), it.parameter("miles").and_then(|miles| miles.number())) {
        ("ride", Some(miles)) => Answer::Costs(miles),
        _ => Answer::Impossible,
    }));
    assert_eq!(stage.run(1).log(0), ["0 start ride_2"]);
}
