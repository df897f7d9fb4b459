//! The agents that wait for a decision under a budget, in the order in which they get one.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::block::{BLOCK, Block, bit};
use crate::Level;

/// Agents of one block that woke on one tick. Queueing them together keeps a frame on which all wake cheap.
#[derive(Clone, Copy)]
pub(crate) struct Party {
    pub(crate) tick: u64,
    pub(crate) block: u32,
    pub(crate) members: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Queue {
    /// One line per level, oldest first.
    pub(crate) lines: [VecDeque<Party>; Level::ALL.len()],
    /// Per block and level: who is in that line.
    pub(crate) waiting: Vec<[u64; Level::ALL.len()]>,
    /// Per slot: its places in parties from before this tick are void. It may have been in several lines.
    pub(crate) void_before: Vec<u64>,
    /// The block at which lining up goes on, if the last tick had no work left to finish it.
    pub(crate) resume_at: Option<u32>,
}

/// An agent that is due a decision, with what gives it its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Waiter {
    pub(crate) slot: usize,
    pub(crate) level: Level,
    pub(crate) woke: u64,
}

impl Waiter {
    /// Lower goes first. Each level below the highest counts as having woken `patience` ticks later.
    pub(crate) fn due(&self, patience: u32) -> (u64, core::cmp::Reverse<Level>) {
        let levels_below = Level::Critical as u64 - self.level as u64;
        (self.woke.saturating_add(levels_below * u64::from(patience)), core::cmp::Reverse(self.level))
    }
}

impl Queue {
    fn make_room(&mut self, blocks: usize) {
        self.waiting.resize(blocks, [0; 3]);
        self.void_before.resize(blocks * BLOCK, 0);
    }

    /// Lines up those that have woken, block by block, until `most` or more are new to their lines. Returns how many.
    pub(crate) fn take_in(&mut self, blocks: &mut [Block], tick: u64, most: u64) -> u64 {
        self.make_room(blocks.len());
        let (start, mut taken) = (self.resume_at.take().unwrap_or(0), 0);
        for index in (start..blocks.len() as u32).chain(0..start) {
            let block = &mut blocks[index as usize];
            if block.awake() == 0 {
                continue;
            }
            let waiting = &mut self.waiting[index as usize];
            for ((woken, waiting), line) in block.woken.iter_mut().zip(waiting).zip(&mut self.lines) {
                let members = core::mem::take(woken) & !*waiting;
                if members != 0 {
                    *waiting |= members;
                    line.push_back(Party { tick, block: index, members });
                    taken += u64::from(members.count_ones());
                }
            }
            if taken >= most {
                self.resume_at = Some(index + 1);
                break;
            }
        }
        taken
    }

    /// Whether some that have woken may not have been lined up yet.
    pub(crate) fn is_behind(&self) -> bool {
        self.resume_at.is_some()
    }

    #[inline]
    pub(crate) fn has_only_normal(&self) -> bool {
        self.lines[Level::Normal as usize + 1..].iter().all(VecDeque::is_empty)
    }

    pub(crate) fn is_empty(&mut self) -> bool {
        Level::ALL.into_iter().all(|level| self.first(level).is_none())
    }

    /// The first in one level's line.
    pub(crate) fn first(&mut self, level: Level) -> Option<Waiter> {
        let line = &mut self.lines[level as usize];
        while let Some(party) = line.front_mut() {
            party.members &= self.waiting[party.block as usize][level as usize];
            while party.members != 0 {
                let slot = party.block as usize * BLOCK + party.members.trailing_zeros() as usize;
                if party.tick >= self.void_before[slot] {
                    return Some(Waiter { slot, level, woke: party.tick });
                }
                party.members &= !bit(slot);
            }
            line.pop_front();
        }
        // This takes the ring back to its start, so that the next wave meets no page that it has never touched.
        line.clear();
        None
    }

    /// Takes an agent out of every line. It can be lined up again from `next_tick` on.
    pub(crate) fn remove(&mut self, slot: usize, next_tick: u64) {
        self.leave_lines(slot);
        if let Some(void_before) = self.void_before.get_mut(slot) {
            *void_before = next_tick;
        }
    }

    pub(crate) fn leave_lines(&mut self, slot: usize) {
        self.waiting.get_mut(slot / BLOCK).into_iter().flatten().for_each(|line| *line &= !bit(slot));
    }

    /// A queue from a save, if it names only these blocks' living agents.
    #[cfg(feature = "serde")]
    pub(crate) fn checked(mut self, blocks: &[Block]) -> Option<Self> {
        self.make_room(blocks.len());
        let parties_fit = self.lines.iter().flatten().all(|party| (party.block as usize) < blocks.len());
        let all_alive =
            self.waiting.iter().zip(blocks).all(|(lines, block)| lines.iter().all(|it| it & !block.alive == 0));
        let resumes_within = self.resume_at.is_none_or(|block| block as usize <= blocks.len());
        (parties_fit && all_alive && resumes_within).then_some(self)
    }
}
