//! From bytes, in pieces of any size, to a recording.

use std::io::{self, Read, Write};

use encoding_rs::{Decoder, UTF_8};
use goap_validate::printable;
use serde::Deserialize;

use crate::Recording;
use goap_record::format::{Line, VERSION};

const LONGEST_HEADER: usize = 1 << 16;
/// Room for the description of an archetype with a million actions.
const LONGEST_LINE: usize = 1 << 28;

/// Why a recording could not be read. One that is merely cut off can be.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes could not be had.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not begin as a recording does.
    #[error("it is not a recording, which begins with a line whose \"event\" is \"recording\"")]
    NotARecording,
    /// A later release wrote it.
    #[error("it is a version {0} recording, and this release reads up to version {VERSION}")]
    UnsupportedVersion(u64),
    /// A whole line makes no sense.
    #[error("line {line} is damaged: {}", printable(.problem))]
    #[non_exhaustive]
    Damaged {
        /// Its number, from 1.
        line: u64,
        /// What is wrong with it.
        problem: String,
    },
}

pub(crate) struct Reader {
    pub(crate) recording: Recording,
    decoder: Decoder,
    /// A line whose end has not come yet.
    partial: String,
    /// Whether a line feed that comes next only completes a CRLF.
    after_cr: bool,
    lines: u64,
    has_header: bool,
}

/// All that every version of the format promises of its first line.
#[derive(Deserialize)]
struct Header {
    event: String,
    version: u64,
}

impl Reader {
    pub(crate) fn new() -> Self {
        let decoder = UTF_8.new_decoder();
        Self {
            recording: Recording::empty(),
            decoder,
            partial: String::new(),
            after_cr: false,
            lines: 0,
            has_header: false,
        }
    }

    /// Takes in all that the input has for now.
    pub(crate) fn read(&mut self, mut input: impl Read) -> Result<(), ReadError> {
        let mut piece = Vec::new();
        while input.by_ref().take(1 << 16).read_to_end(&mut piece)? > 0 {
            self.feed(&piece)?;
            piece.clear();
        }
        Ok(())
    }

    /// A last line without a line break counts if it is whole, and is otherwise where the recording was cut off.
    pub(crate) fn finish(mut self) -> Result<Recording, ReadError> {
        const OPENING: &str = r#"{"run":0,"agent":0,"tick":0,"event":"recording","time":0.0,"version":"#;
        let rest = std::mem::take(&mut self.partial);
        match self.take_line(&rest) {
            Err(ReadError::NotARecording)
                if OPENING.starts_with(rest.trim_end_matches(|it: char| it.is_ascii_digit())) => {}
            Err(ReadError::Damaged { .. }) => self.recording.whole = false,
            other => other.map_err(|error| self.explained(error, &rest, &rest))?,
        }
        Ok(self.recording)
    }

    fn feed(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        let mut text = String::with_capacity(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let _ = self.decoder.decode_to_string(bytes, &mut text, false);
        for piece in text.split_inclusive(['\n', '\r']) {
            if std::mem::replace(&mut self.after_cr, piece.ends_with('\r')) && piece == "\n" {
                continue;
            }
            self.partial.push_str(piece);
            if piece.ends_with(['\n', '\r']) {
                let line = std::mem::take(&mut self.partial);
                self.take_line(&line).map_err(|error| self.explained(error, &line, &text))?;
            }
        }
        match self.partial.len() {
            length if length > LONGEST_HEADER && !self.has_header => {
                self.lines += 1;
                Err(self.explained(ReadError::NotARecording, &self.partial, &self.partial))
            }
            length if length > LONGEST_LINE => {
                Err(ReadError::Damaged { line: self.lines + 1, problem: "it is over 256 MiB long".into() })
            }
            _ => Ok(()),
        }
    }

    /// A file whose opening has a recording's header is one that was edited or reformatted, and is told so.
    fn explained(&self, error: ReadError, line: &str, opening: &str) -> ReadError {
        if !matches!(error, ReadError::NotARecording) || !opening.replace(' ', "").contains(r#""event":"recording""#) {
            return error;
        }
        let problem = match serde_json::from_str::<Header>(line) {
            Err(error) if line.starts_with("{\"") => without_line(&error),
            _ => {
                let start = String::from_iter(line.trim().chars().take(40));
                format!("{start:?} is not a recording's header, which comes first, as one JSON object on one line")
            }
        };
        ReadError::Damaged { line: self.lines, problem }
    }

    fn take_line(&mut self, text: &str) -> Result<(), ReadError> {
        self.lines += 1;
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        if !self.has_header {
            return check_header(text).map(|()| self.has_header = true);
        }
        let taken = Line::parse(text).map_err(|error| without_line(&error)).and_then(|it| self.recording.add(it, text));
        taken.map_err(|problem| ReadError::Damaged { line: self.lines, problem })
    }
}

/// A recording can be read as it is written, without a copy of its text.
impl Write for Reader {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.feed(bytes).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn check_header(text: &str) -> Result<(), ReadError> {
    match serde_json::from_str::<Header>(text).ok().filter(|it| it.event == "recording").map(|it| it.version) {
        Some(1..=VERSION) => Ok(()),
        None | Some(0) => Err(ReadError::NotARecording),
        Some(later) => Err(ReadError::UnsupportedVersion(later)),
    }
}

/// The parser sees one line at a time, so its own line number is always 1.
fn without_line(error: &serde_json::Error) -> String {
    error.to_string().replace(" at line 1 column ", " at column ")
}
