//! The scenario that is being tuned: reading it, and running it with a patch.

use std::collections::HashSet;
use std::io;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use goap_schema::scenario::{Run, Signal};
use goap_schema::{Edit, Layers, Report, Source, Tree};
use goap_sim::{Count, Files, LoadError, RunReport, Scenario, Simulator};
use goap_validate::Severity;
use serde_json::Value;

use crate::score::adoptions;
use crate::{Change, Error, Score, Switch, patch};

pub(crate) struct TunedScenario<'a> {
    files: OneRunFiles<'a>,
    /// The archetype, as the scenario names it.
    layers: Layers,
    pub(crate) run: Run,
    latches: Vec<Value>,
    /// The codes of the warnings that it has as it is, with repeats.
    warnings: Vec<&'static str>,
}

/// The user's files, but with the scenario cut down to one agent (or one squad), without variants or expectations.
struct OneRunFiles<'a> {
    files: &'a (dyn Files + Sync),
    path: PathBuf,
    scenario: Vec<u8>,
}

impl Files for OneRunFiles<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.path { Ok(self.scenario.clone()) } else { self.files.read(path) }
    }

    fn identify(&self, path: &Path) -> PathBuf {
        self.files.identify(path)
    }
}

fn parsed(source: Arc<Source>) -> Option<Tree> {
    Tree::parse(source, &mut Report::new())
}

impl<'a> TunedScenario<'a> {
    pub(crate) fn load(files: &'a (dyn Files + Sync), path: &Path) -> Result<Self, Error> {
        // The file as it is comes first, so that errors point at the user's own text.
        let agents = goap_validate::load_scenario(files, path, None)?.runs[0].setup.squad_size.unwrap_or(1).to_string();
        let source = Source::read(files, path).map_err(LoadError::from)?;
        let tree = parsed(Arc::clone(&source)).ok_or(Error::CannotEdit)?;
        let cuts = [("variants", "{}"), ("expect", "{}"), ("agents", &agents)];
        let present =
            cuts.into_iter().filter_map(|(key, json)| Some(Edit::replace(tree.root().get(key)?.span(), json)));
        let scenario = source.edited(&present.collect::<Vec<_>>()).ok_or(Error::CannotEdit)?.bytes();

        let layers =
            Layers::from_node(files, tree.root().get("archetype").ok_or(Error::CannotEdit)?, &mut Report::new());
        let files = OneRunFiles { files, path: path.into(), scenario };
        let run = goap_validate::load_scenario(&files, path, None)?.runs.swap_remove(0);
        let latches = patch::latches(&layers.document(&mut Report::new()));
        Ok(Self { warnings: warnings(&layers), files, layers, run, latches })
    }

    pub(crate) fn has_noise(&self) -> bool {
        self.run.stages.iter().flat_map(|stage| &stage.sensors).any(|sensor| sensor.noise.is_some())
    }

    /// The switches that the user states, checked and in order; or else those of the run without noise.
    pub(crate) fn real_switches(&self, stated: &[Switch]) -> Result<Vec<Switch>, Error> {
        if stated.is_empty() {
            return self.clean_switches();
        }
        for switch in stated {
            if self.run.stages.iter().all(|stage| stage.definition.goal(&switch.goal).is_err()) {
                return Err(Error::UnknownGoal(switch.goal.clone()));
            }
            if !(0.0..self.run.setup.duration.as_secs_f64()).contains(&switch.at) {
                return Err(Error::SwitchOutside(switch.at));
            }
        }
        let mut switches = stated.to_vec();
        switches.sort_by(|a, b| a.at.total_cmp(&b.at));
        Ok(switches)
    }

    fn clean_switches(&self) -> Result<Vec<Switch>, Error> {
        let report = without_noise(&Scenario::load_with(&self.files, &self.files.path)?);
        let is_recorded = |signal: &Signal| matches!(signal, Signal::Samples(_) | Signal::Recorded(_));
        if report.count(Count::Flaps) > 0 && self.run.stages[0].sensors.iter().any(|it| is_recorded(&it.signal)) {
            return Err(Error::NeedsSwitches);
        }
        let (mut switches, mut seen) = (adoptions(&report), HashSet::new());
        // A loop's returns are what a cure takes away, so they cannot be demanded of it.
        if report.count(Count::Loops) > 0 {
            switches.retain(|switch| seen.insert(switch.goal.clone()));
        }
        Ok(switches)
    }

    pub(crate) fn patch(&self, changes: &[Change]) -> String {
        patch::merge_patch(changes, &self.latches).to_string()
    }

    /// Whether the validator has more to warn of with these changes than without.
    pub(crate) fn draws_warning(&self, changes: &[Change]) -> bool {
        let Some(patch) = parsed(Source::new("patch", &self.patch(changes))) else { return true };
        let after = warnings(&self.layers.patched(patch.root(), &mut Report::new()));
        let count = |codes: &[&str], code: &str| codes.iter().filter(|&&it| it == code).count();
        after.iter().any(|code| count(&after, code) > count(&self.warnings, code))
    }

    /// Runs the scenario with these changes, once for each seed, counted from its own.
    pub(crate) fn score(&self, changes: &[Change], seeds: Range<u64>, real: &[Switch]) -> Result<Score, Error> {
        let scenario = Scenario::load_patched(&self.files, &self.files.path, &self.patch(changes))?;
        let scripts = self.run.stages.iter().flat_map(|it| it.script_of.iter().map(|&at| &it.scripts[at as usize]));
        let longest_action = scripts.map(|script| script.duration).max().unwrap_or_default();
        let score = |seed| {
            let run = scenario.runs()[0].clone().with_seed(self.run.setup.seed.wrapping_add(seed));
            Score::of(&Simulator::new().jobs(NonZeroUsize::MIN).run(&[run]).runs()[0], real, longest_action)
        };
        let mut score = seeds.map(score).fold(Score::default(), Score::and);
        if self.has_noise() {
            score.loops = score.loops.max(Score::of(&without_noise(&scenario), real, longest_action).loops);
        }
        Ok(score.rounded())
    }

    pub(crate) fn edited(&self, changes: &[Change]) -> Option<Arc<Source>> {
        let own = self.layers.roots().last()?;
        let is_inline = own.source().path() == self.files.path;
        let unchanged =
            Source::read(self.files.files, own.source().path()).ok().filter(|now| now.text() == own.source().text());
        // Each change is made in the text that the last one left, since two may add to one object.
        changes.iter().try_fold(unchanged?, |source, change| {
            let tree = parsed(Arc::clone(&source))?;
            let root = if is_inline { tree.root().get("archetype")? } else { tree.root() };
            source.edited(&patch::edits(root, change, &self.latches)?)
        })
    }
}

fn without_noise(scenario: &Scenario) -> RunReport {
    Simulator::new().jobs(NonZeroUsize::MIN).run(&[scenario.runs()[0].clone().without_noise()]).runs()[0].clone()
}

fn warnings(layers: &Layers) -> Vec<&'static str> {
    let findings = goap_validate::lint(&layers.document(&mut Report::new()));
    findings.iter().filter(|finding| finding.severity() == Severity::Warning).map(|finding| finding.code()).collect()
}
