//! Goal-oriented action planning for games: an optimal planner, and agents that do not flap.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod archetype;
mod check;
pub mod definition;
pub mod draft;
mod error;
mod fact;
mod hash;
mod planner;
mod state;
mod time;
mod value;

pub use archetype::Archetype;
pub use definition::{ActionId, Definition, FactId, GoalId, Level};
pub use draft::Draft;
pub use error::Error;
pub use fact::{Choice, Fact, FactValue};
pub use planner::{NoPlan, Plan, Planner};
pub use state::State;
pub use time::seconds;
pub use value::{Cost, Value};
