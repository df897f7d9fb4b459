use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::sync::Arc;
use alloc::vec::Vec;

use goap_core::Definition;
use goap_core::Secrets;

use super::Subject;
use crate::Error;
use crate::layout::Layout;
use crate::wire::max_packet_bytes;

/// The layouts of the archetypes in use, each worked out once.
///
/// A layout holds a clone of its definition, which keeps that identity from being used again.
#[derive(Default)]
pub(super) struct Layouts {
    by_identity: BTreeMap<usize, Arc<Layout>>,
    secrets: Secrets,
}

impl Layouts {
    pub(super) fn of(&mut self, subjects: &[Subject<'_>], packet_bytes: usize) -> Result<Vec<Arc<Layout>>, Error> {
        if subjects.iter().filter_map(|it| it.secrets).filter(|it| self.secrets.merge(it)).count() > 0 {
            self.by_identity.clear();
        }
        subjects.iter().map(|subject| self.of_archetype(subject.mind.definition(), packet_bytes)).collect()
    }

    fn of_archetype(&mut self, definition: &Definition, packet_bytes: usize) -> Result<Arc<Layout>, Error> {
        match self.by_identity.entry(definition.identity()) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(unknown) => {
                let (mut layout, private) = (Layout::new(definition), self.secrets.private_facts(definition));
                let withheld: Vec<_> = layout.public.iter().map(|fact| private[fact.index()]).collect();
                if withheld.contains(&true) {
                    layout = layout.withholding(withheld);
                }
                let needed = max_packet_bytes(&layout);
                if needed > packet_bytes {
                    return Err(Error::TooLarge { archetype: definition.name().into(), needed, limit: packet_bytes });
                }
                Ok(unknown.insert(Arc::new(layout)).clone())
            }
        }
    }

    pub(super) fn forget_unused(&mut self) {
        self.by_identity.retain(|_, layout| Arc::strong_count(layout) > 1);
    }
}
