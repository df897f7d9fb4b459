//! An archetype that has been checked, and what each part of it means.
//!
//! Games need little of this. A tool that wants the insides of conditions, effects and scores reads them from
//! [`Definition::to_draft`]. Their checked forms are hidden and free to change: only the toolkit's own crates, which
//! are released together, may use them.

mod action;
mod condition;
mod fact;
mod goal;
mod ids;
mod latch;
mod layout;
mod settings;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

pub(crate) use action::Writes;
pub use action::{ActionDef, Change, Hook, ResourceDef};
pub use condition::{Comparison, Condition};
pub use fact::{FactDef, FactType, Sensor};
pub use goal::{Curve, GoalDef, Level, Response};
pub(crate) use ids::NameIndex;
pub use ids::{ActionId, FactId, GoalId, ResourceId};
pub use latch::LatchDef;
pub(crate) use layout::{Field, Layout, Place};
pub use settings::{Settings, TieBreak};
#[doc(hidden)]
pub use {
    action::{CostDef, Effect, sum},
    condition::Operand,
    goal::{Consideration, Score},
};

use crate::{Error, Value};

/// A checked archetype, from [`Draft::check`](crate::Draft::check). It is immutable and cheap to clone, and took time
/// in step with its size to make. [`Archetype::new`](crate::Archetype::new) prepares it for planning.
///
/// Indexing it by an id gives the fact, action, goal or resource, and panics on an id from another archetype.
#[derive(Clone)]
pub struct Definition(Arc<Parts>);

pub(crate) struct Parts {
    pub(crate) name: String,
    /// The tag in every id: a hash of the names and types, which is all that gives an id its meaning.
    pub(crate) owner: u32,
    pub(crate) facts: Vec<FactDef>,
    pub(crate) latches: Vec<LatchDef>,
    pub(crate) resources: Vec<ResourceDef>,
    pub(crate) actions: Vec<ActionDef>,
    pub(crate) goals: Vec<GoalDef>,
    pub(crate) settings: Settings,
    pub(crate) initial: Box<[u64]>,
    pub(crate) fact_names: NameIndex,
    pub(crate) resource_names: NameIndex,
    pub(crate) action_names: NameIndex,
    pub(crate) goal_names: NameIndex,
    /// Sorted by key.
    pub(crate) fact_keys: Vec<(u64, u32)>,
}

impl Definition {
    pub(crate) fn new(parts: Parts) -> Self {
        Self(Arc::new(parts))
    }

    /// The archetype's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The facts, in declaration order.
    #[inline]
    pub fn facts(&self) -> &[FactDef] {
        &self.0.facts
    }

    /// The latches, in declaration order.
    #[inline]
    pub fn latches(&self) -> &[LatchDef] {
        &self.0.latches
    }

    /// The resources that actions claim, in declaration order.
    #[inline]
    pub fn resources(&self) -> &[ResourceDef] {
        &self.0.resources
    }

    /// The actions, in declaration order, with one copy per table row.
    #[inline]
    pub fn actions(&self) -> &[ActionDef] {
        &self.0.actions
    }

    /// The goals, in declaration order.
    #[inline]
    pub fn goals(&self) -> &[GoalDef] {
        &self.0.goals
    }

    /// The settings.
    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// Looks up a fact of any type. Game code wants [`Definition::fact`].
    pub fn fact_id(&self, name: &str) -> Result<FactId, Error> {
        self.0.fact_names.find(self.facts(), |fact| &fact.name, name, "fact").map(|fact| fact.id)
    }

    /// Looks up a resource.
    pub fn resource(&self, name: &str) -> Result<ResourceId, Error> {
        self.0.resource_names.find(self.resources(), |it| &it.name, name, "resource").map(|resource| resource.id)
    }

    /// Looks up an action, or one copy of a table action.
    pub fn action(&self, name: &str) -> Result<ActionId, Error> {
        self.0.action_names.find(self.actions(), |action| &action.name, name, "action").map(|action| action.id)
    }

    /// Looks up a goal.
    pub fn goal(&self, name: &str) -> Result<GoalId, Error> {
        self.0.goal_names.find(self.goals(), |goal| &goal.name, name, "goal").map(|goal| goal.id)
    }

    /// Whether two are clones of one definition, and not merely alike.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// A key for a table of definitions: the same for clones, and unlike that of any other definition that is alive.
    #[inline]
    #[doc(hidden)]
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    #[inline]
    pub(crate) fn owner(&self) -> u32 {
        self.0.owner
    }

    pub(crate) fn fact_names(&self) -> &NameIndex {
        &self.0.fact_names
    }

    pub(crate) fn initial_words(&self) -> &[u64] {
        &self.0.initial
    }

    #[cold]
    pub(crate) fn fact_by_key(&self, key: u64) -> Option<&FactDef> {
        let found = self.0.fact_keys.binary_search_by_key(&key, |&(key, _)| key).ok()?;
        self.facts().get(self.0.fact_keys[found].1 as usize)
    }

    /// Reads a fact that this definition's own conditions, effects or scores name.
    #[inline]
    pub(crate) fn read(&self, fact: FactId, words: &[u64]) -> Value {
        self.facts()[fact.index()].read(words)
    }

    /// Like [`Self::read`], for a fact that was checked to be a bool, int or scalar.
    #[inline]
    pub(crate) fn number(&self, fact: FactId, words: &[u64]) -> f64 {
        self.read(fact, words).number().unwrap_or_default()
    }

    /// Checks a list of writes from outside.
    pub(crate) fn admit_all(&self, values: &[(FactId, Value)]) -> Result<(), Error> {
        values.iter().try_for_each(|&(fact, value)| self.own_fact(fact)?.admit(value))
    }

    /// Stores every value within its bounds, and then runs the latches of the facts written.
    #[inline]
    pub(crate) fn store_all(&self, values: &[(FactId, Value)], words: &mut [u64]) {
        for &(fact, value) in values {
            self.facts()[fact.index()].store(value, words);
        }
        for &(fact, _) in values {
            self.run_latches(&self.facts()[fact.index()], words);
        }
    }

    #[inline]
    pub(crate) fn run_latches(&self, source: &FactDef, words: &mut [u64]) {
        for latch in self.latches_of(source) {
            let output = self.facts()[latch.output.index()].place.field;
            let latched = latch.next(output.get(words) != 0, self.number(source.id, words));
            output.set(words, u64::from(latched));
        }
    }

    /// The latches that a fact is the source of.
    #[inline]
    #[doc(hidden)]
    pub fn latches_of<'a>(&'a self, source: &'a FactDef) -> impl Iterator<Item = &'a LatchDef> {
        source.latches.iter().map(|&index| &self.0.latches[index as usize])
    }

    /// A fact, and the outputs of its latches.
    #[inline]
    pub(crate) fn with_latches(&self, fact: FactId) -> impl Iterator<Item = FactId> {
        [fact].into_iter().chain(self.latches_of(&self.facts()[fact.index()]).map(|latch| latch.output))
    }

    /// A fact, and the source of the latch that writes it.
    pub(crate) fn with_source(&self, fact: FactId) -> impl Iterator<Item = FactId> {
        [fact].into_iter().chain(self.latch_for(&self.facts()[fact.index()]).map(|latch| latch.source))
    }

    /// The latch that a fact is the output of.
    #[inline]
    #[doc(hidden)]
    pub fn latch_for(&self, output: &FactDef) -> Option<&LatchDef> {
        output.latched_by.map(|index| &self.0.latches[index as usize])
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Definition").field(&self.name()).finish()
    }
}
