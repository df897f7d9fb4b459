//! Saving and restoring agents and crowds.

mod actor;
mod capture;
mod decode;
mod envelope;
mod format;
mod progress;
mod restore;
mod v1;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Agent, Archetype, Crowd, Game, Losses, Observation, Observer};
use format::Save;

/// Why a save could not be made or restored. A restore that fails changes nothing.
///
/// An actor is saved with the names of its fields and variants and the types of its values, so `serde_json::Value`,
/// `tag`, `untagged`, `flatten` and `skip_serializing_if` all work. Saving reads each actor back, and gives
/// [`UnsavableActor`](Self::UnsavableActor) if its type cannot do that, or if it nests more than 256 deep.
///
/// When the type has changed since the save, the actor comes back with the same values, or the restore gives
/// [`ChangedActor`](Self::ChangedActor), which names the field and the cause.
///
/// | change | result |
/// |---|---|
/// | fields or variants are reordered, a variant is added, or a field is removed | restores |
/// | a field is added | restores if it is an `Option` or has `#[serde(default)]` |
/// | a number has another type | restores if that type holds the value exactly; a float never becomes an integer |
/// | `T` becomes `Option<T>` or a newtype | restores |
/// | a field or a variant is renamed | restores with `#[serde(alias = "old")]` |
/// | one field is removed and another added | fails, since it looks like a renaming; keep the old one as an `IgnoredAny` with `#[serde(default, skip_serializing)]` |
///
/// Serde itself reads what is flattened, untagged or internally tagged. There it rounds a number to a float and skips a
/// field that it does not know, unless the type has `deny_unknown_fields`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// The bytes do not start as a save does.
    NotASave,
    /// The save is of this format version, which is later than this release knows.
    UnsupportedVersion(u32),
    /// The save was cut short or altered.
    Corrupt,
    /// The save has agents of an archetype of this name, and none was given.
    MissingArchetype(String),
    /// Several of the archetypes that were given have this name, and none of them is the very one that was saved.
    ///
    /// A file that `extends` another inherits a stated `name`, which is the usual cause.
    AmbiguousArchetype(String),
    /// The save has this many agents, and was to be restored to a lone one.
    NotOneAgent(usize),
    /// An actor could not be written, or its type could not read it back, for this reason.
    UnsavableActor(String),
    /// A saved actor does not fit the type that actors have now, for this reason.
    ChangedActor(String),
    /// The save is of version 1, which does not describe its actors, and they are not of the type that was saved.
    Actor,
}

impl<S, O: Observer> Agent<S, O> {
    /// The agent with its actor and its clock, as bytes. Its observer is not saved.
    ///
    /// The actor is read back as a check, so a save that succeeds can be restored.
    pub fn save(&self) -> Result<Vec<u8>, SaveError>
    where
        S: Serialize + DeserializeOwned,
    {
        envelope::seal(&Save::of_agent(self)?)
    }

    /// Stops the agent, and makes it the one that was saved. With the same archetype it goes on exactly as that one
    /// would have; with a later version, it is carried over as by [`Agent::reload`].
    ///
    /// An action that was running is running again. Its executor gets no second `enter`, so what it needs belongs in
    /// the actor.
    pub fn restore(&mut self, bytes: &[u8], game: &mut impl Game<S>) -> Result<Losses, SaveError>
    where
        S: DeserializeOwned,
    {
        let (mind, actor, clock, losses) = envelope::open(bytes)?.into_agent(&self.archetype)?;
        self.stop(game);
        (self.mind, self.actor, self.clock) = (mind, actor, clock);
        self.turn(game).writer().observe(Observation::Reloaded);
        Ok(losses)
    }
}

impl<S, O: Observer> Crowd<S, O> {
    /// The agents with their actors, and the squads, the clock, the budget and the decisions under way, as bytes.
    /// Observers are not saved.
    pub fn save(&self) -> Result<Vec<u8>, SaveError>
    where
        S: Serialize + DeserializeOwned,
    {
        envelope::seal(&Save::of_crowd(self)?)
    }

    /// Stops every agent, and makes the crowd the one that was saved, as [`Agent::restore`] does. Ids are as they were
    /// saved, and observers are new. Each agent gets the archetype that has the name of its own.
    pub fn restore(
        &mut self,
        bytes: &[u8],
        archetypes: &[Archetype],
        game: &mut impl Game<S>,
    ) -> Result<Losses, SaveError>
    where
        S: DeserializeOwned + Default,
        O: Default,
    {
        let (restored, losses) = envelope::open(bytes)?.into_crowd(archetypes, self.roster.capacity)?;
        for slot in self.roster.living().collect::<Vec<_>>() {
            self.roster.turn(slot, game).stop();
        }
        *self = restored;
        Ok(losses)
    }

    /// Says what the game's clock reads now, after a restore in a game that does not restore its own. The time between
    /// the save and `now` then does not pass for the agents.
    pub fn resume_at(&mut self, now: Duration) {
        self.roster.clock.seen = crate::time::micros(now);
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave => f.write_str("these bytes are not a save"),
            Self::UnsupportedVersion(version) => {
                write!(f, "the save is of version {version}, and this release reads up to {}", envelope::VERSION)
            }
            Self::Corrupt => f.write_str("the save was cut short or altered"),
            Self::MissingArchetype(name) => write!(f, "the save needs an archetype named {name:?}"),
            Self::AmbiguousArchetype(name) => write!(
                f,
                "several archetypes are named {name:?}, and the save does not say which is meant; a file that extends \
                 another takes its name unless it states its own"
            ),
            Self::NotOneAgent(agents) => write!(f, "the save has {agents} agents, so it needs a crowd"),
            Self::UnsavableActor(cause) => write!(f, "an actor cannot be saved: {cause}"),
            Self::ChangedActor(cause) => write!(f, "the actor's type has changed since the save: {cause}"),
            Self::Actor => f.write_str("the save is of version 1, whose actors open only as the type that was saved"),
        }
    }
}

impl core::error::Error for SaveError {}
