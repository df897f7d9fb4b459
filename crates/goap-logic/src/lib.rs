//! Reasons about an archetype without running it. The validator, `explain` and `survey` are built on it.
//!
//! | question | ask |
//! |---|---|
//! | Can a condition hold, in any state? What can a number or a score be there? | [`Analysis`], [`States`] |
//! | Can any action, in any state, make it hold? | [`Analysis::none_achieves`] |
//! | Can a plan from one given state make it hold? | [`Relaxation`], [`Reach`] |
//! | Which steps may a goal's plans have, and what do they undo? | [`Plans`] |
//! | What can change a search's answer? Which actions can improve it? | [`Relevance`], [`helpful_actions`] |
//!
//! Work is bounded by counts. "Never" is a proof; any other answer may also mean that the work ran out.
//!
//! ```
//! use goap_core::draft::{Draft, Fact, fact};
//!
//! let gunner = Draft::new("gunner").fact(Fact::int("ammo").range(0, 30)).check()?;
//! let overfull = gunner.condition(&fact("ammo").at_least(50))?;
//! assert!(goap_logic::Analysis::new(&gunner).never_holds(&overfull));
//! # Ok::<(), goap_core::draft::Problems>(())
//! ```
//!
//! It works on goap-core's checked conditions and effects, so it changes with them: pin both crates to one version.

mod analysis;
mod budget;
mod condition;
mod formula;
mod helpful;
pub mod latch;
mod movers;
mod number;
mod plans;
mod reach;
mod relevance;
mod set;
mod solver;
mod states;
mod term;

pub use analysis::Analysis;
pub use condition::{conjuncts, facts_in, for_each_comparison, may_hold, needs, normal};
pub use helpful::helpful_actions;
pub use number::{amounts, beside, number_value, stated_bounds};
pub use plans::Plans;
pub use reach::{Reach, Relaxation};
pub use relevance::Relevance;
pub use states::{States, Threshold};
