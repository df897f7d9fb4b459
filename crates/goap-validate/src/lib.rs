//! Loads Stable GOAP's archetype files, and finds the mistakes in them.
//!
//! A game calls [`load`], or [`load_str`] for text that it has already:
//!
//! ```
//! let guard = goap_validate::load_str("guard.goap.json", r#"{
//!     "facts": { "armed": { "type": "bool" } },
//!     "actions": { "take_rifle": { "effects": { "armed": true } } },
//!     "goals": { "prepare": { "wants": { "armed": true } } }
//! }"#)?;
//! assert_eq!(guard.name(), "guard");
//! # Ok::<(), goap_validate::LoadError>(())
//! ```
//!
//! A tool calls [`validate`], which also gives the warnings, as [`Finding`]s. [`rules`] explains each code.

mod finding;
mod lint;
mod load;
mod mend;
#[cfg(feature = "render")]
mod render;
mod rules;
mod scenario;
mod undoing;

pub use finding::{Finding, Severity};
pub use goap_schema::{ArchetypeRule, Demand, Disk, Files, Fix, Label, Memory, Position, ReadError, Span};
pub use load::{LoadError, load, load_definition, load_str, load_with, load_with_rules};
#[cfg(feature = "render")]
pub use render::{Style, render};
pub use rules::{Rule, rule, rules};
pub use scenario::validate;

/// For the other crates of this project, which pin this one's exact version. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::finding::{findings, printable};
    pub use crate::lint::{lint, validate_archetype};
    pub use crate::mend::{Mended, mend};
    pub use crate::scenario::load_scenario;
}
