use alloc::sync::Arc;
use core::ops::Deref;

use crate::Definition;
use crate::agent::Wiring;
use crate::planner::Prepared;

/// One kind of agent, prepared for planning. It is immutable, cheap to clone, and shared by every agent of its kind.
///
/// It dereferences to its [`Definition`], which looks up facts, actions and goals.
#[derive(Clone)]
pub struct Archetype(Arc<Shared>);

struct Shared {
    definition: Definition,
    prepared: Prepared,
    wiring: Wiring,
}

impl Archetype {
    /// Prepares a definition. The work is capped: goals past the cap get a plainer search, never a wrong one.
    pub fn new(definition: Definition) -> Self {
        Self(Arc::new(Shared { prepared: Prepared::new(&definition), wiring: Wiring::new(&definition), definition }))
    }

    #[inline]
    pub(crate) fn wiring(&self) -> &Wiring {
        &self.0.wiring
    }

    #[inline]
    pub(crate) fn prepared(&self) -> &Prepared {
        &self.0.prepared
    }
}

impl Deref for Archetype {
    type Target = Definition;

    #[inline]
    fn deref(&self) -> &Definition {
        &self.0.definition
    }
}

impl core::fmt::Debug for Archetype {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Archetype").field(&self.name()).finish()
    }
}
