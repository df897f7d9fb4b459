/// A cap on the deciding that a [`Crowd`](crate::Crowd) does in one tick.
///
/// It counts work and not time, so a budgeted game replays exactly. Scoring an agent's goals, a step of a table walk
/// and the expansion of a state are one unit each, and so is queueing 64 agents that have woken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// Units of work per tick. 0 counts as 1.
    pub work: u64,
    /// How many decisions can be under way at once, from 1 to 64. Each has a planner of its own, and one is kept for
    /// levels above normal.
    pub slots: u32,
    /// The ticks of waiting that count as one level.
    pub patience: u32,
}

impl Budget {
    /// So many units of work per tick, with four slots and a patience of 15 ticks.
    pub fn new(work: u64) -> Self {
        Self { work, slots: 4, patience: 15 }
    }

    pub(crate) fn usable(self) -> Self {
        Self { work: self.work.max(1), slots: self.slots.clamp(1, 64), ..self }
    }
}
