//! What preparing an archetype works out: a model for each goal.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::effort::Effort;
use super::keys::Span;
use super::relevance::{Cone, FarBounds, Relevance};
use super::rules::{Rules, Test};
use super::sieve::Sieve;
use super::stubborn::Stubborn;
use super::tables::{Allowance, Tables};
use super::task::Task;
use crate::Definition;
use crate::definition::Field;

/// About the memory that a model takes beside its tables, in table entries: this much, and this much for each item of
/// its task. Real sizes would differ between platforms, and so would the plans.
const MODEL_ENTRIES: u64 = 5000;
const ENTRIES_PER_ITEM: u64 = 28;

/// A task, and the aids to searching it.
pub(super) struct Model {
    pub(super) task: Task,
    pub(super) sieve: Sieve,
    pub(super) tables: Tables,
    pub(super) stubborn: Option<Stubborn>,
}

/// The way to one goal, or to all that were past the cap.
pub(super) struct Approach {
    pub(super) usual: Model,
    /// The usual model ignores the far bounds of these ints, and serves only while each lies in its span.
    guards: Box<[(Field, Span)]>,
    /// The model for other states, which has every fact and action of the usual one.
    pub(super) strict: Option<Box<Model>>,
    depends_on: Box<[(u32, u64)]>,
    asks: bool,
}

/// What preparing an archetype worked out.
pub(crate) struct Prepared {
    pub(super) definition: Definition,
    /// One for each goal, until the last, which serves all remaining goals.
    approaches: Box<[Approach]>,
    pub(super) effort: Effort,
}

impl Prepared {
    pub(crate) fn new(definition: &Definition) -> Self {
        Self::with_effort(definition, Effort::DEFAULT)
    }

    pub(super) fn with_effort(definition: &Definition, effort: Effort) -> Self {
        let rules = Rules::new(definition, &effort);
        let mut relevance = Relevance::new(&rules);
        let mut approaches = Vec::new();
        let mut goals = &rules.goals[..];
        while !goals.is_empty() {
            let capped = relevance.work >= effort.model_work;
            let (served, rest) = goals.split_at(if capped { goals.len() } else { 1 });
            approaches.push(Approach::new(&rules, &mut relevance, served));
            goals = rest;
        }

        equip(definition, approaches.iter_mut().map(|approach| &mut approach.usual), &effort);
        Self { definition: definition.clone(), approaches: approaches.into(), effort }
    }

    /// A goal's approach, and the position of its target there.
    #[inline]
    pub(super) fn approach(&self, goal: u32) -> (&Approach, usize) {
        let at = (goal as usize).min(self.approaches.len() - 1);
        (&self.approaches[at], goal as usize - at)
    }

    pub(super) fn models(&self) -> impl Iterator<Item = &Model> {
        self.approaches.iter().flat_map(|approach| [&approach.usual].into_iter().chain(approach.strict.as_deref()))
    }

    /// The bits of a state that a goal's search depends on, as (word, mask). States that agree there get one result.
    #[inline]
    pub(crate) fn depends_on(&self, goal: u32) -> &[(u32, u64)] {
        &self.approach(goal).0.depends_on
    }

    /// Whether a goal's search can use an action, so that leaving it out can change the result.
    pub(crate) fn may_use(&self, goal: u32, action: u32) -> bool {
        !self.approach(goal).0.model(true).task.operators_of(action).is_empty()
    }

    /// Whether a goal's search can ask a hook.
    #[inline]
    pub(crate) fn asks(&self, goal: u32) -> bool {
        self.approach(goal).0.asks
    }

    /// The heap bytes that it holds.
    pub(crate) fn bytes(&self) -> usize {
        let approaches = self.approaches.iter().map(|approach| {
            size_of::<Approach>()
                + size_of_val(&*approach.guards)
                + size_of_val(&*approach.depends_on)
                + approach.strict.as_deref().map_or(0, size_of_val)
        });
        approaches.chain(self.models().map(Model::bytes)).sum()
    }
}

impl Approach {
    fn new(rules: &Rules<'_>, relevance: &mut Relevance<'_>, goals: &[Test]) -> Self {
        let definition = rules.definition;
        let mut model = |far_bounds| {
            let cone = relevance.cone(goals, far_bounds);
            let task = Task::new(rules, goals, &cone, far_bounds);
            (Model { sieve: Sieve::new(&task), task, tables: Tables::default(), stubborn: None }, cone)
        };
        let (usual, cone) = model(FarBounds::Ignored);
        let guards = guards(rules, &cone);
        let (strict, cone) = match (!guards.is_empty()).then(|| model(FarBounds::Kept)) {
            Some((strict, wider)) => (Some(Box::new(strict)), wider),
            None => (None, cone),
        };
        let asks = cone.actions.iter().any(|&action| definition.actions()[action as usize].hook.is_some());
        Self { usual, guards, strict, depends_on: mask(definition, &cone), asks }
    }

    #[inline]
    pub(super) fn needs_strict(&self, state: &[u64]) -> bool {
        self.guards.iter().any(|(field, room)| !room.contains(field.get(state)))
    }

    #[inline]
    pub(super) fn model(&self, strict: bool) -> &Model {
        self.strict.as_deref().filter(|_| strict).unwrap_or(&self.usual)
    }
}

impl Model {
    fn bytes(&self) -> usize {
        self.task.bytes() + self.sieve.bytes() + self.tables.bytes() + self.stubborn.as_ref().map_or(0, Stubborn::bytes)
    }
}

/// Gives each model of one goal a fair share of stubborn sets and tables.
fn equip<'a>(definition: &Definition, models: impl Iterator<Item = &'a mut Model>, effort: &Effort) {
    let mut models: Vec<_> = models.filter(|model| model.task.targets.len() == 1).collect();
    // Small models go first, so that large ones get what they leave.
    models.sort_by_key(|model| model.task.size());
    let taken: u64 = models.iter().map(|model| MODEL_ENTRIES + ENTRIES_PER_ITEM * model.task.size()).sum();
    let entries = effort.table_entries.saturating_sub(taken).max(effort.table_entries / 4);
    let mut left = Allowance { work: effort.table_work, entries };
    for (waiting, model) in (1..=models.len() as u64).rev().zip(models) {
        left.lend_share(waiting, |share| {
            model.stubborn = Stubborn::new(&model.task, &model.sieve, &mut share.work);
            model.tables = Tables::new(definition, &model.task, effort.largest_table, share);
        });
    }
}

fn guards(rules: &Rules<'_>, cone: &Cone) -> Box<[(Field, Span)]> {
    let bounds = cone.actions.iter().flat_map(|&action| &rules.actions[action as usize].far_bounds);
    let mut facts: Vec<_> = bounds.map(|bound| bound.fact as usize).collect();
    facts.sort_unstable();
    facts.dedup();
    facts.into_iter().map(|fact| (rules.definition.facts()[fact].place.field, rules.room[fact])).collect()
}

fn mask(definition: &Definition, cone: &Cone) -> Box<[(u32, u64)]> {
    let places = cone.facts.iter().map(|&fact| definition.facts()[fact as usize].place);
    let fields = places.flat_map(|place| [place.field, place.present]).filter(|field| field.mask != 0);
    let mut bits: Vec<_> = fields.map(|field| (field.word, field.mask << field.shift)).collect();
    bits.sort_unstable();
    bits.chunk_by(|a, b| a.0 == b.0).map(|word| (word[0].0, word.iter().fold(0, |all, it| all | it.1))).collect()
}
