//! The files that a command reads, so that it writes over none of them.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use goap_schema::Source;
use goap_validate::{Disk, Files};

use super::files::{self, ARCHETYPE, SCENARIO};
use super::{Failure, Outcome};

/// The disk, and the streams that the command line names, such as `/dev/stdin`. A file cannot name a stream.
pub(crate) struct Inputs {
    /// Their bytes are kept, since a stream can be read only once.
    streams: HashMap<PathBuf, Vec<u8>>,
    read: Mutex<HashSet<PathBuf>>,
}

impl Inputs {
    pub(crate) fn new(arguments: &[impl AsRef<Path>]) -> Outcome<Self> {
        let drain = |path: &Path| {
            let mut bytes = Vec::new();
            File::open(path)
                .and_then(|stream| stream.take(Source::MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
                .map_err(|error| Failure::file("read", path, &error))?;
            Ok((path.to_owned(), bytes))
        };
        let streams = arguments.iter().map(AsRef::as_ref).filter(|path| files::is_open_stream(path));
        Ok(Self { streams: streams.map(drain).collect::<Outcome<_>>()?, read: Mutex::default() })
    }

    /// Refuses an output that leads to a file that has been read, or is named like one.
    pub(crate) fn protect_from(&self, output: &Path) -> Outcome<()> {
        let read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        protect(read.iter().map(PathBuf::as_path), &[".csv"], output)
    }
}

/// Refuses an output that leads to one of the inputs. `--trace *.scenario.json`, with the trace's name forgotten, would
/// replace a file that is not read at all, so the endings of inputs are refused too.
pub(crate) fn protect<'a>(inputs: impl IntoIterator<Item = &'a Path>, endings: &[&str], output: &Path) -> Outcome<()> {
    let (target, endings) = (files::identity(output), [&[ARCHETYPE, SCENARIO], endings].concat());
    let fault = if files::has_ending(output, &endings) || files::has_ending(&target, &endings) {
        "is named like an input"
    } else if target.is_file() && inputs.into_iter().any(|input| files::identity(input) == target) {
        "is an input"
    } else {
        return Ok(());
    };
    let failure = Failure::new(format_args!("{} {fault}, so it is not written", output.display()));
    Err(failure.help("give the output a name of its own, such as trace.jsonl or report.html"))
}

impl Files for Inputs {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        self.streams.get(path).map_or_else(|| Disk.read(path), |bytes| Ok(bytes.clone()))
    }

    fn identify(&self, path: &Path) -> PathBuf {
        Disk.identify(path)
    }
}
