//! Time in whole microseconds.

use core::time::Duration;

/// Seconds from a file as the nearest whole number of microseconds. Negative numbers and NaN give zero.
pub fn seconds(seconds: f64) -> Duration {
    Duration::from_micros(libm::round(seconds * 1e6) as u64)
}

#[inline]
pub(crate) fn micros(time: Duration) -> u64 {
    u64::try_from(time.as_micros()).unwrap_or(NEVER)
}

/// A time that no clock reaches.
pub(crate) const NEVER: u64 = u64::MAX;

/// When something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub(crate) tick: u64,
    pub(crate) micros: u64,
    /// During a tick, the time since the one before.
    pub(crate) length: u64,
}

impl Moment {
    /// The number of the tick, from 0. What happens between two ticks counts towards the later one.
    pub fn tick(self) -> u64 {
        self.tick
    }

    /// The time of the latest tick to have begun.
    pub fn time(self) -> Duration {
        Duration::from_micros(self.micros)
    }
}

/// Follows the game's clock, except that it never goes back: a step backwards counts as no time passing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub(crate) now: Moment,
    /// What the game's clock last said.
    pub(crate) seen: u64,
}

impl Clock {
    pub(crate) fn begin_tick(&mut self, time: Duration) -> Moment {
        let now = self.own_time(time).min(NEVER - 1);
        (self.now.micros, self.now.length) = (now, now.saturating_sub(self.now.micros));
        self.seen = micros(time);
        self.now
    }

    pub(crate) fn end_tick(&mut self) {
        self.now.tick = self.now.tick.wrapping_add(1);
        self.now.length = 0;
    }

    /// What this clock will say when the game's says `time`.
    pub(crate) fn own_time(&self, time: Duration) -> u64 {
        self.now.micros.saturating_add(micros(time).saturating_sub(self.seen))
    }
}
