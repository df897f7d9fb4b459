//! What a sensor says.

use std::time::Duration;

use goap_core::definition::FactType;
use goap_core::{Definition, FactId, Value};
use goap_schema::scenario::{Sensor, Signal};

use crate::noise::Draw;

/// A signal's value at one moment. It is worked out once, and then each agent adds its own noise.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) fact: FactId,
    clean: Value,
    draw: Option<Draw>,
    is_int: bool,
}

impl Reading {
    /// A sensor's reading after `earlier` others, if its signal has one now. Without a seed it has no noise.
    pub(crate) fn new(
        sensor: &Sensor,
        definition: &Definition,
        now: Duration,
        earlier: u64,
        seed: Option<u64>,
    ) -> Option<Self> {
        let clean = match &sensor.signal {
            Signal::Samples(samples) => *samples.get(usize::try_from(earlier).ok()?)?,
            // This division gives the double that the same time in a file does.
            Signal::Points(line) => Value::Scalar(line.at(now.as_micros() as u64 as f64 / 1e6)),
            Signal::Recorded(rows) => rows[..rows.partition_point(|&(time, _)| time <= now)].last()?.1,
        };
        Some(Self {
            fact: sensor.fact,
            clean,
            draw: sensor.noise.zip(seed).map(|(noise, seed)| Draw::new(noise, seed, sensor.index, earlier)),
            is_int: matches!(definition[sensor.fact].kind, FactType::Int { .. }),
        })
    }

    #[inline]
    pub(crate) fn for_agent(&self, agent: u32) -> Value {
        let clean = match self.clean {
            Value::Scalar(number) => number,
            Value::Int(number) => number as f64,
            other => return other,
        };
        let number = self.draw.map_or(clean, |draw| clean + draw.amount(agent));
        if self.is_int { Value::Int(libm::round(number) as i64) } else { finite(number) }
    }
}

/// A scalar that a fact accepts, also where the arithmetic has overflowed.
#[inline]
pub(crate) fn finite(number: f64) -> Value {
    Value::Scalar(if number.is_nan() { 0.0 } else { number.clamp(f64::MIN, f64::MAX) })
}

/// When a sensor that writes is next due, and how often it has been.
#[derive(Clone, Copy, Default)]
pub(crate) struct Schedule {
    next: Duration,
    count: u64,
}

impl Schedule {
    /// If the sensor is due, how many times it was before.
    pub(crate) fn take_due(&mut self, now: Duration, every: Option<Duration>) -> Option<u64> {
        if now < self.next {
            return None;
        }
        if let Some(every) = every {
            self.next = now + every - Duration::from_micros((now.as_micros() % every.as_micros()) as u64);
        }
        self.count += 1;
        Some(self.count - 1)
    }
}
