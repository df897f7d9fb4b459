use std::time::Duration;

use goap_core::definition::{Curve, Response, TieBreak};
use goap_core::draft::{Action, Draft, Fact, Goal, Latch, fact};
use goap_core::{Agent, Defeat, Error, Level, Planner, State, Status, Value};

use crate::stage::{Stage, TICK, chore, plain};

fn thermometer() -> Draft {
    let draft = Draft::new("thermometer")
        .fact(Fact::scalar("heat").range(0, 100).filter(0.5))
        .fact(Fact::bool("hot"))
        .latch(Latch::new("heat", "hot", 60.0, 40.0));
    chore(draft, "cool", |action, goal| (action, goal.when(fact("hot").is(true))))
}

fn two_chores(rival: impl FnOnce(Goal) -> Goal) -> Draft {
    let draft =
        chore(Draft::new("worker").fact(Fact::bool("called")).fact(Fact::scalar("urge").initial(0.5)), "work", plain);
    chore(draft, "rival", |action, goal| (action, rival(goal.when(fact("called").is(true)))))
}

#[test]
fn the_first_sample_passes_and_later_ones_are_smoothed_before_the_latch() {
    let mut stage = Stage::new(thermometer());
    let readings = [50.0, 80.0, 1000.0, 0.0, 0.0]
        .map(|raw| (stage.set(0, "heat", raw).run(1).get(0, "heat"), stage.get(0, "hot")));
    assert_eq!(readings, [(50.0, false), (65.0, true), (82.5, true), (41.25, true), (20.625, false)]);
}

#[test]
fn a_write_that_is_not_finite_is_refused_and_leaves_the_filter_clean() {
    let archetype = thermometer().build().unwrap();
    let (mut agent, heat) = (Agent::new(&archetype), archetype.fact("heat").unwrap());
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!(agent.set(heat, bad), Err(Error::NotFinite));
        assert_eq!(agent.set_unfiltered(heat, bad), Err(Error::NotFinite));
    }
    agent.set(heat, 30.0).unwrap();
    assert_eq!(agent.get(heat), Some(30.0));
}

#[test]
fn a_list_of_writes_with_a_bad_one_changes_nothing() {
    let archetype = thermometer().build().unwrap();
    let [heat, hot] = ["heat", "hot"].map(|name| archetype.fact_id(name).unwrap());
    let mut agent = Agent::new(&archetype);
    let refused = agent.set_values(&[(heat, Value::Scalar(90.0)), (hot, Value::Int(1))]);
    assert_eq!(refused, Err(Error::WrongType { fact: "hot".into(), expected: "bool" }));
    assert_eq!(*agent.state(), State::new(&archetype));
}

#[test]
fn handles_and_ids_from_another_archetype_are_refused() {
    let ours = thermometer().build().unwrap();
    let mut other = thermometer();
    other.name = "oven".into();
    let other = other.build().unwrap();
    let (mut agent, heat) = (Agent::new(&ours), other.fact::<f64>("heat").unwrap());

    assert_eq!(agent.set(heat, 1.0), Err(Error::ForeignHandle));
    assert_eq!(agent.get(heat), None);
    assert_eq!(agent.set_values(&[(other.fact_id("heat").unwrap(), 1.0.into())]), Err(Error::ForeignHandle));
    assert_eq!(agent.disable(other.goal("cool").unwrap()), Err(Error::ForeignHandle));
    assert_eq!(Planner::new().decide(&ours, &State::new(&other)).err(), Some(Error::ForeignHandle));
}

#[test]
fn a_clock_that_goes_backwards_counts_as_no_time_and_then_runs_on() {
    let archetype = two_chores(|goal| goal.score(5)).build().unwrap();
    let (mut agent, mut planner) = (Agent::new(&archetype), Planner::new());
    agent.tick(Duration::from_secs(1000), &mut planner, &mut ());
    agent.set(archetype.fact("called").unwrap(), true).unwrap();
    let doing = [0, 2, 3].map(|ticks| {
        agent.tick(TICK * ticks, &mut planner, &mut ());
        agent.step().unwrap().kind().to_owned()
    });
    assert_eq!(doing, ["do_work", "do_work", "do_rival"]);
    assert_eq!(agent.now().time(), Duration::from_millis(1_000_300));
}

#[test]
fn a_report_counts_once_and_only_for_the_run_that_it_names() {
    let archetype = two_chores(|goal| goal.level(Level::Urgent)).build().unwrap();
    let (mut agent, mut planner) = (Agent::new(&archetype), Planner::new());
    agent.tick(Duration::ZERO, &mut planner, &mut ());
    let interrupted = agent.step().unwrap().ticket();
    agent.set(archetype.fact("called").unwrap(), true).unwrap();
    agent.tick(TICK, &mut planner, &mut ());
    let current = agent.step().unwrap().ticket();

    assert!(!agent.report(interrupted, Status::Succeeded));
    assert!(agent.report(current, Status::Succeeded));
    assert!(!agent.report(current, Status::Failed));
    agent.tick(TICK * 2, &mut planner, &mut ());
    assert_eq!(["rival", "work"].map(|name| agent.get(archetype.fact(name).unwrap())), [Some(true), Some(false)]);
}

#[test]
fn a_rival_needs_the_margin_and_the_commit_time_unless_its_level_is_higher() {
    type Shape = fn(Goal) -> Goal;
    const LINEAR: Response = Response::Range([0.0, 1.0], Curve::Linear);
    let cases: [(Shape, Option<&str>); 5] = [
        (|goal| goal.score(2.2).considers("urge", LINEAR), None),
        (|goal| goal.score(2.4).considers("urge", LINEAR), Some("3 interrupted do_work")),
        (|goal| goal.score(1.1), Some("3 interrupted do_work")),
        (|goal| goal.score(0.1).level(Level::Urgent), Some("1 interrupted do_work")),
        (|goal| goal.score(0).level(Level::Urgent), None),
    ];
    for (rival, expected) in cases {
        let mut stage = Stage::new(two_chores(rival));
        stage.game.endless = vec!["do_work"];
        stage.run(1).set(0, "called", true).run(5);
        assert_eq!(stage.log(0).get(1).copied(), expected);
    }
}

#[test]
fn rests_double_up_to_thirty_two_times_the_delay() {
    let mut stage = Stage::new(chore(Draft::new("thief"), "pry", plain).settings(|it| it.retry_delay = 0.1));
    stage.game.failing = vec!["do_pry"];
    stage.run(130);
    let starts: Vec<u32> =
        stage.log(0).iter().filter_map(|line| line.strip_suffix(" start do_pry")?.parse().ok()).collect();
    let rests: Vec<_> = starts.windows(2).map(|pair| pair[1] - pair[0] - 3).collect();
    assert_eq!(rests, [1, 2, 4, 8, 16, 32, 32]);
}

#[test]
fn a_search_that_runs_out_is_reported_as_budget() {
    let mut stage = Stage::new(crate::stage::walker().settings(|it| it.max_expansions = 3));
    assert_eq!(stage.run(3).log(0), ["0 no plan: Budget"]);
}

#[test]
fn a_need_that_drifts_costs_only_scoring() {
    let draft = Draft::new("drifter").fact(Fact::scalar("need"));
    let rising = Response::Range([0.0, 100.0], Curve::Linear);
    let draft = chore(draft, "work", |action, goal| (action.interruptible(false), goal.score(0.1)));
    let mut stage = Stage::new(chore(draft, "rest", |action, goal| (action, goal.considers("need", rising))));
    stage.game.endless = vec!["do_work"];
    for need in 0..100 {
        stage.set(0, "need", f64::from(need)).run(1);
    }
    assert_eq!((stage.mind(0).decisions(), stage.mind(0).searches(), stage.doing()), (100, 2, vec!["do_work"]));
}

#[test]
fn an_agent_that_is_not_woken_does_not_decide() {
    let draft = Draft::new("sleeper").fact(Fact::bool("unread")).fact(Fact::bool("quiet").triggers_replan(false));
    let mut stage = Stage::new(chore(draft, "work", |action, goal| (action, goal.when(fact("quiet").is(true)))));
    stage.run(1).set(0, "unread", true).set(0, "quiet", true).set(0, "work", false).run(5);
    assert_eq!((stage.mind(0).decisions(), stage.doing()), (1, vec!["-"]));
    stage.agent(0).request_replan();
    assert_eq!(stage.run(1).doing(), ["do_work"]);
}

#[test]
fn an_action_or_a_goal_can_be_off_for_a_time_or_for_good() {
    let draft = chore(Draft::new("worker"), "work", plain).action(Action::new("toil").sets("work", true).cost(9));
    let mut stage = Stage::new(draft);
    stage.game.endless = vec!["do_work", "toil"];
    let (action, goal) = (stage.archetype.action("do_work").unwrap(), stage.archetype.goal("work").unwrap());
    stage.agent(0).disable_until(action, TICK * 5).unwrap();
    stage.run(10).agent(0).disable(goal).unwrap();
    stage.run(10).agent(0).enable(goal).unwrap();
    let expected =
        ["0 start toil", "5 interrupted toil", "5 start do_work", "10 interrupted do_work", "20 start do_work"];
    assert_eq!(stage.run(1).log(0), expected);
}

#[test]
fn effects_that_land_at_the_start_stay_after_an_interruption_and_do_not_cancel_their_action() {
    use goap_core::definition::Change;
    use goap_core::draft::Effect;
    let leave = Action::new("go")
        .requires(fact("at").is("post"))
        .on_start(Effect::new("at", Change::Set, "road"))
        .sets("at", "inn");
    let draft = Draft::new("guard")
        .fact(Fact::enumeration("at", ["post", "road", "inn"]))
        .action(leave)
        .goal(Goal::new("drink", fact("at").is("inn")));
    let mut stage = Stage::of(2, draft.settings(|it| it.min_commit_time = 0.0));
    stage.run(2);
    stage.crowd.stop(stage.ids[1], &mut stage.game).unwrap();
    stage.run(2);
    let at = stage.archetype.fact("at").unwrap();
    assert_eq!(
        [0, 1].map(|agent| stage.mind(agent).get(at)),
        ["inn", "road"].map(|it| stage.archetype.choice(at, it).ok())
    );
    assert_eq!(stage.log(0), ["0 start go", "3 succeeded go"]);
}

#[test]
fn a_decision_names_the_rule_that_beat_each_loser() {
    let mut draft = Draft::new("ranker").fact(Fact::bool("key")).settings(|it| it.tie_break = TieBreak::Cost);
    let urgent = |goal: Goal| goal.level(Level::Urgent);
    draft = chore(draft, "locked", |action, goal| (action.requires(fact("key").is(true)), goal.level(Level::Critical)));
    draft = chore(draft, "dear", |action, goal| (action.cost(2), urgent(goal)));
    draft = chore(draft, "winner", |action, goal| (action, urgent(goal)));
    draft = chore(draft, "later", |action, goal| (action, urgent(goal)));
    draft = chore(draft, "weaker", |action, goal| (action, urgent(goal).score(0.5)));
    draft = chore(draft, "lower_tier", |action, goal| (action, urgent(goal).priority(1).score(9)));
    draft = chore(draft, "normal", plain);
    draft = chore(draft, "unwanted", |action, goal| (action, urgent(goal).score(0)));
    let (archetype, mut planner) = (draft.build().unwrap(), Planner::new());

    let decision = planner.decide(&archetype, &State::new(&archetype)).unwrap();
    let defeats: Vec<_> = decision.candidates().iter().map(|candidate| decision.defeat(candidate)).collect();
    let lost = [Defeat::Order, Defeat::Score, Defeat::Priority, Defeat::Level, Defeat::ZeroScore].map(Some);
    assert_eq!(defeats[..3], [Some(Defeat::NoPlan(goap_core::NoPlan::Impossible)), Some(Defeat::Cost), None]);
    assert_eq!(defeats[3..], lost);
    assert_eq!(archetype[decision.runner_up().unwrap().goal].name, "dear");
}
