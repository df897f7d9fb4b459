//! The one crowd that every agent is in.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Deref;

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use goap_core::{AgentId, AgentMut, Archetype, Budget, Error, FactValue, Losses, Mind, SquadId, Status};
use goap_record::Recorder;

use crate::answers::Answers;
use crate::deliver::{Note, Scribe};
use crate::tick::Worker;
use crate::{ArchetypeAsset, FactKey, Member, Run};

type Agents = goap_core::Crowd<Actor, Option<Recorder>>;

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
    /// The version of each asset that its agents are running.
    pub(crate) versions: BTreeMap<AssetId<ArchetypeAsset>, Archetype>,
    pub(crate) workers: Vec<Worker>,
    pub(crate) notes: VecDeque<Note>,
    pub(crate) delivering: bool,
}

/// What the [`Crowd`] keeps for each agent.
#[derive(Debug, Default)]
pub struct Actor {
    entity: Option<Entity>,
    pub(crate) run: Option<Run>,
}

impl Actor {
    /// The agent's entity.
    pub fn entity(&self) -> Entity {
        self.entity.unwrap_or(Entity::PLACEHOLDER)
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
        self.agents.agent(member.id())
    }

    /// An agent, for every other kind of write: past the filter, toggles, `request_replan`, notes for its recorder.
    pub fn agent_mut(&mut self, member: &Member) -> Result<AgentMut<'_, Actor, Option<Recorder>>, Error> {
        self.agents.agent_mut(member.id())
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
        self.agents.spawn(archetype, Actor { entity: Some(entity), run: None })
    }

    /// Removes an agent, unless it is gone already.
    pub(crate) fn despawn(&mut self, id: AgentId) {
        self.hand_in(id);
        _ = self.between_ticks(|agents, game| agents.despawn(id, game));
    }

    /// Moves an agent into a squad or out of any, unless either is gone.
    pub(crate) fn set_squad(&mut self, id: AgentId, squad: Option<SquadId>) {
        self.hand_in(id);
        _ = self.between_ticks(|agents, game| agents.set_squad(id, squad, game));
    }

    pub(crate) fn reload(&mut self, old: &Archetype, new: &Archetype) -> Losses {
        let ids: Vec<_> = self.agents.agents().filter(|it| it.definition().is(old)).map(|it| it.id()).collect();
        ids.into_iter().for_each(|id| self.hand_in(id));
        self.between_ticks(|agents, game| agents.reload(old, new, game))
    }

    /// Tells an agent that a system has finished its action, so that ending it early does not lose its effects.
    fn hand_in(&mut self, id: AgentId) {
        let Ok(mut agent) = self.agents.agent_mut(id) else { return };
        let status = agent.actor_mut().status();
        if let Some(ticket) = agent.step().map(|step| step.ticket()) {
            agent.report(ticket, status);
        }
    }

    fn between_ticks<T>(&mut self, change: impl FnOnce(&mut Agents, &mut Scribe<'_, VecDeque<Note>>) -> T) -> T {
        change(&mut self.agents, &mut Scribe { answers: &Answers::default(), notes: &mut self.notes })
    }
}

impl Deref for Crowd {
    type Target = goap_core::Crowd<Actor, Option<Recorder>>;

    fn deref(&self) -> &Self::Target {
        &self.agents
    }
}
