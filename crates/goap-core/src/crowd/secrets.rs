use alloc::vec::Vec;

use crate::Definition;
use crate::archetype::Common;
use crate::check::private_facts;
use crate::definition::FactDef;

/// The squad facts that replication must keep from clients, from [`Crowd::secrets`](crate::Crowd::secrets).
///
/// Squad facts are shared by name and type, so one that is private in any archetype is a secret in all. Who is in which
/// squad does not count, and nothing is forgotten, even in a save: a value stays with an agent after it leaves its
/// squad, and after whoever wrote it has gone.
#[derive(Clone, Debug, Default)]
pub struct Secrets {
    /// Ascending.
    pub(crate) keys: Vec<u64>,
}

impl Secrets {
    /// For each fact of an archetype, whether it is private, is one of these secrets, or derives from either.
    pub fn private_facts(&self, definition: &Definition) -> Vec<bool> {
        let is_secret = |fact: &FactDef| fact.squad && self.keys.binary_search(&Common::key(fact)).is_ok();
        private_facts(definition.facts(), definition.latches(), definition.actions(), is_secret)
    }

    /// Adds another crowd's secrets, and says whether any was new.
    pub fn merge(&mut self, other: &Self) -> bool {
        self.add(other.keys.iter().copied())
    }

    pub(crate) fn add(&mut self, keys: impl Iterator<Item = u64>) -> bool {
        let known = self.keys.len();
        for key in keys {
            if let Err(place) = self.keys.binary_search(&key) {
                self.keys.insert(place, key);
            }
        }
        self.keys.len() > known
    }

    /// Adds the squad facts that are private in an archetype, and says whether any was new.
    pub(crate) fn learn(&mut self, definition: &Definition) -> bool {
        let facts = definition.facts().iter().zip(self.private_facts(definition));
        self.add(facts.filter(|&(fact, private)| private && fact.squad).map(|(fact, _)| Common::key(fact)))
    }
}
