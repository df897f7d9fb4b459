use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::definition::{Condition, Writes};
use crate::{ActionId, Cost, Definition, Error, Fact, FactId, FactValue, GoalId, Value};

/// A value for every fact of one archetype: what an agent believes, and what a plan starts from.
///
/// Writes to a state are never filtered, since a filter belongs to an agent's history. Latches do run.
///
/// ```
/// use goap_core::State;
/// use goap_core::draft::{Action, Draft, Fact};
///
/// let archer = Draft::new("archer")
///     .fact(Fact::int("arrows").range(0, 20))
///     .action(Action::new("shoot").adds("arrows", -1))
///     .build()?;
/// let (arrows, shoot) = (archer.fact::<i64>("arrows")?, archer.action("shoot")?);
///
/// let mut state = State::new(&archer);
/// state.set(arrows, 1)?;
/// assert!(state.apply(shoot).is_some());
/// assert!(state.apply(shoot).is_none(), "the quiver is empty");
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct State {
    pub(crate) definition: Definition,
    pub(crate) words: Box<[u64]>,
}

impl State {
    /// The archetype's initial state.
    pub fn new(definition: &Definition) -> Self {
        Self { words: definition.initial_words().into(), definition: definition.clone() }
    }

    /// The definition whose facts these are.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// A fact's value, or `None` for a handle from another archetype.
    #[inline]
    pub fn get<T: FactValue>(&self, fact: Fact<T>) -> Option<T> {
        self.definition.typed(fact, |fact| Some(fact.read(&self.words)))
    }

    /// Writes a fact, within its bounds, and runs its latches.
    pub fn set<T: FactValue>(&mut self, fact: Fact<T>, value: T) -> Result<(), Error> {
        let (fact, value) = self.definition.untyped(fact, value)?;
        self.set_values(&[(fact.id, value)])
    }

    /// A fact's value, whatever its type.
    ///
    /// # Panics
    /// If the id is from another archetype.
    #[inline]
    pub fn value(&self, fact: FactId) -> Value {
        self.definition[fact].read(&self.words)
    }

    /// Writes several facts, each within its bounds, and then runs their latches. If one is refused, none is written.
    pub fn set_values(&mut self, values: &[(FactId, Value)]) -> Result<(), Error> {
        self.definition.admit_all(values)?;
        self.definition.store_all(values, &mut self.words);
        Ok(())
    }

    /// Whether a condition of this archetype holds.
    pub fn holds(&self, condition: &Condition) -> bool {
        condition.holds_for(&|fact| self.value(fact))
    }

    /// A goal's score here, before momentum.
    pub fn score(&self, goal: GoalId) -> f64 {
        self.definition[goal].score.at(&self.definition, &self.words)
    }

    /// An action's cost here, without whatever its hook would add.
    pub fn cost(&self, action: ActionId) -> Cost {
        self.definition[action].cost.at(&self.definition, &self.words)
    }

    /// Takes one step as the planner does, and returns its cost. Where the action does not apply, nothing changes.
    /// A hook is taken to allow the action, add no cost and change nothing.
    pub fn apply(&mut self, action: ActionId) -> Option<Cost> {
        let mut writes: Writes = Vec::new();
        let cost = self.definition[action].try_in(&self.definition, &self.words, &mut writes)?;
        self.definition.store_all(&writes, &mut self.words);
        Some(cost)
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { definition: self.definition.clone(), words: self.words.clone() }
    }

    /// Allocates nothing between states of one archetype.
    fn clone_from(&mut self, source: &Self) {
        if self.definition.is(&source.definition) {
            self.words.copy_from_slice(&source.words);
        } else {
            *self = source.clone();
        }
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.definition.owner() == other.definition.owner() && self.words == other.words
    }
}

impl Eq for State {}

impl core::hash::Hash for State {
    fn hash<H: core::hash::Hasher>(&self, hasher: &mut H) {
        self.words.hash(hasher);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = self.definition.facts().iter();
        f.debug_map().entries(facts.map(|fact| (&fact.name, fact.literal(fact.read(&self.words))))).finish()
    }
}
