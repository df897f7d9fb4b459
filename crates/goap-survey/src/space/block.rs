//! Axes that are tied together by a latch or by the given condition, and the combinations of cells that they allow.

use std::ops::{ControlFlow, Range};

use goap_core::definition::{Condition, LatchDef, Operand};
use goap_core::{FactId, Value};
use goap_logic::{facts_in, latch::forced, may_hold};

use super::{Axes, Random};
use crate::Error;

const RANDOM_TRIES: u32 = 64;
const STEPS_PER_DRAW: u64 = 10_000;

/// What a state must meet.
pub(crate) enum Constraint {
    Given(Condition),
    /// An output agrees with its source. In a diff, each archetype may have a latch for it.
    Latch(Vec<LatchDef>),
}

impl Constraint {
    pub(crate) fn facts(&self) -> Vec<FactId> {
        match self {
            Self::Given(condition) => facts_in(condition),
            Self::Latch(latches) => latches.iter().flat_map(|latch| [latch.source, latch.output]).collect(),
        }
    }

    /// Whether the values that are known leave it a chance.
    fn may_hold(&self, known: &impl Fn(FactId) -> Option<Value>) -> bool {
        match self {
            Self::Given(condition) => may_hold(condition, |fact, how, operand| {
                let other = match operand {
                    Operand::Value(value) => Some(value),
                    Operand::Fact(other) => known(other),
                };
                known(fact).zip(other).is_none_or(|(value, other)| how.holds(value, other))
            }),
            // Each archetype runs its own latch on the output, so both values count if any is inside its band.
            Self::Latch(latches) => {
                let output = |latch: &LatchDef| forced(latch, known(latch.source)?);
                latches.iter().any(|latch| output(latch).is_none())
                    || known(latches[0].output).is_none_or(|value| Some(value) == output(&latches[0]))
            }
        }
    }
}

pub(crate) struct Block {
    /// Its axes, and so its part of a row.
    pub(crate) span: Range<usize>,
    constraints: Vec<Constraint>,
    /// The allowed combinations, one after another. There is at least one.
    listed: Vec<u32>,
    complete: bool,
}

impl Block {
    /// Lists the combinations, unless there are more than `most`.
    pub(crate) fn new(span: Range<usize>, constraints: Vec<Constraint>, axes: &Axes, most: u32) -> Result<Self, Error> {
        let mut block = Self { span, constraints, listed: Vec::new(), complete: false };
        let width = block.span.len();
        let mut cells = vec![0; width];
        let mut random = Random::new(0, 0);
        let hits = (0..RANDOM_TRIES).filter(|_| block.try_at_random(axes, &mut random, &mut cells)).count();
        let all: f64 = axes.list[block.span.clone()].iter().map(|axis| axis.cells.len() as f64).product();
        let far_too_many = hits >= 8 && all * hits as f64 / f64::from(RANDOM_TRIES) > 16.0 * f64::from(most);
        let most_cells = if far_too_many { 0 } else { most as usize * width };

        let mut listed = Vec::new();
        let steps = 8 * u64::from(most) + STEPS_PER_DRAW + 2 * width as u64;
        block.complete = block.walk(axes, &vec![0; width], steps, |cells| {
            listed.extend_from_slice(cells);
            if listed.len() > most_cells { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if listed.is_empty() {
            return Err(if block.complete { Error::NoState } else { Error::NoStateFound });
        }
        listed.truncate(if block.complete { usize::MAX } else { width });
        listed.shrink_to_fit();
        Ok(Self { listed, ..block })
    }

    /// How many combinations there are, if they are listed.
    pub(crate) fn count(&self) -> Option<u32> {
        self.complete.then(|| (self.listed.len() / self.span.len()) as u32)
    }

    pub(crate) fn combination(&self, position: u32) -> &[u32] {
        &self.listed[position as usize * self.span.len()..][..self.span.len()]
    }

    /// Picks a combination: evenly, unless they are too many to list and too rare to hit upon.
    pub(crate) fn draw(&self, axes: &Axes, random: &mut Random, cells: &mut [u32]) {
        if let Some(count) = self.count() {
            return cells.copy_from_slice(self.combination(random.below(count)));
        }
        if !(0..RANDOM_TRIES).any(|_| self.try_at_random(axes, random, cells)) {
            let starts = cells.to_vec();
            cells.copy_from_slice(self.combination(0));
            self.walk(axes, &starts, STEPS_PER_DRAW, |found| {
                cells.copy_from_slice(found);
                ControlFlow::Break(())
            });
        }
    }

    fn try_at_random(&self, axes: &Axes, random: &mut Random, cells: &mut [u32]) -> bool {
        for (cell, axis) in cells.iter_mut().zip(&axes.list[self.span.clone()]) {
            *cell = random.below(axis.cells.len() as u32);
        }
        self.allows(axes, cells)
    }

    /// Whether the cells of the first few axes leave every constraint a chance.
    pub(crate) fn allows(&self, axes: &Axes, cells: &[u32]) -> bool {
        let known = |fact: FactId| {
            let axis = axes.position(fact)?;
            Some(axes.list[axis].cells[*cells.get(axis - self.span.start)? as usize].value)
        };
        self.constraints.iter().all(|constraint| constraint.may_hold(&known))
    }

    /// Visits the allowed combinations, with each axis going round from its start. Returns whether it saw them all.
    fn walk(&self, axes: &Axes, starts: &[u32], steps: u64, mut visit: impl FnMut(&[u32]) -> ControlFlow<()>) -> bool {
        let size = |depth: usize| axes.list[self.span.start + depth].cells.len() as u32;
        let mut cells = vec![starts[0]];
        for _ in 0..steps {
            if self.allows(axes, &cells) {
                if cells.len() < starts.len() {
                    cells.push(starts[cells.len()]);
                    continue;
                }
                if visit(&cells).is_break() {
                    return false;
                }
            }
            loop {
                let Some(cell) = cells.pop() else { return true };
                let next = (cell + 1) % size(cells.len());
                if next != starts[cells.len()] {
                    cells.push(next);
                    break;
                }
            }
        }
        false
    }
}
