//! Goal-oriented action planning for games: an optimal planner, and agents that do not flap.
//!
//! - An [`Archetype`] describes one kind of agent. Build it from a [`Draft`], or load it from a file with
//!   `goap_validate::load`. It looks up the typed [`Fact`] handles through which the game reads and writes.
//! - An [`Agent`] decides and acts when it is ticked. A [`Crowd`] holds many, with threads, a frame [`Budget`] and
//!   squads.
//! - The game implements [`Game`] for its executors, hooks and sensors, and an [`Observer`] sees inside.
//! - A [`Planner`] is scratch space for the above, and also plans from any [`State`] on its own.
//!
//! The crate knows no file, clock or thread, and needs only `alloc`. The feature `rayon` ticks a crowd on many threads,
//! and `serde` adds saves.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod agent;
mod archetype;
mod capacity;
mod carry;
mod check;
mod crowd;
mod decision;
pub mod definition;
pub mod draft;
mod error;
mod fact;
mod hash;
mod ids;
mod literal;
mod planner;
mod reason;
#[cfg(feature = "serde")]
mod save;
mod squad;
mod state;
mod time;
mod value;

pub use agent::{
    Agent, Answer, Event, Game, Mind, Observation, Observer, Outcome, Planner, Question, Source, Status, Step, Ticket,
    Toggle,
};
pub use archetype::Archetype;
pub use capacity::Capacity;
pub use carry::{Dropped, Losses, Part};
pub use crowd::{AgentMut, Budget, Chunk, Crowd, Secrets};
pub use decision::{Candidate, Decision, Defeat, Ruling};
pub use definition::{ActionId, Definition, FactId, GoalId, Level};
pub use draft::Draft;
pub use error::Error;
pub use fact::{Fact, FactValue};
pub use hash::{StableHash, split_mix};
pub use ids::{AgentId, SquadId};
pub use planner::{NoPlan, Plan, SearchLimit};
pub use reason::{Reason, Rule};
#[cfg(feature = "serde")]
pub use save::SaveError;
pub use state::State;
pub use time::{Moment, seconds};
pub use value::{Choice, Cost, Value};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
