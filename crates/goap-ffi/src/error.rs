//! Error codes, their text, and the fence that no panic crosses.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use goap_core::{Error, SaveError};
use goap_validate::LoadError;

use crate::raw::c_string;

/// How a call went. Later releases may add codes.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoapResult {
    /// It did what it was asked.
    #[default]
    Ok = 0,
    /// A pointer is NULL.
    NullPointer = 1,
    /// Text is not UTF-8.
    BadUtf8 = 2,
    /// An argument is out of its range, or the call makes no sense at this point.
    InvalidArgument = 3,
    /// The buffer is too small. The count says how large it must be.
    BufferTooSmall = 4,
    /// The crowd was freed, the agent despawned, the squad disbanded, or the name dropped by a reload.
    StaleId = 5,
    /// The id belongs to another crowd or archetype, or to another kind of thing.
    ForeignHandle = 6,
    /// The archetype declares nothing of this name.
    UnknownName = 7,
    /// The value is not of the fact's type.
    WrongType = 8,
    /// The value is NaN or infinite.
    NotFinite = 9,
    /// The archetype has errors. The message is its findings, one to a line.
    InvalidArchetype = 10,
    /// The bytes are no save, are damaged, or need an archetype that is not loaded.
    InvalidSave = 11,
    /// A file cannot be read or written.
    Io = 12,
    /// The crowd is in another call: this one came from a callback or from a second thread.
    Busy = 13,
    /// A bug in the library. The crowd can then only be freed.
    Panic = 14,
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's latest failing call failed, or "" if none has. Never NULL.
///
/// Ownership: the library's, until this thread's next failing call. Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn goap_last_error() -> *const c_char {
    LAST_ERROR.try_with(|text| text.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) code: GoapResult,
    pub(crate) text: String,
}

impl GoapResult {
    #[cold]
    pub(crate) fn because(self, text: impl Display) -> Failure {
        Failure { code: self, text: text.to_string() }
    }
}

/// Runs the body of a C function.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> GoapResult {
    // A panic poisons the lock of the crowd that it happened in, so no half-made change is seen afterwards.
    let outcome = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Err(GoapResult::Panic.because(format!("a bug in Stable GOAP: {}", text.unwrap_or("it panicked"))))
    });
    let Err(failure) = outcome else { return GoapResult::Ok };
    // A thread that is ending, as in a C++ static destructor, has nowhere to keep the text and gets only the code.
    let _ = LAST_ERROR.try_with(|text| text.replace(c_string(&failure.text)));
    failure.code
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::UnknownName { .. } => GoapResult::UnknownName,
            Error::WrongType { .. } => GoapResult::WrongType,
            Error::NotFinite => GoapResult::NotFinite,
            Error::ForeignHandle => GoapResult::ForeignHandle,
            Error::StaleId => GoapResult::StaleId,
            _ => GoapResult::InvalidArgument,
        };
        code.because(error)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        if matches!(error, LoadError::Unreadable(_)) { GoapResult::Io } else { GoapResult::InvalidArchetype }
            .because(error)
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        GoapResult::InvalidSave.because(error)
    }
}
