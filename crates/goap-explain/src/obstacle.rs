use std::fmt;

use goap_core::{GoalId, NoPlan, Planner, SearchLimit, State};

use crate::chain::Tracer;
use crate::variation::Variation;
use crate::{Link, OwnedPlan};

/// Why there is no plan.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Obstacle {
    /// What the planner says, under the archetype's own settings.
    pub status: NoPlan,
    /// Whether it is the world, a rule or a setting that is in the way.
    pub cause: Cause,
    /// From what is wanted down to what blocks it. It is empty unless the cause is [`Cause::Impossible`].
    pub chain: Vec<Link>,
}

/// What kind of thing keeps a plan from being found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// No plan of any length exists.
    Impossible,
    /// This plan exists, but every plan has an action that would undo a met goal of a higher level.
    /// [`Explainer::bars`](crate::Explainer::bars) names them.
    Barred(OwnedPlan),
    /// This plan exists, and has more steps than `max_plan_depth`.
    DepthLimit(OwnedPlan),
    /// No plan fits in `max_plan_depth`, and the search for a longer one ran out of budget.
    NoneWithinDepth,
    /// The search ran out of `max_expansions`. With a larger budget it found this plan, if there is one here.
    Budget(Option<OwnedPlan>),
    /// The search ran out of memory, so a larger `max_expansions` would not help.
    Memory,
}

impl Cause {
    /// Its name, for JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Impossible => "impossible",
            Self::Barred(_) => "barred",
            Self::DepthLimit(_) => "depth_limit",
            Self::NoneWithinDepth => "none_within_depth",
            Self::Budget(_) | Self::Memory => "budget",
        }
    }

    /// The plan that a setting or a rule hides, if one was found.
    pub fn hidden_plan(&self) -> Option<&OwnedPlan> {
        match self {
            Self::Barred(plan) | Self::DepthLimit(plan) | Self::Budget(Some(plan)) => Some(plan),
            _ => None,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impossible => f.write_str("no sequence of actions gets there"),
            Self::Barred(_) => f.write_str("each way there would undo a met goal of a higher level"),
            Self::DepthLimit(plan) => {
                write!(f, "max_plan_depth is too small; at {} there is a plan", plan.steps.len())
            }
            Self::NoneWithinDepth => {
                f.write_str("none fits in max_plan_depth, and whether a longer one exists is not known")
            }
            Self::Budget(Some(_)) => f.write_str("the search ran out of max_expansions; with more it finds a plan"),
            Self::Budget(None) => {
                f.write_str("the search ran out of max_expansions, so whether one exists is not known")
            }
            Self::Memory => {
                write!(f, "the search ran out of {}, so whether one exists is not known", SearchLimit::Memory)
            }
        }
    }
}

/// The cause, and below it the chain.
impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)?;
        self.chain.iter().try_for_each(|link| write!(f, "\n  {link}"))
    }
}

impl std::error::Error for Obstacle {}

/// The least budget with which a question is asked again.
const SECOND_BUDGET: u64 = 500_000;

/// Asks a question that got no plan again, without the setting that may have been in the way.
pub(crate) fn cause(status: NoPlan, mut question: Variation, planner: &mut Planner) -> Cause {
    let budget = &mut question.draft.settings.max_expansions;
    let spent = std::mem::replace(budget, SECOND_BUDGET.max(*budget));
    if status == NoPlan::Budget {
        match if spent < SECOND_BUDGET { question.plan(planner) } else { Err(status) } {
            Err(NoPlan::Impossible) => {}
            Err(_) if planner.limit_reached() == Some(SearchLimit::Memory) => return Cause::Memory,
            found => return Cause::Budget(found.ok()),
        }
    }
    match question.at_any_depth().plan(planner) {
        Ok(plan) => Cause::DepthLimit(plan),
        Err(NoPlan::Impossible) => Cause::Impossible,
        Err(_) => Cause::NoneWithinDepth,
    }
}

pub(crate) fn of_goal(state: &State, goal: GoalId, status: NoPlan, cause: Cause, planner: &mut Planner) -> Obstacle {
    let goal = &state.definition()[goal];
    let mut tracer = Tracer::new(state, [&goal.wants], planner);
    // A search may run out where an endless counter stands beside something that is plainly out of reach.
    if cause != Cause::Impossible && !tracer.is_out_of_reach(&goal.wants) {
        return Obstacle { status, cause, chain: Vec::new() };
    }
    tracer.trace_goal(goal, 0);
    Obstacle { status, cause: Cause::Impossible, chain: tracer.into_links() }
}
