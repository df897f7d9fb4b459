//! Reads Stable GOAP's files: from bytes to text, to a syntax tree, to a checked definition.
//!
//! Every step keeps the place of what it reads, and collects all problems in a [`Report`] instead of stopping at the
//! first. Games want `goap_validate::load`; this crate is for tools.

mod archetype;
mod edit;
mod files;
#[cfg(feature = "json-schema")]
pub mod model;
mod problem;
mod report;
pub mod scenario;
mod shape;
mod source;
mod suggest;
mod syntax;
pub mod table;

pub use archetype::{ArchetypeRule, Demand, Document, Layers};
pub use edit::Edit;
pub use files::{Disk, Files, Memory, ReadError};
pub use problem::{Fix, Kind, Label, Problem};
pub use report::Report;
pub use shape::{Fields, VERSION};
pub use source::{Position, Source, Span};
pub use suggest::{json_string, nearest, quoted};
pub use syntax::{Entry, Json, Node, Tree};
