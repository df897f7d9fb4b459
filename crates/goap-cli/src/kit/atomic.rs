//! Writes files so that a crash, Ctrl-C or a full disk leaves what was there before, and nothing else.
//!
//! A draft has no name until it is whole, so the system removes it however the process ends.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::files::{destination, folder_of, is_open_stream};
use super::{Failure, Outcome};

/// Creates or replaces a file with these bytes.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> Outcome<()> {
    Output::open(path)?.write(|file| file.write_all(contents))
}

/// A file that will be created or replaced. Open it before long work, so that a wrong path is refused at once.
///
/// A link is followed, and a file keeps its permissions. A device or a pipe cannot be replaced, so it is written to.
pub(crate) struct Output<'a> {
    path: &'a Path,
    file: File,
    /// The name that `file` will take, unless it is the device or the pipe itself.
    target: Option<PathBuf>,
}

impl<'a> Output<'a> {
    pub(crate) fn open(path: &'a Path) -> Outcome<Self> {
        let open = || match fs::metadata(path) {
            Ok(found) if !found.is_file() || is_open_stream(path) => {
                Ok(Self { path, file: File::options().append(true).open(path)?, target: None })
            }
            Ok(found) if found.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => {
                let target = destination(path)?;
                Ok(Self { path, file: tempfile::tempfile_in(folder_of(&target))?, target: Some(target) })
            }
        };
        open().map_err(|error| Failure::file("write", path, &error))
    }

    /// Gives the file what `fill` writes, but only if `fill` succeeds.
    pub(crate) fn write<T>(self, fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>) -> Outcome<T> {
        let write = || {
            let mut writer = BufWriter::with_capacity(1 << 16, &self.file);
            let result = fill(&mut writer)?;
            writer.flush()?;
            if let Some(target) = &self.target {
                name_beside(&self.file, target)?.persist(target)?;
            }
            Ok(result)
        };
        write().map_err(|error| Failure::file("write", self.path, &error))
    }
}

/// Creates all of the files or none, and fails if one is there.
pub(crate) fn create_all(files: &[(&Path, &str)]) -> Outcome<()> {
    let draft = |&(path, contents): &(&Path, &str)| {
        let write = || {
            let mut draft = tempfile::tempfile_in(folder_of(path))?;
            draft.write_all(contents.as_bytes())?;
            draft.sync_all().map(|()| draft)
        };
        write().map_err(|error| Failure::file("create", path, &error))
    };
    let drafts = files.iter().map(draft).collect::<Outcome<Vec<_>>>()?;
    for (position, (draft, &(path, _))) in drafts.iter().zip(files).enumerate() {
        if let Err(error) = name_beside(draft, path).and_then(|name| Ok(name.persist_noclobber(path)?)) {
            files[..position].iter().for_each(|(created, _)| drop(fs::remove_file(created)));
            return Err(Failure::file("create", path, &error));
        }
    }
    Ok(())
}

/// Gives a whole draft a passing name in the target's folder, from which a rename can take it.
fn name_beside(draft: &File, target: &Path) -> io::Result<TempPath> {
    let (earlier, mut builder) = (fs::metadata(target).ok(), tempfile::Builder::new());
    builder.prefix(".goap-");
    let seal = |file: &File| {
        earlier.iter().try_for_each(|earlier| inherit(file, earlier))?;
        file.sync_all()
    };
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, linkat};
        seal(draft)?;
        let handle = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(draft));
        let link = |path: &Path| Ok(linkat(CWD, &handle, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
        if let Ok(linked) = builder.make_in(folder_of(target), link) {
            return Ok(linked.into_temp_path());
        }
    }
    // Elsewhere a file cannot gain a name. The copy is opened as any new file is, and not as a private one.
    let mut copy = builder.make_in(folder_of(target), |path| File::create_new(path))?;
    let mut draft = draft;
    draft.rewind()?;
    io::copy(&mut draft, copy.as_file_mut())?;
    seal(copy.as_file())?;
    Ok(copy.into_temp_path())
}

fn inherit(file: &File, earlier: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a member may give it to a group.
        let _ =
            fchown(file, Some(earlier.uid()), Some(earlier.gid())).or_else(|_| fchown(file, None, Some(earlier.gid())));
    }
    file.set_permissions(earlier.permissions())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_appears_in_the_meantime_is_kept_and_the_others_are_taken_back() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
        fs::write(&second, "mine").unwrap();
        assert!(create_all(&[(&first, "new"), (&second, "new")]).is_err());
        assert_eq!(fs::read_to_string(&second).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_draft_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let mut unlinked = tempfile::NamedTempFile::new_in(folder.path()).unwrap().into_file();
        unlinked.write_all(b"whole").unwrap();
        let name = name_beside(&unlinked, &folder.path().join("target")).unwrap();
        assert_eq!(fs::read(name).unwrap(), b"whole");
    }
}
