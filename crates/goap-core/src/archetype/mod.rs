//! An archetype that is ready to run.

mod common;
mod wiring;

use alloc::sync::Arc;
use core::ops::Deref;

pub(crate) use common::Common;
pub(crate) use wiring::{Filter, Wiring};

use crate::Definition;
use crate::draft::{Draft, Problems};
use crate::planner::Prepared;

/// One kind of agent, prepared for planning. It is immutable, cheap to clone, and shared by every agent of its kind.
///
/// It dereferences to its [`Definition`], which looks up facts, actions and goals.
///
/// ```
/// use goap_core::draft::{Action, Draft, Fact, Goal, fact};
///
/// let miner = Draft::new("miner")
///     .fact(Fact::int("ore").range(0, 10))
///     .action(Action::new("dig").adds("ore", 1))
///     .goal(Goal::new("fill_cart", fact("ore").is(10)))
///     .build()?;
///
/// assert_eq!(miner[miner.action("dig")?].name, "dig");
/// assert_eq!(miner.goal("nap").unwrap_err().to_string(), r#"no goal is named "nap""#);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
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

    /// The heap bytes that preparation holds, on top of the definition's own.
    pub fn prepared_bytes(&self) -> usize {
        self.prepared().bytes()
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

impl Draft {
    /// Checks the draft and prepares it for planning.
    pub fn build(&self) -> Result<Archetype, Problems> {
        self.check().map(Archetype::new)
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
