//! Which names there are, and where each stands.

mod family;
mod grammar;
mod mentions;
mod scope;

pub(crate) use family::{Library, Occurrences, occurrences};
pub(crate) use grammar::{Fit, Kind, Usage};
pub(crate) use mentions::{Mention, Symbol};
pub(crate) use scope::{Declaration, Scope};
