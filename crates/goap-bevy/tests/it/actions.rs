//! The running action as a component, and its clean-up.

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use goap_bevy::goap_core::{Choice, Error};
use goap_bevy::prelude::*;

use crate::support::{Game, Task, logged};

const WALKER: &str = r#"{
    "facts": { "at": { "type": "enum", "values": ["camp", "ford", "hill"] }, "scared": { "type": "bool" } },
    "tables": { "paths": [{ "from": "camp", "to": "ford", "length": 3 }, { "from": "ford", "to": "hill", "length": 4 }] },
    "actions": {
        "walk": { "for": "paths", "as": "walk_to_{to}", "cost": "{length}",
                  "requires": { "at": "{from}" }, "effects": { "at": "{to}" } },
        "hide": { "effects": { "scared": false } }
    },
    "goals": { "travel": { "wants": { "at": "hill" } }, "flee": { "wants": { "scared": false }, "level": "urgent" } }
}"#;

#[derive(Component)]
struct Body;

/// The outcomes that an observer saw, on entities that were still whole.
#[derive(Resource, Default)]
struct Observed(Vec<&'static str>);

fn observe(on: On<Remove<Running<Task>>>, tasks: Query<&Running<Task>, With<Body>>, mut observed: ResMut<Observed>) {
    observed.0.push(tasks.get(on.entity).unwrap().outcome().unwrap().name());
}

/// A walker that is two frames into its first walk.
fn walking() -> (Game, Entity, Handle<ArchetypeAsset>) {
    let mut game = Game::new(&["walk", "hide"]);
    game.init_resource::<Observed>().add_observer(observe);
    let archetype = game.add(WALKER);
    let walker = game.world_mut().spawn((Agent(archetype.clone()), Body)).id();
    assert_eq!(game.frames(2), ["walk_to_ford started"]);
    (game, walker, archetype)
}

/// Checks that the first walk ends once, for a system and for an observer alike, and what starts next.
#[track_caller]
fn ends(cause: impl FnOnce(&mut Game, Entity, Handle<ArchetypeAsset>), outcome: &str, next: Option<&str>) -> Game {
    let (mut game, walker, archetype) = walking();
    cause(&mut game, walker, archetype);
    let mut expected = vec![format!("walk_to_ford {outcome} after 2")];
    expected.extend(next.map(|next| format!("{next} started")));
    assert_eq!(game.frames(3), expected);
    assert_eq!(game.world().resource::<Observed>().0, [outcome]);
    game
}

#[test]
fn a_run_that_follows_one_of_its_kind_has_a_component_of_its_own() {
    let mut game = ends(|game, walker, _| game.task(walker).succeed(), "succeeded", Some("walk_to_hill"));
    let world = game.world_mut();
    let walk = world.query::<&Running<Task>>().single(world).unwrap();
    assert_eq!((walk.state.0, walk.outcome()), (3, None));
}

#[test]
fn a_failure_is_cleaned_up_and_the_first_word_stands() {
    let waver = |game: &mut Game, walker: Entity, _| {
        game.task(walker).fail();
        game.task(walker).succeed();
    };
    ends(waver, "failed", None);
}

#[test]
fn an_interruption_is_cleaned_up() {
    ends(|game, walker, _| game.set(walker, "scared", true), "interrupted", Some("hide"));
}

#[test]
fn a_despawn_is_cleaned_up() {
    let game = ends(|game, walker, _| _ = game.world_mut().despawn(walker), "interrupted", None);
    assert!(game.crowd().is_empty());
}

#[test]
fn a_despawn_does_not_undo_a_success() {
    let finish_and_go = |game: &mut Game, walker: Entity, _| {
        game.task(walker).succeed();
        game.world_mut().despawn(walker);
    };
    ends(finish_and_go, "succeeded", None);
}

#[test]
fn removing_the_agent_is_cleaned_up() {
    let remove = |game: &mut Game, walker: Entity, _| {
        game.world_mut().entity_mut(walker).remove::<Agent>();
        assert!(game.world().get::<Member>(walker).is_none());
    };
    assert!(ends(remove, "interrupted", None).crowd().is_empty());
}

#[test]
fn inserting_the_agent_again_starts_it_afresh() {
    let insert =
        |game: &mut Game, walker: Entity, archetype| _ = game.world_mut().entity_mut(walker).insert(Agent(archetype));
    assert_eq!(ends(insert, "interrupted", Some("walk_to_ford")).crowd().len(), 1);
}

#[test]
fn removing_the_component_fails_the_action() {
    let remove = |game: &mut Game, walker: Entity, _| _ = game.world_mut().entity_mut(walker).remove::<Running<Task>>();
    assert!(ends(remove, "failed", None).crowd().agents().all(|walker| walker.step().is_none()));
}

#[test]
fn a_reload_that_drops_the_action_is_cleaned_up() {
    let renamed = WALKER.replace("walk_to_", "stroll_to_");
    ends(|game, _, archetype| game.replace(&archetype, &renamed), "interrupted", Some("stroll_to_ford"));
    assert!(logged(r#"a reload dropped the action "walk_to_ford""#) > 0);
}

#[test]
fn a_reload_keeps_the_effects_of_a_success_that_the_agent_has_not_heard_of() {
    let finish_and_reload = |game: &mut Game, walker: Entity, archetype| {
        game.task(walker).succeed();
        game.replace(&archetype, &WALKER.replace("walk_to_", "stroll_to_"));
    };
    ends(finish_and_reload, "succeeded", Some("stroll_to_hill"));
}

#[test]
fn a_reload_leaves_an_action_that_still_fits_alone() {
    let (mut game, walker, archetype) = walking();
    game.replace(&archetype, &WALKER.replace(r#""facts": {"#, r#""facts": { "new": { "type": "bool" },"#));
    assert!(game.frames(2).is_empty());
    assert!(!game.get::<bool>(walker, "new"));
    game.task(walker).succeed();
    assert_eq!(game.frames(1), ["walk_to_ford succeeded after 4", "walk_to_hill started"]);
}

#[test]
fn an_action_has_its_parameters_and_aims() {
    let (mut game, walker, _) = walking();
    let definition = game.crowd().agents().next().unwrap().definition().clone();
    let ford = definition.choice(definition.fact("at").unwrap(), "ford").unwrap();
    let walk = game.task(walker);
    assert_eq!(walk.parameter("length").and_then(|it| it.number()), Some(3.0));
    assert_eq!((walk.aim::<Choice>("at"), walk.aim::<bool>("scared")), (Ok(Some(ford)), Ok(None)));
    assert!(matches!(walk.aim::<bool>("typo"), Err(Error::UnknownName { .. })));
}

#[test]
fn clean_up_may_dismiss_a_long_chain_of_agents() {
    #[derive(Component)]
    struct Next(Entity);

    let mut game = Game::new(&["walk", "hide"]);
    game.add_observer(|on: On<Remove<Running<Task>>>, links: Query<&Next>, mut commands: Commands| {
        if let Ok(next) = links.get(on.entity) {
            commands.entity(next.0).try_remove::<Agent>();
        }
    });
    let archetype = game.add(WALKER);
    let last = game.spawn(&archetype);
    let first = (1..2000).fold(last, |next, _| game.world_mut().spawn((Agent(archetype.clone()), Next(next))).id());
    game.frames(1);
    game.world_mut().entity_mut(first).remove::<Agent>();
    assert_eq!(game.frames(2), vec!["walk_to_ford interrupted after 1"; 2000]);
    assert!(game.crowd().is_empty());
}

#[test]
fn an_agent_that_its_clean_up_despawns_starts_nothing_more() {
    let despawn_on_arrival = |game: &mut Game, walker: Entity, _| {
        game.add_observer(|on: On<Remove<Running<Task>>>, mut commands: Commands| commands.entity(on.entity).despawn());
        game.task(walker).succeed();
    };
    assert!(ends(despawn_on_arrival, "succeeded", None).crowd().is_empty());
}

#[test]
fn a_kind_without_a_component_is_reported_once() {
    let mut game = Game::new(&["hide"]);
    let archetype = game.add(&WALKER.replace(r#""walk":"#, r#""amble":"#));
    game.spawn(&archetype);
    game.spawn(&archetype);
    game.frames(3);
    let report = r#"the action "amble" has no component, so no system can finish it: call `app.register_action::<"#;
    assert_eq!(logged(report), 1);
}

#[test]
fn events_are_messages() {
    let (mut game, walker, _) = walking();
    let heard = game.listen();
    game.frames(3);
    heard.lock().unwrap().clear();
    game.set(walker, "scared", true);
    game.frames(1);
    let heard = heard.lock().unwrap();
    assert!(heard.iter().all(|event| event.entity == walker));
    let expected = [
        Happened::ActionEnded { action: "walk_to_ford".into(), outcome: Outcome::Interrupted },
        Happened::GoalChanged { from: Some("travel".into()), to: Some("flee".into()) },
        Happened::PlanMade { goal: "flee".into(), steps: vec!["hide".into()] },
        Happened::ActionStarted { action: "hide".into() },
    ];
    assert_eq!(heard.iter().map(|event| event.what.clone()).collect::<Vec<_>>(), expected);
}
