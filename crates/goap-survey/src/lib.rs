//! Decides in every state of an archetype, to say what it will do before a player finds out.
//!
//! [`survey`] looks at one archetype, and [`Pair::diff`] compares two. Both run on rayon's current pool, and give the
//! same result for any number of threads.

mod diff;
mod example;
mod intent;
mod options;
mod pass;
mod region;
mod space;
mod states;
mod survey;

pub use diff::{Change, Diff, Pair};
pub use goap_schema::{ArchetypeRule, Demand};
pub use intent::Intent;
pub use options::{Coverage, Doubt, Error, Options, Progress};
pub use region::Region;
pub use survey::{
    Beaten, Cycle, CycleKind, GoalCount, NoisyTarget, NoisyThreshold, RuleCheck, States, Survey, UnusedAction, survey,
};

/// Facts with values. As an example, they are one write on top of the initial state.
pub type Values = Vec<(goap_core::FactId, goap_core::Value)>;
