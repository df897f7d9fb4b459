//! An archetype as it is written, in Rust or in a file: by name, and not yet checked.
//!
//! ```
//! use goap_core::draft::{Action, Draft, Fact, Goal, fact};
//!
//! let guard = Draft::new("guard")
//!     .fact(Fact::int("ammo").range(0, 30).initial(6))
//!     .fact(Fact::bool("target_down").sensed())
//!     .action(Action::new("shoot").requires(fact("ammo").at_least(1)).adds("ammo", -1).sets("target_down", true))
//!     .goal(Goal::new("attack", fact("target_down").is(true)))
//!     .build()?;
//! assert_eq!(guard.actions()[0].name, "shoot");
//! # Ok::<(), goap_core::draft::Problems>(())
//! ```

mod action;
mod condition;
mod fact;
mod from_definition;
mod goal;
mod problem;

use alloc::string::String;
use alloc::vec::Vec;

pub use action::{Action, Effect, Hook, Resource};
pub use condition::{Condition, FactName, Operand, fact};
pub use fact::{Fact, FactType, Latch};
pub use goal::{Consideration, Goal};
pub use problem::{Cause, Limit, Problem, Problems, Segment};

use crate::definition::Settings;
pub use crate::literal::Literal;

/// An archetype that has not been checked.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Draft {
    /// Its name. Saves, reloads and fact handles know an archetype by it.
    pub name: String,
    /// What an agent knows.
    pub facts: Vec<Fact>,
    /// The bools that are derived from numbers.
    pub latches: Vec<Latch>,
    /// What a squad has only so many of.
    pub resources: Vec<Resource>,
    /// What an agent can do.
    pub actions: Vec<Action>,
    /// What an agent can want.
    pub goals: Vec<Goal>,
    /// Its tuning.
    pub settings: Settings,
}

impl Draft {
    /// An empty archetype with the default settings.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a fact.
    #[must_use]
    pub fn fact(mut self, fact: Fact) -> Self {
        self.facts.push(fact);
        self
    }

    /// Adds a latch.
    #[must_use]
    pub fn latch(mut self, latch: Latch) -> Self {
        self.latches.push(latch);
        self
    }

    /// Adds a resource.
    #[must_use]
    pub fn resource(mut self, resource: Resource) -> Self {
        self.resources.push(resource);
        self
    }

    /// Adds an action.
    #[must_use]
    pub fn action(mut self, action: Action) -> Self {
        self.actions.push(action);
        self
    }

    /// Adds a goal.
    #[must_use]
    pub fn goal(mut self, goal: Goal) -> Self {
        self.goals.push(goal);
        self
    }

    /// Changes the settings.
    #[must_use]
    pub fn settings(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }
}
