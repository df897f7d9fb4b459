//! Distance tables (pattern databases): lower bounds on the cost from any state to a goal.
//!
//! A table holds the exact distances in a projection of the task onto a few variables. Each operator's least cost is
//! divided among the tables, so their sum is a lower bound too, whatever a query excludes or a hook adds.

mod build;
mod classes;
mod distances;
mod patterns;
mod projection;

use alloc::boxed::Box;

use super::task::Stretch;
use crate::Cost;
use crate::definition::Field;
use distances::DEAD_END;

const MOST_TABLES: usize = 8;

/// A state's position in each table.
pub(super) type Entries = [u16; MOST_TABLES];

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

/// Finds what one variable adds to a state's entries.
struct Probe {
    key: Field,
    /// The position of its first class in `offsets`.
    first: u32,
    /// Where its classes begin, unless each key is one.
    cuts: Stretch,
}

/// The default has no tables, and estimates 0 everywhere.
#[derive(Default)]
pub(super) struct Tables {
    distances: Box<[Box<[u16]>]>,
    probes: Box<[Probe]>,
    offsets: Box<[Entries]>,
    cuts: Box<[u64]>,
    /// For each operator, the stretch of `changed` that lists the probes whose variables it edits.
    changes: Box<[Stretch]>,
    changed: Box<[u8]>,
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
            + size_of_val(&*self.probes)
            + size_of_val(&*self.offsets)
            + size_of_val(&*self.cuts)
            + size_of_val(&*self.changes)
            + size_of_val(&*self.changed)
            + size_of_val(&*self.hops)
    }

    #[inline(always)]
    fn offsets(&self, probe: &Probe, frame: &[u64]) -> &Entries {
        let key = probe.key.get(frame);
        let class = match probe.cuts.is_empty() {
            true => key as usize,
            false => self.cuts[probe.cuts.range()].partition_point(|&cut| cut <= key),
        };
        &self.offsets[probe.first as usize + class]
    }

    #[inline]
    pub(super) fn entries(&self, frame: &[u64]) -> Entries {
        let mut entries = Entries::default();
        for probe in &self.probes {
            let offsets = self.offsets(probe, frame);
            entries = core::array::from_fn(|table| entries[table].wrapping_add(offsets[table]));
        }
        entries
    }

    /// The entries of `to`, given those of `from` and the operator that led from there.
    #[inline(always)]
    pub(super) fn entries_after(&self, mut entries: Entries, operator: u32, from: &[u64], to: &[u64]) -> Entries {
        let changes = self.changes.get(operator as usize).copied().unwrap_or_default();
        for probe in self.changed[changes.range()].iter().map(|&at| &self.probes[usize::from(at)]) {
            let (old, new) = (self.offsets(probe, from), self.offsets(probe, to));
            entries = core::array::from_fn(|table| entries[table].wrapping_sub(old[table]).wrapping_add(new[table]));
        }
        entries
    }

    /// The least that a plan from here costs, in units, or `None` if there is none.
    #[inline(always)]
    pub(super) fn estimate(&self, entries: &Entries) -> Option<u32> {
        let mut sum = 0;
        for (table, &entry) in self.distances.iter().zip(entries) {
            sum += u32::from(Some(table[usize::from(entry)]).filter(|&distance| distance != DEAD_END)?);
        }
        Some(sum)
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

    /// Whether plans can be read off the first table.
    #[inline]
    pub(super) fn is_exact(&self) -> bool {
        !self.hops.is_empty()
    }

    /// The next step from an entry of an exact table, unless it is a goal or a dead end.
    #[inline]
    pub(super) fn hop(&self, entry: u16) -> Option<Hop> {
        Some(self.hops[usize::from(entry)]).filter(|hop| hop.action != Hop::NONE.action)
    }
}
