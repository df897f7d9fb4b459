//! The flight recorder.

use std::ffi::c_char;

use goap_core::AgentId;
use goap_record::{Recorder, Trace, Verbosity};

use crate::error::Result;
use crate::handle::{World, exclusive};
use crate::raw::{optional_text, text};
use crate::{GoapAgent, GoapCrowd, GoapResult};

/// How much is recorded. Each level holds all that the one before it does.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoapVerbosity {
    /// Goals, actions and the game's notes.
    Events = 0,
    /// Every decision and plan too.
    Decisions = 1,
    /// Every tick, write and answer too. This is what a replay needs.
    Full = 2,
}

/// Starts a trace in a file, in place of any that is there, with a `GoapVerbosity`. A crowd has one trace at a time.
///
/// Ownership: borrows `path` for the call; the file is the crowd's until the trace is finished. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_trace_create(crowd: *mut GoapCrowd, path: *const c_char, verbosity: u32) -> GoapResult {
    exclusive(crowd, |world, _| {
        // SAFETY: the caller vouches for `path`.
        let path = unsafe { text(path, "path") }?;
        if world.trace.is_some() {
            return Err(GoapResult::InvalidArgument.because("a trace is open already; finish it first"));
        }
        let trace = Trace::create(path, level(verbosity)?);
        world.trace = Some(trace.map_err(|error| GoapResult::Io.because(format!("cannot write {path:?}: {error}")))?);
        Ok(())
    })
}

/// Adds what the rings hold to the trace, and closes it. This is where a failed write is reported, and the trace is
/// closed all the same. The rings go on recording.
///
/// Ownership: closes the file. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_trace_finish(crowd: *mut GoapCrowd) -> GoapResult {
    exclusive(crowd, |world, _| world.finish_trace())
}

/// Records an agent to the open trace from now on, in place of any recorder that it has. `name` may be NULL.
///
/// Ownership: copies `name`. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_record(crowd: *mut GoapCrowd, agent: GoapAgent, name: *const c_char) -> GoapResult {
    exclusive(crowd, |world, _| {
        // SAFETY: the caller vouches for `name`.
        let (agent, name) = (AgentId::from_bits(agent), unsafe { optional_text(name, "name") }?);
        // Checked first, since a recorder takes up a number in the trace.
        world.agents.agent(agent)?;
        world.attach(agent, open(world.trace.as_ref())?.recorder(), name)?;
        world.rings.remove(&agent);
        Ok(())
    })
}

/// Keeps an agent's latest lines in memory, up to so many bytes, in place of any recorder that it has. To see them
/// once something has gone wrong, create a trace and finish it. `name` may be NULL.
///
/// Ownership: copies `name`. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_record_ring(
    crowd: *mut GoapCrowd,
    agent: GoapAgent,
    name: *const c_char,
    verbosity: u32,
    bytes: usize,
) -> GoapResult {
    exclusive(crowd, |world, _| {
        // SAFETY: the caller vouches for `name`.
        let (agent, name) = (AgentId::from_bits(agent), unsafe { optional_text(name, "name") }?);
        world.attach(agent, Recorder::ring(level(verbosity)?, bytes), name)?;
        world.rings.insert(agent);
        Ok(())
    })
}

/// Records a remark of the game's own, if the agent is being recorded.
///
/// Ownership: copies `note`. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_note(crowd: *mut GoapCrowd, agent: GoapAgent, note: *const c_char) -> GoapResult {
    exclusive(crowd, |world, _| {
        // SAFETY: the caller vouches for `note`.
        let note = unsafe { text(note, "note") }?;
        if let Some(recorder) = world.agents.agent_mut(AgentId::from_bits(agent))?.observer_mut() {
            recorder.note(note);
        }
        Ok(())
    })
}

impl World {
    fn attach(&mut self, agent: AgentId, recorder: Recorder, name: Option<&str>) -> Result {
        *self.agents.agent_mut(agent)?.observer_mut() = Some(name.into_iter().fold(recorder, Recorder::named));
        Ok(())
    }

    pub(crate) fn finish_trace(&mut self) -> Result {
        let trace = open(self.trace.take())?;
        for agent in self.agents.agents().map(|mind| mind.id()).collect::<Vec<_>>() {
            match self.agents.agent_mut(agent)?.observer_mut() {
                Some(ring) if self.rings.contains(&agent) => trace.append(ring),
                streaming => *streaming = None,
            }
        }
        trace.finish().map_err(|error| GoapResult::Io.because(format!("the trace is not whole: {error}")))
    }
}

fn open<T>(trace: Option<T>) -> Result<T> {
    trace.ok_or_else(|| GoapResult::InvalidArgument.because("no trace is open; create one first"))
}

fn level(verbosity: u32) -> Result<Verbosity> {
    let found = [Verbosity::Events, Verbosity::Decisions, Verbosity::Full].get(verbosity as usize).copied();
    found.ok_or_else(|| GoapResult::InvalidArgument.because(format!("{verbosity} is not a GoapVerbosity")))
}
