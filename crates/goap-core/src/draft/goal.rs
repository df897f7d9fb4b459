use alloc::string::String;
use alloc::vec::Vec;

use super::Condition;
use crate::Level;
use crate::definition::Response;

/// A goal as it is written. [`GoalDef`](crate::definition::GoalDef) says what each part means.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// Its name.
    pub name: String,
    /// The condition that a plan must end in.
    pub wants: Condition,
    /// The goal is considered only while this holds.
    pub when: Condition,
    /// Its score before considerations.
    pub score: f64,
    /// The factors of its score.
    pub considerations: Vec<Consideration>,
    /// Its tier; lower is more urgent.
    pub priority: i32,
    /// Its level.
    pub level: Level,
    /// Whether replication keeps it from clients.
    pub private: bool,
}

/// One factor of a score, as it is written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Consideration {
    /// The bool, int or scalar that it reads.
    pub fact: String,
    /// What it makes of the value.
    pub response: Response,
}

impl Goal {
    /// A normal goal that scores 1 and is always considered.
    pub fn new(name: impl Into<String>, wants: Condition) -> Self {
        Self {
            name: name.into(),
            wants,
            when: Condition::ALWAYS,
            score: 1.0,
            considerations: Vec::new(),
            priority: 0,
            level: Level::Normal,
            private: false,
        }
    }

    /// Adds to what must hold for it to be considered.
    #[must_use]
    pub fn when(self, condition: Condition) -> Self {
        Self { when: self.when.and(condition), ..self }
    }

    /// Sets its score before considerations.
    #[must_use]
    pub fn score(self, score: impl Into<f64>) -> Self {
        Self { score: score.into(), ..self }
    }

    /// Adds a factor to its score.
    #[must_use]
    pub fn considers(mut self, fact: impl Into<String>, response: Response) -> Self {
        self.considerations.push(Consideration::new(fact, response));
        self
    }

    /// Sets its tier; lower is more urgent.
    #[must_use]
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Sets its level.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Keeps it from clients.
    #[must_use]
    pub fn private(self) -> Self {
        Self { private: true, ..self }
    }
}

impl Consideration {
    /// A factor that follows the named fact.
    pub fn new(fact: impl Into<String>, response: Response) -> Self {
        Self { fact: fact.into(), response }
    }
}
