use bevy_ecs::prelude::*;
use goap_core::{Definition, Event, NoPlan, Outcome};

/// Something that an agent did. They come in the same order however many threads there are.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentEvent {
    /// The agent, which may have been despawned.
    pub entity: Entity,
    /// What it did.
    pub what: Happened,
}

/// An [`Event`] that owns its names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Happened {
    /// The running action ended.
    ActionEnded {
        /// The action's name.
        action: String,
        /// How it ended.
        outcome: Outcome,
    },
    /// The agent adopted another goal, or none.
    GoalChanged {
        /// The goal that was active.
        from: Option<String>,
        /// The goal that is active now.
        to: Option<String>,
    },
    /// No candidate has a plan.
    NoPlan {
        /// `Budget` if any search ran out.
        reason: NoPlan,
    },
    /// The agent adopted a new plan.
    PlanMade {
        /// What the plan is for.
        goal: String,
        /// The names of its actions.
        steps: Vec<String>,
    },
    /// An action started.
    ActionStarted {
        /// The action's name.
        action: String,
    },
    /// A hook's cost or a sensor's reading was refused. It is logged too.
    BadAnswer {
        /// Which, and why.
        message: String,
    },
}

impl Happened {
    pub(crate) fn of(event: Event<'_>, definition: &Definition) -> Option<Self> {
        Some(match event {
            Event::ActionEnded { step, outcome } => Self::ActionEnded { action: step.action().name.clone(), outcome },
            Event::GoalChanged { from, to } => {
                Self::GoalChanged { from: from.map(|goal| goal.name.clone()), to: to.map(|goal| goal.name.clone()) }
            }
            Event::NoPlan { reason } => Self::NoPlan { reason },
            Event::PlanMade { goal, plan } => Self::PlanMade {
                goal: goal.name.clone(),
                steps: plan.steps().map(|action| definition[action].name.clone()).collect(),
            },
            Event::ActionStarted { step } => Self::ActionStarted { action: step.action().name.clone() },
            Event::BadCost { .. } | Event::BadReading { .. } => Self::BadAnswer { message: event.to_string() },
            _ => return None,
        })
    }
}
