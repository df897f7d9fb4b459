//! Hooks and sensors, answered from the world.

use bevy_ecs::prelude::*;
use goap_bevy::goap_core::Question;
use goap_bevy::prelude::*;

use crate::support::{Game, logged};

#[derive(Component)]
struct Place(f64);

#[derive(Component)]
struct Bush;

#[derive(Resource)]
struct Reading(f64);

type Meadow<'w, 's> = (Query<'w, 's, &'static Place>, Query<'w, 's, (Entity, &'static Place), With<Bush>>);

fn nearest_bush((places, bushes): &Meadow, forager: Entity, question: &mut Question) -> Answer {
    let here = places.get(forager).unwrap().0;
    let walks = bushes.iter().map(|(bush, place)| (bush, (place.0 - here).abs()));
    let Some((bush, walk)) = walks.min_by(|a, b| a.1.total_cmp(&b.1)) else { return Answer::Impossible };
    question.set(question.mind().definition().fact("bush").unwrap(), Some(bush.to_bits())).unwrap();
    Answer::Costs(walk)
}

#[test]
fn a_hook_queries_the_world_and_aims_the_action() {
    let mut game = Game::new(&["go_to_bush", "pick"]);
    game.register_hook::<Meadow>("go_to_bush", nearest_bush);
    let archetype = game.fixture("forager");
    let bushes = [0.0, 10.0].map(|at| game.world_mut().spawn((Bush, Place(at))).id());
    let foragers = [2.0, 9.0].map(|at| game.world_mut().spawn((Agent(archetype.clone()), Place(at))).id());
    game.frames(1);
    assert_eq!(foragers.map(|forager| game.task(forager).target("bush")), bushes.map(|bush| Ok(Some(bush))));
}

/// An agent that reads one number through a sensor, and acts on it through a hook.
fn probe(game: &mut Game, name: &str, sensor: &str) -> Entity {
    let archetype = game.add(&format!(
        r#"{{
            "facts": {{ "{name}": {{ "type": "scalar", "sensor": {sensor} }}, "done": {{ "type": "bool" }} }},
            "actions": {{ "use_{name}": {{ "hook": {{}}, "effects": {{ "done": true }} }} }},
            "goals": {{ "finish": {{ "wants": {{ "done": true }}, "when": {{ "{name}": {{ ">=": 0 }} }} }} }}
        }}"#
    ));
    game.spawn(&archetype)
}

#[test]
fn each_kind_of_sensor_reads_the_world() {
    for (sensor, expected) in [(r#""lazy""#, 5.0), (r#"{ "every": 0.5 }"#, 5.0), (r#""shared""#, 7.0)] {
        let mut game = Game::new(&["use_heat"]);
        game.insert_resource(Reading(7.0))
            .register_sensor::<Query<&Place>>("heat", |places, agent, _| Some(places.get(agent).ok()?.0.into()))
            .register_shared_sensor::<Res<Reading>>("heat", |reading, _| Some(reading.0.into()));
        let agent = probe(&mut game, "heat", sensor);
        game.world_mut().entity_mut(agent).insert(Place(5.0));
        game.frames(1);
        assert_eq!(game.get::<f64>(agent, "heat"), expected, "{sensor}");
    }
}

#[test]
fn a_hook_or_sensor_without_an_answer_is_reported() {
    let mut game = Game::new(&["use_smell"]);
    probe(&mut game, "smell", r#""shared""#);
    assert_eq!(game.frames(3), ["use_smell started"]);
    assert_eq!(logged(r#"the hook of "use_smell" has no answer"#), 1);
    assert_eq!(logged(r#""smell" has no answer, so it reads nothing: call `app.register_shared_sensor`"#), 1);
}

#[test]
fn a_hook_whose_resource_is_missing_says_impossible_and_is_reported_once() {
    let mut game = Game::new(&["use_light"]);
    game.register_hook::<Res<Reading>>("use_light", |reading, _, _| Answer::Costs(reading.0));
    let agent = probe(&mut game, "light", r#""lazy""#);
    assert!(game.frames(3).is_empty());
    assert_eq!(logged(r#"the hook of "use_light" cannot be asked"#), 1);
    game.insert_resource(Reading(1.0)).world_mut().resource_scope(|world, mut crowd: Mut<Crowd>| {
        crowd.agent_mut(world.get(agent).unwrap()).unwrap().request_replan();
    });
    assert_eq!(game.frames(1), ["use_light started"]);
}

#[test]
fn a_bad_reading_is_logged_and_is_a_message() {
    let mut game = Game::new(&["use_noise"]);
    game.register_sensor::<()>("noise", |(), _, _| Some(f64::NAN.into()));
    let heard = game.listen();
    probe(&mut game, "noise", r#""lazy""#);
    game.frames(1);
    let message = r#"the sensor of "noise" was refused: a fact cannot hold NaN or infinity"#;
    assert_eq!(heard.lock().unwrap()[0].what, Happened::BadAnswer { message: message.into() });
    assert_eq!(logged(message), 1);
}
