//! Saving the crowd, and tying a restored one to entities again.

use std::collections::BTreeMap;
use std::fmt;

use bevy_asset::{AssetId, Assets};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use goap_core::{AgentId, Archetype, FactId, Losses, Mind, SaveError, SquadId, Value};

use crate::agent::{self, Place};
use crate::crowd::{Agents, add_dropped};
use crate::deliver::{Note, deliver};
use crate::run::Skew;
use crate::squad::Enrolled;
use crate::{Actor, Agent, ArchetypeAsset, Crowd, InSquad, Member, Run, disabled};

/// A later layout of a save gets another mark.
const MARK: &[u8] = b"GOAPBEVY";

/// The saves of the enabled and the disabled agents, and the bits of each squad's id and entity.
type Contents = (Vec<u8>, Vec<u8>, Vec<(u64, u64)>);

/// Why [`restore`] failed. It has then changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RestoreError {
    /// The bytes cannot be restored, or an archetype that they need has not loaded.
    Save(SaveError),
    /// This entity of the save, an agent or a squad, is not in the world, and is not mapped to one that is.
    MissingEntity(Entity),
    /// Two agents or two squads of the save are mapped to this entity.
    SharedEntity(Entity),
}

impl Crowd {
    /// Every agent and squad, the clock and the budget, as bytes for [`restore`]. Recorders are not saved, and neither
    /// is the state in a [`Running`](crate::Running).
    pub fn save(&mut self) -> Result<Vec<u8>, SaveError> {
        ids(&self.agents).into_iter().for_each(|id| self.hand_in(id));
        let squads = self.squads.iter().map(|(id, entity)| (id.to_bits(), entity.to_bits())).collect();
        let contents: Contents = (self.agents.save()?, self.disabled.save()?, squads);
        postcard::to_extend(&contents, MARK.to_vec()).map_err(|_| SaveError::Corrupt)
    }
}

/// Makes the [`Crowd`] the one that was [saved](Crowd::save). Its archetypes must have loaded, and are matched by name.
///
/// `entities` maps those of the save to the world's; one that it lacks stands for itself. Each agent's entity gets its
/// [`Agent`], [`Member`] and [`InSquad`], and a new [`Running`](crate::Running) for the action that it was in. The
/// actions that ran before are interrupted, and an agent that is not in the save starts afresh.
///
/// - A restored action has a default state, and its `elapsed` as it was. Keep what must survive a save in components of
///   your own. Whether an entity is `Disabled` is the game's to restore too.
/// - An `object` fact that holds a mapped entity follows it, and an action that was aimed at one is planned again.
/// - A new entity's `Member` is `Added`. A system that sets agents up can tell a restored one by its `decisions()`.
/// - The agents' clock goes on from the save, whatever Bevy's says.
///
/// ```
/// use bevy_ecs::entity::EntityHashMap;
/// use bevy_ecs::prelude::*;
/// use goap_bevy::prelude::*;
///
/// #[derive(Resource)]
/// struct Quicksave(Vec<u8>);
///
/// fn quicksave(mut commands: Commands, mut crowd: ResMut<Crowd>) -> Result {
///     commands.insert_resource(Quicksave(crowd.save()?));
///     Ok(())
/// }
///
/// fn quickload(world: &mut World) -> Result {
///     let bytes = world.resource::<Quicksave>().0.clone();
///     // From each saved entity to the one that was spawned in its place. The others stand for themselves.
///     let respawned = EntityHashMap::default();
///     goap_bevy::restore(world, &bytes, &respawned)?;
///     Ok(())
/// }
/// ```
pub fn restore(world: &mut World, bytes: &[u8], entities: &EntityHashMap<Entity>) -> Result<Losses, RestoreError> {
    let (mut restored, losses) = Restored::read(world, bytes)?;
    restored.map_entities(world, entities)?;

    agent::reload(world);
    let before = world.resource_mut::<Crowd>().clear();
    deliver(world);
    restored.insert_components(world);
    for (_, squad) in world.resource::<Crowd>().squads.clone() {
        world.entity_mut(squad).remove::<Enrolled>();
    }
    let (members, squads) = (members(&restored.agents, &restored.disabled), restored.squads.clone());
    world.resource_mut::<Crowd>().take_over(restored);

    for (id, squad) in squads {
        match world.get_entity_mut(squad) {
            Ok(mut squad) => _ = squad.insert(Enrolled(id)),
            Err(_) => world.resource_mut::<Crowd>().disband(id),
        }
    }
    for entity in before.into_iter().filter(|entity| !members.contains_key(entity)) {
        _ = world.get_entity_mut(entity).map(|mut entity| _ = entity.remove::<Member>());
    }
    for (&entity, &place) in &members {
        match world.get_entity_mut(entity) {
            Ok(entity) if entity.get::<Member>().is_some_and(|member| member.0 == place) => {}
            Ok(mut entity) => _ = entity.insert(Member(place)),
            // An observer of the game's has despawned it meanwhile.
            Err(_) => world.resource_mut::<Crowd>().despawn(place, entity),
        }
    }
    deliver(world);
    members.into_keys().for_each(|entity| disabled::follow(world, entity));
    Ok(losses)
}

struct Restored {
    agents: Agents,
    disabled: Agents,
    squads: BTreeMap<SquadId, Entity>,
    assets: Vec<(AssetId<ArchetypeAsset>, Archetype)>,
}

impl Restored {
    fn read(world: &World, bytes: &[u8]) -> Result<(Self, Losses), SaveError> {
        let contents = bytes.strip_prefix(MARK).ok_or(SaveError::NotASave)?;
        let (enabled_save, disabled_save, squads): Contents =
            postcard::from_bytes(contents).map_err(|_| SaveError::Corrupt)?;
        let assets: Vec<_> =
            world.resource::<Assets<ArchetypeAsset>>().iter().map(|(id, it)| (id, it.0.clone())).collect();
        let archetypes: Vec<_> = assets.iter().map(|(_, archetype)| archetype.clone()).collect();

        let (mut agents, mut disabled) = <(Agents, Agents)>::default();
        let mut losses = agents.restore(&enabled_save, &archetypes, &mut ())?;
        add_dropped(&mut losses, disabled.restore(&disabled_save, &archetypes, &mut ())?);

        let squad = |(id, entity)| Some((SquadId::from_bits(id), Entity::try_from_bits(entity)?));
        let squads: BTreeMap<_, _> = squads.into_iter().map(squad).collect::<Option<_>>().ok_or(SaveError::Corrupt)?;
        if agents.agents().filter_map(Mind::squad).any(|id| !squads.contains_key(&id)) {
            return Err(SaveError::Corrupt);
        }
        Ok((Self { agents, disabled, squads, assets }, losses))
    }

    fn map_entities(&mut self, world: &World, entities: &EntityHashMap<Entity>) -> Result<(), RestoreError> {
        let map = |saved: Entity, taken: &mut EntityHashMap<()>| {
            let entity = entities.get(&saved).copied().unwrap_or(saved);
            world.get_entity(entity).map_err(|_| RestoreError::MissingEntity(saved))?;
            taken.insert(entity, ()).map_or(Ok(entity), |()| Err(RestoreError::SharedEntity(entity)))
        };
        let (mut squads, mut members) = Default::default();
        for squad in self.squads.values_mut() {
            *squad = map(*squad, &mut squads)?;
        }
        for crowd in [&mut self.agents, &mut self.disabled] {
            let stale: Vec<_> = crowd.agents().filter(|mind| is_aim_stale(mind, entities)).map(Mind::id).collect();
            stale.into_iter().for_each(|id| _ = crowd.stop(id, &mut ()));
            // All are worked out before any is written, since a write to a squad's fact reaches the other members.
            let moved: Vec<_> = crowd.agents().map(|mind| (mind.id(), moved_facts(mind, entities))).collect();
            for (id, facts) in moved {
                let Ok(mut agent) = crowd.agent_mut(id) else { continue };
                *agent.actor_mut() = Actor::of(map(agent.actor().entity(), &mut members)?);
                _ = agent.set_values_unfiltered(&facts);
            }
        }
        Ok(())
    }

    fn insert_components(&self, world: &mut World) {
        for (crowd, has_squads) in [(&self.agents, true), (&self.disabled, false)] {
            for mind in crowd.agents() {
                let Some((asset, _)) = self.assets.iter().find(|(_, it)| mind.definition().is(it)) else { continue };
                agent::version_of(world, *asset);
                let mut assets = world.resource_mut::<Assets<ArchetypeAsset>>();
                let handle = match *asset {
                    AssetId::Uuid { uuid } => Some(uuid.into()),
                    AssetId::Index { .. } => assets.get_strong_handle(*asset),
                };
                let Ok(mut entity) = world.get_entity_mut(entity(crowd, mind)) else { continue };
                if let Some(handle) = handle.filter(|_| entity.get::<Agent>().is_none_or(|it| it.0.id() != *asset)) {
                    entity.insert(Agent(handle));
                }
                match mind.squad() {
                    Some(squad) => _ = entity.insert(InSquad(self.squads[&squad])),
                    None if has_squads => _ = entity.remove::<InSquad>(),
                    None => {}
                }
            }
        }
    }
}

impl Crowd {
    /// Despawns every agent, and gives their entities.
    fn clear(&mut self) -> Vec<Entity> {
        let members = members(&self.agents, &self.disabled);
        members.iter().for_each(|(&entity, &place)| self.despawn(place, entity));
        members.into_keys().collect()
    }

    fn take_over(&mut self, restored: Restored) {
        (self.agents, self.disabled, self.squads) = (restored.agents, restored.disabled, restored.squads);
        // The app's clock has gone its own way since the save, and that is no time for the agents.
        self.agents.resume_at(self.latest_tick);
        self.disabled.resume_at(self.latest_tick);
        self.skew = Skew { agents: self.agents.now().time(), app: self.latest_tick };
        for id in ids(&self.agents) {
            let Ok(mut agent) = self.agents.agent_mut(id) else { continue };
            let Some(run) = agent.step().map(|step| Run::of(step, self.skew)) else { continue };
            agent.actor_mut().run = Some(run.clone());
            self.notes.push_back(Note::Started(agent.actor().entity(), run));
        }
    }
}

fn ids(crowd: &Agents) -> Vec<AgentId> {
    crowd.agents().map(Mind::id).collect()
}

fn entity(crowd: &Agents, mind: &Mind) -> Entity {
    crowd.actor(mind.id()).map_or(Entity::PLACEHOLDER, Actor::entity)
}

fn members(enabled: &Agents, disabled: &Agents) -> BTreeMap<Entity, Place> {
    let enabled = enabled.agents().map(|mind| (entity(enabled, mind), Place::enabled(mind.id())));
    enabled.chain(disabled.agents().map(|mind| (entity(disabled, mind), Place::disabled(mind.id())))).collect()
}

/// The new value of an `object` that holds a mapped entity.
fn moved(value: Value, entities: &EntityHashMap<Entity>) -> Option<Value> {
    let Value::Object(Some(bits)) = value else { return None };
    let new = entities.get(&Entity::try_from_bits(bits)?)?.to_bits();
    (new != bits).then_some(Value::Object(Some(new)))
}

fn moved_facts(mind: &Mind, entities: &EntityHashMap<Entity>) -> Vec<(FactId, Value)> {
    let facts = mind.definition().facts().iter();
    facts.filter_map(|fact| Some((fact.id, moved(mind.state().value(fact.id), entities)?))).collect()
}

fn is_aim_stale(mind: &Mind, entities: &EntityHashMap<Entity>) -> bool {
    let Some(step) = mind.step() else { return false };
    step.action().written_facts().filter_map(|fact| step.aim_value(fact)).any(|aim| moved(aim, entities).is_some())
}

impl From<SaveError> for RestoreError {
    fn from(error: SaveError) -> Self {
        Self::Save(error)
    }
}

impl fmt::Display for RestoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Save(error) => error.fmt(f),
            Self::MissingEntity(entity) => {
                write!(f, "the save's entity {entity} is not in the world: spawn one in its place, and map it to that")
            }
            Self::SharedEntity(entity) => write!(f, "two of the save's entities are mapped to {entity}"),
        }
    }
}

impl std::error::Error for RestoreError {}
