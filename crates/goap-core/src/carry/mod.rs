//! Carrying an agent over to another version of its archetype, by name. A reload and a restore both do this.

mod convert;
mod reload;
pub(crate) mod snapshot;
mod transfer;
mod translation;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

pub(crate) use snapshot::{Names, Snapshot};
pub(crate) use translation::Translation;

use crate::AgentId;

/// What a reload or a restore could not carry over.
///
/// This is what does carry over:
///
/// | part | in the new archetype |
/// |---|---|
/// | a fact | keeps its value and its filter's history; a number stops at new bounds, and ints and scalars convert where that is exact |
/// | an enum's value | goes by its name; if that is gone, the fact has its initial value |
/// | a new fact | has its initial value; a new latch's output follows its source at once |
/// | the goal, the plan, rests and toggles | stay, as far as their names exist |
/// | the running action | goes on if its name and parameters are the same, its new `requires` held when it started, and its claims have slots |
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// What the new archetypes have no place for, each named once.
    pub dropped: Vec<Dropped>,
    /// The agents whose running action no longer fits. After a reload its executor has had its `exit`. After a restore
    /// it has not, since the action may be gone: the game resets what it had saved of that run.
    pub interrupted: Vec<AgentId>,
}

/// Something that an archetype had, and its new version has no place for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// The archetype's name.
    pub archetype: String,
    /// What kind of thing it is.
    pub part: Part,
    /// The name of the fact, action or goal.
    pub name: String,
}

/// The kinds of thing that can be [`Dropped`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// A fact is gone.
    Fact,
    /// A fact no longer takes the value that some agent had. A number has stopped at its new bound, and any other
    /// value is the fact's initial one.
    Value,
    /// An action is gone, or has other parameters.
    Action,
    /// A goal is gone.
    Goal,
}

impl Losses {
    /// Whether everything was carried over.
    pub fn is_empty(&self) -> bool {
        self.dropped.is_empty() && self.interrupted.is_empty()
    }
}

/// One line for a log.
impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lead = "lost ";
        for dropped in &self.dropped {
            write!(f, "{lead}{dropped}")?;
            lead = ", ";
        }
        match self.interrupted.len() {
            0 if self.dropped.is_empty() => f.write_str("lost nothing"),
            0 => Ok(()),
            1 => write!(f, "{lead}the running action of 1 agent"),
            agents => write!(f, "{lead}the running actions of {agents} agents"),
        }
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = match self.part {
            Part::Fact => "the fact",
            Part::Value => "a value of the fact",
            Part::Action => "the action",
            Part::Goal => "the goal",
        };
        write!(f, "{part} {:?} of {:?}", self.name, self.archetype)
    }
}
