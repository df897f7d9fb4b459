//! What the game can do to an agent between ticks.

use core::time::Duration;

use super::{Timer, Writer};
use crate::time::NEVER;
use crate::{ActionId, Error, Fact, FactId, FactValue, GoalId, Level, Observation, Observer};
use crate::{Source, Status, Ticket, Value};

/// An action or a goal, to turn off or on for one agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Toggle {
    /// One action, or one copy of a table action.
    Action(ActionId),
    /// A goal.
    Goal(GoalId),
}

impl From<ActionId> for Toggle {
    fn from(action: ActionId) -> Self {
        Self::Action(action)
    }
}

impl From<GoalId> for Toggle {
    fn from(goal: GoalId) -> Self {
        Self::Goal(goal)
    }
}

impl<O: Observer> Writer<'_, O> {
    #[inline]
    pub(crate) fn set<T: FactValue>(&mut self, fact: Fact<T>, value: T, source: Source) -> Result<(), Error> {
        let (fact, value) = self.archetype.untyped(fact, value)?;
        fact.admit(value)?;
        self.write(&[(fact.id, value)], source);
        Ok(())
    }

    #[inline]
    pub(crate) fn set_values(&mut self, values: &[(FactId, Value)], source: Source) -> Result<(), Error> {
        self.archetype.admit_all(values)?;
        self.write(values, source);
        Ok(())
    }

    pub(crate) fn request_replan(&mut self) {
        self.mind.wake(Level::Normal);
        self.observe(Observation::ReplanRequested);
    }

    pub(crate) fn report(&mut self, ticket: Ticket, status: Status) -> bool {
        let current =
            self.mind.step().is_some_and(|step| step.ticket() == ticket) && self.mind.reported == Status::Running;
        if current {
            self.mind.reported = status;
        }
        current
    }

    /// Turns an action or goal off until a time on the agent's own clock. A time that has passed turns it on.
    pub(crate) fn toggle(&mut self, what: Toggle, until: u64) -> Result<(), Error> {
        let timer = match what {
            Toggle::Action(action) => Timer::ActionOff(self.archetype.own_action(action)?.id.index),
            Toggle::Goal(goal) => Timer::GoalOff(self.archetype.own_goal(goal)?.id.index as u16),
        };
        let is_off = until > self.at.micros;
        if is_off != self.mind.deadlines.has(timer) {
            self.wake_for_toggle(timer);
        }
        if is_off {
            self.mind.deadlines.set(timer, until)
        } else {
            self.mind.deadlines.cancel(timer)
        }
        let off_until = (until != NEVER).then(|| Duration::from_micros(if is_off { until } else { 0 }));
        self.observe(Observation::Toggled { what, off_until });
        Ok(())
    }

    pub(super) fn wake_for_toggle(&mut self, timer: Timer) {
        self.mind.wake(match timer {
            Timer::GoalOff(goal) => self.archetype.goals()[usize::from(goal)].level,
            _ => Level::Normal,
        });
    }
}

/// The methods that a lone agent and a crowd's member share. Each type has its own `writer`.
macro_rules! input_methods {
    () => {
        /// Writes a fact: within its bounds, through its filter, and on to its latches. A filter takes in all but its
        /// first sample on the coming tick, whose time gives the sample its weight.
        ///
        /// NaN, infinity and a handle from another archetype are refused, and change nothing.
        #[inline]
        pub fn set<T: $crate::FactValue>(&mut self, fact: $crate::Fact<T>, value: T) -> Result<(), $crate::Error> {
            self.writer().0.set(fact, value, $crate::Source::Game)
        }

        /// Writes a fact past its filter, for a jump that is real, such as a respawn or a teleport.
        #[inline]
        pub fn set_unfiltered<T: $crate::FactValue>(
            &mut self,
            fact: $crate::Fact<T>,
            value: T,
        ) -> Result<(), $crate::Error> {
            self.writer().0.set(fact, value, $crate::Source::Unfiltered)
        }

        /// Writes several facts of any type, and runs their latches after the last. If one is refused, none is written.
        #[inline]
        pub fn set_values(&mut self, values: &[($crate::FactId, $crate::Value)]) -> Result<(), $crate::Error> {
            self.writer().0.set_values(values, $crate::Source::Game)
        }

        /// Like [`set_values`](Self::set_values), past the filters.
        #[inline]
        pub fn set_values_unfiltered(
            &mut self,
            values: &[($crate::FactId, $crate::Value)],
        ) -> Result<(), $crate::Error> {
            self.writer().0.set_values(values, $crate::Source::Unfiltered)
        }

        /// Makes the agent decide on its next tick, for when something has changed that is not a fact.
        pub fn request_replan(&mut self) {
            self.writer().0.request_replan();
        }

        /// Says how a run of an action went, which takes effect on the next tick. Returns false, and does nothing, if
        /// that run was interrupted or has been reported as over.
        pub fn report(&mut self, ticket: $crate::Ticket, status: $crate::Status) -> bool {
            self.writer().0.report(ticket, status)
        }

        /// Turns an action or a goal off for this agent. If it is running or active, the next decision leaves it by
        /// the usual rules of the commit gate.
        pub fn disable(&mut self, what: impl Into<$crate::Toggle>) -> Result<(), $crate::Error> {
            self.writer().0.toggle(what.into(), $crate::time::NEVER)
        }

        /// Turns an action or a goal off until the game's clock reaches `time`.
        pub fn disable_until(
            &mut self,
            what: impl Into<$crate::Toggle>,
            time: core::time::Duration,
        ) -> Result<(), $crate::Error> {
            let (mut writer, clock) = self.writer();
            writer.toggle(what.into(), clock.own_time(time))
        }

        /// Turns an action or a goal on again.
        pub fn enable(&mut self, what: impl Into<$crate::Toggle>) -> Result<(), $crate::Error> {
            self.writer().0.toggle(what.into(), 0)
        }
    };
}

pub(crate) use input_methods;
