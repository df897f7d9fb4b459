use core::fmt;
use core::time::Duration;

use crate::definition::ActionDef;
use crate::draft::Literal;
use crate::{Fact, FactId, FactValue, Mind, Moment, Value};

/// One run of an action, as its executor sees it.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub(crate) mind: &'a Mind,
}

/// Names one run of an action, so that a report that comes too late is not taken for a later run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ticket(u64);

impl Ticket {
    /// The ticket as a number, to cross a language boundary.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The ticket that [`Ticket::to_bits`] made a number of.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl<'a> Step<'a> {
    /// The agent that runs it.
    #[inline]
    pub fn mind(self) -> &'a Mind {
        self.mind
    }

    /// The action.
    #[inline]
    pub fn action(self) -> &'a ActionDef {
        &self.mind.definition().actions()[self.mind.run.action as usize]
    }

    /// The name to pick an executor by: the action's, or the one that all copies of a table action share.
    #[inline]
    pub fn kind(self) -> &'a str {
        self.action().kind()
    }

    /// The value in one column of the action's table row.
    pub fn parameter(self, column: &str) -> Option<&'a Literal> {
        self.action().parameter(column)
    }

    /// The ticket with which to report on this run.
    #[inline]
    pub fn ticket(self) -> Ticket {
        Ticket(u64::from(self.mind.id.index) << 32 | u64::from(self.mind.run.serial))
    }

    /// The time of the tick on which it started.
    #[inline]
    pub fn started_at(self) -> Duration {
        Duration::from_micros(self.mind.run.started)
    }

    #[inline]
    pub(crate) fn elapsed(self, now: Moment) -> Duration {
        Duration::from_micros(now.micros.saturating_sub(self.mind.run.started))
    }

    /// The value that the action is to give a fact, as things stood when it started; `None` if it leaves the fact
    /// alone. This is how an executor learns its target, whether that was copied from a fact or computed by a hook.
    pub fn aim<T: FactValue>(self, fact: Fact<T>) -> Option<T> {
        self.mind.definition().typed(fact, |fact| self.aim_value(fact.id))
    }

    /// Like [`Step::aim`], for a fact of any type.
    pub fn aim_value(self, fact: FactId) -> Option<Value> {
        let definition = self.mind.definition();
        let at_start = |fact| definition.read(fact, self.mind.at_start());
        let value = match self.action().effects.iter().find(|effect| effect.fact == fact) {
            Some(effect) => effect.result(at_start(fact), &at_start),
            None => self.mind.computed().iter().find(|&&(computed, _)| computed == fact)?.1,
        };
        Some(definition[fact].bounded(value))
    }
}

impl fmt::Debug for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step").field("action", &self.action().name).field("started_at", &self.started_at()).finish()
    }
}
