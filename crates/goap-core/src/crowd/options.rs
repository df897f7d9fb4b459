/// The room that a [`Crowd`](crate::Crowd) sets aside. Within it, a tick allocates nothing once it has warmed up.
/// Past it, buffers grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capacity {
    /// How many agents there will be.
    pub agents: usize,
    /// Per agent: the steps in a plan.
    pub plan_steps: usize,
    /// Per agent: the actions that have failed since they last succeeded.
    pub failed_actions: usize,
    /// Per agent: the bytes in which it remembers search results, about 40 for each goal. Those of the latest decision
    /// are always kept.
    pub remembered_bytes: usize,
}

impl Default for Capacity {
    fn default() -> Self {
        Self { agents: 0, plan_steps: 10, failed_actions: 1, remembered_bytes: 136 }
    }
}

impl Capacity {
    /// Room for so many agents, each with the default room.
    pub fn for_agents(agents: usize) -> Self {
        Self { agents, ..Self::default() }
    }
}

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
