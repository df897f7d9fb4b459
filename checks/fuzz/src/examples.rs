//! The files that seeds are made from, and that an input may name.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use goap_validate::{Disk, Files, Memory};

use crate::skirmish;

/// A fuzzer gets less from a larger seed than from the many runs that it costs.
const MOST_BYTES: usize = 4096;

static FIXTURES: LazyLock<Examples> = LazyLock::new(|| {
    let mut fixtures = Examples(BTreeMap::from([(skirmish::FILE.into(), skirmish::TEXT.into())]));
    fixtures.add(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures")).expect("the fixtures can be read");
    fixtures
});

/// Archetypes, scenarios and signals, by file name.
#[derive(Clone)]
pub struct Examples(BTreeMap<String, Vec<u8>>);

impl Examples {
    /// The project's own.
    pub fn fixtures() -> &'static Self {
        &FIXTURES
    }

    /// Adds those in a folder, at any depth.
    pub fn add(&mut self, folder: &Path) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.file_type()?.is_dir() {
                self.add(&entry.path())?;
            } else if [".goap.json", ".scenario.json", ".csv"].iter().any(|ending| name.ends_with(ending)) {
                self.0.insert(name, Disk.read(&entry.path())?);
            }
        }
        Ok(())
    }

    /// The name and contents of each small file whose name has this ending.
    pub fn ending_in(&self, ending: &str) -> impl Iterator<Item = (&str, &[u8])> {
        let fitting = self.0.iter().filter(move |(name, bytes)| name.ends_with(ending) && bytes.len() <= MOST_BYTES);
        fitting.map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    pub(crate) fn seeds(&self, ending: &str) -> Vec<Vec<u8>> {
        self.ending_in(ending).map(|(_, bytes)| bytes.to_vec()).collect()
    }
}

/// An input as a file, in one folder with the fixtures.
pub(crate) fn among_fixtures(name: &str, input: &[u8]) -> Memory {
    FIXTURES.0.iter().fold(Memory::new(), |files, (name, bytes)| files.with(name, bytes.clone())).with(name, input)
}
