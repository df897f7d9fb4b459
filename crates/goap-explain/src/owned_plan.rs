use goap_core::{ActionId, Cost, GoalId, Plan, State};

/// A [`Plan`] that owns its steps, and so outlives the search that found it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OwnedPlan {
    /// The actions, in order. There are none if the goal holds already.
    pub steps: Vec<ActionId>,
    /// The sum of the steps' costs.
    pub cost: Cost,
}

impl From<Plan<'_>> for OwnedPlan {
    fn from(plan: Plan<'_>) -> Self {
        Self { steps: plan.steps().collect(), cost: plan.cost() }
    }
}

impl OwnedPlan {
    /// Takes the steps from a state as the planner does. `None` unless each applies and the goal holds at the end.
    pub fn check(from: &State, steps: Vec<ActionId>, goal: GoalId) -> Option<Self> {
        let mut state = from.clone();
        let cost = steps.iter().map(|&step| state.apply(step)).sum::<Option<Cost>>()?;
        state.holds(&from.definition()[goal].wants).then_some(Self { steps, cost })
    }

    /// How much more it costs than that, to the millionth in which costs are counted.
    pub fn extra_cost(&self, other: Cost) -> f64 {
        ((self.cost.as_f64() - other.as_f64()) * 1e6).round() / 1e6
    }
}
