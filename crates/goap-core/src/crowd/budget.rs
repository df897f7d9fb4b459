/// A cap on the deciding that a [`Crowd`](crate::Crowd) does in one tick.
///
/// It counts work and not time, so a budgeted game replays exactly. Scoring an agent's goals, a step of a table walk
/// and the expansion of a state are one unit each, and so is queueing 64 agents that have woken.
///
/// - A search that does not fit is suspended in one of the `slots`, and resumed on the next tick. While others wait, it
///   gets `work / slots` per tick.
/// - A waiting agent's level is the highest of its active goal and of the goals that read the facts which woke it.
///   Higher levels go first, and each `patience` ticks of waiting count as one level. Given two slots or more, higher
///   levels can still overtake such a backlog with a quarter of the budget.
/// - **The longest wait** before a decision begins is `2 × patience + 3 × W / work` ticks, where `W` is the work of one
///   decision by every agent, queueing included.
/// - A wave that is too large to queue in one tick is queued over several, in id order. Meanwhile an eighth of the
///   budget is kept for the agents that are in the queue already.
/// - A waiting agent's action runs on, and it starts its plan's next step if that still applies and no rival is
///   known to be waiting.
/// - When its searches are done, the decision is made in the state of that tick. A plan that was found for an earlier
///   state is adopted only if it still works, and the agent then decides again. Otherwise the agent goes back in the
///   queue.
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
