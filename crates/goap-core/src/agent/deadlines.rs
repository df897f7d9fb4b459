//! Everything that an agent waits for, in one list.
//!
//! Nothing counts down. A crowd keeps each agent's earliest deadline, and does not touch the agent before then.

use alloc::vec::Vec;

use super::{Game, Observer, Turn};
use crate::Level;
use crate::time::NEVER;

/// What a deadline is for. Those that fall on one tick end in this order.
///
/// Actions, goals and facts go by their positions, and a target by a hash of its handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Timer {
    /// A periodic sensor is due.
    Sensors,
    /// A filter has a sample to take in or to repeat.
    Filters,
    /// A failed action rests.
    Rest(u32),
    /// The game has turned an action off.
    ActionOff(u32),
    /// The game has turned a goal off.
    GoalOff(u16),
    /// A result has yet to show in a fact with a lag.
    Lag(u32),
    /// The commit gate holds a change back.
    Hold,
    /// A goal had no plan, and the game may answer otherwise by then.
    AskAgain,
    /// A goal in whose pursuit an action failed is no candidate.
    Absent(u16),
    /// A goal was left unmet, and to take it up again would be a change of mind.
    LeftGoal(u16),
    /// The same for an action that was interrupted.
    LeftAction(u32),
    /// The same for a target that was abandoned.
    LeftTarget(u32),
    /// An abandoned target has come back, and has to stay this long.
    TargetStays(u32),
}

/// Ascending by timer, with each timer once.
pub(crate) struct Deadlines(Vec<(Timer, u64)>);

impl Deadlines {
    pub(crate) fn with_capacity(timers: usize) -> Self {
        Self(Vec::with_capacity(timers))
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Timer, u64)> {
        self.0.iter().copied()
    }

    #[inline]
    fn find(&self, timer: Timer) -> Result<usize, usize> {
        self.0.binary_search_by_key(&timer, |&(known, _)| known)
    }

    #[inline]
    pub(crate) fn get(&self, timer: Timer) -> Option<u64> {
        self.find(timer).ok().map(|found| self.0[found].1)
    }

    #[inline]
    pub(crate) fn has(&self, timer: Timer) -> bool {
        self.find(timer).is_ok()
    }

    #[inline]
    pub(crate) fn set(&mut self, timer: Timer, end: u64) {
        match self.find(timer) {
            Ok(found) => self.0[found].1 = end,
            Err(place) => self.0.insert(place, (timer, end)),
        }
    }

    /// Sets a timer, unless it ends sooner already.
    #[inline]
    pub(crate) fn set_at_latest(&mut self, timer: Timer, end: u64) {
        self.set(timer, self.get(timer).map_or(end, |earlier| earlier.min(end)));
    }

    #[inline]
    pub(crate) fn cancel(&mut self, timer: Timer) {
        if let Ok(found) = self.find(timer) {
            self.0.remove(found);
        }
    }

    #[inline]
    pub(crate) fn cancel_if(&mut self, is_over: impl Fn(Timer, u64) -> bool) {
        self.0.retain(|&(timer, end)| !is_over(timer, end));
    }

    #[inline]
    pub(crate) fn earliest(&self) -> u64 {
        self.iter().map(|(_, end)| end).min().unwrap_or(NEVER)
    }

    #[inline]
    fn take_due(&mut self, now: u64) -> Option<(Timer, u64)> {
        self.0.iter().position(|&(_, end)| end <= now).map(|due| self.0.remove(due))
    }
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Acts on every deadline that has come. A timer that is set again here ends on a later tick.
    pub(crate) fn end_timers(&mut self) {
        while let Some((timer, end)) = self.mind.deadlines.take_due(self.at.micros) {
            match timer {
                Timer::Sensors => self.ask_periodic_sensors(end),
                Timer::Filters => self.writer().step_filters(),
                Timer::Rest(action) => self.end_rest(action),
                Timer::ActionOff(_) | Timer::GoalOff(_) => self.writer().wake_for_toggle(timer),
                Timer::Lag(fact) => self.give_up_on_result(fact),
                Timer::Hold => self.end_hold(),
                Timer::AskAgain => self.mind.wake(Level::Normal),
                Timer::Absent(goal) => self.mind.failures.end_occasion(goal),
                Timer::TargetStays(target) => self.accept_target(target),
                Timer::LeftGoal(_) | Timer::LeftAction(_) | Timer::LeftTarget(_) => {}
            }
        }
    }
}
