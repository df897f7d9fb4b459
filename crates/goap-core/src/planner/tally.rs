//! Counts the shortcuts that searches take, so that tests can show that each was put to the proof.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shortcut {
    /// A plan was read off an exact table.
    Walk,
    /// A table's plan was too long or used an excluded action.
    WalkAbandoned,
    /// The estimate was exact, and led to the goal.
    Descent,
    /// An operator was not tried since it would do no good.
    UselessStep,
    /// A hook's question waited in the queue.
    Question,
    /// A table showed that a state has no plan.
    DeadEnd,
    /// The relaxed test showed that the query has none.
    Unreachable,
    /// A stubborn set left out an operator.
    Reordering,
    /// A path could not arrive within the depth limit.
    TooDeep,
    /// The search began again to keep shorter paths.
    Restart,
    /// An int was too near a far bound for the goal's usual model.
    NearFarBound,
}

#[cfg(test)]
impl Shortcut {
    pub(super) const ALL: [Self; 11] = [
        Self::Walk,
        Self::WalkAbandoned,
        Self::Descent,
        Self::UselessStep,
        Self::Question,
        Self::DeadEnd,
        Self::Unreachable,
        Self::Reordering,
        Self::TooDeep,
        Self::Restart,
        Self::NearFarBound,
    ];
}

/// Outside tests it is empty and does nothing.
#[derive(Default)]
pub(super) struct Tally {
    #[cfg(test)]
    pub(super) counts: alloc::collections::BTreeMap<Shortcut, u64>,
}

impl Tally {
    #[inline]
    pub(super) fn note(&mut self, _shortcut: Shortcut) {
        #[cfg(test)]
        {
            *self.counts.entry(_shortcut).or_default() += 1;
        }
    }
}
