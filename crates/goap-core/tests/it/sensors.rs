use goap_core::definition::Sensor;
use goap_core::draft::{Action, Draft, Fact, Goal, Latch, fact};
use goap_core::{Level, Value};

use crate::stage::{Stage, chore};

fn lookout(sensor: Sensor<f64>) -> Draft {
    let draft = Draft::new("lookout")
        .fact(Fact::scalar("distance").initial(50).filter(0.5).sensor(sensor))
        .fact(Fact::bool("near"))
        .fact(Fact::bool("on_duty"))
        .latch(Latch::new("distance", "near", 5.0, 8.0));
    let draft = chore(draft, "shout", |action, goal| {
        (action.requires(fact("near").is(true)), goal.when(fact("on_duty").is(true)))
    });
    draft.goal(Goal::new("be_near", fact("near").is(true)).when(fact("on_duty").is(true)))
}

#[test]
fn periodic_sensors_keep_their_rate_and_are_spread_over_the_frames() {
    let mut stage = Stage::of(100, lookout(Sensor::Every(1.0)));
    stage.run(1).game.calls.clear();
    let per_tick: Vec<_> = (0..20).map(|_| stage.run(1).game.calls.drain(..).count()).collect();
    assert_eq!(per_tick.iter().sum::<usize>(), 200);
    assert!(per_tick.iter().all(|calls| (8..=12).contains(calls)), "{per_tick:?}");
}

#[test]
fn a_lazy_sensor_is_asked_only_when_a_decision_reads_it_and_once_per_tick() {
    let mut stage = Stage::new(lookout(Sensor::Lazy));
    stage.game.sensor = Some(Box::new(|_, _| Some(2.0.into())));
    stage.run(2).set(0, "on_duty", true).run(2);
    assert_eq!(stage.game.calls, ["2 distance"]);
    assert_eq!(stage.log(0), ["2 start do_shout"]);
}

#[test]
fn a_shared_sensor_is_asked_once_per_tick_and_goes_through_each_filter() {
    let mut stage = Stage::of(70, lookout(Sensor::Shared));
    let mut readings = [10.0, 0.0, 0.0].into_iter();
    stage.game.sensor = Some(Box::new(move |_, _| readings.next().map(Value::from)));
    assert_eq!(stage.run(3).game.calls, ["0 distance", "1 distance", "2 distance"]);
    assert_eq!((stage.get(69, "distance"), stage.get(69, "near")), (2.5, true));
}

#[test]
fn a_bad_reading_is_reported_and_not_stored() {
    let mut stage = Stage::new(lookout(Sensor::Every(1.0)));
    stage.game.sensor = Some(Box::new(|_, _| Some(f64::NAN.into())));
    assert_eq!(stage.run(1).log(0), [r#"0 the sensor of "distance" was refused: a fact cannot hold NaN or infinity"#]);
    assert_eq!(stage.get::<f64>(0, "distance"), 50.0);
}

fn grenadier() -> Draft {
    let draft = Draft::new("grenadier")
        .fact(Fact::bool("killed").sensed().lag(0.5))
        .fact(Fact::bool("burning"))
        .action(Action::new("throw").sets("killed", true))
        .goal(Goal::new("kill", fact("killed").is(true)));
    chore(draft, "roll", |action, goal| (action, goal.when(fact("burning").is(true)).level(Level::Urgent)))
}

#[test]
fn a_result_that_shows_within_the_lag_is_not_worked_for_twice() {
    let mut stage = Stage::new(grenadier());
    stage.run(6).set(0, "killed", true).run(9);
    assert_eq!(stage.log(0), ["0 start throw", "3 succeeded throw"]);
    assert!(!stage.mind(0).is_awake());
}

#[test]
fn the_wait_ends_with_the_lag() {
    assert_eq!(Stage::new(grenadier()).run(9).log(0), ["0 start throw", "3 succeeded throw", "8 start throw"]);
}

#[test]
fn a_higher_level_does_not_wait() {
    let mut stage = Stage::new(grenadier());
    assert_eq!(stage.run(4).set(0, "burning", true).run(1).doing(), ["do_roll"]);
}
