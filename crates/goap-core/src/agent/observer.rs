//! Watching an agent from the inside, for recorders and debuggers.

use core::time::Duration;

use crate::{ActionId, Cost, Decision, Event, FactId, GoalId, Mind, Moment, Toggle, Value};

/// Sees all that goes into one agent and all that it does.
///
/// Each agent owns one. It is a type parameter that defaults to `()`, which costs no time and no bytes.
///
/// ```
/// use core::time::Duration;
/// use goap_core::{Agent, Draft, Mind, Moment, Observation, Observer, Planner};
///
/// struct DecisionTicks(Vec<u64>);
///
/// impl Observer for DecisionTicks {
///     fn observe(&mut self, _: &Mind, at: Moment, observation: Observation<'_>) {
///         if let Observation::Decided(_) = observation {
///             self.0.push(at.tick());
///         }
///     }
/// }
///
/// let mut agent = Agent::with(&Draft::new("rock").build()?, (), DecisionTicks(Vec::new()));
/// for second in 0..3 {
///     agent.tick(Duration::from_secs(second), &mut Planner::new(), &mut ());
/// }
/// assert_eq!(agent.observer().0, [0], "nothing woke it after its first tick");
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub trait Observer {
    /// If false, the agent does not even gather what there is to observe.
    const ENABLED: bool = true;

    /// If false, a crowd sends no [`Observation::Tick`] or [`Observation::Queued`], and leaves idle agents untouched.
    const EVERY_TICK: bool = Self::ENABLED;

    /// Something happened, and `mind` shows the result.
    fn observe(&mut self, mind: &Mind, at: Moment, observation: Observation<'_>);
}

impl Observer for () {
    const ENABLED: bool = false;

    #[inline]
    fn observe(&mut self, _: &Mind, _: Moment, _: Observation<'_>) {}
}

/// Observes some agents of a crowd and not others.
impl<O: Observer> Observer for Option<O> {
    const ENABLED: bool = O::ENABLED;
    const EVERY_TICK: bool = O::EVERY_TICK;

    #[inline]
    fn observe(&mut self, mind: &Mind, at: Moment, observation: Observation<'_>) {
        if let Some(observer) = self {
            observer.observe(mind, at, observation);
        }
    }
}

/// One thing that an [`Observer`] sees.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Observation<'a> {
    /// A tick begins.
    Tick,
    /// Facts were written together, and their latches have run.
    #[non_exhaustive]
    Wrote {
        /// The values before bounds and filters.
        raw: &'a [(FactId, Value)],
        /// Who wrote them.
        source: Source,
    },
    /// A sensor or a timer has woken the agent on this tick, and a frame budget will say when it decides.
    Queued,
    /// The game asked for a decision.
    ReplanRequested,
    /// The game turned an action or a goal off or on.
    #[non_exhaustive]
    Toggled {
        /// The action or goal.
        what: Toggle,
        /// When it is on again: zero for at once, `None` for never.
        off_until: Option<Duration>,
    },
    /// A hook was asked.
    #[non_exhaustive]
    Asked {
        /// The hook's action.
        action: ActionId,
        /// The goal that was being planned for.
        goal: GoalId,
        /// The values of the facts that the hook reads, in its order.
        reads: &'a [Value],
        /// The extra cost, or `None` if the action is not possible.
        extra_cost: Option<Cost>,
        /// The values that the hook gave to facts.
        computed: &'a [(FactId, Value)],
    },
    /// The agent decided. The events that follow from it come next.
    Decided(Decision<'a>),
    /// The agent did something.
    Event(Event<'a>),
    /// The game stopped the agent. The events of that have come before.
    Stopped,
    /// The agent has a new archetype, so ids from before no longer hold.
    Reloaded,
}

/// Where a write came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The game. A filter takes in all but its first sample on the coming tick, as a write of [`Source::Filter`].
    Game,
    /// The game, past the filter.
    Unfiltered,
    /// A sensor that the agent asked, through the filter.
    Sensor,
    /// An action's effects.
    Effect,
    /// A member of the squad.
    Squad,
    /// A filter, which has moved its fact towards the latest sample.
    Filter,
}
