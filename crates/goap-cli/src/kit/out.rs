//! Standard output for results, and standard error for everything else.

use std::fmt;
use std::io::{self, Write};

use anstream::AutoStream;
use serde::Serialize;

use super::style::{WARNING, paint};
use super::text::{safe, safe_json};
use super::{Failure, Outcome};

/// The formats of a command that has no special ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Human,
    /// One JSON document
    Json,
}

/// Standard output. Use `write!` and `writeln!` on it; styles are dropped where colour is off.
///
/// Once the reader has closed the pipe, the rest is discarded, so the exit status is still the command's answer.
pub(crate) struct Out {
    pending: String,
}

impl Out {
    const BUFFER: usize = 1 << 16;

    /// Runs a command, and fails unless all that it wrote arrived.
    pub(crate) fn with(command: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let mut out = Self { pending: String::new() };
        let outcome = command(&mut out);
        let flushed = out.flush();
        outcome.and_then(|answer| flushed.map(|()| answer))
    }

    pub(crate) fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Outcome<()> {
        fmt::Write::write_fmt(&mut self.pending, text).map_err(Failure::new)?;
        // Only whole lines go out, since each is looked at from its start.
        if self.pending.len() >= Self::BUFFER && self.pending.ends_with('\n') { self.flush() } else { Ok(()) }
    }

    /// Writes text for a program to read, byte for byte.
    pub(crate) fn verbatim(&mut self, bytes: &[u8]) -> Outcome<()> {
        self.flush()?;
        deliver(io::stdout().lock(), bytes).map_err(unwritable)
    }

    /// Writes one JSON document.
    pub(crate) fn json(&mut self, document: &impl Serialize) -> Outcome<()> {
        self.flush()?;
        let mut stream = JsonStream(Vec::new());
        let written = serde_json::to_writer_pretty(&mut stream, document).map_err(io::Error::from);
        written.and_then(|()| stream.write_all(b"\n")).and_then(|()| stream.flush()).map_err(unwritable)
    }

    pub(crate) fn flush(&mut self) -> Outcome<()> {
        let pending = without_ci_commands(&std::mem::take(&mut self.pending));
        deliver(AutoStream::auto(io::stdout().lock()), pending.as_bytes()).map_err(unwritable)
    }

    /// The columns to lay out for: the terminal's, or a fixed number, so that piped output does not vary.
    pub(crate) fn width(&self) -> usize {
        terminal_size::terminal_size_of(io::stdout()).map_or(100, |(width, _)| usize::from(width.0))
    }
}

/// A JSON list whose items are made as they are written, so that a long one is never in memory.
pub(crate) struct Streamed<I>(pub(crate) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Takes JSON to standard output, and makes it safe for a terminal. serde_json writes only whole characters.
struct JsonStream(Vec<u8>);

impl Write for JsonStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend_from_slice(bytes);
        if self.0.len() >= Out::BUFFER {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let json = String::from_utf8(std::mem::take(&mut self.0)).map_err(io::Error::other)?;
        deliver(io::stdout().lock(), safe_json(json).as_bytes())
    }
}

fn deliver(mut stdout: impl Write, bytes: &[u8]) -> io::Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

fn unwritable(error: io::Error) -> Failure {
    Failure::new(format_args!("cannot write to standard output: {error}"))
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(crate) fn note(line: impl fmt::Display) {
    let _ = anstream::stderr().write_all(without_ci_commands(&format!("{line}\n")).as_bytes());
}

/// Tells of something that is not an error. The message may hold users' text.
pub(crate) fn warn(message: impl fmt::Display) {
    note(format_args!("{} {}", paint(WARNING, "note:"), safe(message)));
}

/// GitHub Actions obeys a line that starts with `::` after any blanks, and `##[` anywhere in a line. Names, padding and
/// wrapping can spell either between them, so finished lines are what gets a backslash.
fn without_ci_commands(text: &str) -> String {
    let inert = |line: &str| {
        let shown = anstream::adapter::strip_str(line).flat_map(str::chars).skip_while(|it| it.is_whitespace());
        if shown.take(2).eq([':'; 2]) { line.replacen(':', r"\:", 1) } else { line.into() }
    };
    text.split_inclusive('\n').map(inert).collect::<String>().replace("##[", r"##\[")
}
