//! Loads the files that a command works on. One with errors is a failure that shows them.

use std::fs::File;
use std::path::Path;

use goap_core::{Archetype, Definition};
use goap_inspect::Recording;
use goap_schema::open_file;
use goap_validate::{LoadError, ReadError};

use super::files::{is_open_stream, portable};
use super::inputs::Inputs;
use super::text::count;
use super::{Failure, Outcome, style, warn};

/// Any more would scroll the first one away. `validate` shows them all.
const MOST_ERRORS_SHOWN: usize = 20;

/// An archetype that is checked, but not prepared for planning.
pub(crate) fn definition(path: &Path) -> Outcome<Definition> {
    Ok(goap_validate::load_definition(&Inputs::new(&[path])?, portable(path))?)
}

pub(crate) fn archetype(path: &Path) -> Outcome<Archetype> {
    definition(path).map(Archetype::new)
}

/// A recording, with a note if it is cut off.
pub(crate) fn recording(path: &Path) -> Outcome<Recording> {
    let file = if is_open_stream(path) { File::open(path) } else { open_file(&portable(path)) };
    let read = file.map_err(Into::into).and_then(Recording::read);
    let recording = read.map_err(|error| unreadable_recording(path, &error))?;
    if !recording.is_whole() {
        warn(format_args!("{} is cut off: the game crashed, or has not finished it", path.display()));
    }
    Ok(recording)
}

pub(crate) fn unreadable_recording(path: &Path, error: &goap_inspect::ReadError) -> Failure {
    let failure = Failure::new(format_args!("cannot read {}: {error}", path.display()));
    match error {
        goap_inspect::ReadError::NotARecording => failure
            .help("`goap-cli simulate SCENARIO --trace FILE --verbosity full` writes one, and so does goap-record"),
        goap_inspect::ReadError::UnsupportedVersion(_) => failure.help("update goap-cli"),
        _ => failure,
    }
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
