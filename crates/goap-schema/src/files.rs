//! Where bytes come from.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::{error, fmt, fs};

use crate::Source;

/// Everything is read through this, so an editor can supply unsaved text and an engine its own assets.
pub trait Files {
    /// The file's bytes. A file over 64 MiB is refused, so one byte more than that is enough.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The same path for every spelling of one file. By default, `.` and `..` are resolved as text.
    fn identify(&self, path: &Path) -> PathBuf {
        normalized(path)
    }
}

/// The ordinary files of the file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

/// Opens a file for reading. A pipe or a device is refused, since it may never open or never end.
pub fn open_file(path: &Path) -> io::Result<fs::File> {
    match fs::metadata(path)? {
        found if found.is_file() => fs::File::open(path),
        found if found.is_dir() => Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder")),
        _ => Err(io::Error::new(io::ErrorKind::InvalidInput, "it is a pipe or a device, and not a file")),
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (file, enough) = (open_file(path)?, Source::MOST_BYTES as u64 + 1);
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(enough) as usize);
        file.take(enough).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| normalized(path))
    }
}

/// Files held in memory, such as those from `include_str!`.
///
/// ```
/// use goap_schema::{Files, Memory};
///
/// let files = Memory::new().with("ai/guard.goap.json", "{}");
/// assert_eq!(files.read("ai/../ai/guard.goap.json".as_ref())?, b"{}");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Memory(BTreeMap<PathBuf, Vec<u8>>);

impl Memory {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces it.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> Self {
        self.0.insert(normalized(path.as_ref()), contents.into());
        self
    }
}

impl Files for Memory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "it is not among the files that were given");
        self.0.get(&normalized(path)).cloned().ok_or_else(missing)
    }
}

fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

/// Why a file has no text.
#[derive(Debug)]
pub struct ReadError {
    pub(crate) path: PathBuf,
    pub(crate) cause: io::Error,
}

impl ReadError {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What went wrong. A file over the size limit has the kind [`io::ErrorKind::FileTooLarge`].
    pub fn cause(&self) -> &io::Error {
        &self.cause
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.cause.kind() == io::ErrorKind::FileTooLarge
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot read {:?}: {}", self.path, self.cause)
    }
}

impl error::Error for ReadError {}
