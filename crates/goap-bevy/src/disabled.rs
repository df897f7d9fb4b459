//! A [`Disabled`] agent waits in a crowd that is never ticked, with all that it knows.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

use crate::deliver::deliver;
use crate::{Crowd, Member, squad};

pub(crate) fn plugin(app: &mut App) {
    let queue = |entity, mut commands: Commands| commands.queue(move |world: &mut World| follow(world, entity));
    app.add_observer(move |on: On<Insert<Disabled>>, commands: Commands| queue(on.entity, commands));
    app.add_observer(move |on: On<Remove<Disabled>>, commands: Commands| queue(on.entity, commands));
}

/// Moves an entity's agent to the crowd that it belongs in.
pub(crate) fn follow(world: &mut World, entity: Entity) {
    let Some(place) = world.get::<Member>(entity).map(|member| member.0) else { return };
    let is_disabled = world.entity(entity).contains::<Disabled>();
    if is_disabled == place.disabled.is_some() {
        return;
    }
    let squad = if is_disabled { None } else { squad::of(world, entity) };
    let mut crowd = world.resource_mut::<Crowd>();
    let Ok(place) = crowd.move_over(place) else { return };
    crowd.set_squad(place.id, squad);
    world.entity_mut(entity).insert(Member(place));
    deliver(world);
}
