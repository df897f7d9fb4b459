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
//! A tool calls [`validate`], which also gives the warnings, as [`Finding`]s. [`rules`] explains each code, and
//! [`apply_fixes`] corrects what needs no judgement. One that reads files through goap-schema gets the same findings from
//! [`lint()`] and [`findings`].

mod finding;
mod fixes;
mod lint;
mod load;
#[cfg(feature = "render")]
mod render;
mod rules;
mod scenario;
mod undoing;

pub use finding::{Finding, Severity, findings, printable};
pub use fixes::{FixedFile, apply_fixes};
pub use goap_schema::{ArchetypeRule, Demand, Disk, Files, Fix, Label, Memory, Position, ReadError, Span};
pub use lint::{lint, validate_archetype};
pub use load::{LoadError, load, load_definition, load_str, load_with, load_with_rules};
#[cfg(feature = "render")]
pub use render::{Style, render};
pub use rules::{Rule, rule, rules};
pub use scenario::{load_scenario, validate};
