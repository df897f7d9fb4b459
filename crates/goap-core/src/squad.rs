//! What a squad's members share. An agent only reads this, and its crowd changes it.

use alloc::vec::Vec;

use crate::archetype::Common;
use crate::{Archetype, SquadId};

pub(crate) struct Squad {
    pub(crate) id: SquadId,
    pub(crate) disbanded: bool,
    /// Slots, ascending.
    pub(crate) members: Vec<u32>,
    /// Ascending by key.
    pub(crate) facts: Vec<SquadFact>,
    /// Ascending by key: each resource that is held, and by how many.
    pub(crate) held: Vec<(u64, u32)>,
}

#[derive(Clone, Copy)]
pub(crate) struct SquadFact {
    pub(crate) key: u64,
    pub(crate) value: Common,
    pub(crate) sampled: bool,
}

impl Squad {
    pub(crate) fn new(id: SquadId) -> Self {
        Self { id, disbanded: false, members: Vec::new(), facts: Vec::new(), held: Vec::new() }
    }

    /// The archetype's resources in which the others leave no slot to a member who holds `own`.
    pub(crate) fn full_resources(&self, archetype: &Archetype, own: &[u64]) -> impl Iterator<Item = usize> {
        self.held.iter().filter_map(move |&(key, holders)| {
            let resource = archetype.wiring().resources.get(key)? as usize;
            (holders - u32::from(own.contains(&key)) >= archetype.resources()[resource].slots).then_some(resource)
        })
    }

    /// Whether the others leave such a member a slot of all that an action claims.
    pub(crate) fn has_room(&self, archetype: &Archetype, own: &[u64], action: u32) -> bool {
        let claims = &archetype.actions()[action as usize].claims;
        !self.full_resources(archetype, own).any(|full| claims.iter().any(|claim| claim.index() == full))
    }

    pub(crate) fn holders(&self, key: u64) -> u32 {
        self.held.binary_search_by_key(&key, |held| held.0).map_or(0, |found| self.held[found].1)
    }

    pub(crate) fn set_holders(&mut self, key: u64, holders: u32) {
        match self.held.binary_search_by_key(&key, |held| held.0) {
            Ok(found) if holders == 0 => drop(self.held.remove(found)),
            Ok(found) => self.held[found].1 = holders,
            Err(place) => self.held.insert(place, (key, holders)),
        }
    }

    pub(crate) fn fact(&mut self, key: u64) -> Result<&mut SquadFact, usize> {
        self.facts.binary_search_by_key(&key, |fact| fact.key).map(|found| &mut self.facts[found])
    }
}
