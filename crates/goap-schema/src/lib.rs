//! Reads Stable GOAP's files: from bytes to text, to a syntax tree, to a checked definition.
//!
//! A game calls it through goap-validate, which re-exports where files come from ([`Files`]) and places in them
//! ([`Span`]). The rest is for tools: [`Tree`] is a parsed file, [`Layers`] and [`Document`] an archetype,
//! [`scenario`] a scenario, and [`mod@format`] the description of both formats.
//!
//! ```
//! use std::io;
//! use std::path::Path;
//!
//! /// An engine's own store of assets.
//! struct Pack;
//!
//! impl goap_schema::Files for Pack {
//!     fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
//!         if path.ends_with("guard.goap.json") { Ok(b"{}".into()) } else { Err(io::ErrorKind::NotFound.into()) }
//!     }
//! }
//! ```

mod archetype;
mod check;
mod edit;
mod fields;
mod files;
mod fill;
mod footprint;
pub mod format;
mod problem;
mod report;
pub mod scenario;
mod source;
mod suggest;
mod syntax;
pub mod table;
#[cfg(feature = "walk")]
pub mod walk;

pub use archetype::{ArchetypeRule, Demand, Document, Layers};
pub use edit::Edit;
pub use fields::{Fields, VERSION};
pub use files::{Disk, Files, Memory, ReadError, open_file};
pub use problem::{Fix, Kind, Label, Problem, label};
pub use report::Report;
pub use scenario::{Count, Setup};
pub use source::{Position, Source, Span};
pub use suggest::{json_string, nearest, quoted};
pub use syntax::{Entry, Json, Node, Tree};
