//! The one crowd that every agent is in.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Deref;
use std::time::Duration;

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use goap_core::{AgentId, AgentMut, Archetype, Budget, Error, FactValue, Losses, Mind, SquadId, Status};
use goap_record::Recorder;
use serde::{Deserialize, Serialize};

use crate::agent::Place;
use crate::answers::Answers;
use crate::deliver::{Note, Scribe};
use crate::run::Skew;
use crate::tick::Worker;
use crate::{ArchetypeAsset, FactKey, Member, Run};

pub(crate) type Agents = goap_core::Crowd<Actor, Option<Recorder>>;

/// Every agent's facts, goal and plan. It dereferences to a [`goap_core::Crowd`], to read from.
///
/// ```
/// use bevy_ecs::prelude::*;
/// use goap_bevy::prelude::*;
///
/// #[derive(Component)]
/// struct Health(f64);
///
/// fn feel(mut crowd: ResMut<Crowd>, bodies: Query<(&Member, &Health)>) -> Result {
///     for (member, health) in &bodies {
///         crowd.set(member, "health", health.0).with_severity(Severity::Warning)?;
///     }
///     Ok(())
/// }
/// # bevy_app::App::new().add_systems(bevy_app::Update, feel.in_set(GoapSystems::Sense));
/// ```
#[derive(Resource, Default)]
pub struct Crowd {
    pub(crate) agents: Agents,
    /// The agents whose entities are disabled. It is never ticked.
    pub(crate) disabled: Agents,
    /// The entity that each squad stands for.
    pub(crate) squads: BTreeMap<SquadId, Entity>,
    /// On the app's clock.
    pub(crate) latest_tick: Duration,
    pub(crate) skew: Skew,
    /// The version of each asset that its agents are running.
    pub(crate) versions: BTreeMap<AssetId<ArchetypeAsset>, Archetype>,
    pub(crate) workers: Vec<Worker>,
    pub(crate) notes: VecDeque<Note>,
    pub(crate) delivering: bool,
}

/// What the [`Crowd`] keeps for each agent.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Actor {
    /// Its bits.
    entity: Option<u64>,
    #[serde(skip)]
    pub(crate) run: Option<Run>,
}

impl Actor {
    pub(crate) fn of(entity: Entity) -> Self {
        Self { entity: Some(entity.to_bits()), run: None }
    }

    /// The agent's entity.
    pub fn entity(&self) -> Entity {
        self.entity.and_then(Entity::try_from_bits).unwrap_or(Entity::PLACEHOLDER)
    }

    pub(crate) fn status(&self) -> Status {
        self.run.as_ref().map_or(Status::Running, Run::status)
    }
}

impl Crowd {
    /// Writes a fact: within its bounds, through its filter, and on to its latches.
    pub fn set<T: FactValue>(&mut self, member: &Member, fact: impl FactKey<T>, value: T) -> Result<(), Error> {
        let mut agent = self.agent_mut(member)?;
        let fact = fact.resolve(agent.definition())?;
        agent.set(fact, value)
    }

    /// A fact's stored value.
    pub fn get<T: FactValue>(&self, member: &Member, fact: impl FactKey<T>) -> Result<T, Error> {
        let mind = self.agent(member)?;
        mind.get(fact.resolve(mind.definition())?).ok_or(Error::ForeignHandle)
    }

    /// What an agent believes and what it is doing.
    pub fn agent(&self, member: &Member) -> Result<&Mind, Error> {
        member.0.disabled.map_or_else(|| self.agents.agent(member.id()), |id| self.disabled.agent(id))
    }

    /// An agent, for every other kind of write: past the filter, toggles, `request_replan`, notes for its recorder.
    pub fn agent_mut(&mut self, member: &Member) -> Result<AgentMut<'_, Actor, Option<Recorder>>, Error> {
        match member.0.disabled {
            Some(id) => self.disabled.agent_mut(id),
            None => self.agents.agent_mut(member.id()),
        }
    }

    /// Records an agent from now on, in place of any recorder that it had.
    pub fn record(&mut self, member: &Member, recorder: Recorder) -> Result<(), Error> {
        *self.agent_mut(member)?.observer_mut() = Some(recorder);
        Ok(())
    }

    /// Caps the deciding in each tick, or lifts the cap.
    pub fn set_budget(&mut self, budget: Option<Budget>) {
        self.agents.set_budget(budget);
    }

    pub(crate) fn spawn(&mut self, archetype: &Archetype, entity: Entity) -> AgentId {
        self.agents.spawn(archetype, Actor::of(entity))
    }

    /// Removes an entity's agent, unless it is gone already. After a restore, its old place may be another's.
    pub(crate) fn despawn(&mut self, place: Place, entity: Entity) {
        let is_its_own = |actor: &Actor| actor.entity() == entity;
        if self.agents.actor(place.id).is_ok_and(is_its_own) {
            self.hand_in(place.id);
            _ = self.between_ticks(|agents, game| agents.despawn(place.id, game));
        } else if let Some(id) = place.disabled.filter(|&id| self.disabled.actor(id).is_ok_and(is_its_own)) {
            _ = self.disabled.despawn(id, &mut ());
        }
    }

    /// Moves an enabled agent to the disabled ones, or back.
    pub(crate) fn move_over(&mut self, place: Place) -> Result<Place, Error> {
        if let Some(id) = place.disabled {
            return self.disabled.transfer(id, &mut self.agents, &mut ()).map(Place::enabled);
        }
        self.hand_in(place.id);
        let game = &mut Scribe { answers: &Answers::default(), notes: &mut self.notes, skew: self.skew };
        self.agents.transfer(place.id, &mut self.disabled, game).map(Place::disabled)
    }

    /// Removes a squad, unless it is gone already.
    pub(crate) fn disband(&mut self, id: SquadId) {
        self.squads.remove(&id);
        _ = self.agents.disband(id);
    }

    /// Moves an agent into a squad or out of any, unless either is gone.
    pub(crate) fn set_squad(&mut self, id: AgentId, squad: Option<SquadId>) {
        self.hand_in(id);
        _ = self.between_ticks(|agents, game| agents.set_squad(id, squad, game));
    }

    pub(crate) fn reload(&mut self, old: &Archetype, new: &Archetype) -> Losses {
        let ids: Vec<_> = self.agents.agents().filter(|it| it.definition().is(old)).map(|it| it.id()).collect();
        ids.into_iter().for_each(|id| self.hand_in(id));
        let mut losses = self.between_ticks(|agents, game| agents.reload(old, new, game));
        add_dropped(&mut losses, self.disabled.reload(old, new, &mut ()));
        losses
    }

    /// Tells an agent that a system has finished its action, so that ending it early does not lose its effects.
    pub(crate) fn hand_in(&mut self, id: AgentId) {
        let Ok(mut agent) = self.agents.agent_mut(id) else { return };
        let status = agent.actor_mut().status();
        if let Some(ticket) = agent.step().map(|step| step.ticket()) {
            agent.report(ticket, status);
        }
    }

    fn between_ticks<T>(&mut self, change: impl FnOnce(&mut Agents, &mut Scribe<'_, VecDeque<Note>>) -> T) -> T {
        change(&mut self.agents, &mut Scribe { answers: &Answers::default(), notes: &mut self.notes, skew: self.skew })
    }
}

/// Adds what the disabled agents lost, who have no action to be interrupted.
pub(crate) fn add_dropped(losses: &mut Losses, mut more: Losses) {
    more.dropped.retain(|it| !losses.dropped.contains(it));
    losses.dropped.append(&mut more.dropped);
}

impl Deref for Crowd {
    type Target = goap_core::Crowd<Actor, Option<Recorder>>;

    fn deref(&self) -> &Self::Target {
        &self.agents
    }
}
