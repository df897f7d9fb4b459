//! Each rule says what it did.

use std::collections::BTreeSet;

use goap_core::definition::{Change, Curve, Response};
use goap_core::draft::{Action, Draft, Effect, Fact, Goal, Hook, fact};
use goap_core::{
    Agent, Answer, Game, Level, Mind, Moment, Observation, Observer, Planner, Question, Rule, Status, Value,
};

use crate::stage::{TICK, chore, plain};

#[derive(Default)]
struct Sentences(BTreeSet<(&'static str, String)>);

impl Observer for Sentences {
    fn observe(&mut self, mind: &Mind, _: Moment, observation: Observation<'_>) {
        if let Observation::Decided(decision) = observation {
            let reasons = decision.reasons().iter();
            self.0.extend(reasons.map(|it| (it.rule.name(), it.describe(mind.definition()).to_string())));
        }
    }
}

struct Refusing;

impl Game for Refusing {
    fn ask(&mut self, (): &(), _: &mut Question<'_>) -> Answer {
        Answer::Impossible
    }
}

/// What the game does before the next tick.
#[derive(Clone, Copy)]
enum Then {
    Set(&'static str, Value),
    End(Status),
    Wait(u32),
}

use Then::{End, Set, Wait};
const SUCCEED: Then = End(Status::Succeeded);
const FAIL: Then = End(Status::Failed);

fn on(name: &'static str, value: bool) -> Then {
    Set(name, value.into())
}

fn sentences(draft: &Draft, script: &[Then]) -> BTreeSet<(&'static str, String)> {
    let archetype = draft.build().unwrap();
    let (mut agent, mut planner, mut tick) = (Agent::with(&archetype, (), Sentences::default()), Planner::new(), 0);
    for &then in [Wait(1)].iter().chain(script) {
        match then {
            Set(name, value) => agent.set_values(&[(archetype.fact_id(name).unwrap(), value)]).unwrap(),
            End(status) => assert!(agent.report(agent.step().unwrap().ticket(), status)),
            Wait(_) => {}
        }
        for _ in 0..if let Wait(ticks) = then { ticks } else { 1 } {
            agent.tick(TICK * tick, &mut planner, &mut Refusing);
            tick += 1;
        }
    }
    std::mem::take(&mut agent.observer_mut().0)
}

fn courier(shape: impl FnOnce(Goal, Goal) -> [Goal; 2]) -> Draft {
    let goals = shape(Goal::new("deliver", fact("done").is(true)), Goal::new("shut", fact("open").is(false)).score(2));
    let draft = Draft::new("courier").fact(Fact::bool("open")).fact(Fact::bool("done"));
    let mut draft = draft
        .action(Action::new("open").sets("open", true))
        .action(Action::new("close").sets("open", false))
        .action(Action::new("carry").requires(fact("open").is(true)).sets("done", true));
    draft.goals = goals.into();
    draft
}

fn guard(work: impl FnOnce(Action) -> Action, score: f64) -> Draft {
    let draft = chore(Draft::new("guard").fact(Fact::bool("seen")), "work", |action, goal| (work(action), goal));
    chore(draft, "chase", |action, goal| (action, goal.when(fact("seen").is(true)).score(score)))
}

fn porter() -> Draft {
    Draft::new("porter")
        .fact(Fact::object("crate").initial(1))
        .fact(Fact::object("held"))
        .action(Action::new("fetch").sets("held", fact("crate")))
        .goal(Goal::new("haul", fact("held").is_not(None)))
}

fn cow(bite: f64) -> Draft {
    let need = |draft: Draft, (name, initial): (&str, f64)| {
        let goal =
            Goal::new(name, fact(name).less_than(0.05)).considers(name, Response::Range([0.0, 1.0], Curve::Linear));
        let action = Action::new(format!("ease_{name}")).adds(name, bite);
        draft.fact(Fact::scalar(name).range(0, 1).initial(initial)).action(action).goal(goal)
    };
    [("hunger", 0.9), ("thirst", 0.8)].into_iter().fold(Draft::new("cow"), need)
}

fn scout() -> Draft {
    let draft = courier(|deliver, shut| [deliver.considers("will", Response::Range([0.0, 1.0], Curve::Linear)), shut]);
    draft.fact(Fact::scalar("will").initial(1))
}

fn gunner() -> Draft {
    Draft::new("gunner")
        .fact(Fact::bool("down").sensed().lag(0.5))
        .action(Action::new("fire").sets("down", true))
        .goal(Goal::new("kill", fact("down").is(true)))
}

#[test]
fn every_rule_gives_its_reason() {
    let (seen, unseen) = (on("seen", true), on("seen", false));
    let order = |handle| Set("crate", Value::Object(Some(handle)));
    let kept = courier(|deliver, shut| [deliver, shut.when(fact("done").is(false)).level(Level::Urgent)]);
    let own_when = courier(|deliver, shut| [deliver.when(fact("open").is(false)), shut.score(0)]);
    let seated = guard(|work| work.on_start(Effect::new("seen", Change::Set, true)), 2.0);
    let detour = chore(Draft::new("thief"), "in", plain).action(Action::new("window").sets("in", true).cost(5));
    let blocked = chore(Draft::new("ferry"), "cross", |action, goal| (action.hook(Hook::new()), goal));
    let wounded = chore(cow(-0.2), "faint", |action, goal| (action, goal.when(fact("hunger").is(1)).score(9)));
    let cases: [(Draft, &[Then], &str); 20] = [
        (own_when, &[SUCCEED], r#""deliver" goes on, since only its own steps have ended its when"#),
        (
            courier(|a, b| [a, b]),
            &[SUCCEED],
            r#""shut" waits, since its plan would change "open", which the active goal has set up"#,
        ),
        (seated, &[Wait(4)], r#""do_work" goes on, since only its own progress is against it"#),
        (
            wounded,
            &[Wait(4), Set("hunger", 1.0.into())],
            r#""hunger" has moved against the effect of "ease_hunger", so that is not its own progress"#,
        ),
        (gunner(), &[SUCCEED], r#"nothing starts until the last result shows in "down", or until 0.6 s"#),
        (kept, &[], r#""deliver" may not use "open", which would undo "shut", a met goal of a higher level"#),
        (guard(|it| it, 2.0), &[seen], r#""do_work" has only just started, and goes on until 0.3 s at least"#),
        (
            guard(|it| it.interruptible(false), 2.0),
            &[seen],
            r#""do_work" is not interruptible, and goes on until it ends"#,
        ),
        (
            guard(|it| it, 2.0),
            &[Wait(4), seen, Wait(4), unseen, Wait(4), seen, Wait(4), unseen],
            "the agent has just changed its mind, so a reason to leave must last until 2.3 s",
        ),
        (
            porter(),
            &[Wait(4), order(2), Wait(4), order(1)],
            r#""fetch" restarts for the target that it just abandoned only if that stays until 3 s"#,
        ),
        (
            cow(-0.3),
            &[SUCCEED, SUCCEED, SUCCEED],
            r#""hunger" was resumed, so it is scored as if its steps had not moved what it wants"#,
        ),
        (scout(), &[Set("will", 0.0.into()), FAIL], r#""deliver" begins no plan, since its considerations give 0"#),
        (scout(), &[Set("will", 0.0.into())], r#""deliver" may finish its plan, although its considerations give 0"#),
        (
            guard(|it| it, 1.1),
            &[seen],
            r#""work" has a constant score, so it gets no momentum against "chase", which is at its highest"#,
        ),
        (porter(), &[FAIL, Wait(10), FAIL], r#""fetch" has failed, and rests until 3.2 s"#),
        (detour, &[FAIL, Wait(10)], r#""do_in" has failed, so the agent finishes its way round it"#),
        (porter(), &[FAIL, order(2)], r#"the failures of "fetch" are forgotten, since it has another target"#),
        (
            guard(|it| it, 2.0),
            &[seen, Wait(4), FAIL, unseen, Wait(20), seen],
            r#"the failures of "do_chase" are forgotten, since their goal has been away"#,
        ),
        (
            guard(|it| it, 2.0)
                .goal(Goal::new("rush", fact("work").is(true)).when(fact("seen").is(true)).level(Level::Critical)),
            &[FAIL, Wait(10), FAIL, seen],
            r#"the failures of "do_work" are forgotten, since a critical goal needs it"#,
        ),
        (blocked, &[Wait(10)], "the game may answer otherwise later, so the agent asks again at 3 s"),
    ];
    for ((draft, script, expected), rule) in cases.into_iter().zip(Rule::ALL) {
        let said = sentences(&draft, script);
        assert!(said.contains(&(rule.name(), expected.into())), "{rule:?} is not in {said:#?}");
    }
    assert_eq!(Rule::ALL.len(), 20, "every rule has a case");
}
