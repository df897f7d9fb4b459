//! From a file to an archetype, for games.

use std::path::Path;
use std::{error, fmt};

use goap_core::{Archetype, Definition};
use goap_schema::{ArchetypeRule, Disk, Files, Layers, Memory, ReadError, Report};

use crate::Finding;
use crate::finding::findings;

/// Why an archetype did not load. It displays each error with its file, line, column and cause.
///
/// ```
/// let error = goap_validate::load_str("guard.goap.json", r#"{ "name": 7 }"#).unwrap_err();
/// assert!(error.to_string().starts_with("guard.goap.json:1:11: error[invalid-shape]"));
/// ```
#[non_exhaustive]
pub enum LoadError {
    /// The file cannot be read.
    Unreadable(ReadError),
    /// The file, or one that it extends, has these errors.
    Invalid(Vec<Finding>),
}

/// Reads an archetype file and what it extends, and prepares it for planning. Warnings are not looked for.
pub fn load(path: impl AsRef<Path>) -> Result<Archetype, LoadError> {
    load_with(&Disk, path)
}

/// Like [`load`], for text that is already in memory. `name` stands for the file in errors, and its stem is the
/// archetype's default name. For text that extends other files, use [`load_with`].
pub fn load_str(name: impl AsRef<Path>, text: &str) -> Result<Archetype, LoadError> {
    load_with(&Memory::new().with(&name, text), name)
}

/// Like [`load`], with files from anywhere: [`Memory`], or an engine's asset system.
///
/// ```
/// use goap_validate::{Memory, load_with};
///
/// let files = Memory::new()
///     .with("soldier.goap.json", r#"{ "facts": { "armed": { "type": "bool" } } }"#)
///     .with("guard.goap.json", r#"{ "extends": "soldier.goap.json" }"#);
/// assert_eq!(load_with(&files, "guard.goap.json")?.facts().len(), 1);
/// # Ok::<(), goap_validate::LoadError>(())
/// ```
pub fn load_with(files: &dyn Files, path: impl AsRef<Path>) -> Result<Archetype, LoadError> {
    load_definition(files, path).map(Archetype::new)
}

/// Like [`load_with`], without preparing for planning. That is all that the client of a networked game needs.
pub fn load_definition(files: &dyn Files, path: impl AsRef<Path>) -> Result<Definition, LoadError> {
    load_with_rules(files, path).map(|(definition, _)| definition)
}

/// Like [`load_definition`], with the file's `"rules"`, for a survey to check.
pub fn load_with_rules(
    files: &dyn Files,
    path: impl AsRef<Path>,
) -> Result<(Definition, Vec<ArchetypeRule>), LoadError> {
    let mut report = Report::new();
    let layers = Layers::read(files, path.as_ref(), &mut report)?;
    let document = layers.document(&mut report);
    let rules = document.rules().to_vec();
    Ok((document.into_definition().ok_or_else(|| LoadError::Invalid(findings(report, [])))?, rules))
}

impl LoadError {
    /// The errors in the file. There are none if it could not be read.
    pub fn findings(&self) -> &[Finding] {
        match self {
            Self::Unreadable(_) => &[],
            Self::Invalid(findings) => findings,
        }
    }
}

impl From<ReadError> for LoadError {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// More than this would flood a game's log.
        const MOST_SHOWN: usize = 20;
        if let Self::Unreadable(error) = self {
            return error.fmt(f);
        }
        let shown: Vec<_> = self.findings().iter().take(MOST_SHOWN).map(Finding::to_string).collect();
        f.write_str(&shown.join("\n"))?;
        match self.findings().len() - shown.len() {
            0 => Ok(()),
            more => write!(f, "\nand {more} more; `goap-cli validate` lists them all"),
        }
    }
}

/// The same as `Display`, since this is what `unwrap` and a `main` that returns the error print.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl error::Error for LoadError {}
