//! Archetype files: layers are merged, tables multiplied out into a draft, and goap-core's problems put in their place.

mod actions;
mod conditions;
mod document;
mod explain;
mod facts;
mod goals;
mod layers;
mod locate;
mod merge;
mod outside;
mod rules;
pub(crate) mod tables;

pub use document::Document;
pub use layers::Layers;
pub use rules::{ArchetypeRule, Demand};

/// The keys of each object that has fixed ones.
pub(crate) mod keys {
    type Keys = &'static [&'static str];

    pub(crate) const FILE: Keys = &[
        "$schema",
        "version",
        "name",
        "description",
        "extends",
        "allow",
        "facts",
        "latches",
        "resources",
        "tables",
        "actions",
        "goals",
        "rules",
        "settings",
    ];
    pub(crate) const FACT: Keys = &[
        "type",
        "values",
        "min",
        "max",
        "clamp",
        "initial",
        "filter",
        "triggers_replan",
        "sensed",
        "lag",
        "sensor",
        "squad",
        "private",
        "precision",
        "description",
        "allow",
    ];
    pub(crate) const FILTER: Keys = &["alpha"];
    pub(crate) const SENSOR: Keys = &["every"];
    pub(crate) const LATCH: Keys = &["source", "output", "enter", "exit", "initial", "remove", "description", "allow"];
    pub(crate) const LATCH_REMOVAL: Keys = &["output", "remove", "description"];
    pub(crate) const RESOURCE: Keys = &["slots", "description", "allow"];
    pub(crate) const ACTION: Keys = &[
        "requires",
        "effects",
        "cost",
        "interruptible",
        "for",
        "as",
        "on_start",
        "hook",
        "claims",
        "description",
        "allow",
    ];
    pub(crate) const COST: Keys = &["base", "per"];
    pub(crate) const HOOK: Keys = &["reads", "writes"];
    pub(crate) const GOAL: Keys = &["wants", "when", "score", "priority", "level", "private", "description", "allow"];
    pub(crate) const RULE: Keys = &["given", "goal_wins", "plan_exists", "never_chosen", "description"];
    pub(crate) const SCORE: Keys = &["base", "considerations"];
    pub(crate) const CONSIDERATION: Keys = &["fact", "points", "range", "curve"];
    pub(crate) const CURVE: Keys = &["power", "logistic"];
    pub(crate) const LOGISTIC: Keys = &["steepness", "midpoint"];
    pub(crate) const SETTINGS: Keys =
        &["momentum_bonus", "min_commit_time", "retry_delay", "tie_break", "max_plan_depth", "max_expansions"];
}
