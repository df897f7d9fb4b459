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
//! A tool calls [`validate_archetype`], which also gives the warnings, as [`Finding`]s. [`rules`] explains each code.

mod finding;
mod lint;
mod load;
mod mend;
mod proof;
#[cfg(feature = "render")]
mod render;
mod rules;
mod scenario;

pub use finding::{Finding, Severity, findings, printable};
pub use goap_schema::{Disk, Files, Fix, Label, Memory, Position, ReadError, Span};
pub use lint::{lint, validate_archetype};
pub use load::{LoadError, load, load_definition, load_str, load_with, load_with_rules};
pub use mend::{Mended, mend};
#[cfg(feature = "render")]
pub use render::{Style, render};
pub use rules::{Rule, rule, rules};
pub use scenario::{load_scenario, validate};
