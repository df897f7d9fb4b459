//! Reads Stable GOAP's files: from bytes to text, to a syntax tree, to a checked definition.
//!
//! Games and tools call it through goap-validate, goap-sim and goap-survey, which re-export what is public here: where
//! files come from ([`Files`]), places in them ([`Span`]), and a few things that they state.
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
mod bulk;
mod edit;
mod files;
#[cfg(feature = "json-schema")]
mod model;
mod problem;
mod report;
mod scenario;
mod shape;
mod source;
mod suggest;
mod syntax;
mod table;
#[cfg(feature = "walk")]
mod walk;

pub use archetype::{ArchetypeRule, Demand};
pub use files::{Disk, Files, Memory, ReadError};
use internal::{Document, Entry, Fields, Json, Kind, Layers, Node, Problem, Report, Source, Tree};
use internal::{json_string, nearest, quoted};
pub use problem::{Fix, Label};
pub use scenario::{Count, Setup};
pub use source::{Position, Span};

/// For the other crates of this project, which pin this one's exact version. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::archetype::{Document, Layers};
    pub use crate::edit::Edit;
    pub use crate::files::open_file;
    pub use crate::problem::{Kind, Problem, label};
    pub use crate::report::Report;
    pub use crate::shape::{Fields, VERSION};
    pub use crate::source::Source;
    pub use crate::suggest::{json_string, nearest, quoted};
    pub use crate::syntax::{Entry, Json, Node, Tree};

    #[cfg(feature = "json-schema")]
    pub mod model {
        pub use crate::model::*;
    }

    pub mod scenario {
        pub use crate::scenario::*;
    }

    pub mod table {
        pub use crate::table::*;
    }

    #[cfg(feature = "walk")]
    pub mod walk {
        pub use crate::walk::*;
    }
}
