//! Time, threads, the budget and the recorder.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use bevy_app::{FixedUpdate, Update};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use goap_bevy::goap_core::Error;
use goap_bevy::goap_record::{Tape, Trace, Verbosity};
use goap_bevy::prelude::*;

use crate::support::{FIXTURES, FRAME, Game, text};

const PATROL: [&str; 2] = ["walk_route", "run_at_player"];

#[test]
fn a_pause_stops_sensing_deciding_and_the_clock_but_not_clean_up() {
    let mut game = Game::new(&PATROL);
    let archetype = game.fixture("patrol-chase");
    let (guard, other) = (game.spawn(&archetype), game.spawn(&archetype));
    game.frames(3);
    let see = |mut crowd: ResMut<Crowd>, guards: Query<&Member>| {
        guards.iter().for_each(|guard| crowd.set(guard, "distance", 1.0).unwrap());
    };
    game.add_systems(Update, see.in_set(GoapSystems::Sense));
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    let before = game.crowd().now();
    game.world_mut().despawn(other);
    assert_eq!(game.frames(20), ["walk_route interrupted after 3"]);
    assert_eq!((game.crowd().now(), game.get::<f64>(guard, "distance")), (before, 50.0));

    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    game.frames(1);
    assert_eq!((game.crowd().now().time(), game.doing(guard)), (before.time() + FRAME, "run_at_player"));
}

#[test]
fn the_clock_follows_the_speed_of_virtual_time() {
    let mut game = Game::new(&[]);
    game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    game.frames(11);
    assert_eq!(game.crowd().now().time(), FRAME * 5);
}

#[test]
fn in_a_fixed_schedule_agents_tick_once_per_step() {
    let mut game = Game::with(GoapPlugin::new(FixedUpdate), FIXTURES.as_ref(), false, &PATROL);
    game.insert_resource(Time::<Fixed>::from_duration(FRAME / 4));
    let archetype = game.fixture("patrol-chase");
    game.spawn(&archetype);
    assert_eq!(game.frames(3), ["walk_route started"]);
    assert_eq!((game.crowd().now().tick(), game.crowd().now().time()), (8, FRAME * 2));
}

#[test]
fn a_budget_spreads_deciding_over_frames() {
    let mut game = Game::new(&PATROL);
    game.world_mut().resource_mut::<Crowd>().set_budget(Some(Budget::new(50)));
    let archetype = game.fixture("patrol-chase");
    (0..200).for_each(|_| _ = game.spawn(&archetype));
    let frame = |_| (game.frames(1).len(), game.crowd().work_spent());
    let (started, spent): (Vec<_>, Vec<_>) = (0..30).map(frame).unzip();
    assert!(spent.iter().all(|&work| work <= 50) && started.iter().all(|&count| count <= 50), "{spent:?} {started:?}");
    assert_eq!(started.iter().sum::<usize>(), 200);
}

#[test]
fn agents_run_on_the_compute_pool_and_their_events_come_in_order() {
    let threads = Arc::<Mutex<HashSet<String>>>::default();
    let seen = threads.clone();
    let mut game = Game::new(&["go_to_bush", "pick"]);
    game.register_hook::<()>("go_to_bush", move |(), _, _| {
        seen.lock().unwrap().extend(thread::current().name().map(String::from));
        // Long enough that the calling thread cannot do it all before the pool wakes.
        thread::sleep(Duration::from_micros(200));
        Answer::Possible
    });
    let (heard, archetype) = (game.listen(), game.fixture("forager"));
    let foragers: Vec<_> = (0..1000).map(|_| game.spawn(&archetype)).collect();
    game.frames(1);

    let (threads, heard) = (threads.lock().unwrap(), heard.lock().unwrap());
    assert!(threads.len() > 1 && threads.iter().any(|name| name.starts_with("Compute Task Pool")), "{threads:?}");
    let starts = heard.iter().filter(|event| matches!(event.what, Happened::ActionStarted { .. }));
    assert_eq!(starts.map(|event| event.entity).collect::<Vec<_>>(), foragers);
}

#[test]
fn a_recorder_hears_of_its_own_agent_until_the_despawn() {
    let mut game = Game::new(&PATROL);
    let archetype = game.fixture("patrol-chase");
    let (guard, other) = (game.spawn(&archetype), game.spawn(&archetype));
    game.frames(1);
    let output = Tape::default();
    let trace = Trace::new(output.clone(), Verbosity::Full);
    game.world_mut().resource_scope(|world, mut crowd: Mut<Crowd>| {
        crowd.record(world.get(guard).unwrap(), trace.recorder().named("gate guard")).unwrap();
    });
    game.set(guard, "distance", 1.25);
    game.set(other, "distance", 2.75);
    game.frames(1);
    game.world_mut().despawn(guard);
    trace.finish().unwrap();
    let text = text(&output);
    assert!(["gate guard", "1.25", "last_seen"].iter().all(|it| text.contains(it)) && !text.contains("2.75"), "{text}");
    assert_eq!(text.matches(r#""event":"action_ended""#).count(), 2);
}

#[test]
fn a_bad_write_is_an_error_and_a_handle_serves_as_a_name_does() {
    let mut game = Game::new(&PATROL);
    let archetype = game.fixture("patrol-chase");
    let guard = game.spawn(&archetype);
    game.frames(1);
    game.world_mut().resource_scope(|world, mut crowd: Mut<Crowd>| {
        let guard = world.get::<Member>(guard).unwrap();
        assert_eq!(crowd.set(guard, "distanse", 1.0).unwrap_err().to_string(), r#"no fact is named "distanse""#);
        assert!(matches!(crowd.set(guard, "distance", true), Err(Error::WrongType { .. })));
        assert_eq!(crowd.set(guard, "distance", f64::NAN), Err(Error::NotFinite));
        let distance = crowd.agent(guard).unwrap().definition().fact::<f64>("distance").unwrap();
        assert_eq!((crowd.set(guard, distance, 3.0), crowd.get(guard, distance)), (Ok(()), Ok(3.0)));
    });
}

#[test]
fn in_a_fixed_schedule_a_pause_stops_neither_reloads_nor_newcomers() {
    let idler = |kind: &str| {
        let rest = r#""facts": { "done": { "type": "bool" } }, "goals": { "finish": { "wants": { "done": true } } }"#;
        format!(r#"{{ {rest}, "actions": {{ "{kind}": {{ "effects": {{ "done": true }} }} }} }}"#)
    };
    let mut game = Game::with(GoapPlugin::new(FixedUpdate), FIXTURES.as_ref(), false, &["whittle", "doze"]);
    let archetype = game.add(&idler("whittle"));
    let asleep = game.spawn(&archetype);
    game.spawn(&archetype);
    game.frames(2);
    game.world_mut().entity_mut(asleep).insert(Disabled);
    game.frames(1);
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    let (before, newcomer) = (game.crowd().now(), game.spawn(&archetype));
    game.replace(&archetype, &idler("doze"));
    assert_eq!(game.frames(1), ["whittle interrupted after 2"]);
    assert_eq!((game.get::<bool>(newcomer, "done"), game.crowd().now()), (false, before));

    game.world_mut().entity_mut(asleep).remove::<Disabled>();
    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    assert_eq!(game.frames(1), ["doze started"; 3]);
}
