//! One agent's goals over time, in bounded memory.

/// A tick on which the active goal changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoalChange {
    /// The tick.
    pub tick: u64,
    /// The goal from then on.
    pub goal: Option<String>,
}

/// Keeps the first and the last change in each slice of the run.
pub(crate) struct Timeline {
    ticks_per_slice: u64,
    pub(crate) changes: Vec<GoalChange>,
}

impl Timeline {
    const SLICES: u64 = 4096;

    pub(crate) fn new(ticks: u64) -> Self {
        Self { ticks_per_slice: ticks.div_ceil(Self::SLICES).max(1), changes: Vec::new() }
    }

    pub(crate) fn note(&mut self, tick: u64, goal: Option<&str>) {
        if let [.., first, _] = &self.changes[..]
            && first.tick / self.ticks_per_slice == tick / self.ticks_per_slice
        {
            self.changes.pop();
        }
        self.changes.push(GoalChange { tick, goal: goal.map(String::from) });
    }
}
