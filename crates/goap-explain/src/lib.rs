//! Says why an agent chooses what it does, why a goal has no plan, and why a plan does without an action.
//!
//! Start with an [`Explainer`]. [`words`] puts values, conditions and defeats as the tools do.

mod alternative;
mod chain;
mod explainer;
mod fixes;
mod obstacle;
mod options;
mod owned_plan;
mod ranking;
mod variation;
pub mod words;

pub use alternative::Alternative;
pub use chain::Link;
pub use explainer::Explainer;
pub use fixes::Fix;
pub use obstacle::{Cause, Obstacle};
pub use owned_plan::OwnedPlan;
pub use ranking::{Factor, Ranking, Standing, Verdict};
