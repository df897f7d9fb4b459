//! When a snapshot is due.

use core::time::Duration;

use crate::picture::micros;

/// One snapshot.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    /// From 1, so that version 0 is no version.
    pub(super) number: u64,
    /// In microseconds on the server's clock.
    pub(super) time: i64,
}

/// The server's clock. Like an agent's, it follows the game's, and takes a step backwards for no time passing.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    time: i64,
    /// What the game's clock last said.
    seen: i64,
    due: i64,
    snapshots: u64,
}

impl Pace {
    pub(super) fn advance(&mut self, now: Duration, interval: Duration) -> Option<Beat> {
        self.time = self.time.saturating_add((micros(now) - self.seen).max(0));
        self.seen = micros(now);
        if self.time < self.due {
            return None;
        }
        // Counting from when it was due keeps the rate true whatever the frame time. What a stall missed is skipped.
        let late = (self.time - self.due).checked_rem(micros(interval)).unwrap_or(0);
        self.due = (self.time - late).saturating_add(micros(interval));
        self.snapshots += 1;
        Some(Beat { number: self.snapshots, time: self.time })
    }
}
