//! Distance tables (pattern databases): lower bounds on the cost from any state to a goal.
//!
//! A table holds the exact distances in a projection of the task onto a few variables. Each operator's least cost is
//! divided among the tables, so their sum is a lower bound too, whatever a query excludes or a hook adds.
//!
//! A goal with several ways to it has too many variables for one table, and a table that lacks one way's conditions
//! takes that way to be open. So each way gets a table of its own, and the least of those is another lower bound.

mod build;
mod classes;
mod distances;
mod locator;
mod patterns;
mod projection;

use alloc::boxed::Box;

use super::task::Need;
use crate::Cost;
use distances::DEAD_END;
use locator::Locator;

const MOST_TABLES: usize = 16;

/// What is left to spend on tables.
pub(super) struct Allowance {
    pub(super) work: u64,
    pub(super) entries: u64,
}

impl Allowance {
    /// Lets one of so many claimants spend its share, and takes back the rest.
    pub(super) fn lend_share(&mut self, claimants: u64, spend: impl FnOnce(&mut Self)) {
        let (work, entries) = (self.work / claimants, self.entries / claimants);
        let mut share = Self { work, entries };
        spend(&mut share);
        self.work -= work - share.work;
        self.entries -= entries - share.entries;
    }
}

/// The first step of the best plan from an entry of an exact table.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Hop {
    pub(super) action: u32,
    pub(super) to: u16,
}

impl Hop {
    const NONE: Self = Self { action: u32::MAX, to: 0 };
}

/// The default has no tables, and estimates 0 everywhere.
#[derive(Default)]
pub(super) struct Tables {
    /// The tables that add up, and then one for each operator that can meet `fork`.
    distances: Box<[Box<[u16]>]>,
    summed: usize,
    fork: Option<Need>,
    locator: Locator,
    /// If there is one table and it loses nothing of the task, each entry's next step.
    hops: Box<[Hop]>,
    /// The cost that distances count as 1.
    unit: u64,
    /// The most units that a step counts for.
    dearest: u16,
}

impl Tables {
    pub(super) fn bytes(&self) -> usize {
        self.distances.iter().map(|table| size_of_val(table) + size_of_val(&**table)).sum::<usize>()
            + self.locator.bytes()
            + size_of_val(&*self.hops)
    }

    /// How many tables are summed, and how many are for one way each.
    #[cfg(test)]
    pub(super) fn counts(&self) -> (usize, usize) {
        (self.summed, self.distances.len() - self.summed)
    }

    /// The least that a plan from here costs, in units, or `None` if there is none.
    #[inline(always)]
    pub(super) fn estimate(&self, frame: &[u64]) -> Option<u32> {
        let entries = &self.locator.locate(frame);
        let mut distances = self.distances.iter().enumerate().map(|(at, table)| table[usize::from(entries.of(at))]);
        let (mut sum, mut greatest) = (0, 0);
        for distance in distances.by_ref().take(self.summed) {
            (sum, greatest) = (sum + u32::from(distance), distance.max(greatest));
        }
        let forks = self.fork.as_ref().is_some_and(|need| !need.holds(frame));
        let best_way = if forks { distances.fold(DEAD_END, u16::min) } else { 0 };
        (greatest.max(best_way) != DEAD_END).then(|| sum.max(best_way.into()))
    }

    #[inline]
    pub(super) fn cost(&self, units: u32) -> Cost {
        Cost(self.unit.saturating_mul(units.into()))
    }

    /// Whether so many steps can be enough from a state that has this estimate and is not the goal.
    #[inline]
    pub(super) fn may_arrive(&self, estimate: u32, steps: u32) -> bool {
        steps > 0 && u64::from(estimate) <= u64::from(steps) * u64::from(self.dearest)
    }

    /// If plans can be read off the one table, a state's entry and its distance, which is `None` at a dead end.
    #[inline]
    pub(super) fn exact(&self, frame: &[u64]) -> Option<(u16, Option<Cost>)> {
        let table = self.distances.first().filter(|_| !self.hops.is_empty())?;
        let entry = self.locator.locate(frame).of(0);
        let distance = table[usize::from(entry)];
        Some((entry, (distance != DEAD_END).then(|| self.cost(distance.into()))))
    }

    /// The next step from an entry of an exact table, unless it is a goal or a dead end.
    #[inline]
    pub(super) fn hop(&self, entry: u16) -> Option<Hop> {
        Some(self.hops[usize::from(entry)]).filter(|hop| hop.action != Hop::NONE.action)
    }
}
