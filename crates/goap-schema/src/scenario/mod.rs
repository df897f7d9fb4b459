//! Scenario files: a [`Script`] is what the file says, and a [`Scenario`] is that, checked against each variant of its
//! archetype. goap-sim runs it.

mod bind;
mod events;
mod expect;
mod names;
mod recorded;
mod run;
mod script;
mod sensors;
mod setup;
mod size;

pub use expect::{Count, Expect, Final, Test};
pub use run::{ActionScript, Answer, Event, HookChange, Rates, Run, Scenario, Stage, Switch, Writes};
pub use script::{Script, is_scenario};
pub use sensors::{Noise, Sensor, Signal};
pub use setup::{Setup, USUAL_FLAP_WINDOW};

/// The keys of each object that has fixed ones.
pub(crate) mod keys {
    type Keys = &'static [&'static str];

    pub(crate) const FILE: Keys = &[
        "$schema",
        "version",
        "description",
        "archetype",
        "duration",
        "dt",
        "agents",
        "seed",
        "flap_window",
        "squad_size",
        "budget",
        "initial",
        "events",
        "sensors",
        "action_duration",
        "drift",
        "actions",
        "expect",
        "variants",
    ];
    pub(crate) const EVENT: Keys = &["at", "set", "replan", "hooks", "disable", "enable", "reload", "description"];
    pub(crate) const DISABLE: Keys = &["actions", "goals", "for"];
    pub(crate) const ENABLE: Keys = &["actions", "goals"];
    pub(crate) const SENSOR: Keys = &["fact", "every", "samples", "points", "csv", "noise", "description"];
    pub(crate) const CSV: Keys = &["file", "time", "column", "unit", "start", "decimal"];
    pub(crate) const NOISE: Keys = &["uniform", "gaussian"];
    pub(crate) const ACTION: Keys = &["duration", "outcomes", "on_start", "drift", "hook", "description"];
    pub(crate) const ANSWER: Keys = &["possible", "cost", "values"];
    pub(crate) const VARIANT: Keys = &["patch", "expect", "description"];
    pub(crate) const EXPECT: Keys = &[
        "goal_switches",
        "flaps",
        "loops",
        "actions_started",
        "actions_succeeded",
        "actions_failed",
        "actions_interrupted",
        "no_plans",
        "final",
        "actions",
        "goals",
    ];
}
