//! The results of an agent's latest searches, so that a decision searches only when something relevant has changed.
//!
//! Entries lie one after another in one buffer, oldest first: a header, the key, the steps.

use alloc::vec::Vec;

use crate::{Cost, NoPlan};

/// Which of a decision's searches for a goal an entry is from. There is at most one entry per tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tag {
    pub(crate) goal: u16,
    /// From the state without the running action's own progress.
    pub(crate) rewound: bool,
    /// Without the actions that failed in pursuit of the goal.
    pub(crate) detour: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) tag: Tag,
    /// Whether the decision under way has made or used it.
    pub(crate) fresh: bool,
    /// All that the search depended on.
    pub(crate) key: &'a [u32],
    pub(crate) result: Result<Cost, NoPlan>,
    pub(crate) steps: &'a [u32],
}

pub(crate) struct Memo(Vec<u32>);

/// The tag and flags, the lengths of the key and of the steps, and the two halves of the cost.
const HEADER: usize = 5;
const REWOUND: u32 = 1 << 16;
const DETOUR: u32 = 1 << 17;
const FRESH: u32 = 1 << 18;
const IMPOSSIBLE: u32 = 1 << 19;
const OVER_BUDGET: u32 = 1 << 20;

impl Entry<'_> {
    fn len(&self) -> usize {
        HEADER + self.key.len() + self.steps.len()
    }
}

impl Memo {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes / size_of::<u32>()))
    }

    #[inline]
    pub(crate) fn at(&self, start: usize) -> Option<Entry<'_>> {
        let (&[flags, key_len, steps_len, low, high], rest) = self.0.get(start..)?.split_first_chunk::<HEADER>()?;
        let (key, rest) = rest.split_at(key_len as usize);
        Some(Entry {
            tag: Tag { goal: flags as u16, rewound: flags & REWOUND != 0, detour: flags & DETOUR != 0 },
            fresh: flags & FRESH != 0,
            key,
            result: match flags & (IMPOSSIBLE | OVER_BUDGET) {
                0 => Ok(Cost(u64::from(high) << 32 | u64::from(low))),
                IMPOSSIBLE => Err(NoPlan::Impossible),
                _ => Err(NoPlan::Budget),
            },
            steps: &rest[..steps_len as usize],
        })
    }

    /// The entries, each with where it starts.
    #[inline]
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, Entry<'_>)> {
        let entry = |start| Some((start, self.at(start)?));
        core::iter::successors(entry(0), move |(start, previous)| entry(start + previous.len()))
    }

    /// Finds the result of exactly this search, and keeps it for the rest of the decision.
    #[inline]
    pub(crate) fn recall(&mut self, goal: u16, key: &[u32]) -> Option<Entry<'_>> {
        let (start, _) = self.entries().find(|(_, entry)| entry.tag.goal == goal && entry.key == key)?;
        self.0[start] |= FRESH;
        self.at(start)
    }

    /// What the decision under way found for this tag on an earlier frame, in the state of that frame.
    #[inline]
    pub(crate) fn earlier_in_decision(&self, tag: Tag) -> Option<Entry<'_>> {
        self.entries().map(|(_, entry)| entry).find(|entry| entry.fresh && entry.tag == tag)
    }

    /// Makes every entry old, and drops those that cannot outlive their decision.
    #[inline]
    pub(crate) fn begin_decision(&mut self, lasts: impl Fn(u16) -> bool) {
        let mut start = 0;
        while let Some(entry) = self.at(start) {
            let end = start + entry.len();
            if lasts(entry.tag.goal) {
                self.0[start] &= !FRESH;
                start = end;
            } else {
                self.0.drain(start..end);
            }
        }
    }

    /// Stores an entry in place of the one with its tag. Old entries give way before the buffer grows.
    pub(crate) fn store(&mut self, entry: Entry<'_>) {
        self.remove_first(|known| known.tag == entry.tag);
        while self.0.len() + entry.len() > self.0.capacity() && self.remove_first(|known| !known.fresh) {}
        self.0.reserve_exact(entry.len());

        let flag = |set: bool, bit: u32| if set { bit } else { 0 };
        let (status, Cost(cost)) = match entry.result {
            Ok(cost) => (0, cost),
            Err(NoPlan::Budget) => (OVER_BUDGET, Cost::ZERO),
            Err(_) => (IMPOSSIBLE, Cost::ZERO),
        };
        let tag = u32::from(entry.tag.goal) | flag(entry.tag.rewound, REWOUND) | flag(entry.tag.detour, DETOUR);
        let flags = tag | flag(entry.fresh, FRESH) | status;
        self.0.extend([flags, entry.key.len() as u32, entry.steps.len() as u32, cost as u32, (cost >> 32) as u32]);
        self.0.extend_from_slice(entry.key);
        self.0.extend_from_slice(entry.steps);
    }

    /// The words that it holds before old entries give way.
    #[cfg(feature = "serde")]
    pub(crate) fn room(&self) -> usize {
        self.0.capacity()
    }

    /// Makes it as it was saved. The room comes from a file, so it is capped before it is allocated.
    #[cfg(feature = "serde")]
    pub(crate) fn refill<'a>(&mut self, room: usize, entries: impl Iterator<Item = Entry<'a>> + Clone) {
        const MOST_SPARE: usize = 1 << 12;
        let needed: usize = entries.clone().map(|entry| entry.len()).sum();
        self.0 = Vec::with_capacity(room.clamp(needed, needed + self.0.capacity().max(MOST_SPARE)));
        entries.for_each(|entry| self.store(entry));
    }

    fn remove_first(&mut self, matches: impl Fn(&Entry<'_>) -> bool) -> bool {
        let found = self.entries().find(|(_, entry)| matches(entry)).map(|(start, entry)| start..start + entry.len());
        found.map(|range| self.0.drain(range)).is_some()
    }
}
