//! Says why an agent chooses what it does, why a goal has no plan, and why a plan does without an action.
//!
//! Start with an [`Explainer`]. [`words`] is the one way in which the tools word values, conditions and defeats.

mod alternative;
mod chain;
mod explainer;
mod fixes;
pub mod logic;
mod obstacle;
mod options;
mod ranking;
mod reach;
mod route;
mod variation;
pub mod words;

pub use alternative::Alternative;
pub use chain::Link;
pub use explainer::Explainer;
pub use fixes::Fix;
pub use obstacle::{Cause, Obstacle};
pub use ranking::{Factor, Ranking, Standing, Verdict};
pub use route::Route;
