//! Reading and writing facts, one at a time and in batches.

use std::mem::MaybeUninit;

use goap_core::{AgentId, FactId, Mind, Value};

use crate::catalog::Catalog;
use crate::error::{Failure, Result};
use crate::handle::{World, exclusive};
use crate::raw::{array, buffer, required};
use crate::{GoapAgent, GoapCrowd, GoapFact, GoapResult, GoapValue};

/// One write in a batch.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapWrite {
    /// Whose fact it is.
    pub agent: GoapAgent,
    /// The fact.
    pub fact: GoapFact,
    /// Its new value.
    pub value: GoapValue,
    /// Unless it is 0, the value goes past the filter.
    pub unfiltered: u32,
}

/// One read in a batch.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GoapRead {
    /// Whose fact it is.
    pub agent: GoapAgent,
    /// The fact.
    pub fact: GoapFact,
}

/// Writes a fact: within its bounds, and on to its latches. A filter takes the write in on the next tick.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_set(crowd: *mut GoapCrowd, agent: GoapAgent, fact: GoapFact, value: GoapValue) -> GoapResult {
    exclusive(crowd, |world, catalog| world.write(catalog, &GoapWrite { agent, fact, value, unfiltered: 0 }))
}

/// Writes a fact past its filter, for a jump that is real, such as a respawn or a teleport.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_set_unfiltered(
    crowd: *mut GoapCrowd,
    agent: GoapAgent,
    fact: GoapFact,
    value: GoapValue,
) -> GoapResult {
    exclusive(crowd, |world, catalog| world.write(catalog, &GoapWrite { agent, fact, value, unfiltered: 1 }))
}

/// Makes many writes, in order. One that is refused does not stop the others, and the result is the first refusal.
///
/// Ownership: borrows `writes` for the call. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_set_many(crowd: *mut GoapCrowd, writes: *const GoapWrite, count: usize) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        // SAFETY: the caller vouches for `writes`.
        each(unsafe { array(writes, count, "writes") }?, "writes", |write| world.write(catalog, write))
    })
}

/// A fact's stored value.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_get(
    crowd: *const GoapCrowd,
    agent: GoapAgent,
    fact: GoapFact,
    value: Option<&mut MaybeUninit<GoapValue>>,
) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        required(value, "value")?.write(world.read(catalog, GoapRead { agent, fact }, stored)?);
        Ok(())
    })
}

/// Reads `count` facts into as many `values`. One that is refused is `GOAP_TYPE_NONE`, and the result is the first
/// refusal.
///
/// Ownership: borrows `reads` and `values` for the call. Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_get_many(
    crowd: *const GoapCrowd,
    reads: *const GoapRead,
    values: *mut GoapValue,
    count: usize,
) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        // SAFETY: the caller vouches for both arrays.
        let (reads, values) = unsafe { (array(reads, count, "reads")?, buffer(values, count, "values")?) };
        each(reads.iter().zip(values), "reads", |(&read, value)| {
            let value = value.write(GoapValue::empty(crate::GoapType::None));
            world.read(catalog, read, stored).map(|found| *value = found)
        })
    })
}

/// The value that the running action is to give a fact, as things stood when it started. This is how an executor
/// learns its target. It is `GOAP_TYPE_NONE` if no action is running, or if that leaves the fact alone.
///
/// Ownership: none. Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn goap_aim(
    crowd: *const GoapCrowd,
    agent: GoapAgent,
    fact: GoapFact,
    value: Option<&mut MaybeUninit<GoapValue>>,
) -> GoapResult {
    exclusive(crowd, |world, catalog| {
        let aim = |mind: &Mind, fact| mind.step()?.aim_value(fact);
        required(value, "value")?.write(world.read(catalog, GoapRead { agent, fact }, aim)?);
        Ok(())
    })
}

impl World {
    pub(crate) fn write(&mut self, catalog: &Catalog, write: &GoapWrite) -> Result {
        let mut agent = self.agents.agent_mut(AgentId::from_bits(write.agent))?;
        let fact = catalog.fact(agent.definition(), write.fact)?;
        let values = [(fact, write.value.for_fact(catalog, agent.definition(), fact)?)];
        Ok(if write.unfiltered == 0 { agent.set_values(&values) } else { agent.set_values_unfiltered(&values) }?)
    }

    fn read(&self, catalog: &Catalog, read: GoapRead, how: fn(&Mind, FactId) -> Option<Value>) -> Result<GoapValue> {
        let mind = self.agents.agent(AgentId::from_bits(read.agent))?;
        let fact = catalog.fact(mind.definition(), read.fact)?;
        Ok(GoapValue::of_fact(catalog.entry_of(mind.definition()), fact, how(mind, fact)))
    }
}

fn stored(mind: &Mind, fact: FactId) -> Option<Value> {
    Some(mind.state().value(fact))
}

/// Tries every item of a batch, since one dead agent or bad reading must not cost the others their frame.
pub(crate) fn each<T>(items: impl IntoIterator<Item = T>, name: &str, apply: impl FnMut(T) -> Result) -> Result {
    let mut refused = items.into_iter().map(apply).enumerate().filter_map(|(index, it)| Some((index, it.err()?)));
    let Some((index, Failure { code, text })) = refused.next() else { return Ok(()) };
    Err(code.because(format!("{name}[{index}]: {text} ({} refused in all)", 1 + refused.count())))
}
