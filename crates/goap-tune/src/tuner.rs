use std::fmt;
use std::path::Path;

use goap_sim::{Disk, Files};

use crate::knobs::{self, Knob};
use crate::scenario::TunedScenario;
use crate::{EditedFile, Error, Setting, Switch, Tuning, search};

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

/// A scenario that is ready to be tuned. Its archetype is taken as it is written: variants and expectations play no part.
///
/// ```
/// use goap_tune::{Memory, Options, Tuner};
///
/// let files = Memory::new().with("guard.scenario.json", r#"{
///     "archetype": {
///         "facts": { "distance": { "type": "scalar" }, "done": { "type": "bool", "sensed": true } },
///         "actions": { "walk": { "effects": { "done": true } } },
///         "goals": { "patrol": { "when": { "distance": { ">": 5 } }, "wants": { "done": true } } }
///     },
///     "duration": 5,
///     "sensors": [{ "fact": "distance", "points": [[0, 5.4]], "noise": { "uniform": 0.5 } }]
/// }"#);
/// let mut options = Options::default();
/// options.seeds = 4;
///
/// let tuning = Tuner::load_with(&files, "guard.scenario.json", options)?.run()?;
/// assert!(tuning.recommended.is_some_and(|best| best.score.flaps < tuning.before.flaps));
/// # Ok::<(), goap_tune::Error>(())
/// ```
pub struct Tuner<'a> {
    pub(crate) scenario: TunedScenario<'a>,
    pub(crate) knobs: Vec<Knob>,
    pub(crate) options: Options,
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Tuner<'a> {
    /// Reads a scenario, and finds its knobs and its real switches.
    pub fn load(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        Self::load_with(&Disk, path, options)
    }

    /// Like [`Self::load`], with files from anywhere.
    pub fn load_with(
        files: &'a (dyn Files + Sync),
        path: impl AsRef<Path>,
        mut options: Options,
    ) -> Result<Self, Error> {
        let scenario = TunedScenario::load(files, path.as_ref())?;
        options.switches = scenario.real_switches(&options.switches)?;
        options.seeds = if scenario.has_noise() { options.seeds.max(1) } else { 1 };
        Ok(Self { knobs: knobs::find(&scenario.run), scenario, options, progress: &|_| {} })
    }

    /// Calls this from any thread with the trials done since. They add up to [`Self::max_trials`] at most.
    #[must_use]
    pub fn progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// The most trials of a setting that a search can take.
    pub fn max_trials(&self) -> u64 {
        search::most_trials(&self.knobs) as u64
    }

    /// Searches, on rayon's current threads. The result does not depend on how many there are.
    pub fn run(&self) -> Result<Tuning, Error> {
        search::run(self)
    }

    /// The file that holds the archetype, with a setting written into it and its comments and layout kept. Nothing is
    /// written to disk. A file that it extends is left alone, since other archetypes may share that.
    pub fn edited(&self, setting: &Setting) -> Result<EditedFile, Error> {
        let source = self.scenario.edited(&setting.changes).ok_or(Error::CannotEdit)?;
        Ok(EditedFile { path: source.path().into(), bytes: source.bytes() })
    }
}

impl fmt::Debug for Tuner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tuner").field("options", &self.options).finish_non_exhaustive()
    }
}
