//! Writes files so that a crash, Ctrl-C or a full disk leaves what was there before.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::{Failure, Outcome};

/// Creates or replaces a file with what `fill` writes, but only if `fill` succeeds.
///
/// A link is followed and a file keeps its permissions. A device or a pipe cannot be replaced, so it is written to.
pub(crate) fn replace<T>(path: &Path, fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>) -> Outcome<T> {
    let write = || match fs::metadata(path) {
        Ok(found) if !found.is_file() || is_descriptor(path) => {
            buffered(&File::options().append(true).open(path)?, fill)
        }
        Ok(found) if found.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        Ok(found) => {
            let target = fs::canonicalize(path)?;
            let (draft, result) = draft_beside(&target, fill)?;
            draft.as_file().set_permissions(found.permissions())?;
            draft.persist(target)?;
            Ok(result)
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let (draft, result) = draft_beside(path, fill)?;
            draft.persist(path)?;
            Ok(result)
        }
        Err(error) => Err(error),
    };
    write().map_err(|error| Failure::file("write", path, &error))
}

/// Creates a file, whole or not at all, and fails if one is there.
pub(crate) fn create(path: &Path, contents: &str) -> Outcome<()> {
    draft_beside(path, |file| file.write_all(contents.as_bytes()))
        .and_then(|(draft, ())| Ok(draft.persist_noclobber(path).map(drop)?))
        .map_err(|error| Failure::file("create", path, &error))
}

/// Whether the path names a stream that is open already, which may well lead to a file.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|stream| path.starts_with(stream))
}

fn draft_beside<T>(
    path: &Path,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>,
) -> io::Result<(NamedTempFile, T)> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // Opened as any new file is, since a temporary file is otherwise private to its owner.
    let draft = tempfile::Builder::new().prefix(".goap-").make_in(folder, |path| File::create_new(path))?;
    let result = buffered(draft.as_file(), fill)?;
    draft.as_file().sync_all()?;
    Ok((draft, result))
}

fn buffered<T>(file: &File, fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>) -> io::Result<T> {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    let result = fill(&mut writer)?;
    writer.flush()?;
    Ok(result)
}
