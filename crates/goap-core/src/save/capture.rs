//! From an agent or a crowd to a save's contents.

use alloc::vec;
use alloc::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::actor::Actor;
use super::format::{self as saved, Kind, Save, Slot, SquadValue};
use super::{SaveError, progress};
use crate::archetype::Common;
use crate::carry::{Names, Snapshot};
use crate::squad::{Squad, SquadFact};
use crate::time::Clock;
use crate::{Agent, Archetype, Crowd, Mind, Observer};

impl Save {
    pub(super) fn of_agent<S: Serialize + DeserializeOwned, O>(agent: &Agent<S, O>) -> Result<Self, SaveError> {
        Ok(Self {
            clock: clock(agent.clock),
            kinds: vec![kind(&agent.archetype)],
            slots: vec![slot(&agent.mind, Some((&agent.archetype, &agent.actor)))?],
            progress: Some(progress::write([&agent.mind], None)?),
            ..Self::default()
        })
    }

    pub(super) fn of_crowd<S: Serialize + DeserializeOwned, O: Observer>(
        crowd: &Crowd<S, O>,
    ) -> Result<Self, SaveError> {
        let roster = &crowd.roster;
        let actor = |index| roster.is_alive(index).then(|| (roster.archetype_of(index), &roster.actors[index]));
        let slots = roster.minds.iter().enumerate().map(|(index, mind)| slot(mind, actor(index)));
        let mut slots = slots.collect::<Result<Vec<_>, _>>()?;
        // Archetypes that no agent has any more are left out, so that a restore does not ask for them.
        let used_before = |kind: u32| roster.kinds[..kind as usize].iter().filter(|kind| kind.agents > 0).count();
        slots.iter_mut().flat_map(|slot| &mut slot.agent).for_each(|agent| agent.kind = used_before(agent.kind) as u32);

        let living = roster.living().map(|slot| &roster.minds[slot]);
        let schedule = crowd.schedule.as_ref().map(|schedule| (schedule, &*roster.minds));
        Ok(Self {
            clock: clock(roster.clock),
            kinds: roster.archetypes().map(kind).collect(),
            slots,
            free: roster.free.clone(),
            squads: roster.squads.iter().map(squad).collect(),
            free_squads: roster.free_squads.clone(),
            secrets: roster.secrets.keys.clone(),
            budget: crowd.budget().map(|budget| (budget.work, budget.slots, budget.patience)),
            progress: Some(progress::write(living, schedule)?),
        })
    }
}

fn clock(Clock { now, seen }: Clock) -> saved::Clock {
    saved::Clock { tick: now.tick, micros: now.micros, game_micros: seen }
}

fn kind(archetype: &Archetype) -> Kind {
    Kind { names: Names::of(archetype), stamp: saved::Stamp::Version2(progress::stamp(archetype)) }
}

fn slot<S: Serialize + DeserializeOwned>(mind: &Mind, living: Option<(&Archetype, &S)>) -> Result<Slot, SaveError> {
    let squad = mind.squad().map(|squad| squad.index);
    let agent = living.map(|(archetype, actor)| {
        Actor::of(actor).map(|actor| saved::Agent {
            kind: mind.kind,
            squad,
            mind: Snapshot::of(mind, archetype),
            actor,
        })
    });
    let agent = agent.transpose()?;
    Ok(Slot { generation: mind.id.generation, runs: mind.run.serial, agent })
}

fn squad(squad: &Squad) -> saved::Squad {
    let fact = |&SquadFact { key, value, sampled }: &SquadFact| {
        let value = match value {
            Common::Plain(value) => SquadValue::Plain(value.into()),
            Common::Choice(choice) => SquadValue::Choice(choice.0),
        };
        saved::SquadFact { key, value, sampled }
    };
    let facts = (!squad.disbanded).then(|| squad.facts.iter().map(fact).collect());
    saved::Squad { generation: squad.id.generation, facts }
}
