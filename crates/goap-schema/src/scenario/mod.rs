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
pub(crate) use setup::{MOST_AGENTS, MOST_AGENTS_TOGETHER, too_many};
pub use setup::{Setup, USUAL_FLAP_WINDOW};

use crate::format::scenario as keys;
