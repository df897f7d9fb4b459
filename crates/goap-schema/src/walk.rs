//! Finds a project's own files under a folder, and passes over the copies that tools keep there.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::{Disk, Files, ReadError};

/// How an archetype's file name ends.
pub const ARCHETYPE: &str = ".goap.json";
/// How a scenario's file name ends.
pub const SCENARIO: &str = ".scenario.json";

/// The folders that a tool writes, and how the name of something beside them ends if that tool is in use. The name of a
/// folder is not enough: `Library`, `Saved` or `target` may as well hold a designer's files.
const OUTPUT_BESIDE: [(&[&str], &[&str]); 5] = [
    (&["target"], &["cargo.toml"]),
    // Unity
    (&["library", "temp", "obj", "logs", "build", "builds"], &["projectsettings"]),
    (&["binaries", "intermediate", "saved", "deriveddatacache"], &[".uproject", ".uplugin"]),
    // Godot's Android export. Its other output is hidden.
    (&["build"], &[".build_version"]),
    (&["bin", "obj"], &[".csproj", ".fsproj", ".vbproj"]),
];

/// At the top of a repository or in the current folder, these names alone mean build output.
const OUTPUT_AT_TOP: [&str; 5] = ["target", "build", "builds", "dist", "out"];

/// Whether a file's name has one of the endings, in any letter case.
pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

/// The files with one of the endings, at most `depth` levels under a folder, in order of name and through links.
/// `folder` itself is searched whatever it is.
pub fn files<'a>(
    folder: &Path,
    depth: usize,
    endings: &'a [&str],
) -> impl Iterator<Item = Result<PathBuf, ReadError>> + use<'a> {
    // Links can lead to one folder by many routes, and walking them all takes exponential time.
    let mut seen = HashSet::new();
    let root = Disk.identify(folder);
    let is_entered = move |it: &DirEntry| {
        // A link is judged by where it leads too, as far as that is not on the way to the folder that was named.
        let leads_to_copies = || {
            let target = Disk.identify(it.path());
            let mut folders = target.ancestors().skip(usize::from(!it.file_type().is_dir()));
            it.path_is_symlink() && folders.any(|folder| !root.starts_with(folder) && holds_copies(folder))
        };
        let is_own = it.depth() == 0 || !(leads_to_copies() || (it.file_type().is_dir() && holds_copies(it.path())));
        is_own && (!it.file_type().is_dir() || seen.insert(Disk.identify(it.path())))
    };
    let is_wanted = move |path: &Path| has_ending(path, endings) && !is_companion(path);
    let (walk, folder) = (WalkDir::new(folder).max_depth(depth).follow_links(true), folder.to_owned());
    walk.sort_by_file_name().into_iter().filter_entry(is_entered).filter_map(move |entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_wanted(entry.path())).then(|| Ok(entry.into_path())),
        Err(error) => {
            // A link back up the tree hides no file, and nor does a broken link with another kind of name.
            let path = error.path().unwrap_or(&folder).to_owned();
            let is_stray_link = path.is_symlink() && !path.exists() && !is_wanted(&path);
            let cause = error.into_io_error().filter(|_| !is_stray_link)?;
            Some(Err(ReadError { path, cause }))
        }
    })
}

/// macOS's `._name` and Emacs's `.#name` say something about a file, and are not one of its kind.
fn is_companion(path: &Path) -> bool {
    path.file_name().is_some_and(|name| matches!(name.as_encoded_bytes(), [b'.', b'_' | b'#', ..]))
}

fn holds_copies(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let has = |file| folder.join(file).exists();
    let lies_beside = |endings| {
        let mut siblings = fs::read_dir(folder.with_file_name(".")).into_iter().flatten().flatten();
        siblings.any(|sibling| has_ending(&sibling.path(), endings))
    };
    let is_at_top = || {
        let parent = folder.with_file_name(".");
        parent.join(".git").exists() || Disk.identify(&parent) == Disk.identify(Path::new("."))
    };
    name.starts_with('.')
        || (OUTPUT_AT_TOP.contains(&&*name) && is_at_top())
        || (name == "target" && (has("debug") || has("release")))
        || name == "node_modules"
        || has("CACHEDIR.TAG")
        || (has("CMakeCache.txt") && !has("CMakeLists.txt"))
        // A Unity player's data, which has a copy of StreamingAssets.
        || (has("boot.config") && has("StreamingAssets"))
        || OUTPUT_BESIDE.iter().any(|&(names, endings)| names.contains(&&*name) && lies_beside(endings))
}
