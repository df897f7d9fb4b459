use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::sync::Arc;

use goap_core::Definition;

use crate::Error;
use crate::layout::Layout;
use crate::wire::max_packet_bytes;

/// The layouts of the archetypes in use, each worked out once.
///
/// A layout holds a clone of its definition, which keeps that identity from being used again.
#[derive(Default)]
pub(super) struct Layouts(BTreeMap<usize, Arc<Layout>>);

impl Layouts {
    pub(super) fn of(&mut self, definition: &Definition, packet_bytes: usize) -> Result<Arc<Layout>, Error> {
        match self.0.entry(definition.identity()) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(unknown) => {
                let layout = Layout::new(definition);
                let needed = max_packet_bytes(&layout);
                if needed > packet_bytes {
                    return Err(Error::TooLarge { archetype: definition.name().into(), needed, limit: packet_bytes });
                }
                Ok(unknown.insert(Arc::new(layout)).clone())
            }
        }
    }

    pub(super) fn forget_unused(&mut self) {
        self.0.retain(|_, layout| Arc::strong_count(layout) > 1);
    }
}
