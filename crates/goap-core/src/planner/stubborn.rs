//! Strong stubborn sets (after Valmari): of the many orders of independent actions, a search tries one.
//!
//! A state's set holds an operator of every plan. With each member that does not apply, it holds operators one of which
//! must come before that member; with each that applies, those that the member cannot be moved ahead of. So the first
//! member in any plan applies now and can move to the front, which changes neither the plan's cost nor its length.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::bits::{self, count, has, insert};
use super::keys::{Span, Update};
use super::sieve::{FEW_BLOCKS, Sieve};
use super::task::{Clause, Task};
use crate::hash::StableHash;

/// A set has one word, or this many. Pruning needs to know of every block which operators apply.
const WIDE: usize = FEW_BLOCKS;
/// The arbitrary states on which preparation tries them.
const SAMPLES: u64 = 12;
/// If they keep less than this share of the operators there, a search uses them from its start.
const EAGER_PERCENT: u64 = 55;
/// A search drops them if, after so many states, they have kept this share or more.
const TRIAL_STATES: u64 = 8;
const WORTHWHILE_PERCENT: u64 = 70;

pub(super) struct Stubborn {
    words: usize,
    /// Whether they prune so much that even a short search gains by them.
    pub(super) eager: bool,
    /// For each operator, those that it cannot be moved ahead of.
    blockers: Box<[u64]>,
    /// For each need, the operators of which one must run for it to hold: if its key is too high, then if too low.
    enablers: Box<[u64]>,
    /// The operators that write what the target reads beyond its clauses.
    target_writers: Box<[u64]>,
}

/// Whether stubborn sets spare enough in one search to be worth their time.
#[derive(Default)]
pub(super) struct Trial {
    states: u64,
    offered: u64,
    kept: u64,
}

impl Trial {
    pub(super) fn record(&mut self, offered: u32, kept: u32) {
        self.states += 1;
        self.offered += u64::from(offered);
        self.kept += u64::from(kept);
    }

    /// They get a new trial each time that the search doubles in size.
    #[inline]
    pub(super) fn goes_on(&mut self, expanded: u64) -> bool {
        if expanded.is_power_of_two() {
            *self = Self::default();
        }
        self.states < TRIAL_STATES || self.kept * 100 < self.offered * WORTHWHILE_PERCENT
    }
}

/// The operators that have to do with one variable.
#[derive(Clone, Default)]
struct Users {
    writers: Vec<(usize, Update)>,
    needers: Vec<(usize, Span)>,
    readers: Vec<usize>,
}

impl Stubborn {
    /// Analyses a task of one target, unless it is too large or the work that this takes is not left.
    pub(super) fn new(task: &Task, sieve: &Sieve, work: &mut u64) -> Option<Self> {
        let count = task.operators.len();
        if !(2..=64 * WIDE).contains(&count) {
            return None;
        }
        let users = users(task);
        let pairs = users.iter().map(|it| it.writers.len() * (it.writers.len() + it.needers.len() + it.readers.len()));
        *work = work.checked_sub(SAMPLES * task.size() + pairs.map(|pairs| pairs as u64).sum::<u64>())?;

        let words = if count <= 64 { 1 } else { WIDE };
        let mut blockers = vec![0; count * words];
        for (users, variable) in users.iter().zip(&task.frame.variables) {
            users.note_blockers(variable.top, |first, second| insert(&mut blockers[first * words..], second));
        }
        let mut enablers = vec![0; task.needs.len() * 2 * words];
        for (need, sets) in task.needs.iter().zip(enablers.chunks_mut(2 * words)) {
            let (too_high, too_low) = sets.split_at_mut(words);
            users[need.variable as usize].note_enablers(need.span(), too_high, too_low);
        }
        let mut target_writers = vec![0; words];
        for &variable in &task.reads[task.targets[0].reads.range()] {
            users[variable as usize].writers.iter().for_each(|&(writer, _)| insert(&mut target_writers, writer));
        }
        let [blockers, enablers, target_writers] = [blockers, enablers, target_writers].map(Box::from);
        let stubborn = Self { words, eager: false, blockers, enablers, target_writers };
        let sample = stubborn.sample(task, sieve);
        Some(Self { eager: sample.kept * 100 < sample.offered * EAGER_PERCENT, ..stubborn })
    }

    fn sample(&self, task: &Task, sieve: &Sieve) -> Trial {
        let enabled: Vec<_> = bits::all(task.operators.len()).collect();
        let (mut trial, mut frame) = (Trial::default(), vec![0; task.frame.words]);
        for sample in 0..SAMPLES {
            for variable in &task.frame.variables {
                let arbitrary = StableHash::new().word(sample).word(variable.fact.into()).word(0).finish() >> 24;
                variable.key.set(&mut frame, arbitrary % (variable.top + 1));
            }
            if !task.clauses.iter().any(|clause| task.holds(clause, &frame)) {
                let sifted =
                    enabled.iter().enumerate().map(|(block, &enabled)| sieve.sift(task, &frame, block, enabled));
                let (applicable, mut chosen): (Vec<_>, Vec<_>) = sifted.unzip();
                let offered = count(&chosen);
                self.prune(task, &frame, (&enabled, &applicable), &mut chosen);
                trial.record(offered, count(&chosen));
            }
        }
        trial
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.blockers) + size_of_val(&*self.enablers) + size_of_val(&*self.target_writers)
    }

    /// Takes from `chosen` the operators that a state which is not the goal need not try.
    pub(super) fn prune(&self, task: &Task, frame: &[u64], sets: (&[u64], &[u64]), chosen: &mut [u64]) {
        match self.words {
            1 => self.prune_in::<1>(task, frame, sets, chosen),
            _ => self.prune_in::<WIDE>(task, frame, sets, chosen),
        }
    }

    fn prune_in<const N: usize>(&self, task: &Task, frame: &[u64], sets: (&[u64], &[u64]), chosen: &mut [u64]) {
        let padded = |set: &[u64]| core::array::from_fn(|word| set.get(word).copied().unwrap_or(0));
        let [enabled, applies, candidates]: [[u64; N]; 3] = [sets.0, sets.1, chosen].map(padded);
        let mut set = Closure { outside: enabled, queued: [0; N] };
        for clause in task.clauses_of(&task.targets[0]) {
            set.add(self.fewest_enablers(task, clause, frame, &set).unwrap_or(&self.target_writers.as_chunks().0[0]));
        }
        while let Some(operator) = set.next() {
            if has(&applies, operator) {
                set.add(&self.blockers.as_chunks().0[operator]);
            } else if let Some(enablers) = self.fewest_enablers(task, &task.operators[operator].clause, frame, &set) {
                set.add(enablers);
            }
            if set.newcomers(&candidates) == [0; N] {
                return;
            }
        }
        chosen.iter_mut().zip(set.outside).for_each(|(chosen, outside)| *chosen &= !outside);
    }

    /// The enablers of the unmet need that would add the least to the set.
    #[inline]
    fn fewest_enablers<const N: usize>(
        &self,
        task: &Task,
        clause: &Clause,
        frame: &[u64],
        set: &Closure<N>,
    ) -> Option<&[u64; N]> {
        let unmet = clause.needs.range().zip(task.needs_of(clause)).filter(|(_, need)| !need.holds(frame));
        let enablers = unmet.map(|(at, need)| &self.enablers.as_chunks().0[2 * at + usize::from(need.is_short(frame))]);
        enablers.min_by_key(|enablers| count(&set.newcomers(enablers)))
    }
}

/// A stubborn set while it grows.
struct Closure<const N: usize> {
    /// The enabled operators that are not members.
    outside: [u64; N],
    /// The members whose consequences are still to be added.
    queued: [u64; N],
}

impl<const N: usize> Closure<N> {
    #[inline]
    fn newcomers(&self, operators: &[u64; N]) -> [u64; N] {
        core::array::from_fn(|word| operators[word] & self.outside[word])
    }

    #[inline]
    fn add(&mut self, operators: &[u64; N]) {
        for (word, new) in self.newcomers(operators).into_iter().enumerate() {
            self.queued[word] |= new;
            self.outside[word] &= !new;
        }
    }

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (at, word) = self.queued.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(at * 64 + bit)
    }
}

fn users(task: &Task) -> Vec<Users> {
    let mut users = vec![Users::default(); task.frame.variables.len()];
    for (at, operator) in task.operators.iter().enumerate() {
        task.edits_of(operator).iter().for_each(|edit| users[edit.variable as usize].writers.push((at, edit.update)));
        for need in task.needs_of(&operator.clause) {
            users[need.variable as usize].needers.push((at, need.span()));
        }
        task.reads[operator.reads.range()].iter().for_each(|&variable| users[variable as usize].readers.push(at));
    }
    users
}

impl Users {
    /// Reports each pair of operators where this variable keeps the first from moving ahead of the second.
    fn note_blockers(&self, top: u64, mut blocked: impl FnMut(usize, usize)) {
        for &(writer, update) in &self.writers {
            for &(other, theirs) in &self.writers {
                match (update, theirs) {
                    (Update::Step(_), Update::Step(_)) => {}
                    (Update::Set(ours), Update::Set(theirs)) if ours == theirs => {}
                    _ => blocked(writer, other),
                }
            }
            for &(needer, span) in &self.needers {
                let spoils = match update {
                    Update::Set(key) => !span.contains(key),
                    _ => update.raises() && span.high < top || update.lowers(top) && span.low > 0,
                };
                if spoils {
                    blocked(writer, needer);
                }
            }
            for &reader in &self.readers {
                blocked(writer, reader);
                blocked(reader, writer);
            }
        }
    }

    fn note_enablers(&self, span: Span, too_high: &mut [u64], too_low: &mut [u64]) {
        // Where the key can also be added to, setting it past the span is a way in.
        let counts = self.writers.iter().any(|(_, update)| update.is_relative());
        for &(writer, update) in &self.writers {
            let (lowers, raises) = match update {
                Update::Set(key) if counts => (key <= span.high, key >= span.low),
                Update::Set(key) => (span.contains(key), span.contains(key)),
                _ => (update.lowers(u64::MAX), update.raises()),
            };
            if lowers {
                insert(too_high, writer);
            }
            if raises {
                insert(too_low, writer);
            }
        }
    }
}
