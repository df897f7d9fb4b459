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
    /// Per agent: the deadlines that it has at once, beside those of rests and facts. Each action or goal that is turned
    /// off has one, and so has each that it has left in the last two seconds.
    pub deadlines: usize,
    /// Per agent: the bytes in which it remembers search results, about 40 for each goal. Those of the latest decision
    /// are always kept.
    pub remembered_bytes: usize,
}

impl Default for Capacity {
    fn default() -> Self {
        Self { agents: 0, plan_steps: 10, failed_actions: 1, deadlines: 4, remembered_bytes: 136 }
    }
}

impl Capacity {
    /// Room for so many agents, each with the default room.
    pub fn for_agents(agents: usize) -> Self {
        Self { agents, ..Self::default() }
    }
}
