//! What the batches of one run share.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use goap_core::Archetype;
use goap_core::definition::Sensor;

use crate::checker::Tally;
use crate::{Run, RunReport, Setup};

/// This many agents stay in a core's own cache from one tick to the next.
const LARGEST_BATCH: u32 = 256;
/// A smaller crowd is cut into this many batches, so that it too can use several threads.
const FEWEST_BATCHES: u32 = 16;
/// A batch of agents with very many facts is smaller, so that it takes about this much at most.
const BYTES_PER_BATCH: u64 = 64 << 20;
/// What an agent takes beside its facts and goals, with the count of its loops.
const BYTES_PER_AGENT: u64 = 2048;
/// So many runs keep their prepared archetypes for the next simulation. Each takes up to 2 MB for its tables.
const RUNS_KEPT_PREPARED: usize = 32;

pub(crate) struct Job<'r> {
    pub(crate) run: &'r Run,
    /// Its position among the runs.
    pub(crate) index: usize,
    pub(crate) setup: Setup,
    /// It depends on the scenario alone, since it shows in the order of the trace.
    batch_size: u32,
    /// A number for each name of an action or a goal, if a reload may change their ids.
    lasting_keys: Option<HashMap<&'r str, u32>>,
    bytes_per_agent: u64,
    /// One for each stage, from the start of the first batch to the end of the last.
    archetypes: Mutex<Vec<Archetype>>,
    finished_batches: AtomicUsize,
    tally: Mutex<Tally>,
}

impl<'r> Job<'r> {
    pub(crate) fn new(index: usize, run: &'r Run) -> Self {
        let definitions = || run.script.stages.iter().map(|stage| &stage.definition);
        let setup = run.setup();
        // Periodic sensors are staggered by an agent's place in its batch, which must not vary with the crowd's size.
        let mut facts = definitions().flat_map(|definition| definition.facts());
        let size = match facts.any(|fact| matches!(fact.sensor, Some(Sensor::Every(_)))) {
            true => LARGEST_BATCH,
            false => setup.agents.div_ceil(FEWEST_BATCHES).min(LARGEST_BATCH),
        };
        let bytes_per_agent = BYTES_PER_AGENT + run.script.bytes_per_agent();
        let size = size.min((BYTES_PER_BATCH / bytes_per_agent).max(1) as u32);
        let names = definitions().flat_map(|definition| {
            definition.actions().iter().map(|it| &*it.name).chain(definition.goals().iter().map(|it| &*it.name))
        });
        Self {
            run,
            index,
            setup,
            batch_size: if setup.budget.is_some() {
                setup.agents
            } else {
                size.next_multiple_of(setup.squad_size.unwrap_or(1))
            },
            lasting_keys: (run.script.stages.len() > 1).then(|| names.zip(0..).collect()),
            bytes_per_agent,
            archetypes: Mutex::default(),
            finished_batches: AtomicUsize::new(0),
            tally: Mutex::default(),
        }
    }

    pub(crate) fn batches(&self) -> usize {
        self.setup.agents.div_ceil(self.batch_size) as usize
    }

    pub(crate) fn bytes_per_batch(&self) -> u64 {
        self.bytes_per_agent * u64::from(self.batch_size.min(self.setup.agents))
    }

    /// Each stage's archetype, prepared by the first batch that asks.
    pub(crate) fn archetypes(&self) -> Vec<Archetype> {
        let mut archetypes = self.archetypes.lock().unwrap_or_else(PoisonError::into_inner);
        if archetypes.is_empty() {
            *archetypes = self.run.archetypes(self.index < RUNS_KEPT_PREPARED);
        }
        archetypes.clone()
    }

    /// Counts a batch as over, whether it ran or was not needed.
    pub(crate) fn end_batch(&self) {
        if self.finished_batches.fetch_add(1, Ordering::Relaxed) + 1 == self.batches() {
            self.archetypes.lock().unwrap_or_else(PoisonError::into_inner).clear();
        }
    }

    pub(crate) fn agents_of(&self, batch: usize) -> Range<u32> {
        let first = batch as u32 * self.batch_size;
        first..self.setup.agents.min(first + self.batch_size)
    }

    /// What stands for an action among actions, or a goal among goals, for the whole run.
    #[inline]
    pub(crate) fn key(&self, name: &str, index: usize) -> u32 {
        self.lasting_keys.as_ref().map_or(index as u32, |keys| keys[name])
    }

    /// Batches may come in any order.
    pub(crate) fn add(&self, batch: Tally) {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner).add(batch);
    }

    pub(crate) fn into_report(self) -> RunReport {
        let Tally { totals, misses, first_agent, worst } =
            self.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (final_state, timeline) = first_agent.expect("a run has an agent, and its batch has finished");
        let (misses, worst_agents) = (misses.into_values().collect(), worst.into_iter().map(|it| it.1).collect());
        RunReport { run: self.run.clone(), totals, misses, final_state, timeline, worst_agents }
    }
}
