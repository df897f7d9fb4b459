//! A task as seen through the classes of a few variables. Every real step is a step here too.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::super::keys::{Span, Update};
use super::super::task::{Operator, Task};
use super::classes::Classes;
use crate::Definition;

/// A variable of the pattern, as a digit of a table's entries.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    pub(super) variable: u32,
    pub(super) classes: usize,
    pub(super) stride: usize,
}

/// One way in which an operator can move one digit: to any class from `first` to `last`, from `back` classes on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leg {
    pub(super) digit: usize,
    pub(super) back: i32,
    pub(super) first: usize,
    pub(super) last: usize,
}

/// Operators that look the same through the pattern.
pub(super) struct Label {
    /// The legs of each digit that they need or change, sorted by digit.
    pub(super) legs: Vec<Leg>,
    pub(super) operators: Vec<usize>,
}

impl Label {
    pub(super) fn legs_by_digit(&self) -> impl Iterator<Item = &[Leg]> {
        self.legs.chunk_by(|a, b| a.digit == b.digit)
    }
}

pub(super) struct Projection {
    pub(super) digits: Vec<Digit>,
    pub(super) entries: usize,
    pub(super) labels: Vec<Label>,
    /// Whether each operator takes all keys of a class to one class.
    pub(super) faithful: bool,
}

impl Projection {
    /// Gives up when the work runs out.
    pub(super) fn new(
        (definition, task): (&Definition, &Task),
        classes: &[Classes],
        pattern: &[u32],
        work: &mut u64,
    ) -> Option<Self> {
        let mut projection = Self { digits: Vec::new(), entries: 1, labels: Vec::new(), faithful: true };
        for &variable in pattern {
            let classes = classes[variable as usize].count();
            projection.digits.push(Digit { variable, classes, stride: projection.entries });
            projection.entries *= classes;
        }
        let mut digit_of = vec![None; classes.len()];
        pattern.iter().enumerate().for_each(|(digit, &variable)| digit_of[variable as usize] = Some(digit));

        *work = work.checked_sub(task.size())?;
        let mut labels = BTreeMap::<_, Vec<_>>::new();
        let mut legs = Vec::new();
        for (at, operator) in task.operators.iter().enumerate() {
            if task.edits_of(operator).iter().any(|edit| digit_of[edit.variable as usize].is_some()) {
                legs.clear();
                projection.add_legs((definition, task), classes, &digit_of, operator, &mut legs);
                *work = work.checked_sub(8 * legs.len() as u64)?;
                merge(&mut legs);
                labels.entry(legs.clone()).or_default().push(at);
            }
        }
        projection.labels = labels.into_iter().map(|(legs, operators)| Label { legs, operators }).collect();
        projection.labels.sort_unstable_by_key(|label| label.operators[0]);
        Some(projection)
    }

    fn add_legs(
        &mut self,
        (definition, task): (&Definition, &Task),
        classes: &[Classes],
        digit_of: &[Option<usize>],
        operator: &Operator,
        legs: &mut Vec<Leg>,
    ) {
        let edits = task.edits_of(operator);
        for need in task.needs_of(&operator.clause) {
            let unchanged = edits.binary_search_by_key(&need.variable, |edit| edit.variable).is_err();
            if let Some(digit) = digit_of[need.variable as usize].filter(|_| unchanged) {
                let (first, last) = classes[need.variable as usize].touched(need.span());
                legs.push(Leg { digit, back: 0, first, last });
            }
        }
        for edit in edits {
            let Some(digit) = digit_of[edit.variable as usize] else { continue };
            let classes = &classes[edit.variable as usize];
            let fact = &definition.facts()[task.frame.variables[edit.variable as usize].fact as usize];
            let allowed = task.allowed(&operator.clause, edit.variable);
            let (lowest, highest) = classes.touched(allowed);
            let leg = |back: i32, first: usize, last: usize| Leg { digit, back, first, last };
            if edit.update == Update::Unknown {
                // From any allowed class to any class, by distance, which is not quadratic as the pairs are.
                let (lowest, highest, top) = (lowest as i32, highest as i32, classes.count() as i32 - 1);
                let reached =
                    |back: i32| leg(back, (lowest - back).max(0) as usize, (highest - back).min(top) as usize);
                legs.extend((lowest - top..=highest).map(reached));
                continue;
            }
            for from in lowest..=highest {
                let keys: Span = classes.span(from).meet(allowed).unwrap_or(allowed);
                let (first, last) = classes.touched(edit.update.image(fact, keys));
                self.faithful &= first == last;
                legs.extend((first..=last).map(|to| leg(from as i32 - to as i32, to, to)));
            }
        }
    }

    /// The combinations of legs, and the pairs of entries that they join.
    pub(super) fn moves_and_transitions(&self) -> (u64, u64) {
        self.labels.iter().fold((0, 0), |(all_moves, all_transitions): (u64, u64), label| {
            let (mut moves, mut transitions, mut loops) = (1_u64, self.entries as u64, self.entries as u64);
            for legs in label.legs_by_digit() {
                let classes = self.digits[legs[0].digit].classes as u64;
                let width = |leg: &Leg| (leg.last - leg.first + 1) as u64;
                moves = moves.saturating_mul(legs.len() as u64);
                transitions = (transitions / classes).saturating_mul(legs.iter().map(width).sum());
                loops = loops / classes * legs.iter().filter(|leg| leg.back == 0).map(width).sum::<u64>();
            }
            (all_moves.saturating_add(moves), all_transitions.saturating_add(transitions.saturating_sub(loops)))
        })
    }
}

/// Sorts legs, and joins those that move neighbouring classes by the same distance.
fn merge(legs: &mut Vec<Leg>) {
    legs.sort_unstable();
    legs.dedup_by(|next, kept| {
        let adjoins = (next.digit, next.back, next.first) == (kept.digit, kept.back, kept.last + 1);
        kept.last = if adjoins { next.last } else { kept.last };
        adjoins
    });
}
