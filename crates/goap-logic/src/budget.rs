//! A count of the work that is left, which keeps the time for a huge file in step with its size.

use std::cell::Cell;

use goap_core::Definition;

pub(crate) struct Budget(Cell<usize>);

impl Budget {
    /// `base`, and `per_part` more for each action and goal.
    pub(crate) fn new(base: usize, per_part: usize, definition: &Definition) -> Self {
        Self(Cell::new(base + per_part * (definition.actions().len() + definition.goals().len())))
    }

    pub(crate) fn left(&self) -> usize {
        self.0.get()
    }

    /// Takes from it, and says whether any is left.
    pub(crate) fn spend(&self, work: usize) -> bool {
        self.0.set(self.left().saturating_sub(work));
        self.left() > 0
    }
}
