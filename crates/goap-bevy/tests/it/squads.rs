//! Squads as a relationship.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use goap_bevy::prelude::*;

use crate::support::Game;

/// A squad of three riflemen with two attack tokens, of whom one has seen the enemy.
pub(crate) fn skirmish() -> (Game, Entity, [Entity; 3]) {
    let mut game = Game::new(&["fire", "reload", "hide"]);
    let (rifleman, squad) = (game.fixture("rifleman"), game.world_mut().spawn_empty().id());
    let men = [(); 3].map(|()| game.world_mut().spawn((Agent(rifleman.clone()), InSquad(squad))).id());
    game.frames(1);
    game.set(men[2], "enemy_seen", true);
    game.frames(1);
    (game, squad, men)
}

#[test]
fn members_share_facts_and_slots() {
    let (game, _, men) = skirmish();
    assert_eq!(men.map(|man| game.doing(man)), ["fire", "fire", "hide_behind_crate"]);
}

#[test]
fn a_despawn_frees_its_slot() {
    let (mut game, _, men) = skirmish();
    game.world_mut().despawn(men[0]);
    game.frames(10);
    assert_eq!(game.doing(men[2]), "fire");
}

#[test]
fn leaving_frees_a_slot_and_joining_a_full_squad_interrupts() {
    let (mut game, squad, men) = skirmish();
    game.world_mut().entity_mut(men[0]).remove::<InSquad>();
    game.frames(10);
    assert_eq!(men.map(|man| game.doing(man)), ["fire"; 3]);
    game.world_mut().entity_mut(men[0]).insert(InSquad(squad));
    assert_eq!(game.frames(2), ["fire interrupted after 11", "hide_behind_crate started"]);
}

#[test]
fn a_member_may_move_straight_to_another_squad() {
    let (mut game, _, men) = skirmish();
    let other = game.world_mut().spawn_empty().id();
    game.world_mut().entity_mut(men[0]).insert(InSquad(other));
    game.set(men[0], "magazines", 4_i64);
    assert_eq!(men.map(|man| game.get::<i64>(man, "magazines")), [4, 30, 30]);
}

#[test]
fn despawning_the_squad_lets_its_members_go_on_alone() {
    let (mut game, squad, men) = skirmish();
    let id = game.crowd().agents().next().unwrap().squad().unwrap();
    game.world_mut().despawn(squad);
    game.frames(10);
    assert_eq!(men.map(|man| game.doing(man)), ["fire"; 3]);
    assert!(game.crowd().members(id).is_err());
}

#[test]
fn a_leader_may_stand_for_the_squad_that_it_is_in() {
    let (mut game, _, men) = skirmish();
    for man in men {
        game.world_mut().entity_mut(man).insert(InSquad(men[0]));
    }
    game.set(men[0], "magazines", 4_i64);
    game.world_mut().despawn(men[0]);
    game.set(men[1], "magazines", 3_i64);
    assert_eq!([men[1], men[2]].map(|man| game.get::<i64>(man, "magazines")), [3, 4]);
}

#[test]
fn a_disabled_agent_frees_its_slot_decides_nothing_and_forgets_nothing() {
    let (mut game, _, men) = skirmish();
    let decisions = |game: &Game| game.crowd().agent(game.world().get(men[0]).unwrap()).unwrap().decisions();
    game.world_mut().entity_mut(men[0]).insert(Disabled);
    let before = decisions(&game);
    game.set(men[0], "magazines", 1_i64);
    assert_eq!(game.frames(10)[0], "fire interrupted after 1");
    assert_eq!((men.map(|man| game.doing(man)), decisions(&game)), (["", "fire", "fire"], before));
    assert_eq!(men.map(|man| game.get::<i64>(man, "magazines")), [1, 30, 30]);

    game.world_mut().entity_mut(men[0]).remove::<Disabled>();
    assert_eq!(game.frames(1), ["hide_behind_crate started"]);
    assert_eq!((game.get::<i64>(men[0], "magazines"), decisions(&game)), (30, before + 1));

    game.world_mut().entity_mut(men[0]).insert(Disabled);
    game.world_mut().despawn(men[0]);
    assert_eq!((game.frames(1).len(), game.crowd().len()), (1, 2));
}
