//! Saving and restoring.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_time::Time;
use goap_bevy::goap_core::SaveError;
use goap_bevy::prelude::*;
use goap_bevy::{RestoreError, restore};

use crate::squads::skirmish;
use crate::support::{FRAME, Game, Task};

fn save(game: &mut Game) -> Vec<u8> {
    game.world_mut().resource_mut::<Crowd>().save().unwrap()
}

#[test]
fn a_quickload_takes_agents_actions_and_the_clock_back() {
    let (mut game, _, men) = skirmish();
    game.frames(4);
    let (bytes, saved_at) = (save(&mut game), game.crowd().now().time());
    game.set(men[0], "magazines", 4_i64);
    game.world_mut().entity_mut(men[2]).remove::<InSquad>();
    let archetype = game.world().get::<Agent>(men[0]).unwrap().0.clone();
    let newcomer = game.spawn(&archetype);
    game.frames(20);

    assert!(restore(game.world_mut(), &bytes, &EntityHashMap::default()).unwrap().is_empty());
    let seen = game.frames(1);
    assert_eq!(seen.iter().filter(|it| it.starts_with("fire interrupted")).count(), 3, "{seen:?}");
    assert_eq!(men.map(|man| game.doing(man)), ["fire", "fire", "hide_behind_crate"]);
    assert_eq!((game.get::<i64>(men[1], "magazines"), game.crowd().now().time()), (30, saved_at + FRAME));
    assert_eq!(game.world().get::<Running<Task>>(men[0]).unwrap().elapsed(game.world().resource::<Time>()), FRAME * 5);
    assert!(game.world().get::<InSquad>(men[2]).is_some());
    assert_eq!((game.crowd().len(), game.get::<bool>(newcomer, "enemy_seen")), (4, false));
}

#[test]
fn a_save_opens_in_another_app_with_other_entities() {
    let (mut old, squad, men) = skirmish();
    old.set(men[0], "magazines", 4_i64);
    old.world_mut().entity_mut(men[2]).insert(Disabled);
    let bytes = save(&mut old);

    let mut game = Game::new(&["fire", "reload", "hide"]);
    game.world_mut().spawn_batch([(); 50]).for_each(drop);
    let map: EntityHashMap<_> =
        men.into_iter().chain([squad]).map(|it| (it, game.world_mut().spawn_empty().id())).collect();
    let missing = RestoreError::Save(SaveError::MissingArchetype("rifleman".into()));
    assert_eq!(restore(game.world_mut(), &bytes, &map), Err(missing));

    let _rifleman = game.fixture("rifleman");
    restore(game.world_mut(), &bytes, &map).unwrap();
    let men = men.map(|man| map[&man]);
    assert_eq!(men.map(|man| game.doing(man)), ["fire", "fire", ""]);
    assert_eq!(men.map(|man| game.get::<i64>(man, "magazines")), [4; 3]);
    game.world_mut().despawn(map[&squad]);
    game.frames(10);
    assert_eq!(men.map(|man| game.doing(man)), ["fire"; 3], "the third is not disabled in this world");
}

#[test]
fn a_restore_that_fails_changes_nothing() {
    let (mut game, _, men) = skirmish();
    let bytes = save(&mut game);
    game.world_mut().despawn(men[2]);
    game.frames(1);
    let (none, twice) = (EntityHashMap::default(), [(men[2], men[0])].into_iter().collect());
    assert_eq!(restore(game.world_mut(), &bytes, &none), Err(RestoreError::MissingEntity(men[2])));
    assert_eq!(restore(game.world_mut(), &bytes, &twice), Err(RestoreError::SharedEntity(men[0])));
    assert_eq!(restore(game.world_mut(), &bytes[..99], &none), Err(RestoreError::Save(SaveError::Corrupt)));
    assert_eq!((game.frames(1).len(), game.doing(men[0])), (0, "fire"));
}

#[test]
fn objects_follow_their_entities_and_a_finished_action_keeps_its_effects() {
    let mut game = Game::new(&["aim"]);
    let archetype = game.add(
        r#"{ "facts": { "seen": { "type": "object" }, "target": { "type": "object" }, "done": { "type": "bool" } },
             "actions": { "aim": { "effects": { "target": { "fact": "seen" }, "done": true } } },
             "goals": { "hunt": { "wants": { "done": true }, "when": { "seen": { "!=": null } } } } }"#,
    );
    let [busy, done] = [(); 2].map(|()| game.spawn(&archetype));
    let [prey, respawned] = [(); 2].map(|()| game.world_mut().spawn_empty().id());
    game.frames(1);
    [busy, done].into_iter().for_each(|hunter| game.set(hunter, "seen", Some(prey.to_bits())));
    game.frames(1);
    game.task(done).succeed();
    let bytes = save(&mut game);

    restore(game.world_mut(), &bytes, &[(prey, respawned)].into_iter().collect()).unwrap();
    game.frames(1);
    assert_eq!(game.task(busy).target("target"), Ok(Some(respawned)));
    assert_eq!(game.get::<Option<u64>>(done, "target"), Some(respawned.to_bits()));
}
