//! What an agent remembers of its failures.

use alloc::vec::Vec;

use crate::time::NEVER;

/// A rest doubles this many times at most.
const MOST_DOUBLINGS: u8 = 5;

/// An action that has failed since it last succeeded.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    pub(crate) action: u32,
    /// Failures in a row, counted as far as they matter.
    pub(crate) failures: u8,
    /// Whether it failed in pursuit of the active goal, whose searches then avoid it even after its rest.
    pub(crate) avoided: bool,
    pub(crate) resting: bool,
    pub(crate) until: u64,
}

pub(crate) struct Rests {
    pub(crate) entries: Vec<Rest>,
}

impl Rests {
    pub(crate) fn with_capacity(actions: usize) -> Self {
        Self { entries: Vec::with_capacity(actions) }
    }

    pub(crate) fn failed(&mut self, action: u32, now: u64, retry_delay: u64) {
        let earlier = self.entries.iter().find(|rest| rest.action == action).map_or(0, |rest| rest.failures);
        let doublings = earlier.min(MOST_DOUBLINGS);
        let until = now.saturating_add(retry_delay.saturating_mul(1 << doublings));
        self.succeeded(action);
        self.entries.push(Rest { action, failures: doublings + 1, avoided: true, resting: until > now, until });
    }

    #[inline]
    pub(crate) fn succeeded(&mut self, action: u32) {
        self.entries.retain(|rest| rest.action != action);
    }

    /// Ends the rests that are over, and says whether there were any.
    #[inline]
    pub(crate) fn end_due(&mut self, now: u64) -> bool {
        let due = self.entries.iter_mut().filter(|rest| rest.resting && rest.until <= now);
        due.map(|rest| rest.resting = false).count() > 0
    }

    #[inline]
    pub(crate) fn next_end(&self) -> u64 {
        self.entries.iter().filter(|rest| rest.resting).map(|rest| rest.until).min().unwrap_or(NEVER)
    }

    #[inline]
    pub(crate) fn resting(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().filter(|rest| rest.resting).map(|rest| rest.action)
    }

    #[inline]
    pub(crate) fn avoided(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().filter(|rest| rest.avoided).map(|rest| rest.action)
    }

    #[inline]
    pub(crate) fn end_detour(&mut self) {
        self.entries.iter_mut().for_each(|rest| rest.avoided = false);
    }
}
