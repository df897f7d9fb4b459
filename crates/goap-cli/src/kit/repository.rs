//! Files as CI services name them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use goap_schema::{Files, Memory};

use super::files::identity;

/// The Git repository that the command runs in, or else the current folder.
pub(crate) struct Repository {
    root: PathBuf,
    /// Thousands of findings may lie in one file.
    known: RefCell<HashMap<PathBuf, String>>,
}

impl Repository {
    pub(crate) fn current() -> Self {
        let here = identity(Path::new("."));
        let root = here.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&here).to_owned();
        Self { root, known: RefCell::default() }
    }

    /// A file's path from the root, or its absolute path if it lies outside. It has forward slashes, and no `.` or `..`.
    pub(crate) fn path(&self, path: &Path) -> String {
        let spell = || {
            // Git tracks a file where it really is. If a link leads out of the repository, the link's name is kept.
            let (real, spelled) =
                (identity(path), Memory::new().identify(&std::path::absolute(path).unwrap_or_default()));
            let inside = real.strip_prefix(&self.root).or_else(|_| spelled.strip_prefix(&self.root));
            inside.unwrap_or(&spelled).to_string_lossy().replace(MAIN_SEPARATOR, "/")
        };
        self.known.borrow_mut().entry(path.to_owned()).or_insert_with(spell).clone()
    }
}
