//! What a query could reach if no fact ever lost a value that it once had.
//!
//! That is more than any plan reaches, so a goal outside it has no plan, and an operator outside it is in none.

use alloc::vec::Vec;

use super::bits::{has, insert, ones, remove};
use super::keys::{Span, Update};
use super::problem::Problem;
use super::task::{Clause, Target, Task};
use crate::Definition;

/// From this round on, a number that still moves is taken to reach its bound. Plans of the default depth lie before it.
const PATIENT_ROUNDS: u32 = 256;
/// After this many rounds the test gives up, and proves nothing.
const MOST_ROUNDS: u32 = 384;

/// The keys that a variable may have had.
#[derive(Clone, Copy, PartialEq)]
struct Reached {
    span: Span,
    /// A bit for each key modulo 64, which tells the values of an enum apart.
    residues: u64,
}

impl Reached {
    fn of(span: Span) -> Self {
        Self { span, residues: span.only().map_or(u64::MAX, |key| 1 << (key % 64)) }
    }

    fn meets(self, span: Span) -> bool {
        self.span.meet(span).is_some() && self.residues & Self::of(span).residues != 0
    }

    fn join(self, other: Self) -> Self {
        Self { span: self.span.hull(other.span), residues: self.residues | other.residues }
    }
}

#[derive(Default)]
pub(super) struct Reach {
    now: Vec<Reached>,
    /// As the round began. Numbers move from here, so that a round adds to each only once.
    before: Vec<Reached>,
    used: Vec<u64>,
    /// The operators that can still add something.
    pending: Vec<u64>,
}

impl Reach {
    /// Disables the operators that no plan can use, and says whether the target may be reachable.
    pub(super) fn narrow(&mut self, problem: &Problem<'_>, enabled: &mut [u64]) -> bool {
        let (Problem { definition, target, start, .. }, task) = (*problem, &problem.model.task);
        self.now.clear();
        self.now.extend(task.frame.variables.iter().map(|variable| Reached::of(Span::point(variable.key.get(start)))));
        self.used.clear();
        self.used.resize(enabled.len(), 0);
        self.pending.clear();
        self.pending.extend_from_slice(enabled);
        // Round n covers every plan of n steps.
        for round in 0..definition.settings().max_plan_depth {
            if round == MOST_ROUNDS {
                return true;
            }
            self.before.clone_from(&self.now);
            for word in 0..enabled.len() {
                for bit in ones(self.pending[word]) {
                    self.try_operator(definition, task, word * 64 + bit, round >= PATIENT_ROUNDS);
                }
            }
            if self.now == self.before || self.used == enabled && self.meets(task, target) {
                break;
            }
        }
        enabled.copy_from_slice(&self.used);
        self.meets(task, target)
    }

    fn meets(&self, task: &Task, target: &Target) -> bool {
        task.clauses_of(target).iter().any(|clause| self.allows(task, clause))
    }

    fn allows(&self, task: &Task, clause: &Clause) -> bool {
        task.needs_of(clause).iter().all(|need| self.now[need.variable as usize].meets(need.span()))
    }

    fn try_operator(&mut self, definition: &Definition, task: &Task, at: usize, widen: bool) {
        let operator = &task.operators[at];
        if !has(&self.used, at) && !self.allows(task, &operator.clause) {
            return;
        }
        insert(&mut self.used, at);
        let mut moves_on = false;
        for edit in task.edits_of(operator) {
            let variable = edit.variable as usize;
            let image =
                |from| edit.update.image(&definition.facts()[task.frame.variables[variable].fact as usize], from);
            let made = match edit.update {
                Update::Set(key) => Some(Span::point(key)),
                Update::Unknown => Some(Span::up_to(task.frame.variables[variable].top)),
                Update::Step(_) | Update::Shift(_) => {
                    moves_on = true;
                    let (allowed, known) = (task.allowed(&operator.clause, edit.variable), self.before[variable].span);
                    let from = allowed.meet(known).map(|from| match (widen, edit.update.raises()) {
                        (false, _) => from,
                        (true, true) => Span { high: allowed.high, ..from },
                        (true, false) => Span { low: allowed.low, ..from },
                    });
                    from.map(image)
                }
            };
            if let Some(made) = made {
                self.now[variable] = self.now[variable].join(Reached::of(made));
            }
        }
        if !moves_on {
            remove(&mut self.pending, at);
        }
    }
}
