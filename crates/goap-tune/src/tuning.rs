//! What comes of tuning.

use std::path::PathBuf;

use crate::{Change, Score, Switch};

/// Some changes to the archetype, and how it then does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// At most one for each knob.
    pub changes: Vec<Change>,
    /// The same as the JSON text of a patch, for `extends`, a variant or [`goap_sim::Scenario::load_patched`].
    pub patch: String,
    /// How it does.
    pub score: Score,
}

/// What tuning found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The switches that must happen.
    pub switches: Vec<Switch>,
    /// How the archetype does as it is.
    pub before: Score,
    /// The settings that no other beats on both waste, which is flaps plus loops, and delay; least waste first.
    pub front: Vec<Setting>,
    /// Of the settings with the least waste, the one that changes the fewest knobs; `None` if every setting misses a
    /// real switch. Its score is from seeds that played no part in choosing it, if the scenario has noise.
    pub recommended: Option<Setting>,
    /// Whether there is a recommendation that never loops, and flaps at most twice in a run or once in ten seconds.
    pub steady: bool,
    /// How many settings were tried.
    pub tried: usize,
    /// Whether the scenario has noise, so that there were other seeds to confirm on.
    pub confirmed: bool,
}

/// A file with a [`Setting`] written into it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EditedFile {
    /// The file.
    pub path: PathBuf,
    /// What to write there, in the encoding that it had.
    pub bytes: Vec<u8>,
}
