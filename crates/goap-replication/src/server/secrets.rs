//! Squad facts are shared by name and type, so one that is private in any archetype is a secret in all.
//!
//! Who is in which squad does not count, and nothing is forgotten: a value stays with an agent after it leaves its
//! squad, and after whoever wrote it has gone.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use goap_core::Definition;
use goap_core::definition::FactDef;

use super::Subject;

#[derive(Default)]
pub(super) struct Secrets {
    /// Names and types.
    squad_facts: BTreeSet<(String, &'static str)>,
    /// The archetypes of the last snapshot, by identity, which these clones keep from being used again.
    studied: BTreeMap<usize, Definition>,
}

fn key(fact: &FactDef) -> (String, &'static str) {
    (fact.name.clone(), fact.kind.name())
}

impl Secrets {
    /// Learns from the subjects' whole crowds, since a spy is often no subject. Says whether any secret is new.
    pub(super) fn learn(&mut self, subjects: &[Subject<'_>]) -> bool {
        let (mut crowds, mut present) = (BTreeSet::new(), BTreeMap::new());
        for mind in subjects.iter().filter(|it| crowds.insert(it.crowd.as_ptr())).flat_map(|it| it.crowd) {
            present.entry(mind.definition().identity()).or_insert_with(|| mind.definition().clone());
        }
        let known = self.squad_facts.len();
        let mut is_news = present.keys().any(|identity| !self.studied.contains_key(identity));
        // What one archetype derives from a secret may be a squad fact of the next.
        while is_news {
            is_news = false;
            for definition in present.values() {
                for (fact, private) in definition.facts().iter().zip(self.private_facts(definition)) {
                    is_news |= private && fact.squad && self.squad_facts.insert(key(fact));
                }
            }
        }
        self.studied = present;
        self.squad_facts.len() > known
    }

    /// Per fact: whether it must not be sent.
    pub(super) fn private_facts(&self, definition: &Definition) -> Vec<bool> {
        definition.private_facts(|fact| fact.squad && self.squad_facts.contains(&key(fact)))
    }
}
