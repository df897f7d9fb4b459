//! Searches for the momentum, commit time, filters and latch bands that stop a scenario's flaps at the least delay.
//!
//! ```no_run
//! use goap_tune::{Options, Tuner};
//!
//! let tuner = Tuner::new(&goap_sim::Disk, "ai/guard.scenario.json".as_ref(), Options::default())?;
//! if let Some(best) = tuner.run(&|| {})?.recommended {
//!     println!("{} flaps with {}", best.score.flaps, best.patch);
//! }
//! # Ok::<(), goap_tune::Error>(())
//! ```

mod knobs;
mod patch;
mod score;
mod search;
mod subject;

use std::path::Path;
use std::sync::Arc;

use goap_schema::Source;
use goap_sim::{Files, LoadError};

pub use knobs::Change;
use knobs::Knob;
pub use score::{Score, Switch};
use subject::Subject;

/// How to tune.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How many noise seeds each setting is tried on. A recommendation is confirmed on four times as many others.
    pub seeds: u32,
    /// The switches that should happen. Without any, they are those of the scenario without its noise.
    pub switches: Vec<Switch>,
    /// The most seconds by which a real switch may ever be late.
    pub max_delay: Option<f64>,
}

impl Default for Options {
    fn default() -> Self {
        Self { seeds: 32, switches: Vec::new(), max_delay: None }
    }
}

/// Why a scenario cannot be tuned.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read, or has errors.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The scenario flaps without any noise of its own, so there is no clean run to compare with.
    #[error("the scenario's noise is in its recorded signal, so nothing says which switches are real")]
    NeedsSwitches,
    /// A switch names a goal that the archetype does not have.
    #[error("no goal is named {0:?}")]
    UnknownGoal(String),
    /// A switch is at a time that the scenario does not reach.
    #[error("a switch at {0} s is outside the scenario")]
    SwitchOutside(f64),
    /// The archetype's text cannot be edited.
    #[error("the archetype's file has changed or is not all text, so it cannot be edited")]
    CannotEdit,
}

/// Some changes to the archetype, and how it then does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// At most one for each knob.
    pub changes: Vec<Change>,
    /// The same as a patch, for `extends` or a scenario's variant.
    pub patch: serde_json::Value,
    /// How it does.
    pub score: Score,
}

/// What tuning found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// The switches that must happen.
    pub switches: Vec<Switch>,
    /// How the archetype does as it is.
    pub before: Score,
    /// The settings that no other beats on both flaps and delay, fewest flaps first.
    pub front: Vec<Setting>,
    /// Of the settings with the fewest flaps, the one that changes the fewest knobs; `None` if every setting misses a
    /// real switch. Its score is from seeds that played no part in choosing it, if the scenario has noise.
    pub recommended: Option<Setting>,
    /// How many settings were tried.
    pub tried: usize,
    /// Whether the scenario has noise, so that there were other seeds to confirm on.
    pub confirmed: bool,
}

/// A scenario that is ready to be tuned. Its archetype is taken as it is written: variants and expectations play no part.
pub struct Tuner<'a> {
    subject: Subject<'a>,
    knobs: Vec<Knob>,
    options: Options,
}

impl<'a> Tuner<'a> {
    /// Reads a scenario, and finds its knobs and its real switches.
    pub fn new(files: &'a (dyn Files + Sync), scenario: &Path, mut options: Options) -> Result<Self, Error> {
        let subject = Subject::load(files, scenario)?;
        options.switches = subject.real_switches(&options.switches)?;
        options.seeds = if subject.has_noise() { options.seeds.max(1) } else { 1 };
        Ok(Self { knobs: knobs::find(&subject.run), subject, options })
    }

    /// The most times that [`Tuner::run`] calls its `progress`.
    pub fn most_steps(&self) -> usize {
        search::most_trials(&self.knobs)
    }

    /// Searches, on rayon's threads. The result does not depend on how many there are.
    pub fn run(&self, progress: &(dyn Fn() + Sync)) -> Result<Tuning, Error> {
        search::run(self, progress)
    }

    /// The file that holds the archetype, with a setting written into it and its comments and layout kept. A file that
    /// it extends is left alone, since other archetypes may share that.
    pub fn edited(&self, setting: &Setting) -> Result<Arc<Source>, Error> {
        self.subject.edited(&setting.changes).ok_or(Error::CannotEdit)
    }
}
