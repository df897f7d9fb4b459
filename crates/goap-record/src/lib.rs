//! A flight recorder for agents: what they knew, what they decided and what they did.
//!
//! A [`Recorder`] is one agent's [`Observer`](goap_core::Observer), so an agent without one pays nothing. A [`Trace`]
//! is a recording that is being written, as JSON Lines, for any number of agents. `goap-cli inspect` shows it and
//! `goap-cli replay` feeds it to an edited archetype.
//!
//! ```
//! # let guard = goap_core::Draft::new("guard").build()?;
//! use core::time::Duration;
//! use goap_core::{Agent, Planner};
//! use goap_record::{Trace, Verbosity};
//!
//! let trace = Trace::new(std::io::sink(), Verbosity::Full); // or `Trace::create("game.jsonl", ..)`
//! let mut agent = Agent::with(&guard, (), trace.recorder().named("gate guard"));
//!
//! agent.tick(Duration::ZERO, &mut Planner::new(), &mut ());
//! agent.observer_mut().note("the player rang the bell");
//!
//! trace.finish()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

pub mod format;
mod loops;
mod mirror;
mod recorder;
mod ring;
mod tape;
mod trace;
mod verbosity;

pub use loops::LoopCounter;
pub use mirror::{AgentView, MirrorRecorder};
pub use recorder::Recorder;
pub use tape::Tape;
pub use trace::{Run, Trace};
pub use verbosity::{UnknownVerbosity, Verbosity};
