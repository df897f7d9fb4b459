//! What a tick needs to know of 64 agents without looking at them: one bit each.

use crate::time::NEVER;
use crate::{Level, Mind, Status};

pub(crate) const BLOCK: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) alive: u64,
    /// Those with an action for an executor to tick.
    pub(crate) running: u64,
    /// Those whose action the game has reported as over.
    pub(crate) reported: u64,
    /// Those that have woken, by level.
    pub(crate) woken: [u64; Level::ALL.len()],
    /// Those that the serial phase has to visit.
    pub(crate) unsettled: u64,
    /// No later than the earliest of the agents' deadlines.
    pub(crate) alarm: u64,
}

impl Block {
    pub(crate) const EMPTY: Self =
        Self { alive: 0, running: 0, reported: 0, woken: [0; 3], unsettled: 0, alarm: NEVER };

    /// Copies what has changed in a living agent. Every change to a mind is followed by this.
    #[inline]
    pub(crate) fn note(&mut self, mind: &Mind, alarm: &mut u64) {
        let bit = bit(mind.id.index());
        let assign = |bits: &mut u64, set: bool| *bits = if set { *bits | bit } else { *bits & !bit };
        assign(&mut self.running, mind.running && mind.reported == Status::Running);
        assign(&mut self.reported, mind.reported != Status::Running);
        for level in Level::ALL {
            assign(&mut self.woken[level as usize], mind.awake == Some(level) && !mind.deliberating);
        }
        *alarm = mind.deadlines.earliest();
        self.alarm = self.alarm.min(*alarm);
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        let Self { alive, running, reported, woken, unsettled, .. } = self;
        [alive, running, reported, unsettled].into_iter().chain(woken).for_each(|bits| *bits &= !bit(slot));
    }

    #[inline]
    pub(crate) fn awake(&self) -> u64 {
        self.woken.iter().fold(0, |all, level| all | level)
    }
}

#[inline]
pub(crate) fn bit(slot: usize) -> u64 {
    1 << (slot % BLOCK)
}

/// The positions of the set bits, ascending.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}
