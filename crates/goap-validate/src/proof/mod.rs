//! What the reasoning rules prove. Every answer errs towards "it can happen".

mod achievers;
mod formula;
mod pursuit;
mod relevance;
mod set;
mod solver;
mod states;
mod term;

use std::cell::{Cell, OnceCell};

use goap_core::Definition;
use goap_core::definition::{ActionDef, Condition, LatchDef};

pub(crate) use achievers::Achievers;
pub(crate) use formula::threshold;
use formula::{Formula, Moment};
pub(crate) use pursuit::Pursuits;
pub(crate) use relevance::helpful_actions;
pub(crate) use states::{States, Threshold};

/// The work that one file's hard formulas may take between them, beyond what is in step with their size.
const SPARE_WORK: usize = 5_000_000;

pub(crate) struct Analysis<'d> {
    pub(crate) definition: &'d Definition,
    work_left: Cell<usize>,
    never_ready: OnceCell<Vec<bool>>,
}

impl<'d> Analysis<'d> {
    pub(crate) fn new(definition: &'d Definition) -> Self {
        Self { definition, work_left: Cell::new(SPARE_WORK), never_ready: OnceCell::new() }
    }

    fn now(&self) -> Moment<'d> {
        Moment::before(self.definition)
    }

    fn refutes(&self, formula: &Formula) -> bool {
        let mut work_left = self.work_left.get();
        let impossible = solver::is_impossible(formula, self.definition, &mut work_left);
        self.work_left.set(work_left);
        impossible
    }

    /// Whether no state meets a condition.
    pub(crate) fn never_holds(&self, condition: &Condition) -> bool {
        self.refutes(&self.now().formula(condition, true))
    }

    /// Whether every state meets a condition.
    pub(crate) fn always_holds(&self, condition: &Condition) -> bool {
        self.refutes(&self.now().formula(condition, false))
    }

    /// Whether every state that meets one condition meets another.
    pub(crate) fn implies(&self, premise: &Condition, conclusion: &Condition) -> bool {
        let now = self.now();
        self.refutes(&now.all([now.formula(premise, true), now.formula(conclusion, false)]))
    }

    /// Whether no state meets an action's `requires`.
    pub(crate) fn is_never_ready(&self, action: &ActionDef) -> bool {
        let all = || self.definition.actions().iter().map(|it| self.never_holds(&it.requires)).collect();
        self.never_ready.get_or_init(all)[action.id.index()]
    }

    /// An action's `requires`. A contradiction in it is one mistake, so everything else goes on as if it were mended.
    fn requires(&self, action: &ActionDef) -> Formula {
        if self.is_never_ready(action) { self.now().all([]) } else { self.now().formula(&action.requires, true) }
    }

    /// Whether an action's effects take an int out of its range wherever its `requires` holds.
    pub(crate) fn is_always_blocked(&self, action: &ActionDef) -> bool {
        let now = self.now();
        let in_range = now.within_range(&action.effects);
        in_range != now.all([]) && self.refutes(&now.all([self.requires(action), in_range]))
    }
}

/// Whether some value of a latch's source turns its output to `value`.
pub(crate) fn can_turn(latch: &LatchDef, value: bool, definition: &Definition) -> bool {
    let bounds = definition[latch.source].kind.bounds();
    bounds.is_none_or(|(min, max)| latch.next(!value, min) == value || latch.next(!value, max) == value)
}
