/// An archetype's tuning. Times are in seconds, and take effect in whole microseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The margin by which a rival must beat the active goal's score, or the current plan's cost.
    pub momentum_bonus: f64,
    /// How long a started action is safe from preemption.
    pub min_commit_time: f64,
    /// How long an action rests after its first failure.
    pub retry_delay: f64,
    /// What decides between goals that rank equal.
    pub tie_break: TieBreak,
    /// The most steps in a plan.
    pub max_plan_depth: u32,
    /// The most states that one search expands.
    pub max_expansions: u64,
}

/// What decides between goals that rank equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TieBreak {
    /// The active goal wins, and else the one declared first.
    #[default]
    Order,
    /// The cheapest plan wins, and only then the order.
    Cost,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            momentum_bonus: 0.15,
            min_commit_time: 0.3,
            retry_delay: 1.0,
            tie_break: TieBreak::Order,
            max_plan_depth: 256,
            max_expansions: 200_000,
        }
    }
}
