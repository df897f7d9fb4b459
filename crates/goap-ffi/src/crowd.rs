//! Making and freeing a crowd, and its frame budget.

use std::mem::MaybeUninit;
use std::ptr;
use std::sync::TryLockError;

use goap_core::{Budget, Capacity, Crowd};

use crate::error::{Result, guard};
use crate::game::Caller;
use crate::handle::{World, exclusive, find, register, unregister};
use crate::raw::{required, unused};
use crate::{GoapCrowd, GoapGame, GoapResult};

/// The version of this interface. It changes only when a program that was built for an earlier one would break.
pub const GOAP_ABI_VERSION: u32 = 1;

const COOKIE: u32 = u32::from_be_bytes(*b"goap");

/// How a crowd is made. Start from `goap_default_options`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GoapOptions {
    /// Shows that these came from `goap_default_options`. Leave it.
    pub cookie: u32,
    /// Unless it is 0, events are kept until they are drained. A game that never drains them sets it to 0.
    pub keep_events: u32,
    /// Room for so many agents, up to 16,777,216. Past any of these four, buffers grow.
    pub agents: u32,
    /// Per agent, room for so many steps in a plan, up to 65,536.
    pub plan_steps: u32,
    /// Per agent, room for so many actions that have failed, up to 65,536.
    pub failed_actions: u32,
    /// Per agent, the bytes in which it remembers searches, about 40 for each goal, up to 65,536.
    pub remembered_bytes: u32,
    /// The game's hooks and sensors.
    pub game: GoapGame,
    /// Room for later releases. Leave it.
    pub reserved: [u64; 8],
}

/// A cap on the deciding in one tick. It counts work and not time, so a budgeted game replays exactly. Start from
/// `goap_default_budget`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GoapBudget {
    /// Units of work per tick. 0 counts as 1.
    pub work: u64,
    /// How many decisions can be under way at once, from 1 to 64.
    pub slots: u32,
    /// The ticks of waiting that count as one level.
    pub patience: u32,
    /// Room for later releases. Leave it.
    pub reserved: [u64; 2],
}

/// The `GOAP_ABI_VERSION` that the library was built with.
///
/// Ownership: none. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn goap_abi_version() -> u32 {
    GOAP_ABI_VERSION
}

/// Options that keep events, and have no callbacks.
///
/// Ownership: none. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn goap_default_options() -> GoapOptions {
    let room = Capacity::default();
    GoapOptions {
        cookie: COOKIE,
        keep_events: 1,
        agents: room.agents as u32,
        plan_steps: room.plan_steps as u32,
        failed_actions: room.failed_actions as u32,
        remembered_bytes: room.remembered_bytes as u32,
        game: GoapGame { user: ptr::null_mut(), ask: None, sense: None },
        reserved: [0; 8],
    }
}

/// Makes an empty crowd. NULL `options` are the defaults.
///
/// Ownership: the caller frees the crowd with `goap_crowd_free`. The options are copied, and their callbacks and
/// `user` must stay valid until then. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_crowd_new(
    options: Option<&GoapOptions>,
    crowd: Option<&mut MaybeUninit<*mut GoapCrowd>>,
) -> GoapResult {
    guard(|| {
        let crowd = required(crowd, "crowd")?.write(ptr::null_mut());
        *crowd = register(World::new(options.unwrap_or(&goap_default_options()))?)?;
        Ok(())
    })
}

/// Frees a crowd with all that it holds; NULL is ignored. It finishes a trace that is open, and if that gives
/// `GOAP_RESULT_IO` the crowd is freed all the same.
///
/// Ownership: ends the crowd, its ids and every pointer that it gave out. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_crowd_free(crowd: *mut GoapCrowd) -> GoapResult {
    guard(|| {
        if crowd.is_null() {
            return Ok(());
        }
        let shared = find(crowd)?;
        let world = match shared.world.try_lock() {
            Err(TryLockError::Poisoned(_)) => None,
            locked => Some(locked?),
        };
        unregister(crowd);
        world.filter(|world| world.trace.is_some()).map_or(Ok(()), |mut world| world.finish_trace())
    })
}

/// A budget of so many units of work per tick.
///
/// Ownership: none. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn goap_default_budget(work: u64) -> GoapBudget {
    let Budget { work, slots, patience, .. } = Budget::new(work);
    GoapBudget { work, slots, patience, reserved: [0; 2] }
}

/// Caps the deciding in each tick; NULL lifts the cap. The work and the patience may change on every frame.
///
/// Ownership: the budget is copied. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_set_budget(crowd: *mut GoapCrowd, budget: Option<&GoapBudget>) -> GoapResult {
    exclusive(crowd, |world, _| {
        let convert = |given: &GoapBudget| {
            let mut budget = Budget::new(given.work);
            (budget.slots, budget.patience) = (given.slots, given.patience);
            unused(&given.reserved, "budget").map(|()| budget)
        };
        world.agents.set_budget(budget.map(convert).transpose()?);
        Ok(())
    })
}

/// How much of the budget the latest tick spent; 0 without a budget.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_work_spent(crowd: *const GoapCrowd, work: Option<&mut MaybeUninit<u64>>) -> GoapResult {
    exclusive(crowd, |world, _| {
        required(work, "work")?.write(world.agents.work_spent());
        Ok(())
    })
}

impl World {
    pub(crate) fn new(options: &GoapOptions) -> Result<Self> {
        if options.cookie != COOKIE {
            return Err(GoapResult::InvalidArgument.because("the options did not start as goap_default_options()"));
        }
        unused(&options.reserved, "options")?;
        // A failed allocation would end the process, so a size that can only be a mistake is refused.
        let at_most = |name, size: u32, most: u32| match size <= most {
            true => Ok(size as usize),
            false => Err(GoapResult::InvalidArgument.because(format!("`options.{name}` is {size}, above {most}"))),
        };
        let mut room = Capacity::for_agents(at_most("agents", options.agents, 1 << 24)?);
        room.plan_steps = at_most("plan_steps", options.plan_steps, 1 << 16)?;
        room.failed_actions = at_most("failed_actions", options.failed_actions, 1 << 16)?;
        room.remembered_bytes = at_most("remembered_bytes", options.remembered_bytes, 1 << 16)?;
        let (events, losses, trace, rings) = Default::default();
        let caller = Caller::new(options.game, options.keep_events != 0);
        Ok(Self { agents: Crowd::with_capacity(room), caller, events, losses, trace, rings })
    }
}
