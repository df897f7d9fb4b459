//! The limits on what a scenario's counts come to when they are multiplied.

use goap_core::Definition;
use goap_core::definition::{FactType, Sensor};

use super::{Run, Script};
use crate::{Fields, Problem, footprint};

/// What a run takes, however small its archetype.
const RUN: u64 = 4096;
/// What an agent remembers of one goal's search.
const GOAL: u64 = 40;

/// Adds up the archetypes that variants and reloads make, each with its own copy of the script.
pub(super) struct Archetypes<'s, 'a> {
    file: &'s Fields<'a>,
    script: u64,
    count: u64,
    built: u64,
    spent: u64,
    smallest: u64,
}

impl<'s, 'a> Archetypes<'s, 'a> {
    pub(super) fn new(script: &'s Script<'a>) -> Self {
        let stages = 1 + script.events.iter().filter(|event| event.reload.is_some()).count() as u64;
        let stated =
            |keys: &[&str]| footprint::sum(keys.iter().filter_map(|key| script.file.get(key)).map(footprint::of));
        let hooks: usize = script.events.iter().map(|event| event.node.objects_at("hooks").count()).sum();
        let parts = (script.sensors.len() + script.root.objects_at("actions").count() + hooks) as u64
            + script.events.len() as u64 / stages;
        let bytes = stated(&["actions", "drift"]) + stated(&["events", "initial", "expect"]) / stages;
        let (count, per_stage) = (stages * script.variants.len() as u64, RUN + bytes + footprint::DECLARATION * parts);
        Self { file: &script.file, script: per_stage, count, built: 0, spent: 0, smallest: u64::MAX }
    }

    /// Counts one more. Those still to come are taken to be as small as the smallest so far, so that far too many
    /// are refused at once.
    pub(super) fn add(&mut self, bytes: u64) {
        let bytes = bytes.saturating_add(self.script);
        (self.built, self.spent) = (self.built + 1, self.spent.saturating_add(bytes));
        self.smallest = self.smallest.min(bytes);
    }

    pub(super) fn past_limit(&self) -> Option<Problem> {
        let total = self.spent.saturating_add(self.smallest.saturating_mul(self.count - self.built));
        if self.built < 2 || total <= footprint::MOST {
            return None;
        }
        let at = self.file.entry("variants").or(self.file.entry("events"))?.key.span();
        let what = format!("the {} archetypes of this scenario's variants and reloads", self.count);
        Some(footprint::too_much(at, &what, total).with_help("split it into several scenarios"))
    }
}

impl Run {
    /// About how many bytes each agent takes for its facts and goals.
    pub fn bytes_per_agent(&self) -> u64 {
        self.stages.iter().map(|stage| bytes_per_agent(&stage.definition)).max().unwrap_or(0)
    }

    /// Agents that share a squad or a budget are all in memory at once.
    pub(super) fn past_limit(&self, file: &Fields<'_>) -> Option<Problem> {
        let (key, together) = match self.setup.budget {
            Some(_) => ("budget", self.setup.agents),
            None => ("squad_size", self.setup.squad_size?.min(self.setup.agents)),
        };
        let (bytes, at) = (self.bytes_per_agent() * u64::from(together), file.get(key)?);
        (bytes > footprint::MOST).then(|| {
            footprint::too_much(at.span(), &format!("the {together} agents that run together"), bytes)
                .with_help(format!("use fewer agents, or remove \"{key}\" so that they run in batches"))
        })
    }
}

/// An agent has two states, and with a lazy sensor a time for each fact.
fn bytes_per_agent(definition: &Definition) -> u64 {
    let facts = definition.facts().iter();
    let is_lazy = facts.clone().any(|fact| matches!(fact.sensor, Some(Sensor::Lazy)));
    let stored = facts.map(|fact| if matches!(fact.kind, FactType::Bool) { 1 } else { 16 } + 16 * u64::from(is_lazy));
    stored.sum::<u64>() + GOAL * definition.goals().len() as u64
}
