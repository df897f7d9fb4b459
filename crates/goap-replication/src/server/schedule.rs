//! When a snapshot is due.

use core::time::Duration;

use crate::visible::micros;

/// While the game's clock stands still, the server has no clock but the calls that it gets. It takes so many in a row
/// for so many microseconds, as at 60 frames a second. Fewer are just frames between two ticks.
const PAUSED_UPDATES: u32 = 6;
const PAUSED_MICROS: i64 = 100_000;

/// One snapshot.
#[derive(Clone, Copy)]
pub(super) struct Snapshot {
    /// From 1, so that version 0 is no version.
    pub(super) number: u64,
    /// In microseconds on the server's clock.
    pub(super) time: i64,
    /// The same with the pauses added, which sending and resending go by.
    pub(super) real_time: i64,
}

/// The server's clock. Like an agent's, it follows the game's, and takes a step backwards for no time passing.
#[derive(Clone, Copy, Default)]
pub(super) struct Schedule {
    time: i64,
    /// What the game's clock last said.
    seen: i64,
    /// The updates in a row, not yet counted as `paused`, in which it said the same.
    unmoved: u32,
    paused: i64,
    /// In real time.
    due: i64,
    /// Whether a client has connected since the last snapshot.
    pub(super) has_new_client: bool,
    snapshots: u64,
}

impl Schedule {
    pub(super) fn advance(&mut self, now: Duration, interval: Duration) -> Option<Snapshot> {
        let is_still = micros(now) == self.seen;
        self.time = self.time.saturating_add((micros(now) - self.seen).max(0));
        self.seen = micros(now);
        self.unmoved = if is_still { self.unmoved + 1 } else { 0 };
        if self.unmoved == PAUSED_UPDATES {
            (self.unmoved, self.paused) = (0, self.paused.saturating_add(PAUSED_MICROS));
        }
        let real_time = self.time.saturating_add(self.paused);
        if real_time >= self.due {
            // Counting from when it was due keeps the rate true whatever the frame time. What a stall missed is skipped.
            let late = (real_time - self.due).checked_rem(micros(interval)).unwrap_or(0);
            self.due = (real_time - late).saturating_add(micros(interval));
        } else if !(is_still && self.has_new_client) {
            return None;
        }
        (self.snapshots, self.has_new_client) = (self.snapshots + 1, false);
        Some(Snapshot { number: self.snapshots, time: self.time, real_time })
    }
}
