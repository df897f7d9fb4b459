//! What makes a draft unusable, as data.

use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, ops::Deref};

use super::Literal;

/// Every problem in a draft. There is at least one.
#[derive(Clone, PartialEq)]
pub struct Problems(pub(crate) Vec<Problem>);

/// One mistake in a draft.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// Where it is: the draft's field names and list positions, such as `actions[2].effects[0].operand`.
    ///
    /// Inside a condition a position picks a part (0 under a `Not`), and `fact`, `comparison`, `operand` or the
    /// position of an `In` value ends the path.
    pub path: Vec<Segment>,
    /// The earlier place that it conflicts with, such as a first declaration. Empty if there is none.
    pub other: Vec<Segment>,
    /// What is wrong.
    pub cause: Cause,
}

/// One step of a [`Problem`]'s path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    /// A field.
    Key(&'static str),
    /// A position in a list.
    Index(usize),
}

/// What is wrong in a draft.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// No fact has this name.
    UnknownFact(String),
    /// No resource has this name.
    UnknownResource(String),
    /// This name stands twice where it may stand once.
    Duplicate(String),
    /// A constant is not a value of its fact.
    #[non_exhaustive]
    NotAValue {
        /// The fact's name.
        fact: String,
        /// The fact's type, as a file spells it.
        kind: &'static str,
        /// The constant.
        found: Literal,
    },
    /// A fact is used in a way that its type does not allow; the text says how.
    TypeMismatch(String),
    /// A value is outside what makes sense; the text says how.
    InvalidValue(String),
    /// A latch's source, of this name, is not a fact.
    LatchUnknownSource(String),
    /// A latch's source, of this name, is neither an int nor a scalar.
    LatchSourceNotNumeric(String),
    /// A latch's output, of this name, is not a bool fact.
    LatchBadOutput(String),
    /// Two latches write the fact of this name.
    LatchDuplicateOutput(String),
    /// The fact of this name has a filter, and is not a scalar.
    FilterOnNonScalar(String),
    /// The draft is too large.
    LimitExceeded(Limit),
}

/// A bound on an archetype's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The number of facts.
    Facts,
    /// The number of goals.
    Goals,
    /// The number of actions, counting each copy.
    Actions,
    /// The number of entries in all conditions and effects.
    Entries,
    /// How deeply conditions nest.
    Nesting,
    /// The number of problems, after which the check stops.
    Problems,
}

impl Limit {
    /// The most that is allowed.
    pub const fn most(self) -> usize {
        match self {
            Self::Facts | Self::Goals => 65_535,
            Self::Actions => 1_000_000,
            Self::Entries => 20_000_000,
            // A file nests 64 deep at most, and each of its levels may take two here.
            Self::Nesting => 130,
            Self::Problems => 2_000_000,
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self {
            Self::Facts => "facts",
            Self::Goals => "goals",
            Self::Actions => "actions",
            Self::Entries => "condition and effect entries",
            Self::Nesting => "levels of nested conditions",
            Self::Problems => "mistakes",
        };
        write!(f, "{} {what}", self.most())
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownFact(name) => write!(f, "no fact is named {name:?}"),
            Self::UnknownResource(name) => write!(f, "no resource is named {name:?}"),
            Self::Duplicate(name) => write!(f, "{name:?} appears twice"),
            Self::NotAValue { fact, kind, found } => write!(f, "{found} is not a value of the {kind} fact {fact:?}"),
            Self::TypeMismatch(text) | Self::InvalidValue(text) => f.write_str(text),
            Self::LatchUnknownSource(name) => write!(f, "the latch's source {name:?} is not a fact"),
            Self::LatchSourceNotNumeric(name) => write!(f, "the latch's source {name:?} is not an int or a scalar"),
            Self::LatchBadOutput(name) => write!(f, "the latch's output {name:?} is not a bool fact"),
            Self::LatchDuplicateOutput(name) => write!(f, "two latches write {name:?}"),
            Self::FilterOnNonScalar(name) => write!(f, "{name:?} has a filter, but is not a scalar"),
            Self::LimitExceeded(limit) => write!(f, "the archetype has more than {limit}"),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, segment) in self.path.iter().enumerate() {
            match segment {
                Segment::Key(key) if position == 0 => f.write_str(key)?,
                Segment::Key(key) => write!(f, ".{key}")?,
                Segment::Index(index) => write!(f, "[{index}]")?,
            }
        }
        write!(f, "{}{}", if self.path.is_empty() { "" } else { ": " }, self.cause)
    }
}

impl Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter()
            .enumerate()
            .try_for_each(|(line, problem)| write!(f, "{}{problem}", if line == 0 { "" } else { "\n" }))
    }
}

/// The same as `Display`, since this is what `unwrap` and a `main` that returns the error print.
impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Problems {}
