//! A filter counts time, not writes, so that it does the same at any frame rate and however seldom the game writes.
//!
//! A sample's weight depends on the time of the tick that it belongs to. A write between ticks cannot know that time,
//! so the sample waits for the tick.

use crate::agent::{Mind, Observer, Source, Timer, Writer};
use crate::archetype::Filter;
use crate::definition::{FactDef, Sensor};
use crate::time::NEVER;
use crate::{Moment, Value};

/// A tenth of a second: the time for which a sample weighs `alpha`, and the silence after which it repeats.
const PERIOD: u64 = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct FilterState {
    /// The first sample is stored as it is.
    pub(crate) has_sampled: bool,
    /// Whether the value is still on its way to the sample.
    pub(crate) moving: bool,
    /// Whether the sample waits for the coming tick.
    pub(crate) pending: bool,
    pub(crate) sample: f64,
    /// When the filter last stepped, or `NEVER` if its first sample is waiting for a time.
    pub(crate) stepped: u64,
}

impl Mind {
    #[inline]
    pub(crate) fn filter_state(&self, filter: &Filter) -> FilterState {
        let [flags, sample, stepped] = filter.fields.map(|field| field.get(&self.history));
        let [has_sampled, moving, pending] = [1, 2, 4].map(|bit| flags & bit != 0);
        FilterState { has_sampled, moving, pending, sample: f64::from_bits(sample), stepped }
    }

    #[inline]
    pub(crate) fn set_filter_state(&mut self, filter: &Filter, state: FilterState) {
        let flags = u64::from(state.has_sampled) | u64::from(state.moving) << 1 | u64::from(state.pending) << 2;
        for (field, code) in filter.fields.into_iter().zip([flags, state.sample.to_bits(), state.stepped]) {
            field.set(&mut self.history, code);
        }
        if let Some(due) = state.due() {
            self.deadlines.set_at_latest(Timer::Filters, due);
        }
    }

    /// Drops the latest sample, so that it cannot undo a value that has come from elsewhere.
    #[inline]
    pub(crate) fn end_repeats(&mut self, filter: &Filter, now: u64) {
        let state = self.filter_state(filter);
        let stepped = state.stepped.min(now);
        self.set_filter_state(filter, FilterState { moving: false, pending: false, stepped, ..state });
    }
}

impl FilterState {
    #[inline]
    fn due(self) -> Option<u64> {
        if self.pending { Some(0) } else { self.moving.then(|| self.stepped.saturating_add(PERIOD)) }
    }

    /// Moves a value towards the sample, by the time that has passed.
    #[inline]
    fn step(&mut self, filter: &Filter, value: f64, at: Moment) -> f64 {
        let elapsed = at.micros.saturating_sub(self.stepped);
        // The time at rest belongs to the sample before, or else one wild sample after a quiet hour would count in full.
        let elapsed = if self.moving { elapsed } else { elapsed.min(at.length.max(PERIOD)) };
        let weight = match elapsed {
            PERIOD => filter.alpha,
            _ => 1.0 - libm::exp(filter.log_kept * (elapsed as f64 / PERIOD as f64)),
        };
        let next = weight * self.sample + (1.0 - weight) * value;
        // A huge number cannot come within a millionth.
        self.moving = (next - self.sample).abs() > (self.sample.abs() * 1e-12).max(1e-6);
        (self.pending, self.stepped) = (false, at.micros);
        if self.moving { next } else { self.sample }
    }
}

impl<O: Observer> Writer<'_, O> {
    /// What a write to a filtered fact stores now.
    #[inline]
    pub(in crate::agent) fn filtered(&mut self, fact: &FactDef, filter: &Filter, raw: Value, source: Source) -> Value {
        match source {
            Source::Game | Source::Sensor => {}
            Source::Filter | Source::Squad => return raw,
            Source::Unfiltered | Source::Effect => {
                self.mind.end_repeats(filter, self.at.micros);
                return raw;
            }
        }
        let mut state = self.mind.filter_state(filter);
        let mut value = self.archetype.number(fact.id, &self.mind.state.words);
        state.sample = fact.bounded(raw).number().unwrap_or(value);
        if !state.has_sampled {
            (state.has_sampled, state.stepped, value) = (true, NEVER, state.sample);
        }
        if source == Source::Sensor {
            value = state.step(filter, value, self.at);
        } else {
            state.pending = true;
        }
        self.mind.set_filter_state(filter, state);
        Value::Scalar(value)
    }

    /// Takes in the samples that waited for this tick, and repeats those that are due.
    pub(in crate::agent) fn step_filters(&mut self) {
        let archetype = self.archetype;
        for filter in &archetype.wiring().filters {
            let mut state = self.mind.filter_state(filter);
            let (value, awake) = (archetype.number(filter.fact, &self.mind.state.words), self.mind.awake);
            // If repeats woke the agent, it would ask the sensor again, and never come to rest.
            let is_quiet = !state.pending && archetype[filter.fact].sensor == Some(Sensor::Lazy);
            let is_due = state.due().is_some_and(|due| due <= self.at.micros);
            let next = if is_due { state.step(filter, value, self.at) } else { value };
            self.mind.set_filter_state(filter, state);
            if next != value {
                self.write(&[(filter.fact, Value::Scalar(next))], Source::Filter);
                self.mind.awake = if is_quiet { awake } else { self.mind.awake };
            }
        }
    }
}
