use alloc::string::String;
use alloc::vec::Vec;

use super::from_definition::{name, operand};
use super::{Condition, Literal, Operand};
use crate::FactId;
use crate::definition::{self, ActionDef, Change, Definition};

/// An action as it is written. [`ActionDef`](crate::definition::ActionDef) says what each part means.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// Its name, which no other action or copy has.
    pub name: String,
    /// The name of the table action that it is a copy of, which its executor goes by.
    pub kind: Option<String>,
    /// Its table row, by column.
    pub parameters: Vec<(String, Literal)>,
    /// What must hold before it.
    pub requires: Condition,
    /// What changes when it succeeds.
    pub effects: Vec<Effect>,
    /// What changes as it starts.
    pub on_start: Vec<Effect>,
    /// The fixed part of its cost.
    pub cost: f64,
    /// The facts that add to its cost, each with its weight.
    pub per: Vec<(String, f64)>,
    /// If false, only a goal of a higher level stops it.
    pub interruptible: bool,
    /// Whether planning asks the game about it.
    pub hook: Option<Hook>,
    /// The resources of which it holds a slot while it runs.
    pub claims: Vec<String>,
}

/// An effect as it is written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The fact that changes.
    pub fact: String,
    /// How it changes.
    pub change: Change,
    /// What it is set to, or what is added.
    pub operand: Operand,
}

/// The facts that the game's own logic uses when planning asks it about an action.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hook {
    /// The facts that it sees.
    pub reads: Vec<String>,
    /// The facts whose values it computes.
    pub writes: Vec<String>,
}

/// A resource as it is written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resource {
    /// Its name.
    pub name: String,
    /// How many members of a squad may hold it at once.
    pub slots: u32,
}

impl Action {
    /// An action that costs 1, requires nothing and changes nothing.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            kind: None,
            parameters: Vec::new(),
            requires: Condition::ALWAYS,
            effects: Vec::new(),
            on_start: Vec::new(),
            cost: 1.0,
            per: Vec::new(),
            interruptible: true,
            hook: None,
            claims: Vec::new(),
        }
    }

    /// Makes it one of several copies that share an executor.
    #[must_use]
    pub fn kind(self, kind: impl Into<String>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }

    /// Adds a parameter for its executor to read.
    #[must_use]
    pub fn parameter(mut self, column: impl Into<String>, value: impl Into<Literal>) -> Self {
        self.parameters.push((column.into(), value.into()));
        self
    }

    /// Adds to what must hold before it.
    #[must_use]
    pub fn requires(self, condition: Condition) -> Self {
        Self { requires: self.requires.and(condition), ..self }
    }

    /// Adds an effect that sets a fact to a constant, or copies another fact.
    #[must_use]
    pub fn sets(mut self, fact: impl Into<String>, value: impl Into<Operand>) -> Self {
        self.effects.push(Effect::new(fact, Change::Set, value));
        self
    }

    /// Adds an effect that adds to a number.
    #[must_use]
    pub fn adds(mut self, fact: impl Into<String>, amount: impl Into<Operand>) -> Self {
        self.effects.push(Effect::new(fact, Change::Add, amount));
        self
    }

    /// Adds an effect that lands as it starts, even if it is then interrupted.
    #[must_use]
    pub fn on_start(mut self, effect: Effect) -> Self {
        self.on_start.push(effect);
        self
    }

    /// Sets the fixed part of its cost.
    #[must_use]
    pub fn cost(self, cost: impl Into<f64>) -> Self {
        Self { cost: cost.into(), ..self }
    }

    /// Adds a weight times a fact to its cost.
    #[must_use]
    pub fn per(mut self, fact: impl Into<String>, weight: f64) -> Self {
        self.per.push((fact.into(), weight));
        self
    }

    /// Sets whether a goal of the same level may stop it.
    #[must_use]
    pub fn interruptible(self, interruptible: bool) -> Self {
        Self { interruptible, ..self }
    }

    /// Makes planning ask the game about it.
    #[must_use]
    pub fn hook(self, hook: Hook) -> Self {
        Self { hook: Some(hook), ..self }
    }

    /// Makes it hold a slot of a resource while it runs.
    #[must_use]
    pub fn claims(mut self, resource: impl Into<String>) -> Self {
        self.claims.push(resource.into());
        self
    }
}

impl Effect {
    /// An effect on the named fact.
    pub fn new(fact: impl Into<String>, change: Change, operand: impl Into<Operand>) -> Self {
        Self { fact: fact.into(), change, operand: operand.into() }
    }
}

impl Hook {
    /// A hook that reads and writes no facts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets it see a fact.
    #[must_use]
    pub fn reads(mut self, fact: impl Into<String>) -> Self {
        self.reads.push(fact.into());
        self
    }

    /// Lets it compute a fact's value.
    #[must_use]
    pub fn writes(mut self, fact: impl Into<String>) -> Self {
        self.writes.push(fact.into());
        self
    }
}

impl Resource {
    /// A resource that so many members of a squad may hold at once.
    pub fn new(name: impl Into<String>, slots: u32) -> Self {
        Self { name: name.into(), slots }
    }
}

/// The draft that checks to this action.
pub(super) fn from_definition(action: &ActionDef, definition: &Definition) -> Action {
    let effect = |it: &definition::Effect| {
        Effect::new(name(it.fact, definition), it.change, operand(it.fact, it.operand, definition))
    };
    let names = |facts: &[FactId]| facts.iter().map(|&fact| name(fact, definition)).collect();
    Action {
        name: action.name.clone(),
        kind: action.kind.clone(),
        parameters: action.parameters.to_vec(),
        requires: action.requires.to_draft(definition),
        effects: action.on_success().iter().map(effect).collect(),
        on_start: action.on_start.iter().map(effect).collect(),
        cost: action.cost.base,
        per: action.cost.per.iter().map(|&(fact, weight)| (name(fact, definition), weight)).collect(),
        interruptible: action.interruptible,
        hook: action.hook.as_ref().map(|hook| Hook { reads: names(&hook.reads), writes: names(&hook.writes) }),
        claims: action.claims.iter().map(|&resource| definition[resource].name.clone()).collect(),
    }
}
