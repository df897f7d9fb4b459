//! Loads the files that a command works on. One with errors is a failure that shows them.

use std::path::Path;

use goap_core::{Archetype, Definition};
use goap_validate::{Disk, LoadError, ReadError};

use super::files::portable;
use super::text::count;
use super::{Failure, Outcome, style};

/// Any more would scroll the first one away. `validate` shows them all.
const MOST_ERRORS_SHOWN: usize = 20;

/// An archetype that is checked, but not prepared for planning.
pub(crate) fn definition(path: &Path) -> Outcome<Definition> {
    Ok(goap_validate::load_definition(&Disk, portable(path))?)
}

pub(crate) fn archetype(path: &Path) -> Outcome<Archetype> {
    definition(path).map(Archetype::new)
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::file("read", error.path(), error.cause())
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        if let LoadError::Unreadable(error) = error {
            return error.into();
        }
        let (shown, rest) = error.findings().split_at(error.findings().len().min(MOST_ERRORS_SHOWN));
        let width = terminal_size::terminal_size_of(std::io::stderr()).map_or(100, |(width, _)| width.0.into());
        let mut text = style::rendered(shown, width);
        if !rest.is_empty() {
            text += &format!("and {}", count(rest.len(), "more error"));
        }
        Self::Rendered(text)
    }
}
