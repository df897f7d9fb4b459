//! What an agent asks of the game.

use core::fmt;
use core::time::Duration;

use crate::definition::{ActionDef, FactDef, GoalDef};
use crate::{Error, Mind, NoPlan, Plan, Question, Step, Value};

/// The game's side of a tick: executors, hooks, sensors and a listener. Every method has a default.
///
/// It is borrowed for one call, so it can borrow the world in turn. `S` is the *actor*: whatever the game keeps for
/// each agent, such as an entity and a timer. `()` is the game that does nothing, which is all that external dispatch
/// needs.
///
/// ```
/// use core::time::Duration;
/// use goap_core::{Game, Status, Step};
///
/// struct Armory<'a> {
///     rifles: &'a mut u32,
/// }
///
/// impl Game for Armory<'_> {
///     fn tick(&mut self, _actor: &mut (), step: Step<'_>, elapsed: Duration) -> Status {
///         match step.kind() {
///             "take_rifle" if *self.rifles == 0 => Status::Failed,
///             "take_rifle" => {
///                 *self.rifles -= 1;
///                 Status::Succeeded
///             }
///             _ if elapsed >= Duration::from_secs(1) => Status::Succeeded,
///             _ => Status::Running,
///         }
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Game<S = ()> {
    /// An action starts. Exactly one `exit` follows, before the agent's next `enter`.
    fn enter(&mut self, actor: &mut S, step: Step<'_>) {}

    /// Runs an action for one tick, from the tick after it started. By default it runs until the game reports on it.
    fn tick(&mut self, actor: &mut S, step: Step<'_>, elapsed: Duration) -> Status {
        Status::Running
    }

    /// An action has ended. If it succeeded, its effects have been written.
    fn exit(&mut self, actor: &mut S, step: Step<'_>, outcome: Outcome) {}

    /// Answers for an action that has a `hook`, when a decision first needs to know.
    fn ask(&mut self, actor: &S, question: &mut Question<'_>) -> Answer {
        Answer::Possible
    }

    /// Reads a fact that has a periodic or lazy `sensor`. `None` leaves it as it is.
    ///
    /// The answer goes through the fact's filter and latches, like any write. A sensor that serves several archetypes
    /// matches on `fact.name`, and answers for an enum with [`FactDef::value_of`].
    fn sense(&mut self, actor: &mut S, mind: &Mind, fact: &FactDef) -> Option<Value> {
        None
    }

    /// Reads a fact that has a shared `sensor`, once per tick for every agent that has a fact of that name and type.
    fn sense_shared(&mut self, fact: &FactDef) -> Option<Value> {
        None
    }

    /// Hears of something that an agent did.
    fn event(&mut self, actor: &mut S, mind: &Mind, event: Event<'_>) {}
}

impl<S> Game<S> for () {}

/// How a running action is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// It needs more time.
    Running,
    /// It did its job, so its effects are written.
    ///
    /// They go past the filters, and `sensed` facts are left alone. An `add` adds to the fact's present value, and a
    /// fact that an effect reads has the value that it had when the action started.
    Succeeded,
    /// It cannot do its job, so the plan is dropped and the action rests.
    Failed,
}

/// How an action ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// It did its job.
    Succeeded,
    /// It could not do its job.
    Failed,
    /// The agent turned to something else, or was stopped.
    Interrupted,
}

impl Outcome {
    /// The outcome as a trace spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Interrupted => "interrupted",
        }
    }
}

/// What a hook says of its action.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// It can be done, at the cost that the archetype states.
    Possible,
    /// It can be done, at so much more. Infinity means that it cannot; a negative cost or NaN is an
    /// [`Event::BadCost`].
    Costs(f64),
    /// It cannot be done.
    Impossible,
}

/// Something that an agent did. Within a tick, `ActionEnded`, `GoalChanged`, `NoPlan` or `PlanMade`, and
/// `ActionStarted` come in that order.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The running action ended.
    ActionEnded {
        /// The run that ended.
        step: Step<'a>,
        /// How it ended.
        outcome: Outcome,
    },
    /// The agent adopted another goal, or none.
    GoalChanged {
        /// The goal that was active.
        from: Option<&'a GoalDef>,
        /// The goal that is active now.
        to: Option<&'a GoalDef>,
    },
    /// No candidate has a plan. It is said once, until the agent next has a goal or no candidates.
    NoPlan {
        /// `Budget` if any search ran out.
        reason: NoPlan,
    },
    /// The agent adopted a new plan.
    PlanMade {
        /// What the plan is for.
        goal: &'a GoalDef,
        /// The plan.
        plan: Plan<'a>,
    },
    /// An action started.
    ActionStarted {
        /// The run that started.
        step: Step<'a>,
    },
    /// A hook gave a negative cost or NaN, so its action was left out.
    BadCost {
        /// The hook's action.
        action: &'a ActionDef,
        /// What the hook said.
        cost: f64,
    },
    /// A sensor gave a value that its fact cannot hold, so the fact was left as it is.
    BadReading {
        /// The sensor's fact.
        fact: &'a FactDef,
        /// What the sensor said.
        value: Value,
        /// What is wrong with it.
        error: &'a Error,
    },
}

/// One line for a log. Names are quoted, with control characters escaped.
impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ActionEnded { step, outcome } => write!(f, "{:?} ended: {}", step.action().name, outcome.name()),
            Self::GoalChanged { to: Some(goal), .. } => write!(f, "the goal is now {:?}", goal.name),
            Self::GoalChanged { to: None, .. } => f.write_str("there is now no goal"),
            Self::NoPlan { reason } => reason.fmt(f),
            Self::PlanMade { goal, plan } => {
                write!(f, "made a {}-step plan for {:?} that costs {}", plan.steps().len(), goal.name, plan.cost())
            }
            Self::ActionStarted { step } => write!(f, "{:?} started", step.action().name),
            Self::BadCost { action, cost } => write!(f, "the hook of {:?} gave a cost of {cost}", action.name),
            Self::BadReading { fact, error, .. } => write!(f, "the sensor of {:?} was refused: {error}", fact.name),
        }
    }
}
