//! What holds in every state. Every answer errs towards "it can happen".

mod achievers;
mod formula;
mod helpful;
mod pursuit;
mod solver;
mod states;
mod term;

use std::cell::{Cell, OnceCell};

use goap_core::Definition;
use goap_core::definition::{ActionDef, Condition};

pub use achievers::Achievers;
use formula::{Formula, Moment};
pub use helpful::helpful_actions;
pub use pursuit::Pursuits;
pub use states::{States, Threshold};

/// The work that one file's hard formulas may take between them, beyond what is in step with their size.
const SPARE_WORK: usize = 5_000_000;

/// Proves things of all states of an archetype, whatever its initial values, since the game may write any fact.
pub struct Analysis<'d> {
    /// The archetype.
    pub definition: &'d Definition,
    work_left: Cell<usize>,
    never_ready: OnceCell<Vec<bool>>,
}

impl<'d> Analysis<'d> {
    /// Its proofs share one allowance of work.
    pub fn new(definition: &'d Definition) -> Self {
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
    pub fn never_holds(&self, condition: &Condition) -> bool {
        self.refutes(&self.now().formula(condition, true))
    }

    /// Whether every state meets a condition.
    pub fn always_holds(&self, condition: &Condition) -> bool {
        self.refutes(&self.now().formula(condition, false))
    }

    /// Whether every state that meets one condition meets another.
    pub fn implies(&self, premise: &Condition, conclusion: &Condition) -> bool {
        let now = self.now();
        self.refutes(&now.all([now.formula(premise, true), now.formula(conclusion, false)]))
    }

    /// Whether no state meets an action's `requires`.
    pub fn is_never_ready(&self, action: &ActionDef) -> bool {
        let all = || self.definition.actions().iter().map(|it| self.never_holds(&it.requires)).collect();
        self.never_ready.get_or_init(all)[action.id.index()]
    }

    /// An action's `requires`. A contradiction in it is one mistake, so everything else goes on as if it were mended.
    fn requires(&self, action: &ActionDef) -> Formula {
        if self.is_never_ready(action) { self.now().all([]) } else { self.now().formula(&action.requires, true) }
    }

    /// Whether an action's effects take an int out of its range wherever its `requires` holds.
    pub fn is_always_blocked(&self, action: &ActionDef) -> bool {
        let now = self.now();
        let in_range = now.within_range(&action.effects);
        in_range != now.all([]) && self.refutes(&now.all([self.requires(action), in_range]))
    }
}
