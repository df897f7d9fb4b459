//! A file and all that it extends. Bevy reads asynchronously and the parser does not, so they are fetched first.

use std::cell::RefCell;
use std::collections::btree_map::{BTreeMap, Entry};
use std::io;
use std::path::{Path, PathBuf};

use bevy_asset::{AssetPath, LoadContext};
use goap_schema::{Files, Layers, Report};

use super::watch::Parent;

/// Each file's bytes, or why it has none.
#[derive(Default)]
pub(super) struct Family(BTreeMap<PathBuf, Result<Vec<u8>, String>>);

impl Family {
    /// Fetches what the context's file, which has these bytes, extends.
    pub(super) async fn gather(bytes: Vec<u8>, context: &LoadContext<'_>) -> Self {
        let mut family = Self::default();
        let root = family.identify(context.path().path());
        let mut wanted = parents_of(&root, &bytes);
        family.0.insert(root, Ok(bytes));
        while let Some(path) = wanted.pop() {
            let Entry::Vacant(file) = family.0.entry(path.clone()) else { continue };
            let read = file.insert(fetch(beside(context.path(), path.clone()), context).await);
            wanted.extend(read.iter().flat_map(|bytes| parents_of(&path, bytes)));
        }
        family
    }

    /// The files but `child` itself, as they were read.
    pub(super) fn into_parents(mut self, child: &AssetPath<'_>) -> Vec<Parent> {
        self.0.remove(&self.identify(child.path()));
        let parents = self.0.into_iter().map(|(path, read)| Parent { path: beside(child, path), bytes: read.ok() });
        parents.filter(|parent| !parent.path.is_unapproved()).collect()
    }
}

impl Files for Family {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(&self.identify(path)).ok_or(io::ErrorKind::NotFound)?.clone().map_err(io::Error::other)
    }
}

/// A path in the same asset source as another.
fn beside(other: &AssetPath<'_>, path: PathBuf) -> AssetPath<'static> {
    AssetPath::from(path).with_source(other.source().clone_owned())
}

async fn fetch(path: AssetPath<'static>, context: &LoadContext<'_>) -> Result<Vec<u8>, String> {
    if path.is_unapproved() {
        return Err("it is outside the assets folder".into());
    }
    // A context that is thrown away keeps this out of Bevy's own dependencies: `watch` says why.
    context.begin_labeled_asset().read_asset_bytes(path).await.map_err(|error| error.to_string())
}

/// The files that one extends directly: those that the parser asks for when it is given no other.
fn parents_of(path: &Path, bytes: &[u8]) -> Vec<PathBuf> {
    let alone = Alone { path, bytes, asked: RefCell::default() };
    // What is wrong with the file is found again when the whole family is read.
    _ = Layers::read(&alone, path, &mut Report::new());
    alone.asked.into_inner()
}

struct Alone<'a> {
    path: &'a Path,
    bytes: &'a [u8],
    asked: RefCell<Vec<PathBuf>>,
}

impl Files for Alone<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.path {
            return Ok(self.bytes.to_vec());
        }
        self.asked.borrow_mut().push(self.identify(path));
        Err(io::ErrorKind::NotFound.into())
    }
}
