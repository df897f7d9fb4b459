//! Asks the planner about an archetype that has been changed.

use goap_core::definition::Condition;
use goap_core::draft::{Draft, Goal};
use goap_core::{ActionId, Archetype, Definition, NoPlan, Planner, State, Value};

use crate::OwnedPlan;

/// A draft that starts in a given state, and has one goal. Its actions stay at their positions.
#[derive(Clone)]
pub(crate) struct Variation {
    pub(crate) draft: Draft,
    original: Definition,
}

impl Variation {
    pub(crate) fn new(state: &State, wants: &Condition) -> Self {
        let original = state.definition().clone();
        let mut draft = original.to_draft();
        for (written, fact) in draft.facts.iter_mut().zip(original.facts()) {
            written.initial = Some(fact.literal(state.value(fact.id)));
        }
        for (written, latch) in draft.latches.iter_mut().zip(original.latches()) {
            written.initial = Some(state.value(latch.output) == Value::Bool(true));
        }
        draft.goals = vec![Goal::new("question", wants.to_draft(&original))];
        Self { draft, original }
    }

    pub(crate) fn without(mut self, actions: &[ActionId]) -> Self {
        for action in actions {
            self.draft.actions[action.index()].requires = Condition::Any([].into()).to_draft(&self.original);
        }
        self
    }

    pub(crate) fn at_any_depth(mut self) -> Self {
        self.draft.settings.max_plan_depth = u32::MAX;
        self
    }

    /// The cheapest plan, in the original's actions. If the change takes the draft past a limit, nothing is known.
    pub(crate) fn plan(&self, planner: &mut Planner) -> Result<OwnedPlan, NoPlan> {
        let archetype: Archetype = self.draft.build().map_err(|_| NoPlan::Budget)?;
        let plan = planner.plan(&archetype, &State::new(&archetype), archetype.goals()[0].id)?;
        let steps = plan.steps().map(|step| self.original.actions()[step.index()].id).collect();
        Ok(OwnedPlan { steps, cost: plan.cost() })
    }
}
