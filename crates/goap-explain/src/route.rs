use goap_core::{ActionId, Cost, GoalId, Plan, State};

/// A plan that owns its steps, and so outlives the search that found it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Route {
    /// The actions, in order. There are none if the goal holds already.
    pub steps: Vec<ActionId>,
    /// The sum of the steps' costs.
    pub cost: Cost,
}

impl Route {
    /// Takes the steps from a state as the planner does. `None` unless each applies and the goal holds at the end.
    ///
    /// # Panics
    /// If a step or the goal is of another archetype than the state.
    pub fn walk(from: &State, steps: Vec<ActionId>, goal: GoalId) -> Option<Self> {
        let mut state = from.clone();
        let cost = steps.iter().map(|&step| state.step(step)).sum::<Option<Cost>>()?;
        state.holds(&from.definition()[goal].wants).then_some(Self { steps, cost })
    }

    /// How much dearer it is than another cost, to the millionth in which costs are counted.
    pub fn extra_cost(&self, other: Cost) -> f64 {
        ((self.cost.as_f64() - other.as_f64()) * 1e6).round() / 1e6
    }
}

impl From<Plan<'_>> for Route {
    fn from(plan: Plan<'_>) -> Self {
        Self { steps: plan.steps().collect(), cost: plan.cost() }
    }
}
