//! How an entity comes into the crowd, follows its archetype, and leaves.

use std::collections::BTreeSet;

use bevy_asset::{AssetId, Assets, Handle};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use goap_core::definition::Sensor;
use goap_core::{AgentId, Archetype};

use crate::action::Kinds;
use crate::answers::{Answerers, Topic};
use crate::deliver::deliver;
use crate::{ArchetypeAsset, Crowd, squad};

/// Makes an entity an agent of an archetype, which need not have loaded yet. Once it has, the entity gets a [`Member`].
///
/// Removing it, or despawning the entity, interrupts the running action. Inserting it again starts the agent afresh.
///
/// While the entity is `Disabled`, its action is interrupted, it leaves its squad and its slots, and the crowd does not
/// tick or list it. It keeps its facts, rests and toggles, and its [`Member`] still reads and writes them. When it is
/// enabled, it joins its squad again and decides afresh, under a new [`Member::id`].
#[derive(Component, Clone, Debug)]
#[component(immutable, on_discard = dismiss)]
pub struct Agent(pub Handle<ArchetypeAsset>);

/// An [`Agent`]'s place in the [`Crowd`]. Query for it to write facts, and for `Added<Member>` to set an agent up before
/// its first tick.
#[derive(Component, Debug)]
// A despawn runs `on_despawn` before the action's own hooks, which would take it for a removal by hand.
#[component(immutable, on_despawn = leave, on_discard = leave)]
pub struct Member(pub(crate) Place);

/// An agent's id among the enabled agents, or else among the disabled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) id: AgentId,
    pub(crate) disabled: Option<AgentId>,
}

impl Place {
    pub(crate) fn enabled(id: AgentId) -> Self {
        Self { id, disabled: None }
    }

    pub(crate) fn disabled(id: AgentId) -> Self {
        Self { id: AgentId::from_bits(0), disabled: Some(id) }
    }
}

impl Member {
    /// The agent's id in the crowd. While the entity is `Disabled` it is a stale one, and afterwards a new one.
    pub fn id(&self) -> AgentId {
        self.0.id
    }
}

fn dismiss(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<Member>();
}

fn leave(mut world: DeferredWorld, context: HookContext) {
    let place = world.get::<Member>(context.entity).map(|member| member.0);
    if let (Some(place), Some(mut crowd)) = (place, world.get_resource_mut::<Crowd>()) {
        crowd.despawn(place, context.entity);
        world.commands().queue(deliver);
    }
}

/// Lets in the agents whose archetype has loaded.
pub(crate) fn admit(world: &mut World, waiting: &mut QueryState<Entity, (With<Agent>, Without<Member>)>) {
    for entity in waiting.iter(world).collect::<Vec<_>>() {
        // An observer of an earlier one may have despawned it.
        let asset = world.get::<Agent>(entity).map(|agent| agent.0.id());
        let Some(archetype) = asset.and_then(|asset| version_of(world, asset)) else { continue };
        let squad = squad::of(world, entity);
        let mut crowd = world.resource_mut::<Crowd>();
        let id = crowd.spawn(&archetype, entity);
        crowd.set_squad(id, squad);
        world.entity_mut(entity).insert(Member(Place::enabled(id)));
    }
}

/// The version of an asset that agents run, if it has loaded.
pub(crate) fn version_of(world: &mut World, asset: AssetId<ArchetypeAsset>) -> Option<Archetype> {
    if let Some(running) = world.resource::<Crowd>().versions.get(&asset) {
        return Some(running.clone());
    }
    let loaded = world.resource::<Assets<ArchetypeAsset>>().get(asset)?.0.clone();
    adopt(world, asset, &loaded);
    Some(loaded)
}

/// Carries agents over to the archetypes that have changed. It compares versions and reads no `AssetEvent`, since a
/// schedule that rests for some frames would miss those.
pub(crate) fn reload(world: &mut World) {
    for (asset, old) in world.resource::<Crowd>().versions.clone() {
        let latest = world.resource::<Assets<ArchetypeAsset>>().get(asset).map(|asset| asset.0.clone());
        let mut crowd = world.resource_mut::<Crowd>();
        match latest {
            Some(new) if !new.is(&old) => {
                for dropped in crowd.reload(&old, &new).dropped {
                    tracing::warn!("a reload dropped {dropped}");
                }
                adopt(world, asset, &new);
            }
            None if !crowd.agents().chain(crowd.disabled.agents()).any(|mind| mind.definition().is(&old)) => {
                _ = crowd.versions.remove(&asset)
            }
            _ => {}
        }
    }
    deliver(world);
}

fn adopt(world: &mut World, asset: AssetId<ArchetypeAsset>, archetype: &Archetype) {
    for missing in unregistered(world, archetype) {
        tracing::error!("in the archetype {:?}, {missing}", archetype.name());
    }
    world.resource_mut::<Crowd>().versions.insert(asset, archetype.clone());
}

/// What an archetype asks of the game in vain, what comes of that, and the call that mends it.
fn unregistered(world: &World, archetype: &Archetype) -> BTreeSet<String> {
    let (kinds, answerers) = (world.resource::<Kinds>(), world.resource::<Answerers>());
    let mut missing = BTreeSet::new();
    for action in archetype.actions() {
        let kind = action.kind();
        if kinds.get(kind).is_none() {
            missing.insert(format!(
                "the action {kind:?} has no component, so no system can finish it: call \
                 `app.register_action::<YourType>({kind:?})`"
            ));
        }
        if action.hook.is_some() && !answerers.has(Topic::Hook, kind) {
            missing.insert(format!(
                "the hook of {kind:?} has no answer, so the action counts as possible: call `app.register_hook`"
            ));
        }
    }
    for fact in archetype.facts() {
        let (topic, call) = match fact.sensor {
            None => continue,
            Some(Sensor::Shared) => (Topic::SharedSensor, "register_shared_sensor"),
            Some(_) => (Topic::Sensor, "register_sensor"),
        };
        if !answerers.has(topic, &fact.name) {
            missing
                .insert(format!("the sensor of {:?} has no answer, so it reads nothing: call `app.{call}`", fact.name));
        }
    }
    missing
}
