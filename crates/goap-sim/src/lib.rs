//! Runs scenarios: agents without a game, against scripted signals, with expectations of what they do.
//!
//! A game can keep its scenarios in its own tests:
//!
//! ```no_run
//! let report = goap_sim::Scenario::load("ai/guard.scenario.json")?.run();
//! assert!(report.passed(), "{report}");
//! # Ok::<(), goap_sim::LoadError>(())
//! ```
//!
//! A [`Simulator`] adds a trace, progress and a thread count. Results never depend on the threads or the platform.

mod batch;
mod checker;
mod flaps;
mod job;
mod noise;
mod ordered;
mod report;
mod scenario;
mod signal;
mod simulator;
mod timeline;
mod trace;
mod world;

pub use flaps::FlapDetector;
pub use goap_record::Verbosity;
pub use goap_schema::scenario::USUAL_FLAP_WINDOW;
pub use goap_schema::{Count, Setup};
pub use goap_validate::{Disk, Files, LoadError, Memory};
pub use report::{Miss, Report, RunReport};
pub use scenario::{Run, Scenario};
pub use simulator::Simulator;
pub use timeline::GoalChange;
