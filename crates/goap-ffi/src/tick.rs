//! Ticks, reports on running actions, and a whole frame in one call.

use std::mem::MaybeUninit;
use std::time::Duration;

use goap_core::{AgentId, Status, Ticket};

use crate::catalog::Catalog;
use crate::error::Result;
use crate::facts::each;
use crate::handle::{World, exclusive};
use crate::raw::{array, buffer, required, unused};
use crate::{GoapAgent, GoapCrowd, GoapEvent, GoapResult, GoapTicket, GoapWrite};

/// How a running action is doing.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoapStatus {
    /// It needs more time, which there is no need to report.
    Running = 0,
    /// It did its job, so its effects are written.
    Succeeded = 1,
    /// It cannot do its job, so the plan is dropped and the action rests.
    Failed = 2,
}

/// One report in a batch.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GoapReport {
    /// The agent.
    pub agent: GoapAgent,
    /// The run of its action.
    pub ticket: GoapTicket,
    /// A `GoapStatus`.
    pub status: u32,
}

/// All that goes into a frame, and room for what comes out. Start from all zeros.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GoapFrame {
    /// The game's time.
    pub now: u64,
    /// The facts to write.
    pub writes: *const GoapWrite,
    /// How many of those there are.
    pub write_count: usize,
    /// The actions that are over.
    pub reports: *const GoapReport,
    /// How many of those there are.
    pub report_count: usize,
    /// Room for events.
    pub events: *mut GoapEvent,
    /// How many fit. Any more stay queued.
    pub event_capacity: usize,
    /// Room for later releases. Leave it.
    pub reserved: [u64; 4],
}

/// Ticks every agent. `now` is the game's time; a step backwards counts as no time passing.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_tick(crowd: *mut GoapCrowd, now: u64) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        world.tick(catalog, now);
        Ok(())
    })
}

/// Says with a `GoapStatus` how a run of an action went, which takes effect on the next tick. A report about a run
/// that has ended meanwhile is ignored.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_report(crowd: *mut GoapCrowd, agent: GoapAgent, ticket: GoapTicket, status: u32) -> GoapResult {
    exclusive(crowd, |world, _| world.report(&GoapReport { agent, ticket, status }))
}

/// Writes, reports, ticks and drains events, so that a managed caller crosses the boundary once per frame. A write or
/// a report that is refused stops nothing: the frame runs, `event_count` is set, and the result is the first refusal.
///
/// Ownership: borrows `frame` and its arrays for the call. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_frame(
    crowd: *mut GoapCrowd,
    frame: Option<&GoapFrame>,
    event_count: Option<&mut MaybeUninit<usize>>,
) -> GoapResult {
    let event_count = event_count.map(|count| count.write(0));
    exclusive(crowd, |world, catalog| {
        let (frame, event_count) = (required(frame, "frame")?, required(event_count, "event_count")?);
        unused(&frame.reserved, "frame")?;
        // SAFETY: the caller vouches for the frame's arrays.
        let (writes, reports, events) = unsafe {
            (
                array(frame.writes, frame.write_count, "frame.writes")?,
                array(frame.reports, frame.report_count, "frame.reports")?,
                buffer(frame.events, frame.event_capacity, "frame.events")?,
            )
        };
        let written = each(writes, "writes", |write| world.write(catalog, write));
        let reported = each(reports, "reports", |report| world.report(report));
        world.tick(catalog, frame.now);
        *event_count = world.drain(events);
        written.and(reported)
    })
}

impl World {
    fn tick(&mut self, catalog: &Catalog, now: u64) {
        let (agents, mut game) = self.with_game(catalog);
        agents.tick(Duration::from_micros(now), &mut game);
    }

    fn report(&mut self, report: &GoapReport) -> Result {
        let status = [Status::Running, Status::Succeeded, Status::Failed].get(report.status as usize).copied();
        let unknown = || GoapResult::InvalidArgument.because(format!("{} is not a GoapStatus", report.status));
        let mut agent = self.agents.agent_mut(AgentId::from_bits(report.agent))?;
        agent.report(Ticket::from_bits(report.ticket), status.ok_or_else(unknown)?);
        Ok(())
    }
}
