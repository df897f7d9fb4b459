//! From the paths on a command line to the files that they mean.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use goap_schema::walk;
pub(crate) use goap_schema::walk::{ARCHETYPE, SCENARIO, has_ending};

use super::{Failure, Outcome};

/// The path, or the same with forward slashes if it was typed for Windows and names nothing here.
pub(crate) fn portable(path: &Path) -> PathBuf {
    let forward = path.to_str().map(|text| PathBuf::from(text.replace('\\', "/")));
    forward.filter(|forward| !path.exists() && forward.exists()).unwrap_or_else(|| path.to_owned())
}

/// Each file that is named, and each with one of the endings under a folder that is named. A file comes once, in the
/// order of the arguments and then by name.
pub(crate) fn find(paths: &[PathBuf], endings: &[&str]) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths.iter().map(|path| portable(path)) {
        if fs::metadata(&path).map_err(|error| Failure::file("read", &path, &error))?.is_dir() {
            files.extend(search(&path, endings)?);
        } else {
            files.push(path);
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(identity(file)));
    Ok(files)
}

/// What two paths to one file have in common, whether or not it exists yet.
pub(crate) fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| destination(path)).unwrap_or_else(|_| path.to_owned())
}

/// The file that a write to this path would make or change, after every link.
pub(super) fn destination(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let follow = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    let last = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1).last().unwrap_or_default();
    let name = last.file_name().filter(|_| !last.to_string_lossy().ends_with(std::path::is_separator));
    Ok(fs::canonicalize(folder_of(&last))?.join(name.ok_or(io::ErrorKind::IsADirectory)?))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether the path names a stream that the process has open already, as `/dev/stdin` and a shell's `<(...)` do.
pub(crate) fn is_open_stream(path: &Path) -> bool {
    ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|it| path.starts_with(it))
}

fn search(folder: &Path, endings: &[&str]) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for found in walk::files(folder, usize::MAX, endings) {
        let path = found.map_err(|error| Failure::file("read", error.path(), error.cause()))?;
        files.push(path.strip_prefix(".").unwrap_or(&path).to_owned());
    }
    if files.is_empty() {
        let patterns: Vec<String> = endings.iter().map(|ending| format!("*{ending}")).collect();
        return Err(Failure::new(format_args!("no {} file is under {}", patterns.join(" or "), folder.display()))
            .help("name a hidden folder or build output to search it, or start with `goap-cli new NAME`"));
    }
    Ok(files)
}
