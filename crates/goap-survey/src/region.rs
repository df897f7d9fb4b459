//! States a set of rows as conditions. It widens one row's cells for as long as no row from outside the set comes in.

use goap_core::FactId;
use goap_core::definition::Condition;

use crate::Options;
use crate::pass::Pass;
use crate::space::Space;

/// How many conditions describe one set.
const MOST_REGIONS: usize = 3;
/// How many rows are widened for each; the one that covers most is kept.
const SEEDS: usize = 3;
/// A condition with fewer samples than this for each of its parts may well fit them by chance.
const SAMPLES_PER_LIMIT: usize = 16;

/// A condition under which something always happens, among the states tried.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// What the survey's own given condition says is not repeated.
    pub condition: Condition,
    /// How many of the states meet it, and no earlier region of the same list.
    pub states: u64,
}

/// A set of rows, a bit for each.
#[derive(Clone)]
struct Rows(Vec<u64>);

impl Rows {
    fn with(mut self, others: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(&others.0).for_each(|(ours, &theirs)| *ours = join(*ours, theirs));
        self
    }

    fn and(self, others: &Self) -> Self {
        self.with(others, |ours, theirs| ours & theirs)
    }

    fn without(self, others: &Self) -> Self {
        self.with(others, |ours, theirs| ours & !theirs)
    }

    fn count_in(&self, others: &Self) -> usize {
        self.0.iter().zip(&others.0).map(|(ours, theirs)| (ours & theirs).count_ones() as usize).sum()
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(position, &word)| {
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&word| word != 0).map(move |word| position * 64 + word.trailing_zeros() as usize)
        })
    }
}

/// Every row's cells, kept by axis and then by bit, so that a test of all rows takes a few operations per 64.
pub(crate) struct Table<'a> {
    space: &'a Space,
    planes: Vec<Vec<Rows>>,
    all: Rows,
}

/// The cells that a condition allows on one axis, and the rows that are in them.
struct Limit {
    axis: usize,
    chosen: Vec<bool>,
    rows: Rows,
}

impl<'a> Table<'a> {
    pub(crate) fn new(space: &'a Space, options: &Options<'_>) -> Self {
        let widths = space.axes.list.iter().map(|axis| (usize::BITS - (axis.cells.len() - 1).leading_zeros()) as usize);
        let blank = |words| widths.clone().map(|width| vec![Rows(vec![0; words]); width]).collect::<Vec<_>>();
        let parts = Pass::new("describing", space.rows, options).run(|rows| {
            let (mut planes, mut cells) = (blank(rows.len().div_ceil(64)), Vec::new());
            for (offset, row) in rows.enumerate() {
                space.row(row, &mut cells);
                for (planes, cell) in planes.iter_mut().zip(&cells) {
                    for (bit, plane) in planes.iter_mut().enumerate() {
                        plane.0[offset / 64] |= u64::from(cell >> bit & 1) << (offset % 64);
                    }
                }
            }
            planes
        });
        let mut planes = blank(0);
        for part in parts {
            planes.iter_mut().flatten().zip(part.iter().flatten()).for_each(|(whole, part)| whole.0.extend(&part.0));
        }
        Self { space, planes, all: Self::rows(space, 0..space.rows) }
    }

    fn rows(space: &Space, members: impl Iterator<Item = u32>) -> Rows {
        let mut rows = Rows(vec![0; space.rows.div_ceil(64) as usize]);
        members.for_each(|row| rows.0[row as usize / 64] |= 1 << (row % 64));
        rows
    }

    /// A few conditions that hold only in these rows, and together in as many of them as they can.
    pub(crate) fn describe(&self, members: &[u32]) -> Vec<Region> {
        let mut left = Self::rows(self.space, members.iter().copied());
        let outsiders = self.all.clone().without(&left);
        let mut regions = Vec::new();
        while regions.len() < MOST_REGIONS {
            let count = left.count_in(&self.all);
            let seeds = left.iter().step_by(count.div_ceil(SEEDS).max(1));
            let widened = seeds.map(|seed| self.widen(seed, &left, &outsiders)).map(|limits| {
                let covered = limits.iter().fold(left.clone(), |rows, limit| rows.and(&limit.rows));
                (covered.count_in(&self.all), limits, covered)
            });
            let Some((states, limits, covered)) = widened.max_by_key(|it| (it.0, std::cmp::Reverse(it.1.len()))) else {
                break;
            };
            if self.space.coverage.seed.is_some() && states < SAMPLES_PER_LIMIT * limits.len() {
                break;
            }
            regions.push(Region { condition: self.condition(limits), states: states as u64 });
            left = left.without(&covered);
        }
        regions
    }

    /// The facts whose values in one of these rows are enough to make it one of them.
    pub(crate) fn causes(&self, row: u32, members: &[u32]) -> Vec<FactId> {
        let members = Self::rows(self.space, members.iter().copied());
        let limits = self.widen(row as usize, &members, &self.all.clone().without(&members));
        limits.iter().map(|limit| self.space.axes.list[limit.axis].fact).collect()
    }

    fn cell(&self, axis: usize, row: usize) -> usize {
        let bits = self.planes[axis].iter().map(|plane| (plane.0[row / 64] >> (row % 64) & 1) as usize);
        bits.rfold(0, |cell, bit| cell << 1 | bit)
    }

    fn at_least(&self, axis: usize, cell: usize) -> Rows {
        if cell >> self.planes[axis].len() != 0 {
            return self.all.clone().without(&self.all);
        }
        self.planes[axis].iter().enumerate().fold(self.all.clone(), |rows, (bit, plane)| match cell >> bit & 1 {
            1 => rows.and(plane),
            _ => rows.with(plane, |ours, theirs| ours | theirs),
        })
    }

    fn limit(&self, axis: usize, chosen: Vec<bool>) -> Limit {
        let (mut rows, mut start) = (self.all.clone(), 0);
        for run in chosen.chunk_by(PartialEq::eq) {
            if !run[0] {
                rows = rows.without(&self.at_least(axis, start).without(&self.at_least(axis, start + run.len())));
            }
            start += run.len();
        }
        Limit { axis, chosen, rows }
    }

    fn is_number(&self, axis: usize) -> bool {
        self.space.universe[self.space.axes.list[axis].fact].kind.bounds().is_some()
    }

    fn widen(&self, seed: usize, members: &Rows, outsiders: &Rows) -> Vec<Limit> {
        // A number is held from below and from above by two limits, so that either can go without the other.
        let mut limits = Vec::new();
        for (axis, it) in self.space.axes.list.iter().enumerate() {
            let own = self.cell(axis, seed);
            let sides: &[fn(&usize, &usize) -> bool] =
                if self.is_number(axis) { &[usize::ge, usize::le] } else { &[usize::eq] };
            limits.extend(
                sides.iter().map(|side| self.limit(axis, (0..it.cells.len()).map(|cell| side(&cell, &own)).collect())),
            );
        }
        // The limits that tell least about the set are the first to go. Among samples, chance would let any go.
        let (inside, outside) = (members.count_in(&self.all) as i128, outsiders.count_in(&self.all) as i128);
        limits.sort_by_cached_key(|limit| {
            let (ours, theirs) = (limit.rows.count_in(members) as i128, limit.rows.count_in(outsiders) as i128);
            (ours + 1) * (outside + 1) * 1000 / ((theirs + 1) * (inside + 1))
        });
        let needed = self.revise(limits, outsiders, |limit, _| limit);
        self.revise(needed, outsiders, |limit, strays| self.loosen(&limit, seed, strays))
    }

    /// Drops each limit in turn that keeps no outsider out, and lets `keep` change each that does.
    fn revise(&self, limits: Vec<Limit>, outsiders: &Rows, keep: impl Fn(Limit, &Rows) -> Limit) -> Vec<Limit> {
        let mut past_later = vec![outsiders.clone()];
        for limit in limits.iter().skip(1).rev() {
            past_later.push(past_later[past_later.len() - 1].clone().and(&limit.rows));
        }
        let (mut kept, mut past_earlier) = (Vec::new(), self.all.clone());
        for (limit, past_later) in limits.into_iter().zip(past_later.into_iter().rev()) {
            let strays = past_later.and(&past_earlier);
            if strays.iter().next().is_some() {
                let limit = keep(limit, &strays);
                past_earlier = past_earlier.and(&limit.rows);
                kept.push(limit);
            }
        }
        kept
    }

    /// The widest limit that still keeps the strays out.
    fn loosen(&self, limit: &Limit, seed: usize, strays: &Rows) -> Limit {
        let mut chosen = vec![true; limit.chosen.len()];
        strays.iter().for_each(|row| chosen[self.cell(limit.axis, row)] = false);
        if self.is_number(limit.axis) {
            let (below, above) = chosen.split_at_mut(self.cell(limit.axis, seed));
            below.iter_mut().rev().skip_while(|chosen| **chosen).for_each(|chosen| *chosen = false);
            above.iter_mut().skip_while(|chosen| **chosen).for_each(|chosen| *chosen = false);
        }
        self.limit(limit.axis, chosen)
    }

    fn condition(&self, mut limits: Vec<Limit>) -> Condition {
        limits.sort_by_key(|limit| self.space.axes.list[limit.axis].fact);
        let parts = limits.chunk_by(|one, other| one.axis == other.axis).flat_map(|limits| {
            let axis = &self.space.axes.list[limits[0].axis];
            let chosen: Vec<_> = (0..axis.cells.len()).map(|cell| limits.iter().all(|it| it.chosen[cell])).collect();
            axis.condition(&self.space.universe[axis.fact], &chosen)
        });
        Condition::All(parts.collect())
    }
}
