//! Squads as a relationship between entities.

use bevy_app::App;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use goap_core::SquadId;

use crate::deliver::deliver;
use crate::{Crowd, Member};

/// Puts an agent in a squad, which any entity can stand for, a member included. Despawning that entity disbands it.
///
/// Members share their `squad` facts and their resources. If the squad has no slot for what the agent's running action
/// claims, that action is interrupted.
#[derive(Component, Clone, Debug)]
#[relationship(relationship_target = Squad, allow_self_referential)]
pub struct InSquad(pub Entity);

/// The entities that are [`InSquad`] with this one. Bevy keeps it up to date.
#[derive(Component, Debug)]
#[relationship_target(relationship = InSquad)]
pub struct Squad(Vec<Entity>);

/// The crowd's squad that an entity stands for. Unlike [`Squad`] it outlasts the last member, and so do its facts.
#[derive(Component)]
#[component(on_remove = disband)]
pub(crate) struct Enrolled(pub(crate) SquadId);

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(|on: On<Insert<InSquad>>, commands: Commands| follow(on.entity, commands));
    app.add_observer(|on: On<Remove<InSquad>>, commands: Commands| follow(on.entity, commands));
}

/// Tells the crowd of an entity's squad, once the change has been made.
fn follow(entity: Entity, mut commands: Commands) {
    commands.queue(move |world: &mut World| {
        let Some(id) = world.get::<Member>(entity).map(Member::id) else { return };
        let squad = of(world, entity);
        world.resource_mut::<Crowd>().set_squad(id, squad);
        deliver(world);
    });
}

/// The squad that an entity belongs in, made on first use.
pub(crate) fn of(world: &mut World, member: Entity) -> Option<SquadId> {
    let squad = world.get::<InSquad>(member)?.0;
    if let Some(enrolled) = world.get_entity(squad).ok()?.get::<Enrolled>() {
        return Some(enrolled.0);
    }
    let mut crowd = world.resource_mut::<Crowd>();
    let id = crowd.agents.add_squad();
    crowd.squads.insert(id, squad);
    world.entity_mut(squad).insert(Enrolled(id));
    Some(id)
}

fn disband(mut world: DeferredWorld, context: HookContext) {
    let id = world.get::<Enrolled>(context.entity).map(|enrolled| enrolled.0);
    if let (Some(id), Some(mut crowd)) = (id, world.get_resource_mut::<Crowd>()) {
        crowd.disband(id);
    }
}
