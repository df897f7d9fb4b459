//! How a command ends, which is its exit status.

use std::fmt::Display;
use std::io;
use std::path::Path;

use super::note;
use super::style::{BAD, HINT, paint};
use super::text::safe;

/// What a command returns.
pub(crate) type Outcome<T = Answer> = Result<T, Failure>;

/// The command did its work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answer {
    /// All is well: exit status 0.
    Yes,
    /// Lint errors, no plan, a missed expectation: exit status 1.
    No,
}

impl Answer {
    pub(crate) fn yes_if(all_is_well: bool) -> Self {
        if all_is_well { Self::Yes } else { Self::No }
    }
}

/// The command could not do its work: exit status 2.
#[derive(Debug)]
pub(crate) enum Failure {
    /// A cause and what to do about it. Both may hold users' text.
    Message { cause: String, help: Option<String> },
    /// Text that is laid out and safe for a terminal already, such as findings with their source lines.
    Rendered(String),
}

impl Failure {
    pub(crate) const STATUS: u8 = 2;

    pub(crate) fn new(cause: impl Display) -> Self {
        Self::Message { cause: cause.to_string(), help: None }
    }

    /// A file operation that failed, as in "cannot `verb` `path`".
    pub(crate) fn file(verb: &str, path: &Path, error: &io::Error) -> Self {
        // A reader of standard output may stop when it likes, as `head` does.
        if error.kind() == io::ErrorKind::BrokenPipe && path == Path::new("/dev/stdout") {
            return Self::Rendered(String::new());
        }
        Self::new(format_args!("cannot {verb} {}: {error}", path.display()))
    }

    pub(crate) fn help(self, help: impl Display) -> Self {
        match self {
            Self::Message { cause, .. } => Self::Message { cause, help: Some(help.to_string()) },
            rendered => rendered,
        }
    }

    pub(crate) fn report(&self) {
        match self {
            Self::Message { cause, help } => {
                note(format_args!("{} {}", paint(BAD, "error:"), safe(cause)));
                help.iter().for_each(|help| note(format_args!("  {} {}", paint(HINT, "help:"), safe(help))));
            }
            Self::Rendered(text) if text.is_empty() => {}
            Self::Rendered(text) => note(text.trim_end()),
        }
    }
}
