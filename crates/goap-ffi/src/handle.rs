//! Crowds by handle. A handle is a serial number, so one that was freed or made up is caught and never followed.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock, TryLockError};

use goap_core::{AgentId, Crowd};
use goap_record::{Recorder, Trace};

use crate::catalog::Catalog;
use crate::error::{Failure, Result, guard};
use crate::game::{Bridge, Caller};
use crate::raw::required;
use crate::save::KeptLosses;
use crate::{GoapEvent, GoapResult};

/// Agents of any archetypes, with one clock, one frame budget and their squads. A pointer to it is only a handle.
pub struct GoapCrowd {
    _opaque: (),
}

/// The two are locked apart, so that a callback can look names up in the middle of a tick.
pub(crate) struct Shared {
    pub(crate) catalog: RwLock<Catalog>,
    pub(crate) world: Mutex<World>,
}

/// Each agent's actor is a number of the game's.
pub(crate) type Agents = Crowd<u64, Option<Recorder>>;

pub(crate) struct World {
    pub(crate) agents: Agents,
    pub(crate) caller: Caller,
    pub(crate) events: VecDeque<GoapEvent>,
    pub(crate) losses: KeptLosses,
    pub(crate) trace: Option<Trace>,
    /// The agents whose recorders keep their lines in memory.
    pub(crate) rings: BTreeSet<AgentId>,
}

impl World {
    /// The agents, and the game to pass them.
    pub(crate) fn with_game<'a>(&'a mut self, catalog: &'a Catalog) -> (&'a mut Agents, Bridge<'a>) {
        (&mut self.agents, Bridge { catalog, caller: &mut self.caller, events: &mut self.events })
    }
}

static CROWDS: RwLock<BTreeMap<usize, Arc<Shared>>> = RwLock::new(BTreeMap::new());
static NEXT_SERIAL: AtomicU32 = AtomicU32::new(1);

pub(crate) fn register(world: World) -> Result<*mut GoapCrowd> {
    let serial = NEXT_SERIAL
        .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |serial| serial.checked_add(1))
        .map_err(|_| GoapResult::InvalidArgument.because("this process has used up its handles for crowds"))?;
    let shared = Shared { catalog: RwLock::new(Catalog::new(serial)), world: Mutex::new(world) };
    CROWDS.write().unwrap_or_else(PoisonError::into_inner).insert(serial as usize, Arc::new(shared));
    Ok(ptr::without_provenance_mut(serial as usize))
}

pub(crate) fn unregister(crowd: *const GoapCrowd) {
    CROWDS.write().unwrap_or_else(PoisonError::into_inner).remove(&crowd.addr());
}

pub(crate) fn find(crowd: *const GoapCrowd) -> Result<Arc<Shared>> {
    required((!crowd.is_null()).then_some(()), "crowd")?;
    let found = CROWDS.read().unwrap_or_else(PoisonError::into_inner).get(&crowd.addr()).cloned();
    found.ok_or_else(|| GoapResult::StaleId.because("the crowd was freed, or never made"))
}

/// The body of a function that is marked "Threads: shared".
pub(crate) fn shared(crowd: *const GoapCrowd, body: impl FnOnce(&Catalog) -> Result) -> GoapResult {
    guard(|| body(&*find(crowd)?.catalog.try_read()?))
}

/// The body of a function that is marked "Threads: exclusive".
pub(crate) fn exclusive(crowd: *const GoapCrowd, body: impl FnOnce(&mut World, &Catalog) -> Result) -> GoapResult {
    loading(crowd, |world, catalog| body(world, &*catalog.try_read()?))
}

/// Like [`exclusive`], for a function that changes the catalog.
pub(crate) fn loading(
    crowd: *const GoapCrowd,
    body: impl FnOnce(&mut World, &RwLock<Catalog>) -> Result,
) -> GoapResult {
    guard(|| {
        let shared = find(crowd)?;
        body(&mut *shared.world.try_lock()?, &shared.catalog)
    })
}

impl<T> From<PoisonError<T>> for Failure {
    fn from(_: PoisonError<T>) -> Self {
        GoapResult::Panic.because("an earlier call on this crowd met a bug, so it can only be freed")
    }
}

impl<T> From<TryLockError<T>> for Failure {
    fn from(error: TryLockError<T>) -> Self {
        match error {
            TryLockError::Poisoned(poisoned) => poisoned.into(),
            TryLockError::WouldBlock => {
                GoapResult::Busy.because("the crowd is in another call; this one is from a callback or a second thread")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::{goap_crowd_free, goap_last_error, goap_tick};

    #[test]
    fn a_panic_becomes_a_code_and_leaves_a_crowd_that_can_only_be_freed() {
        let crowd = register(World::new(&crate::goap_default_options()).unwrap()).unwrap();
        assert_eq!(exclusive(crowd, |_, _| panic!("out of {}", "order")), GoapResult::Panic);
        // SAFETY: the text lasts until this thread's next failing call.
        assert_eq!(unsafe { CStr::from_ptr(goap_last_error()) }, c"a bug in Stable GOAP: out of order");
        assert_eq!(goap_tick(crowd, 0), GoapResult::Panic);
        assert_eq!(goap_crowd_free(crowd), GoapResult::Ok);
    }
}
