//! Version 1 of a save's contents. No field here, or of a type used here, may change: a change is a new version.

use alloc::vec;
use alloc::vec::Vec;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::envelope::whole;
use super::{SaveError, progress};
use crate::carry::{Names, Portrait, Translation};
use crate::crowd::{Squad, SquadFact};
use crate::time::Clock;
use crate::{
    Agent, AgentId, Archetype, Budget, Capacity, Crowd, Draft, Level, Losses, Mind, Moment, Observer, SquadId,
};

#[derive(Serialize, Deserialize)]
pub(super) struct Save {
    tick: u64,
    micros: u64,
    game_micros: u64,
    kinds: Vec<Kind>,
    slots: Vec<Slot>,
    /// The order in which empty slots will be filled.
    free: Vec<u32>,
    squads: Vec<SavedSquad>,
    free_squads: Vec<u32>,
    /// Work, slots and patience.
    budget: Option<(u64, u32, u32)>,
    /// Remembered searches and decisions under way, in a form that may change. It is read only if every stamp matches.
    progress: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Kind {
    names: Names,
    stamp: u64,
}

#[derive(Serialize, Deserialize)]
struct Slot {
    generation: u32,
    runs: u32,
    agent: Option<SavedAgent>,
}

#[derive(Serialize, Deserialize)]
struct SavedAgent {
    kind: u32,
    squad: Option<u32>,
    portrait: Portrait,
    actor: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct SavedSquad {
    generation: u32,
    /// `None` once disbanded.
    facts: Option<Vec<SquadFact>>,
}

impl Kind {
    fn of(archetype: &Archetype) -> Self {
        Self { names: Names::of(archetype), stamp: progress::stamp(archetype) }
    }
}

impl Slot {
    fn of(mind: &Mind, actor: Option<&impl Serialize>) -> Result<Self, SaveError> {
        let actor = actor.map(postcard::to_allocvec).transpose().map_err(|_| SaveError::Actor)?;
        let squad = mind.squad().map(|squad| squad.index);
        let agent = actor.map(|actor| SavedAgent { kind: mind.kind, squad, portrait: Portrait::of(mind), actor });
        Ok(Self { generation: mind.id.generation, runs: mind.run.serial, agent })
    }
}

/// The archetypes that a save's agents are carried over to.
struct Targets<'a> {
    /// Each with whether it is the very archetype that was saved, or why there is none.
    kinds: Vec<Result<(Translation<'a>, bool), SaveError>>,
    capacity: Capacity,
    losses: Losses,
}

impl<'a> Targets<'a> {
    fn new(kinds: &'a [Kind], archetypes: &'a [Archetype], capacity: Capacity) -> Self {
        let stamps: Vec<_> = archetypes.iter().map(progress::stamp).collect();
        let target = |kind: &'a Kind| {
            let name = &kind.names.archetype;
            let mut namesakes = archetypes.iter().zip(&stamps).filter(|(it, _)| it.name() == name);
            let nearest = namesakes.clone().min_by_key(|&(_, &stamp)| stamp != kind.stamp);
            let (archetype, &stamp) = nearest.ok_or_else(|| SaveError::MissingArchetype(name.clone()))?;
            // A guess could make farmers of a save's guards.
            if stamp != kind.stamp && namesakes.any(|(_, &other)| other != stamp) {
                return Err(SaveError::AmbiguousArchetype(name.clone()));
            }
            Ok((Translation::new(&kind.names, archetype), stamp == kind.stamp))
        };
        Self { kinds: kinds.iter().map(target).collect(), capacity, losses: Losses::default() }
    }

    fn carry<S: DeserializeOwned>(
        &mut self,
        saved: &SavedAgent,
        id: AgentId,
    ) -> Result<(Mind, S, &'a Archetype), SaveError> {
        let target = self.kinds.get_mut(saved.kind as usize).ok_or(SaveError::Corrupt)?;
        let (translation, unchanged) = target.as_mut().map_err(|error| error.clone())?;
        let mut mind = saved.portrait.carry(translation, id, &self.capacity);
        if saved.portrait.is_running() && !mind.running {
            self.losses.interrupted.push(id);
        }
        if !*unchanged {
            mind.wake(Level::Normal);
        }
        Ok((mind, whole(&saved.actor).ok_or(SaveError::Actor)?, translation.to))
    }

    fn are_unchanged(&self) -> bool {
        self.kinds.iter().flatten().all(|&(_, unchanged)| unchanged)
    }

    fn into_losses(mut self) -> Losses {
        let translations = self.kinds.iter().flatten();
        self.losses.dropped.extend(translations.flat_map(|(translation, _)| translation.dropped()));
        self.losses
    }
}

impl Save {
    fn new(clock: Clock, kinds: Vec<Kind>, slots: Vec<Slot>, progress: Vec<u8>) -> Self {
        let Clock { now: Moment { tick, micros }, seen: game_micros } = clock;
        Self {
            tick,
            micros,
            game_micros,
            kinds,
            slots,
            progress,
            free: vec![],
            squads: vec![],
            free_squads: vec![],
            budget: None,
        }
    }

    fn clock(&self) -> Clock {
        Clock { now: Moment { tick: self.tick, micros: self.micros }, seen: self.game_micros }
    }

    pub(super) fn of_agent<S: Serialize, O>(agent: &Agent<S, O>) -> Result<Self, SaveError> {
        let (kinds, slots) = (vec![Kind::of(&agent.archetype)], vec![Slot::of(&agent.mind, Some(&agent.actor))?]);
        Ok(Self::new(agent.clock, kinds, slots, progress::write([&agent.mind], None)?))
    }

    pub(super) fn of_crowd<S: Serialize, O: Observer>(crowd: &Crowd<S, O>) -> Result<Self, SaveError> {
        let roster = &crowd.roster;
        let actor = |slot| roster.is_alive(slot).then(|| &roster.actors[slot]);
        let slots = roster.minds.iter().enumerate().map(|(slot, mind)| Slot::of(mind, actor(slot)));
        let mut slots = slots.collect::<Result<Vec<_>, _>>()?;
        // Archetypes that no agent has any more are left out, so that a restore does not ask for them.
        let used_before = |kind: u32| roster.kinds[..kind as usize].iter().filter(|kind| kind.agents > 0).count();
        slots.iter_mut().flat_map(|slot| &mut slot.agent).for_each(|agent| agent.kind = used_before(agent.kind) as u32);

        let squad =
            |it: &Squad| SavedSquad { generation: it.id.generation, facts: (!it.disbanded).then(|| it.facts.clone()) };
        let living = roster.living().map(|slot| &roster.minds[slot]);
        let progress = progress::write(living, crowd.schedule.as_ref().map(|schedule| (schedule, &*roster.minds)))?;
        Ok(Self {
            free: roster.free.clone(),
            squads: roster.squads.iter().map(squad).collect(),
            free_squads: roster.free_squads.clone(),
            budget: crowd.budget().map(|budget| (budget.work, budget.slots, budget.patience)),
            ..Self::new(roster.clock, roster.archetypes().map(Kind::of).collect(), slots, progress)
        })
    }

    pub(super) fn into_agent<S: DeserializeOwned>(
        self,
        archetype: &Archetype,
    ) -> Result<(Mind, S, Clock, Losses), SaveError> {
        let agents: Vec<_> = self.slots.iter().flat_map(|slot| &slot.agent).collect();
        let [saved] = agents[..] else { return Err(SaveError::NotOneAgent(agents.len())) };
        let mut targets = Targets::new(&self.kinds, core::slice::from_ref(archetype), Capacity::default());
        let (mut mind, actor, _) = targets.carry(saved, AgentId::FIRST)?;
        if targets.are_unchanged() {
            progress::read_alone(&self.progress, &mut mind)?;
        }
        Ok((mind, actor, self.clock(), targets.into_losses()))
    }

    pub(super) fn into_crowd<S: DeserializeOwned + Default, O: Observer + Default>(
        self,
        archetypes: &[Archetype],
        capacity: Capacity,
    ) -> Result<(Crowd<S, O>, Losses), SaveError> {
        let mut crowd = Crowd::with_capacity(capacity);
        let mut targets = Targets::new(&self.kinds, archetypes, capacity);
        crowd.roster.clock = self.clock();
        crowd.roster.free = listing(&self.free, self.slots.iter().map(|slot| slot.agent.is_none()))?;
        crowd.roster.free_squads = listing(&self.free_squads, self.squads.iter().map(|squad| squad.facts.is_none()))?;
        for (index, squad) in (0..).zip(&self.squads) {
            let mut facts = squad.facts.clone().unwrap_or_default();
            facts.sort_by_key(|fact| fact.key);
            let id = SquadId { index, generation: squad.generation };
            crowd.roster.squads.push(Squad { disbanded: squad.facts.is_none(), facts, ..Squad::new(id) });
        }
        self.fill_slots(&mut crowd, &mut targets)?;
        crowd.set_budget(self.budget.map(|(work, slots, patience)| Budget { work, slots, patience }));
        if targets.are_unchanged() {
            progress::read(&self.progress, &mut crowd)?;
        }
        Ok((crowd, targets.into_losses()))
    }

    fn fill_slots<S: DeserializeOwned + Default, O: Observer + Default>(
        &self,
        crowd: &mut Crowd<S, O>,
        targets: &mut Targets<'_>,
    ) -> Result<(), SaveError> {
        let (roster, nobody) = (&mut crowd.roster, Draft::default().build().map_err(|_| SaveError::Corrupt)?);
        for (index, slot) in (0..).zip(&self.slots) {
            let id = AgentId { index, generation: slot.generation };
            let Some(saved) = &slot.agent else {
                let mut mind = Mind::new(&nobody, id, &targets.capacity);
                mind.run.serial = slot.runs;
                roster.push(mind, S::default(), O::default());
                continue;
            };
            let (mind, actor, archetype) = targets.carry(saved, id)?;
            roster.push(mind, actor, O::default());
            roster.enlist(id.index(), archetype);
            let Some(squad) = saved.squad else { continue };
            let squad =
                roster.squads.get(squad as usize).filter(|squad| !squad.disbanded).ok_or(SaveError::Corrupt)?.id;
            // Archetypes may differ in a resource's size, so only a changed one is a reason to give up a slot.
            if !targets.are_unchanged() && !roster.has_room(squad, id.index()) {
                roster.turn(id.index(), &mut ()).abandon();
                targets.losses.interrupted.push(id);
            }
            roster.join(id.index(), squad);
        }
        Ok(())
    }
}

/// Checks that a list names each empty slot once, and nothing else.
fn listing(free: &[u32], is_empty: impl Iterator<Item = bool>) -> Result<Vec<u32>, SaveError> {
    let mut sorted = free.to_vec();
    sorted.sort_unstable();
    let empty = (0..).zip(is_empty).filter(|&(_, empty)| empty).map(|(slot, _)| slot);
    sorted.into_iter().eq(empty).then(|| free.to_vec()).ok_or(SaveError::Corrupt)
}
