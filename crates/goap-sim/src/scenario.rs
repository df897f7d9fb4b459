//! A loaded scenario, and its runs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use goap_core::{Archetype, Definition};
use goap_schema::scenario as file;

use crate::{Disk, Files, LoadError, Memory, Report, Setup, Simulator};

/// A scenario file that has no errors.
///
/// ```
/// let scenario = goap_sim::Scenario::load_str("cat.scenario.json", r#"{
///     "archetype": {
///         "facts": { "fed": { "type": "bool" } },
///         "actions": { "eat": { "effects": { "fed": true } } },
///         "goals": { "be_fed": { "wants": { "fed": true } } }
///     },
///     "duration": 2,
///     "expect": { "actions": ["eat"], "final": { "fed": true } }
/// }"#)?;
/// assert!(scenario.run().passed());
/// # Ok::<(), goap_sim::LoadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    runs: Vec<Run>,
}

impl Scenario {
    /// Reads a scenario file and the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load_with(&Disk, path)
    }

    /// Like [`Self::load`], for text with its archetype inline. `name` stands for the file in errors and reports.
    pub fn load_str(name: impl AsRef<Path>, text: &str) -> Result<Self, LoadError> {
        Self::load_with(&Memory::new().with(&name, text), name)
    }

    /// Like [`Self::load`], with files from anywhere, such as [`Memory`].
    pub fn load_with(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::read(files, path.as_ref(), None)
    }

    /// Like [`Self::load_with`], as if the archetype's file had been edited by this JSON patch. Variants patch on top.
    pub fn load_patched(files: &dyn Files, path: impl AsRef<Path>, patch: &str) -> Result<Self, LoadError> {
        Self::read(files, path.as_ref(), Some(patch))
    }

    fn read(files: &dyn Files, path: &Path, patch: Option<&str>) -> Result<Self, LoadError> {
        let scenario = goap_validate::load_scenario(files, path, patch)?;
        let origin = Arc::new(Origin { path: path.into(), description: scenario.description });
        let run = |script: file::Run| Run {
            origin: Arc::clone(&origin),
            seed: script.setup.seed,
            noisy: true,
            archetypes: script.stages.iter().map(|_| OnceLock::new()).collect(),
            script: Arc::new(script),
        };
        Ok(Self { runs: scenario.runs.into_iter().map(run).collect() })
    }

    /// One run for each variant, or just one.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Runs every variant.
    pub fn run(&self) -> Report {
        Simulator::new().run(&self.runs)
    }
}

#[derive(Debug)]
struct Origin {
    path: PathBuf,
    description: Option<String>,
}

/// A scenario with one variant of its archetype, ready for a [`Simulator`]. Clones are cheap, and prepare the archetype
/// only once between them.
///
/// ```
/// # let text = r#"{ "archetype": {}, "duration": 1 }"#;
/// let scenario = goap_sim::Scenario::load_str("idle.scenario.json", text)?;
/// let runs: Vec<_> = (1..=20).map(|seed| scenario.runs()[0].clone().with_seed(seed)).collect();
/// assert!(goap_sim::Simulator::new().run(&runs).passed());
/// # Ok::<(), goap_sim::LoadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Run {
    origin: Arc<Origin>,
    pub(crate) script: Arc<file::Run>,
    /// One for each stage, prepared by whichever thread first needs it.
    archetypes: Arc<[OnceLock<Archetype>]>,
    seed: u64,
    pub(crate) noisy: bool,
}

impl Run {
    /// The scenario's file.
    pub fn path(&self) -> &Path {
        &self.origin.path
    }

    /// What the scenario says that it shows.
    pub fn description(&self) -> Option<&str> {
        self.origin.description.as_deref()
    }

    /// The variant's name, if the scenario has variants.
    pub fn variant(&self) -> Option<&str> {
        self.script.variant.as_deref()
    }

    /// The clock, the crowd and the seed.
    pub fn setup(&self) -> Setup {
        let mut setup = self.script.setup;
        setup.seed = self.seed;
        setup
    }

    /// The number of agents times the number of ticks, which is the unit of [`Simulator::progress`].
    pub fn agent_ticks(&self) -> u64 {
        self.setup().ticks() * u64::from(self.setup().agents)
    }

    /// The archetype that the agents start with.
    pub fn definition(&self) -> &Definition {
        &self.script.stages[0].definition
    }

    /// The same run with other noise.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same run with its sensors' signals as they are.
    #[must_use]
    pub fn without_noise(self) -> Self {
        Self { noisy: false, ..self }
    }

    /// Each stage's archetype. With `keep`, this run and its clones need not prepare them again.
    pub(crate) fn archetypes(&self, keep: bool) -> Vec<Archetype> {
        let prepared = self.archetypes.iter().zip(&self.script.stages).map(|(kept, stage)| {
            let prepare = || Archetype::new(stage.definition.clone());
            if keep { kept.get_or_init(prepare).clone() } else { kept.get().cloned().unwrap_or_else(prepare) }
        });
        prepared.collect()
    }
}
