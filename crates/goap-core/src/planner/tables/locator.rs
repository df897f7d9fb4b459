//! Finds a state's entry in every table at once.
//!
//! An entry is a sum with one term for each variable. Where each key is a class, that term is linear in the key's
//! bits, so the sum can be taken over fixed slices of the frame, however the variables lie across them.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::super::task::{Stretch, Task};
use super::MOST_TABLES;
use super::classes::Classes;
use super::projection::Digit;
use crate::definition::Field;

const SLICE_BITS: u32 = 5;
const SLICE_VALUES: usize = 1 << SLICE_BITS;

/// A position in each table, in 16 bits each. No real state's position overflows, so four are added at a time.
#[derive(Clone, Copy, Default)]
pub(super) struct Entries([u64; MOST_TABLES / 4]);

impl Entries {
    #[inline(always)]
    pub(super) fn of(&self, table: usize) -> u16 {
        (self.0[table / 4] >> (table % 4 * 16)) as u16
    }

    #[inline(always)]
    fn add(&mut self, term: &Self, times: u64) {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, term.0);
        let plus = |sum: u64, term: u64| sum.wrapping_add(term.wrapping_mul(times));
        self.0 = [plus(a, e), plus(b, f), plus(c, g), plus(d, h)];
    }
}

/// A few bits of a word, and what each of their values adds.
struct Slice {
    word: u32,
    shift: u32,
    terms: [Entries; SLICE_VALUES],
}

/// A variable whose classes are runs of keys.
struct Banded {
    key: Field,
    cuts: Stretch,
    /// What each cut at or below the key adds.
    strides: Entries,
}

#[derive(Default)]
pub(super) struct Locator {
    slices: Box<[Slice]>,
    banded: Box<[Banded]>,
    cuts: Box<[u64]>,
}

impl Locator {
    /// Takes the digits of each table.
    pub(super) fn new<'a>(task: &Task, classes: &[Classes], tables: impl Iterator<Item = &'a [Digit]>) -> Self {
        let mut strides = BTreeMap::<_, Entries>::new();
        for (table, digits) in tables.enumerate() {
            for digit in digits {
                strides.entry(digit.variable as usize).or_default().0[table / 4] |=
                    (digit.stride as u64) << (table % 4 * 16);
            }
        }
        let (mut slices, mut banded, mut cuts) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (variable, strides) in strides {
            let (key, classes) = (task.frame.variables[variable].key, &classes[variable]);
            if !classes.are_keys() {
                banded.push(Banded { key, cuts: Stretch::of(&mut cuts, classes.cuts.iter().copied()), strides });
                continue;
            }
            for bit in 0..=classes.cuts.len().ilog2() {
                let (word, place) = (key.word, (key.shift + bit) % SLICE_BITS);
                let (shift, terms) = (key.shift + bit - place, [Entries::default(); SLICE_VALUES]);
                let slice = slices.entry((word, shift)).or_insert(Slice { word, shift, terms });
                for value in (0..SLICE_VALUES).filter(|value| value >> place & 1 != 0) {
                    slice.terms[value].add(&strides, 1 << bit);
                }
            }
        }
        Self { slices: slices.into_values().collect(), banded: banded.into(), cuts: cuts.into() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.slices) + size_of_val(&*self.banded) + size_of_val(&*self.cuts)
    }

    #[inline(always)]
    pub(super) fn locate(&self, frame: &[u64]) -> Entries {
        let mut entries = Entries::default();
        for Slice { word, shift, terms } in &self.slices {
            entries.add(&terms[(frame[*word as usize] >> shift) as usize % SLICE_VALUES], 1);
        }
        for Banded { key, cuts, strides } in &self.banded {
            let key = key.get(frame);
            entries.add(strides, self.cuts[cuts.range()].partition_point(|&cut| cut <= key) as u64);
        }
        entries
    }
}
