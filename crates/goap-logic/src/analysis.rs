//! What holds in every state. Every answer errs towards "it can happen".

use std::cell::OnceCell;
use std::collections::HashSet;

use goap_core::definition::{ActionDef, Condition};
use goap_core::{Definition, FactId};

use crate::budget::Budget;
use crate::condition::size;
use crate::formula::{Formula, Moment};
use crate::movers::{Movers, moves};
use crate::solver;

/// Proves things of all states of an archetype, whatever its initial values, since the game may write any fact.
pub struct Analysis<'d> {
    /// The archetype.
    pub definition: &'d Definition,
    /// The work that hard formulas may take between them, beyond what is in step with their size.
    solver_budget: Budget,
    /// The comparisons that all goals may make of actions.
    achiever_budget: Budget,
    never_ready: OnceCell<Vec<bool>>,
    movers: OnceCell<Movers>,
}

impl<'d> Analysis<'d> {
    /// Its proofs share their budgets of work.
    pub fn new(definition: &'d Definition) -> Self {
        Self {
            definition,
            solver_budget: Budget::new(5_000_000, 0, definition),
            achiever_budget: Budget::new(1_000_000, 20, definition),
            never_ready: OnceCell::new(),
            movers: OnceCell::new(),
        }
    }

    pub(crate) fn now(&self) -> Moment<'d> {
        Moment::after(self.definition, &[], &[])
    }

    pub(crate) fn movers(&self) -> &Movers {
        self.movers.get_or_init(|| Movers::new(self))
    }

    /// Whether it is proved that no state meets all of some formulas.
    pub(crate) fn refutes(&self, parts: Vec<Formula>) -> bool {
        solver::is_impossible(&self.now().all(parts), self.definition, &self.solver_budget)
    }

    /// Whether no state meets a condition.
    pub fn never_holds(&self, condition: &Condition) -> bool {
        self.refutes(vec![self.now().formula(condition, true)])
    }

    /// Whether every state meets a condition.
    pub fn always_holds(&self, condition: &Condition) -> bool {
        self.refutes(vec![self.now().formula(condition, false)])
    }

    /// Whether every state meets a condition, or none does.
    pub fn is_constant(&self, condition: &Condition) -> bool {
        self.never_holds(condition) || self.always_holds(condition)
    }

    /// Whether every state that meets one condition meets another.
    pub fn implies(&self, premise: &Condition, conclusion: &Condition) -> bool {
        self.states(premise).with(conclusion, false).is_empty()
    }

    /// Whether no state meets an action's `requires`.
    pub fn is_never_ready(&self, action: &ActionDef) -> bool {
        let all = || self.definition.actions().iter().map(|it| self.never_holds(&it.requires)).collect();
        self.never_ready.get_or_init(all)[action.id.index()]
    }

    /// An action's `requires`. A contradiction in it is one mistake, so everything else goes on as if it were mended.
    pub(crate) fn requires(&self, action: &ActionDef) -> Formula {
        if self.is_never_ready(action) { Formula::truth(true) } else { self.now().formula(&action.requires, true) }
    }

    /// Whether an action's effects take an int out of its range wherever its `requires` holds.
    pub fn is_always_blocked(&self, action: &ActionDef) -> bool {
        let in_range = self.now().within_range(&action.effects);
        !in_range.is(true) && self.refutes(vec![self.requires(action), in_range])
    }

    /// Whether some action writes a fact, or the source of its latch.
    pub fn is_written(&self, fact: FactId) -> bool {
        self.movers().is_written[fact.index()]
    }

    /// Whether no action, in any state, turns a condition from false to true.
    pub fn none_achieves(&self, wants: &Condition) -> bool {
        let (now, wants_size, mut tried) = (self.now(), size(wants), HashSet::new());
        let unmet = now.formula(wants, false);
        moves(&now.formula(wants, true), self.definition).into_iter().all(|needed| {
            self.movers().direct(needed).chain(self.movers().through_latch(needed)).all(|&id| {
                let (action, is_new) = (&self.definition[id], tried.insert(id));
                let work = if is_new { wants_size + size(&action.requires) + action.effects.len() } else { 1 };
                self.achiever_budget.spend(work) && !(is_new && self.may_achieve(action, wants, &unmet))
            })
        })
    }

    fn may_achieve(&self, action: &ActionDef, wants: &Condition, unmet: &Formula) -> bool {
        let now = self.now();
        let before = now.all(vec![self.requires(action), now.within_range(&action.effects), unmet.clone()]);
        Moment::outcomes(self.definition, action).any(|it| !self.refutes(vec![before.clone(), it.formula(wants, true)]))
    }
}
