use std::fmt;
use std::str::FromStr;

use goap_core::{Event, Observation};

/// How much is recorded. Each level holds all that the one before it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verbosity {
    /// Goals, actions and the game's notes.
    #[default]
    Events,
    /// Every decision and plan too, with the facts that it was made on.
    Decisions,
    /// Every tick, write and answer too. This is what a replay needs.
    Full,
}

/// The text names no [`Verbosity`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownVerbosity(String);

impl Verbosity {
    /// Every level, lowest first.
    pub const ALL: &[Self] = &[Self::Events, Self::Decisions, Self::Full];

    /// The level as a recording spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Events => "events",
            Self::Decisions => "decisions",
            Self::Full => "full",
        }
    }

    /// The lowest level that records an observation.
    pub(crate) fn of(observation: &Observation<'_>) -> Self {
        match observation {
            Observation::Decided(_) | Observation::Event(Event::PlanMade { .. }) => Self::Decisions,
            Observation::Event(_) => Self::Events,
            _ => Self::Full,
        }
    }
}

impl fmt::Display for Verbosity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Verbosity {
    type Err = UnknownVerbosity;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.iter().copied().find(|level| level.name() == name).ok_or_else(|| UnknownVerbosity(name.into()))
    }
}

impl fmt::Display for UnknownVerbosity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no verbosity is named {:?}; use events, decisions or full", self.0)
    }
}

impl std::error::Error for UnknownVerbosity {}
