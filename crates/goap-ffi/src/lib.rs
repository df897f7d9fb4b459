//! Stable GOAP's C interface. `include/goap.h` is generated from this crate, and `CMakeLists.txt` builds and links it.
//!
//! A [`GoapCrowd`] owns everything: archetypes, agents, squads, events and the recording. It is the only thing to free.
//!
//! # Safety
//!
//! Every `unsafe` function here has the same contract. A pointer is null, or aligned and valid for the call: an array
//! for as many items as its count says, and text up to a zero byte. Arguments do not overlap. Callbacks return, and
//! never unwind. A crowd's handle and every id are checked, so any value of those is safe.

#![allow(unsafe_code, reason = "this is the boundary")]
#![allow(clippy::missing_safety_doc, reason = "the one contract is stated above")]
#![warn(clippy::undocumented_unsafe_blocks)]

mod agent;
mod catalog;
mod crowd;
mod error;
mod event;
mod facts;
mod game;
mod handle;
mod load;
mod lookup;
mod raw;
mod record;
mod save;
mod squad;
mod tick;
mod value;

pub use {agent::*, crowd::*, error::*, event::*, facts::*, game::*, handle::GoapCrowd, load::*};
pub use {lookup::*, record::*, save::*, squad::*, tick::*, value::*};
