//! Keeping up with a file that a game is writing.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::time::SystemTime;

use crate::ReadError;
use crate::page::Live;
use crate::reader::Reader;

/// So many bytes at the end of what has been read are compared, to tell a file that grew from one that was replaced.
const FINGERPRINT: u64 = 4096;

pub(crate) struct Follower {
    path: PathBuf,
    reader: Reader,
    read: u64,
    fingerprint: Vec<u8>,
    /// The file's length and time at the last look.
    seen: Option<(u64, Option<SystemTime>)>,
    problem: Option<String>,
}

impl Follower {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, reader: Reader::new(), read: 0, fingerprint: Vec::new(), seen: None, problem: None }
    }

    /// Takes in what is new. A file that is missing or damaged leaves what was read before, and is tried again.
    pub(crate) fn catch_up(&mut self) -> Result<(), ReadError> {
        let result = self.read_news();
        if let Err(error) = &result {
            self.problem = Some(error.to_string());
        }
        result
    }

    /// Text that changes when the data does, also from one server to the next.
    pub(crate) fn revision(&self) -> String {
        let (length, time) = self.seen.unwrap_or_default();
        let nanos =
            time.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok()).unwrap_or_default().as_nanos();
        format!("{length}-{nanos}-{}", u8::from(self.problem.is_some()))
    }

    pub(crate) fn data(&self) -> String {
        let title = self.path.file_name().unwrap_or_default().to_string_lossy();
        self.reader.recording.data(&title, Some(Live { revision: &self.revision(), problem: self.problem.as_deref() }))
    }

    fn read_news(&mut self) -> Result<(), ReadError> {
        let before = self.seen.take();
        let found = self.path.metadata()?;
        if !found.is_file() {
            return Err(io::Error::other("only an ordinary file can be followed").into());
        }
        self.seen = Some((found.len(), found.modified().ok()));
        if self.seen == before {
            return Ok(());
        }
        let mut file = File::open(&self.path)?;
        if self.problem.take().is_some() || fingerprint(&mut file, self.read)? != self.fingerprint {
            (self.reader, self.read) = (Reader::new(), 0);
        }
        file.seek(SeekFrom::Start(self.read))?;
        // Up to a fixed length, since a game may write faster than this reads.
        self.reader.read(file.by_ref().take(found.len().saturating_sub(self.read)))?;
        self.read = file.stream_position()?;
        self.fingerprint = fingerprint(&mut file, self.read)?;
        Ok(())
    }
}

fn fingerprint(file: &mut File, end: u64) -> io::Result<Vec<u8>> {
    let (start, mut bytes) = (end.saturating_sub(FINGERPRINT), Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.take(end - start).read_to_end(&mut bytes)?;
    Ok(bytes)
}
