//! Stable GOAP for Bevy. The manual's `docs/engines.md` starts with a whole game.
//!
//! - [`GoapPlugin`] ticks every agent in a schedule of the game's choice, in the order of [`GoapSystems`].
//! - An [`Agent`] is a component with a handle to an [`ArchetypeAsset`]. Once that has loaded it is a [`Member`] of the
//!   [`Crowd`], through which systems write its facts.
//! - Its action is a [`Running`] component, which systems finish, and clean up after when it has [`Ended`].
//! - [`GoapAppExt`] registers actions, hooks and sensors. [`InSquad`] makes squads, and [`AgentEvent`]s tell the rest.
//! - [`Crowd::save`] and [`restore`] save and load.

#![forbid(unsafe_code)]

mod action;
mod agent;
mod answers;
mod asset;
mod crowd;
mod deliver;
mod disabled;
mod event;
mod key;
mod plugin;
mod run;
mod save;
mod squad;
mod tick;

pub use action::{Ended, Running};
pub use agent::{Agent, Member};
pub use asset::ArchetypeAsset;
pub use crowd::{Actor, Crowd};
pub use event::{AgentEvent, Happened};
pub use key::FactKey;
pub use plugin::{GoapAppExt, GoapPlugin, GoapSystems};
pub use run::Run;
pub use save::{RestoreError, restore};
pub use squad::{InSquad, Squad};
pub use {goap_core, goap_record};

mod sealed {
    /// Keeps other crates from implementing a trait, so that it can grow.
    pub trait Sealed {}
}

/// What most games need.
pub mod prelude {
    pub use goap_core::{Answer, Budget, Outcome};

    pub use crate::{Agent, AgentEvent, ArchetypeAsset, Crowd, Ended, Happened, InSquad, Member, Running, Squad};
    pub use crate::{GoapAppExt, GoapPlugin, GoapSystems};
}

// The file is a link to the manual's page, and a package holds a copy.
#[cfg(doctest)]
#[doc = include_str!("../engines.md")]
struct Manual;
