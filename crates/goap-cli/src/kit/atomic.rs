//! Writes files so that a crash, Ctrl-C or a full disk leaves what was there before.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::files::{destination, is_open_stream};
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
    sink: Sink,
}

enum Sink {
    Replacement(AtomicWriteFile),
    Stream(File),
}

impl<'a> Output<'a> {
    pub(crate) fn open(path: &'a Path) -> Outcome<Self> {
        let sink = match fs::metadata(path) {
            Ok(found) if !found.is_file() || is_open_stream(path) => {
                File::options().append(true).open(path).map(Sink::Stream)
            }
            Ok(found) if found.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => destination(path).and_then(AtomicWriteFile::open).map(Sink::Replacement),
        };
        Ok(Self { path, sink: sink.map_err(|error| Failure::file("write", path, &error))? })
    }

    /// Gives the file what `fill` writes, but only if `fill` succeeds.
    pub(crate) fn write<T>(self, fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>) -> Outcome<T> {
        let write = |file: &File| {
            let mut writer = BufWriter::with_capacity(1 << 16, file);
            fill(&mut writer).and_then(|result| writer.flush().map(|()| result))
        };
        match self.sink {
            Sink::Replacement(temporary) => write(&temporary).and_then(|result| temporary.commit().map(|()| result)),
            Sink::Stream(stream) => write(&stream),
        }
        .map_err(|error| Failure::file("write", self.path, &error))
    }
}

/// Creates all of the files or none, and fails if one is there.
pub(crate) fn create_all(files: &[(&Path, &str)]) -> Outcome<()> {
    let mut created = Vec::new();
    let create = |&(path, contents): &(&Path, &str)| {
        File::create_new(path).map_err(|error| Failure::file("create", path, &error))?;
        created.push(path.to_owned());
        replace(path, contents.as_bytes())
    };
    files.iter().try_for_each(create).inspect_err(|_| created.iter().for_each(|path| drop(fs::remove_file(path))))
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
}
