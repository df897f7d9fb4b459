//! Searches for the momentum, commit time, filters and latch bands that stop a scenario's flaps and loops at the
//! least delay.
//!
//! ```no_run
//! use goap_tune::{Options, Tuner};
//!
//! let tuner = Tuner::load("ai/guard.scenario.json", Options::default())?;
//! if let Some(best) = tuner.run()?.recommended {
//!     println!("{} flaps with {}", best.score.flaps, best.patch);
//! }
//! # Ok::<(), goap_tune::Error>(())
//! ```

mod error;
mod knobs;
mod patch;
mod scenario;
mod score;
mod search;
mod tuner;
mod tuning;

pub use error::Error;
pub use goap_sim::{Disk, Files, LoadError, Memory};
pub use knobs::Change;
pub use score::{Score, Switch};
pub use tuner::{Options, Tuner};
pub use tuning::{EditedFile, Setting, Tuning};
