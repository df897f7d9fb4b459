//! Version 2 of a save's contents, in postcard. It holds no type of the runtime's.
//!
//! Once a release has written a version, a change to a type here or in a [`Snapshot`] is a new version.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::actor::Actor;
use crate::carry::snapshot::{Names, Snapshot, Value};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Save {
    pub(super) clock: Clock,
    pub(super) kinds: Vec<Kind>,
    pub(super) slots: Vec<Slot>,
    /// The order in which empty slots will be filled.
    pub(super) free: Vec<u32>,
    pub(super) squads: Vec<Squad>,
    pub(super) free_squads: Vec<u32>,
    pub(super) secrets: Vec<u64>,
    /// Work, slots and patience.
    pub(super) budget: Option<(u64, u32, u32)>,
    /// Remembered searches and decisions under way, in a form that may change. It is read only if every stamp matches.
    pub(super) progress: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Clock {
    pub(super) tick: u64,
    pub(super) micros: u64,
    pub(super) game_micros: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Kind {
    pub(super) names: Names,
    pub(super) stamp: Stamp,
}

/// A hash that tells whether an archetype is the very one that was saved.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Stamp {
    Version1(u64),
    Version2(u64),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Slot {
    pub(super) generation: u32,
    pub(super) runs: u32,
    pub(super) agent: Option<Agent>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Agent {
    pub(super) kind: u32,
    pub(super) squad: Option<u32>,
    pub(super) mind: Snapshot,
    pub(super) actor: Actor,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Squad {
    pub(super) generation: u32,
    /// `None` once disbanded.
    pub(super) facts: Option<Vec<SquadFact>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SquadFact {
    pub(super) key: u64,
    pub(super) value: SquadValue,
    pub(super) sampled: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum SquadValue {
    Plain(Value),
    /// The hash of an enum value's name.
    Choice(u64),
}
