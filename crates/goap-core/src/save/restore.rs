//! From a save's contents to an agent or a crowd.

use alloc::vec::Vec;

use serde::de::DeserializeOwned;

use super::format::{self as saved, Kind, Save, SquadValue, Stamp};
use super::{SaveError, progress, v1};
use crate::archetype::Common;
use crate::carry::Translation;
use crate::squad::{Squad, SquadFact};
use crate::time::Clock;
use crate::{AgentId, Archetype, Budget, Capacity, Choice, Crowd, Draft, Losses, Mind, Moment, Observer, SquadId};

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
            let mut namesakes: Vec<_> = archetypes.iter().zip(&stamps).filter(|(it, _)| it.name() == name).collect();
            let is_the_one = |&(archetype, &stamp): &(&Archetype, &u64)| match kind.stamp {
                Stamp::Version2(saved) => stamp == saved,
                Stamp::Version1(saved) => v1::has_stamp(archetype, saved),
            };
            if namesakes.iter().any(is_the_one) {
                namesakes.retain(is_the_one);
            }
            let &(archetype, &stamp) = namesakes.first().ok_or_else(|| SaveError::MissingArchetype(name.clone()))?;
            // A guess could make farmers of a save's guards.
            if namesakes.iter().any(|&(_, &other)| other != stamp) {
                return Err(SaveError::AmbiguousArchetype(name.clone()));
            }
            Ok((Translation::new(&kind.names, archetype), Stamp::Version2(stamp) == kind.stamp))
        };
        Self { kinds: kinds.iter().map(target).collect(), capacity, losses: Losses::default() }
    }

    fn carry<S: DeserializeOwned>(
        &mut self,
        saved: &saved::Agent,
        id: AgentId,
    ) -> Result<(Mind, S, &'a Archetype), SaveError> {
        let target = self.kinds.get_mut(saved.kind as usize).ok_or(SaveError::Corrupt)?;
        let (translation, unchanged) = target.as_mut().map_err(|error| error.clone())?;
        let mut mind = saved.mind.carry(translation, id, &self.capacity);
        if saved.mind.run.is_some() && !mind.running {
            self.losses.interrupted.push(id);
        }
        if !*unchanged {
            mind.look_afresh(translation.to);
        }
        Ok((mind, saved.actor.read()?, translation.to))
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
    fn clock(&self) -> Clock {
        let saved::Clock { tick, micros, game_micros } = self.clock;
        Clock { now: Moment { tick, micros, length: 0 }, seen: game_micros }
    }

    pub(super) fn into_agent<S: DeserializeOwned>(
        self,
        archetype: &Archetype,
    ) -> Result<(Mind, S, Clock, Losses), SaveError> {
        let agents: Vec<_> = self.slots.iter().flat_map(|slot| &slot.agent).collect();
        let [saved] = agents[..] else { return Err(SaveError::NotOneAgent(agents.len())) };
        let mut targets = Targets::new(&self.kinds, core::slice::from_ref(archetype), Capacity::default());
        let (mut mind, actor, _) = targets.carry(saved, AgentId::FIRST)?;
        if let Some(bytes) = &self.progress
            && targets.are_unchanged()
        {
            progress::read_alone(bytes, &mut mind)?;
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
        crowd.roster.secrets.add(self.secrets.iter().copied());
        crowd.roster.free = listing(&self.free, self.slots.iter().map(|slot| slot.agent.is_none()))?;
        crowd.roster.free_squads = listing(&self.free_squads, self.squads.iter().map(|squad| squad.facts.is_none()))?;
        for (index, squad) in (0..).zip(&self.squads) {
            let mut facts: Vec<_> = squad.facts.iter().flatten().map(squad_fact).collect();
            facts.sort_by_key(|fact| fact.key);
            let id = SquadId { index, generation: squad.generation };
            crowd.roster.squads.push(Squad { disbanded: squad.facts.is_none(), facts, ..Squad::new(id) });
        }
        self.fill_slots(&mut crowd, &mut targets)?;
        crowd.set_budget(self.budget.map(|(work, slots, patience)| Budget { work, slots, patience }));
        if let Some(bytes) = &self.progress
            && targets.are_unchanged()
        {
            progress::read(bytes, &mut crowd)?;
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

fn squad_fact(fact: &saved::SquadFact) -> SquadFact {
    let value = match fact.value {
        SquadValue::Plain(value) => Common::Plain(value.into()),
        SquadValue::Choice(name) => Common::Choice(Choice(name)),
    };
    SquadFact { key: fact.key, value, sampled: fact.sampled }
}

/// Checks that a list names each empty slot once, and nothing else.
fn listing(free: &[u32], is_empty: impl Iterator<Item = bool>) -> Result<Vec<u32>, SaveError> {
    let mut sorted = free.to_vec();
    sorted.sort_unstable();
    let empty = (0..).zip(is_empty).filter(|&(_, empty)| empty).map(|(slot, _)| slot);
    sorted.into_iter().eq(empty).then(|| free.to_vec()).ok_or(SaveError::Corrupt)
}
