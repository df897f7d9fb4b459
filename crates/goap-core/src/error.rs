use alloc::string::String;
use core::fmt;

/// Why a look-up or a write was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The archetype declares nothing of this name.
    UnknownName {
        /// What was looked for, such as `"fact"` or `"goal"`.
        what: &'static str,
        /// The name that was asked for.
        name: String,
    },
    /// The value or handle is not of the fact's type.
    WrongType {
        /// The fact's name.
        fact: String,
        /// The fact's type, as a file spells it.
        expected: &'static str,
    },
    /// The value is NaN or infinite.
    NotFinite,
    /// The handle, id or state belongs to another archetype.
    ForeignHandle,
    /// The agent was despawned, or the squad disbanded.
    StaleId,
}

impl Error {
    pub(crate) fn unknown(what: &'static str, name: &str) -> Self {
        Self::UnknownName { what, name: name.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName { what, name } => write!(f, "no {what} is named {name:?}"),
            Self::WrongType { fact, expected } => {
                write!(f, "the fact {fact:?} takes only values of its {expected} type")
            }
            Self::NotFinite => f.write_str("a fact cannot hold NaN or infinity"),
            Self::ForeignHandle => f.write_str("the handle belongs to another archetype"),
            Self::StaleId => f.write_str("the agent or squad no longer exists"),
        }
    }
}

impl core::error::Error for Error {}
