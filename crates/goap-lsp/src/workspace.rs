//! The files as the editor has them: open ones from memory, and others from disk.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::{fs, io};

use goap_schema::walk::{self, ARCHETYPE, SCENARIO};
use goap_schema::{Disk, Files, Memory, Source};
use lsp_types::{TextDocumentContentChangeEvent, Url};

use crate::text::{Buffer, File};

#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) folders: Vec<PathBuf>,
    open: BTreeMap<Url, Document>,
}

pub(crate) struct Document {
    pub(crate) path: PathBuf,
    pub(crate) identity: PathBuf,
    pub(crate) version: i32,
    buffer: Buffer,
    parsed: OnceCell<Rc<File>>,
}

impl Document {
    pub(crate) fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        (self.version, self.parsed) = (version, OnceCell::new());
        for change in changes {
            match change.range {
                Some(range) => self.buffer.replace(range, &change.text),
                None => self.buffer = Buffer::new(&change.text),
            }
        }
    }

    pub(crate) fn source(&self) -> Arc<Source> {
        Source::new(&self.path, &self.buffer.text())
    }
}

impl Workspace {
    pub(crate) fn open(&mut self, uri: Url, version: i32, text: &str) {
        let path = self.path_of(&uri);
        let (identity, buffer) = (self.identify(&path), Buffer::new(text));
        self.open.insert(uri, Document { path, identity, version, buffer, parsed: OnceCell::new() });
    }

    pub(crate) fn close(&mut self, uri: &Url) {
        self.open.remove(uri);
    }

    pub(crate) fn document(&self, uri: &Url) -> Option<&Document> {
        self.open.get(uri)
    }

    pub(crate) fn document_mut(&mut self, uri: &Url) -> Option<&mut Document> {
        self.open.get_mut(uri)
    }

    /// An open file.
    pub(crate) fn file(&self, uri: &Url) -> Option<Rc<File>> {
        let document = self.open.get(uri)?;
        let parse = || Rc::new(File::new(uri.clone(), document.identity.clone(), document.source(), None));
        Some(document.parsed.get_or_init(parse).clone())
    }

    /// Any file that can be read.
    pub(crate) fn load(&self, path: &Path) -> Option<Rc<File>> {
        match self.find(path) {
            Some((uri, _)) => self.file(uri),
            None => {
                let source = Source::read(self, path).ok()?;
                Some(Rc::new(File::new(self.uri_of(path)?, self.identify(path), source, None)))
            }
        }
    }

    /// The editor's own spelling for an open file. For another, links are not resolved if that can be helped, since the
    /// editor would take the result for a file outside its folder.
    pub(crate) fn uri_of(&self, path: &Path) -> Option<Url> {
        if let Some((uri, _)) = self.find(path) {
            return Some(uri.clone());
        }
        let (spelled, identity) = (Memory::new().identify(path), self.identify(path));
        Url::from_file_path(if self.identify(&spelled) == identity { spelled } else { identity }).ok()
    }

    /// A document that is no file, such as an untitled one, counts as lying in the first folder.
    fn path_of(&self, uri: &Url) -> PathBuf {
        (uri.scheme() == "file").then(|| uri.to_file_path().ok()).flatten().unwrap_or_else(|| {
            let name = uri.as_str().replace('%', "%25").replace('/', "%2F").replace('\\', "%5C").replace(':', "%3A");
            self.folders.first().map_or(Path::new(""), PathBuf::as_path).join(name)
        })
    }

    fn find(&self, path: &Path) -> Option<(&Url, &Document)> {
        self.open.iter().find(|(_, document)| document.path == path).or_else(|| {
            let identity = self.identify(path);
            self.open.iter().find(|(_, document)| document.identity == identity)
        })
    }

    /// The paths of the open files, and of the archetypes and scenarios in the folders or beside one of `files`.
    pub(crate) fn paths<'a>(&'a self, files: impl Iterator<Item = &'a Path>) -> impl Iterator<Item = PathBuf> {
        let beside = files.filter_map(Path::parent).map(|folder| (folder, 1));
        let folders = self.folders.iter().map(|folder| (folder.as_path(), usize::MAX)).chain(beside);
        let found = folders.flat_map(|(folder, depth)| walk::files(folder, depth, &[ARCHETYPE, SCENARIO])).flatten();
        self.open.values().map(|document| document.path.clone()).chain(found)
    }
}

impl Files for Workspace {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.find(path) {
            Some((_, document)) => Ok(document.buffer.text().into_bytes()),
            // A half-typed path may name a pipe, or the server's own input, and reading that would never end.
            None => Disk.read(path),
        }
    }

    /// A file that is not saved yet keeps its identity when it is.
    fn identify(&self, path: &Path) -> PathBuf {
        let unsaved = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
        fs::canonicalize(path).ok().or_else(unsaved).unwrap_or_else(|| Disk.identify(path))
    }
}
