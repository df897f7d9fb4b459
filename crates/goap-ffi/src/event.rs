//! What agents did, queued until the game drains it.

use std::mem::MaybeUninit;

use goap_core::{Event, Mind, NoPlan, Outcome, Step};

use crate::catalog::Entry;
use crate::error::Failure;
use crate::handle::{World, exclusive};
use crate::raw::{buffer, required};
use crate::{GoapAction, GoapAgent, GoapCrowd, GoapFact, GoapGoal, GoapResult, GoapTicket};

/// What happened, and which members of the `GoapEvent` say more. Later releases may add kinds: ignore those.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoapEventType {
    /// The running action ended: `action`, `kind`, `ticket` and `outcome`. Every start is followed by one end.
    #[default]
    ActionEnded = 0,
    /// The agent adopted another goal, or none: `from` and `goal`.
    GoalChanged = 1,
    /// No candidate has a plan: `reason`.
    NoPlan = 2,
    /// The agent adopted a new plan: `goal` and `cost`.
    PlanMade = 3,
    /// An action started: `action`, `kind` and `ticket`.
    ActionStarted = 4,
    /// A hook gave a negative cost or NaN, so its action was left out: `action`, `kind` and `cost`.
    BadCost = 5,
    /// A sensor or a hook gave a value that its fact cannot hold: `fact` and `error`. A hook's `action` was left out.
    BadReading = 6,
}

/// How an action ended.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GoapOutcome {
    /// The event is of another type.
    #[default]
    None = 0,
    /// It did its job.
    Succeeded = 1,
    /// It could not do its job.
    Failed = 2,
    /// The agent turned to something else, or was stopped.
    Interrupted = 3,
}

/// Why there is no plan.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GoapReason {
    /// The event is of another type.
    #[default]
    None = 0,
    /// No plan of at most `max_plan_depth` steps exists.
    Impossible = 1,
    /// A search ran out of `max_expansions`, or of its 1 GiB of memory, first.
    Budget = 2,
}

/// Something that an agent did. Members that its type does not name are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GoapEvent {
    /// What happened.
    pub r#type: GoapEventType,
    /// How the action ended.
    pub outcome: GoapOutcome,
    /// Why there is no plan.
    pub reason: GoapReason,
    /// Why the value was refused.
    pub error: GoapResult,
    /// The agent, which may have been despawned since. It is 0 for a shared sensor.
    pub agent: GoapAgent,
    /// The number that the agent was spawned with.
    pub actor: u64,
    /// The action.
    pub action: GoapAction,
    /// What to pick an executor by: the action, or what all copies of a table action share.
    pub kind: GoapAction,
    /// The ticket with which to report on this run.
    pub ticket: GoapTicket,
    /// The goal that was active, or 0.
    pub from: GoapGoal,
    /// The goal that is active now, or 0.
    pub goal: GoapGoal,
    /// The fact that was refused a value.
    pub fact: GoapFact,
    /// The plan's cost, or what the hook said.
    pub cost: f64,
    /// Room for later releases.
    pub reserved: [u64; 2],
}

/// Moves the oldest events into `events`, as many as fit. If `count` comes to `capacity`, there may be more.
///
/// Ownership: borrows `events` for the call. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_drain_events(
    crowd: *mut GoapCrowd,
    events: *mut GoapEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GoapResult {
    exclusive(crowd, |world, _| {
        // SAFETY: the caller vouches for `events`.
        required(count, "count")?.write(world.drain(unsafe { buffer(events, capacity, "events") }?));
        Ok(())
    })
}

impl World {
    pub(crate) fn drain(&mut self, buffer: &mut [MaybeUninit<GoapEvent>]) -> usize {
        let count = buffer.len().min(self.events.len());
        buffer.iter_mut().zip(self.events.drain(..count)).for_each(|(place, event)| _ = place.write(event));
        count
    }
}

impl GoapEvent {
    /// `None` for an event that this interface has no form for.
    pub(crate) fn new(entry: &Entry, mind: &Mind, actor: u64, event: Event<'_>) -> Option<Self> {
        let of = |r#type| Self { r#type, agent: mind.id().to_bits(), actor, ..Self::default() };
        let run = |r#type, step: Step<'_>| {
            let (action, kind) = entry.action_and_kind(step.action());
            Self { action, kind, ticket: step.ticket().to_bits(), ..of(r#type) }
        };
        Some(match event {
            Event::ActionStarted { step } => run(GoapEventType::ActionStarted, step),
            Event::ActionEnded { step, outcome } => {
                let outcome = match outcome {
                    Outcome::Succeeded => GoapOutcome::Succeeded,
                    Outcome::Failed => GoapOutcome::Failed,
                    Outcome::Interrupted => GoapOutcome::Interrupted,
                };
                Self { outcome, ..run(GoapEventType::ActionEnded, step) }
            }
            Event::GoalChanged { from, to } => {
                Self { from: entry.goal(from), goal: entry.goal(to), ..of(GoapEventType::GoalChanged) }
            }
            Event::NoPlan { reason } => {
                let reason = if reason == NoPlan::Budget { GoapReason::Budget } else { GoapReason::Impossible };
                Self { reason, ..of(GoapEventType::NoPlan) }
            }
            Event::PlanMade { goal, plan } => {
                Self { goal: entry.goal(Some(goal)), cost: plan.cost().as_f64(), ..of(GoapEventType::PlanMade) }
            }
            Event::BadCost { action, cost } => {
                let (action, kind) = entry.action_and_kind(action);
                Self { action, kind, cost, ..of(GoapEventType::BadCost) }
            }
            Event::BadReading { fact, error, .. } => {
                Self::bad_reading(mind.id().to_bits(), actor, entry.fact(fact.id), &error.clone().into())
            }
            _ => return None,
        })
    }

    pub(crate) fn bad_reading(agent: GoapAgent, actor: u64, fact: GoapFact, failure: &Failure) -> Self {
        Self { r#type: GoapEventType::BadReading, error: failure.code, agent, actor, fact, ..Self::default() }
    }
}
