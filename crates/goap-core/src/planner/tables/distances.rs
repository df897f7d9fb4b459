//! Fills a table by Dijkstra's algorithm, backwards from the goal.

use alloc::vec;
use alloc::vec::Vec;

use super::super::bits::{insert, ones, remove};
use super::projection::{Digit, Leg, Projection};

/// The distance of an entry from which the goal cannot be reached.
pub(super) const DEAD_END: u16 = u16::MAX;
/// Greater distances count as this.
pub(super) const FARTHEST: u16 = DEAD_END - 1;

/// One leg for each digit of a label, so that it leads to an entry from the one `back` entries on.
#[derive(Clone, Copy)]
struct Move {
    back: i32,
    label: u32,
    cost: u16,
}

/// The moves of a projection, indexed by the entry that they lead to.
pub(super) struct Graph {
    moves: Vec<Move>,
    entries: usize,
    /// The words in a set of moves.
    words: usize,
    /// An entry is `high * split + low`. The moves that lead to it are those in both its sets.
    split: u32,
    by_low: Vec<u64>,
    by_high: Vec<u64>,
}

impl Graph {
    /// Takes the cost of each label.
    pub(super) fn new(projection: &Projection, costs: &[u16]) -> Self {
        let (mut moves, mut legs_of_moves) = (Vec::new(), Vec::new());
        for ((label, legs), &cost) in (0..).zip(&projection.labels).zip(costs) {
            let choices: Vec<_> = legs.legs_by_digit().collect();
            for combination in 0..choices.iter().map(|legs| legs.len()).product() {
                let (mut rest, mut back, start) = (combination, 0, legs_of_moves.len());
                for legs in &choices {
                    let leg = &legs[rest % legs.len()];
                    rest /= legs.len();
                    back += leg.back * projection.digits[leg.digit].stride as i32;
                    legs_of_moves.push((moves.len(), leg));
                }
                if back == 0 { legs_of_moves.truncate(start) } else { moves.push(Move { back, label, cost }) }
            }
        }
        let words = moves.len().div_ceil(64).max(1);
        let by_class = sets_by_class(&projection.digits, &legs_of_moves, moves.len(), words);
        let low_digits = projection.digits.partition_point(|digit| digit.stride < projection.entries.isqrt());
        let [by_low, by_high] =
            [&by_class[..low_digits], &by_class[low_digits..]].map(|sets| intersections(sets, words));
        Self { moves, entries: projection.entries, words, split: (by_low.len() / words) as u32, by_low, by_high }
    }

    /// Visits the moves among `live` that lead to an entry, each with the entry that it comes from.
    #[inline(always)]
    fn for_each_arrival(&self, entry: u32, live: &[u64], mut visit: impl FnMut(usize, Move, usize)) {
        let low = &self.by_low[(entry % self.split) as usize * self.words..][..self.words];
        let high = &self.by_high[(entry / self.split) as usize * self.words..][..self.words];
        for word in 0..self.words {
            for bit in ones(low[word] & high[word] & live[word]) {
                let step = self.moves[word * 64 + bit];
                visit(word * 64 + bit, step, entry.wrapping_add_signed(step.back) as usize);
            }
        }
    }

    fn set_of(&self, member: impl Fn(&Move) -> bool) -> Vec<u64> {
        let mut set = vec![0; self.words];
        (0..self.moves.len()).filter(|&at| member(&self.moves[at])).for_each(|at| insert(&mut set, at));
        set
    }

    /// Each entry's distance to the nearest goal. Whenever one improves, `note` hears of its label and next entry.
    pub(super) fn distances(&self, goals: &[u16], mut note: impl FnMut(usize, u32, u16)) -> Vec<u16> {
        let mut distances = vec![DEAD_END; self.entries];
        goals.iter().for_each(|&goal| distances[usize::from(goal)] = 0);
        // A ring of buckets, one for each distance that a single move can span.
        let dearest = self.moves.iter().map(|step| usize::from(step.cost)).max().unwrap_or(0);
        let last = (dearest + 1).next_power_of_two() - 1;
        let mut ring = vec![Vec::new(); last + 1];
        ring[0].extend_from_slice(goals);
        let (every_move, mut waiting, mut distance) = (self.set_of(|_| true), goals.len(), 0_u16);
        while waiting > 0 {
            let (bucket, mut next) = (usize::from(distance) & last, 0);
            while let Some(&entry) = ring[bucket].get(next) {
                next += 1;
                if distances[usize::from(entry)] != distance {
                    continue;
                }
                self.for_each_arrival(entry.into(), &every_move, |_, step, from| {
                    let through = distance.saturating_add(step.cost).min(FARTHEST);
                    if through < distances[from] {
                        distances[from] = through;
                        ring[usize::from(through) & last].push(from as u16);
                        waiting += 1;
                        note(from, step.label, entry);
                    }
                });
            }
            ring[bucket].clear();
            waiting -= next;
            distance += 1;
        }
        distances
    }

    /// The part of each label's cost that these distances rely on. The rest can go to other tables.
    pub(super) fn costs_used(&self, distances: &[u16], labels: usize) -> Vec<u16> {
        let mut used = vec![0; labels];
        let mut live = self.set_of(|step| step.cost > 0);
        let mut settled = Vec::new();
        for (entry, &distance) in (0..).zip(distances).filter(|&(_, &distance)| distance != DEAD_END) {
            self.for_each_arrival(entry, &live, |at, step, from| {
                let used = &mut used[step.label as usize];
                *used = distances[from].saturating_sub(distance).max(*used);
                if *used == step.cost {
                    settled.push(at);
                }
            });
            settled.drain(..).for_each(|at| remove(&mut live, at));
        }
        used
    }
}

/// For each digit and each of its classes, the set of moves that can end there.
fn sets_by_class(digits: &[Digit], legs: &[(usize, &Leg)], moves: usize, words: usize) -> Vec<Vec<u64>> {
    let mut indifferent = vec![0; words];
    (0..moves).for_each(|at| insert(&mut indifferent, at));
    let mut indifferent = vec![indifferent; digits.len()];
    legs.iter().for_each(|&(at, leg)| remove(&mut indifferent[leg.digit], at));
    let mut sets: Vec<_> = digits.iter().zip(indifferent).map(|(digit, set)| set.repeat(digit.classes)).collect();
    for &(at, leg) in legs {
        (leg.first..=leg.last).for_each(|class| insert(&mut sets[leg.digit][class * words..], at));
    }
    sets
}

/// The intersection of one set from each digit, for every choice of classes, with the first digit counting fastest.
fn intersections(digits: &[Vec<u64>], words: usize) -> Vec<u64> {
    digits.iter().fold(vec![u64::MAX; words], |earlier, sets| {
        let rows = sets.chunks(words).flat_map(|set| earlier.iter().zip(set.iter().cycle()));
        rows.map(|(earlier, set)| earlier & set).collect()
    })
}
