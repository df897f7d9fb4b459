//! Which names there are, and where each stands.

mod family;
mod mentions;
mod scope;

pub(crate) use family::{FileCache, Occurrences, occurrences};
pub(crate) use goap_schema::format::{Fit, NameKind as Kind, Usage};
pub(crate) use mentions::{Mention, Symbol};
pub(crate) use scope::{Declaration, Scope};
