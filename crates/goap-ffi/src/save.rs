//! Saves, and what a restore or a reload could not carry over.

use std::ffi::{CString, c_char, c_void};
use std::mem::MaybeUninit;

use goap_core::Losses;

use crate::handle::exclusive;
use crate::raw::{array, buffer, c_string, fill, required};
use crate::{GoapAgent, GoapCrowd, GoapResult};

/// What a reload or a restore could not carry over. Its pointers are the crowd's, until the next of either.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GoapLosses {
    /// The facts, values, actions and goals that were dropped, one to a line. It is empty if none were.
    pub dropped: *const c_char,
    /// The agents whose running action no longer fits. After a reload there is an event for each, and after a restore
    /// there is not.
    pub interrupted: *const GoapAgent,
    /// How many of those there are.
    pub interrupted_count: usize,
}

/// What the latest [`GoapLosses`] point to.
#[derive(Default)]
pub(crate) struct KeptLosses {
    dropped: CString,
    interrupted: Vec<GoapAgent>,
}

impl KeptLosses {
    pub(crate) fn keep(&mut self, losses: &Losses, shown: Option<&mut MaybeUninit<GoapLosses>>) {
        self.dropped = c_string(&losses.dropped.iter().map(|dropped| format!("{dropped}\n")).collect::<String>());
        self.interrupted = losses.interrupted.iter().map(|agent| agent.to_bits()).collect();
        if let Some(shown) = shown {
            let (interrupted, interrupted_count) = (self.interrupted.as_ptr(), self.interrupted.len());
            shown.write(GoapLosses { dropped: self.dropped.as_ptr(), interrupted, interrupted_count });
        }
    }
}

/// Saves the agents with their actors, the squads, the clock and the budget. Events and recorders are not saved. With
/// too small a buffer, it still says the `size`.
///
/// Ownership: borrows `bytes` for the call. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_save(
    crowd: *const GoapCrowd,
    bytes: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> GoapResult {
    exclusive(crowd, |world, _| {
        // SAFETY: the caller vouches for `bytes`.
        let (bytes, size) = (unsafe { buffer(bytes.cast::<u8>(), capacity, "bytes") }?, required(size, "size")?);
        let save = world.agents.save()?;
        fill(bytes, size, save.len(), save)
    })
}

/// Stops every agent, and makes the crowd the one that was saved. Load the archetypes first: they are matched by name.
/// Agents, squads and tickets have the ids that they had, and no agent is being recorded. An action that was running
/// is running again, without a second event. `losses` may be NULL.
///
/// Ownership: borrows `bytes` for the call; see `GoapLosses`. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_restore(
    crowd: *mut GoapCrowd,
    bytes: *const c_void,
    size: usize,
    losses: Option<&mut MaybeUninit<GoapLosses>>,
) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        // SAFETY: the caller vouches for `bytes`.
        let bytes = unsafe { array(bytes.cast::<u8>(), size, "bytes") }?;
        let archetypes: Vec<_> = catalog.entries().iter().map(|entry| entry.archetype.clone()).collect();
        let (agents, mut game) = world.with_game(catalog);
        let lost = agents.restore(bytes, &archetypes, &mut game)?;
        world.rings.clear();
        world.losses.keep(&lost, losses);
        Ok(())
    })
}
