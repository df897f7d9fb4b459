//! Squads.

use std::mem::MaybeUninit;

use goap_core::{AgentId, SquadId};

use crate::handle::exclusive;
use crate::raw::{buffer, fill, required};
use crate::{GoapAgent, GoapCrowd, GoapResult};

/// A squad in a crowd. It is never 0, and is stale once disbanded. Like an agent's id, it survives a save.
pub type GoapSquad = u64;

/// Makes a squad without members. Members share their `squad` facts and resources by name.
///
/// Ownership: the squad is the crowd's. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_add_squad(crowd: *mut GoapCrowd, squad: Option<&mut MaybeUninit<GoapSquad>>) -> GoapResult {
    exclusive(crowd, |world, _| {
        required(squad, "squad")?.write(world.agents.add_squad().to_bits());
        Ok(())
    })
}

/// Moves an agent into a squad, or with 0 out of any.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_set_squad(crowd: *mut GoapCrowd, agent: GoapAgent, squad: GoapSquad) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        let (agents, mut game) = world.with_game(catalog);
        Ok(agents.set_squad(AgentId::from_bits(agent), (squad != 0).then(|| SquadId::from_bits(squad)), &mut game)?)
    })
}

/// A squad's members, in id order. With too small a buffer, it still says the `count`.
///
/// Ownership: borrows `members` for the call. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_members(
    crowd: *const GoapCrowd,
    squad: GoapSquad,
    members: *mut GoapAgent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GoapResult {
    exclusive(crowd, |world, _| {
        // SAFETY: the caller vouches for `members`.
        let members = unsafe { buffer(members, capacity, "members") }?;
        let all = || world.agents.members(SquadId::from_bits(squad));
        fill(members, required(count, "count")?, all()?.count(), all()?.map(AgentId::to_bits))
    })
}

/// Removes a squad. Its members go on alone.
///
/// Ownership: ends the squad. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_disband(crowd: *mut GoapCrowd, squad: GoapSquad) -> GoapResult {
    exclusive(crowd, |world, _| Ok(world.agents.disband(SquadId::from_bits(squad))?))
}
