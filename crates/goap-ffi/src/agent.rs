//! Agents: their lives, what they are doing, and turning their actions and goals off.

use std::mem::MaybeUninit;
use std::time::Duration;

use goap_core::{AgentId, AgentMut, Error, Mind, SquadId, Toggle};
use goap_record::Recorder;

use crate::catalog::{Catalog, Target};
use crate::handle::{Agents, exclusive};
use crate::raw::{buffer, fill, required};
use crate::{GoapAction, GoapArchetype, GoapCrowd, GoapGoal, GoapResult, GoapSquad};

/// An agent in a crowd. It is never 0, and is stale after a despawn. It survives a save, so it does not say which crowd
/// it is of. Its low 32 bits are a small number, unique among the living, that suits a side table.
pub type GoapAgent = u64;
/// One run of an action, so that a report that comes too late is not taken for a later run.
pub type GoapTicket = u64;

/// What an agent is doing. An id is 0 where there is no such thing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GoapMind {
    /// The agent.
    pub agent: GoapAgent,
    /// The number that it was spawned with.
    pub actor: u64,
    /// Its archetype.
    pub archetype: GoapArchetype,
    /// Its squad.
    pub squad: GoapSquad,
    /// The active goal.
    pub goal: GoapGoal,
    /// The running action.
    pub action: GoapAction,
    /// What to pick an executor by: the action, or what all copies of a table action share.
    pub kind: GoapAction,
    /// The ticket with which to report on the action.
    pub ticket: GoapTicket,
    /// The time of the tick on which the action started.
    pub started_at: u64,
    /// Room for later releases.
    pub reserved: [u64; 3],
}

/// Adds an agent, which first decides on the next tick. `actor` is any number of the game's, such as an entity: it
/// comes back in events and callbacks, and is saved.
///
/// Ownership: the agent is the crowd's. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_spawn(
    crowd: *mut GoapCrowd,
    archetype: GoapArchetype,
    actor: u64,
    agent: Option<&mut MaybeUninit<GoapAgent>>,
) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        required(agent, "agent")?.write(world.agents.spawn(&catalog.archetype(archetype)?.archetype, actor).to_bits());
        Ok(())
    })
}

/// Stops an agent, frees its slots and removes it. There is an event for the action that it was running.
///
/// Ownership: ends the agent and its recorder. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_despawn(crowd: *mut GoapCrowd, agent: GoapAgent) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        let (agents, mut game) = world.with_game(catalog);
        agents.despawn(AgentId::from_bits(agent), &mut game)?;
        world.rings.remove(&AgentId::from_bits(agent));
        Ok(())
    })
}

/// Ends an agent's running action and drops its goal. It decides afresh on the next tick.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_stop(crowd: *mut GoapCrowd, agent: GoapAgent) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        let (agents, mut game) = world.with_game(catalog);
        Ok(agents.stop(AgentId::from_bits(agent), &mut game)?)
    })
}

/// Makes an agent decide on the next tick, for when something has changed that is not a fact.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_request_replan(crowd: *mut GoapCrowd, agent: GoapAgent) -> GoapResult {
    exclusive(crowd, |world, _| {
        world.agents.agent_mut(AgentId::from_bits(agent))?.request_replan();
        Ok(())
    })
}

/// What one agent is doing.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_agent(
    crowd: *const GoapCrowd,
    agent: GoapAgent,
    mind: Option<&mut MaybeUninit<GoapMind>>,
) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        required(mind, "mind")?.write(describe(&world.agents, catalog, world.agents.agent(AgentId::from_bits(agent))?));
        Ok(())
    })
}

/// What every agent is doing, in id order. With too small a buffer, it still says the `count`.
///
/// Ownership: borrows `minds` for the call. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_agents(
    crowd: *const GoapCrowd,
    minds: *mut GoapMind,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        // SAFETY: the caller vouches for `minds`.
        let minds = unsafe { buffer(minds, capacity, "minds") }?;
        let all = world.agents.agents().map(|mind| describe(&world.agents, catalog, mind));
        fill(minds, required(count, "count")?, world.agents.len(), all)
    })
}

/// What remains of an agent's plan, the running action first. With too small a buffer, it still says the `count`.
///
/// Ownership: borrows `actions` for the call. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_plan(
    crowd: *const GoapCrowd,
    agent: GoapAgent,
    actions: *mut GoapAction,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        // SAFETY: the caller vouches for `actions`.
        let actions = unsafe { buffer(actions, capacity, "actions") }?;
        let mind = world.agents.agent(AgentId::from_bits(agent))?;
        let (entry, plan) = (catalog.entry_of(mind.definition()), mind.plan());
        fill(actions, required(count, "count")?, plan.len(), plan.map(|action| entry.action_and_kind(action).0))
    })
}

/// Turns a `GoapAction` or a `GoapGoal` off for one agent. A kind stands for all its copies.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_disable(crowd: *mut GoapCrowd, agent: GoapAgent, what: u64) -> GoapResult {
    toggle(crowd, agent, what, |agent, what| agent.disable(what))
}

/// Like `goap_disable`, until the game's clock reaches `time`.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_disable_until(crowd: *mut GoapCrowd, agent: GoapAgent, what: u64, time: u64) -> GoapResult {
    toggle(crowd, agent, what, |agent, what| agent.disable_until(what, Duration::from_micros(time)))
}

/// Turns a `GoapAction` or a `GoapGoal` on again.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_enable(crowd: *mut GoapCrowd, agent: GoapAgent, what: u64) -> GoapResult {
    toggle(crowd, agent, what, |agent, what| agent.enable(what))
}

fn toggle(
    crowd: *mut GoapCrowd,
    agent: GoapAgent,
    what: u64,
    apply: impl Fn(&mut AgentMut<'_, u64, Option<Recorder>>, Toggle) -> Result<(), Error>,
) -> GoapResult {
    let wanted = "an action or a goal";
    exclusive(crowd, |world, catalog| {
        let mut agent = world.agents.agent_mut(AgentId::from_bits(agent))?;
        let entry = catalog.entry_of(agent.definition());
        Ok(match catalog.resolve_in(&entry.archetype, what, wanted)? {
            Target::Action(action) => apply(&mut agent, action.into()),
            Target::Goal(goal) => apply(&mut agent, goal.into()),
            Target::Kind => {
                let mut copies = entry.archetype.actions().iter().filter(|it| entry.action_and_kind(it).1 == what);
                copies.try_for_each(|copy| apply(&mut agent, copy.id.into()))
            }
            _ => return Err(catalog.mistaken(what, wanted)),
        }?)
    })
}

fn describe(agents: &Agents, catalog: &Catalog, mind: &Mind) -> GoapMind {
    let (entry, step) = (catalog.entry_of(mind.definition()), mind.step());
    let (action, kind) = step.map(|step| entry.action_and_kind(step.action())).unwrap_or_default();
    GoapMind {
        agent: mind.id().to_bits(),
        actor: agents.actor(mind.id()).copied().unwrap_or_default(),
        archetype: entry.id,
        squad: mind.squad().map_or(0, SquadId::to_bits),
        goal: entry.goal(mind.goal()),
        action,
        kind,
        ticket: step.map_or(0, |step| step.ticket().to_bits()),
        started_at: step.map_or(0, |step| step.started_at().as_micros() as u64),
        reserved: [0; 3],
    }
}
