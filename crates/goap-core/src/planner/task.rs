//! What a search runs on: the actions that matter to a goal, compiled to masks over a compact frame.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::frame::Frame;
use super::keys::{Span, Update};
use super::relevance::{Cone, FarBounds};
use super::rules::{Rule, Rules, Test};
use super::terms::{self, Bound};
use crate::Cost;
use crate::definition::FactType;

/// A stretch of one of a task's lists.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    start: u32,
    end: u32,
}

impl Stretch {
    /// Appends items to a list, and says where they went.
    pub(super) fn of<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = list.len() as u32;
        list.extend(items);
        Self { start, end: list.len() as u32 }
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// A variable's key lies in a span. The numbers are shifted to the variable's place in its word.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub(super) variable: u32,
    word: u32,
    mask: u64,
    low: u64,
    width: u64,
}

impl Need {
    #[inline]
    pub(super) fn holds(&self, frame: &[u64]) -> bool {
        (frame[self.word as usize] & self.mask).wrapping_sub(self.low) <= self.width
    }

    /// Whether the key is below the span.
    #[inline]
    pub(super) fn is_short(&self, frame: &[u64]) -> bool {
        frame[self.word as usize] & self.mask < self.low
    }

    #[inline]
    pub(super) fn span(&self) -> Span {
        let shift = self.mask.trailing_zeros();
        Span { low: self.low >> shift, high: (self.low + self.width) >> shift }
    }

    fn fits_gate(&self) -> bool {
        self.word == 0 && self.width == 0
    }
}

/// Needs that all hold.
#[derive(Clone, Copy)]
pub(super) struct Clause {
    /// The needs for one value in word 0, as a single test: `word & mask == bits`.
    pub(super) mask: u64,
    pub(super) bits: u64,
    pub(super) needs: Stretch,
    /// The needs that the mask leaves out.
    pub(super) others: Stretch,
}

#[derive(Clone, Copy)]
pub(super) struct Edit {
    pub(super) variable: u32,
    pub(super) update: Update,
}

/// How an operator makes its successor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// Word 0 becomes `(word & keep) + add`.
    Word,
    /// Each edit is applied.
    Edits,
    /// The action's own effects, hook and latches run.
    Action,
}

/// How often an operator's cost has to be worked out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Price {
    /// It is the least cost.
    Fixed,
    /// It reads only constants of a query, and is kept at this position.
    PerQuery(u32),
    PerState,
}

/// One alternative of an action's `requires`, with its effects on the frame.
pub(super) struct Operator {
    pub(super) clause: Clause,
    pub(super) keep: u64,
    pub(super) add: u64,
    pub(super) least_cost: Cost,
    pub(super) edits: Stretch,
    /// The variables whose exact value matters to it, beyond its needs.
    pub(super) reads: Stretch,
    pub(super) action: u32,
    pub(super) method: Method,
    /// Whether the clause says all that `requires` does.
    pub(super) exact: bool,
    pub(super) price: Price,
    pub(super) has_hook: bool,
}

/// A goal's `wants`.
pub(super) struct Target {
    pub(super) clauses: Stretch,
    pub(super) reads: Stretch,
    /// Whether the clauses say all that `wants` does.
    pub(super) exact: bool,
}

pub(super) struct Task {
    pub(super) frame: Frame,
    /// Sorted by action.
    pub(super) operators: Box<[Operator]>,
    pub(super) targets: Box<[Target]>,
    pub(super) clauses: Box<[Clause]>,
    pub(super) needs: Box<[Need]>,
    pub(super) edits: Box<[Edit]>,
    pub(super) reads: Box<[u32]>,
    /// How many costs are per query.
    pub(super) query_prices: usize,
    /// No step costs less.
    pub(super) cheapest: Cost,
}

impl Task {
    pub(super) fn new(rules: &Rules<'_>, goals: &[Test], cone: &Cone, far_bounds: FarBounds) -> Self {
        let changes = &changing(rules, cone);
        let frame = Frame::new(rules.definition, &cone.facts, changes);
        let mut lists = Lists {
            rules,
            frame: &frame,
            changes,
            query_prices: 0,
            needs: Vec::new(),
            edits: Vec::new(),
            reads: Vec::new(),
        };
        let mut operators = Vec::with_capacity(cone.actions.len());
        for &action in &cone.actions {
            lists.add_operators(action, far_bounds, &mut operators);
        }
        let mut clauses = Vec::new();
        let targets = goals.iter().map(|goal| Target {
            clauses: Stretch::of(&mut clauses, goal.terms.any.iter().map(|term| lists.clause(term))),
            reads: lists.reads(goal.reads.iter()),
            exact: goal.terms.exact,
        });
        Self {
            targets: targets.collect(),
            cheapest: operators.iter().map(|operator| operator.least_cost).min().unwrap_or_default(),
            operators: operators.into(),
            clauses: clauses.into(),
            query_prices: lists.query_prices as usize,
            needs: lists.needs.into(),
            edits: lists.edits.into(),
            reads: lists.reads.into(),
            frame,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.frame.bytes()
            + size_of_val(&*self.operators)
            + size_of_val(&*self.targets)
            + size_of_val(&*self.clauses)
            + size_of_val(&*self.needs)
            + size_of_val(&*self.edits)
            + size_of_val(&*self.reads)
    }

    /// The entries that one pass over it looks at.
    pub(super) fn size(&self) -> u64 {
        (self.frame.variables.len() + self.operators.len() + self.needs.len() + self.edits.len()) as u64
    }

    #[inline]
    pub(super) fn needs_of(&self, clause: &Clause) -> &[Need] {
        &self.needs[clause.needs.range()]
    }

    #[inline]
    pub(super) fn edits_of(&self, operator: &Operator) -> &[Edit] {
        &self.edits[operator.edits.range()]
    }

    #[inline]
    pub(super) fn clauses_of(&self, target: &Target) -> &[Clause] {
        &self.clauses[target.clauses.range()]
    }

    /// The keys of a variable that a clause allows.
    pub(super) fn allowed(&self, clause: &Clause, variable: u32) -> Span {
        // Each of the two parts of a clause is sorted by variable.
        let (others, masked) = self.needs_of(clause).split_at(clause.others.range().len());
        let find = |needs: &[Need]| {
            needs.binary_search_by_key(&variable, |need| need.variable).ok().map(|at| needs[at].span())
        };
        find(others).or_else(|| find(masked)).unwrap_or(Span::up_to(self.frame.variables[variable as usize].top))
    }

    /// The positions of an action's operators.
    pub(super) fn operators_of(&self, action: u32) -> Range<usize> {
        let start = self.operators.partition_point(|operator| operator.action < action);
        start..start + self.operators[start..].iter().take_while(|operator| operator.action == action).count()
    }

    #[inline]
    pub(super) fn holds(&self, clause: &Clause, frame: &[u64]) -> bool {
        frame[0] & clause.mask == clause.bits
            && (clause.others.is_empty() || self.needs[clause.others.range()].iter().all(|need| need.holds(frame)))
    }
}

/// For each of a cone's facts, whether one of its actions can change it.
fn changing(rules: &Rules<'_>, cone: &Cone) -> Vec<bool> {
    let mut changes = vec![false; cone.facts.len()];
    let written = cone.actions.iter().flat_map(|&action| &rules.actions[action as usize].writes);
    written.filter_map(|write| cone.facts.binary_search(&write.fact).ok()).for_each(|at| changes[at] = true);
    for (changes, &fact) in changes.iter_mut().zip(&cone.facts) {
        *changes |= rules.hidden_source(&rules.definition.facts()[fact as usize]).is_some();
    }
    changes
}

/// A task's lists while they grow.
struct Lists<'a> {
    rules: &'a Rules<'a>,
    frame: &'a Frame,
    changes: &'a [bool],
    query_prices: u32,
    needs: Vec<Need>,
    edits: Vec<Edit>,
    reads: Vec<u32>,
}

impl Lists<'_> {
    fn clause(&mut self, term: &[Bound]) -> Clause {
        let frame = self.frame;
        let needs = term.iter().filter_map(|&Bound { fact, span }| {
            let at = frame.position(fact)?;
            let key = frame.variables[at].key;
            let [mask, low, width] = [key.mask, span.low, span.high - span.low].map(|bits| bits << key.shift);
            Some(Need { variable: at as u32, word: key.word, mask, low, width })
        });
        let needs = Stretch::of(&mut self.needs, needs);
        let list = &mut self.needs[needs.range()];
        list.sort_by_key(Need::fits_gate);
        let (others, masked) = list.split_at(list.partition_point(|need| !need.fits_gate()));
        let (mask, bits) = masked.iter().fold((0, 0), |(mask, bits), need| (mask | need.mask, bits | need.low));
        Clause { mask, bits, needs, others: Stretch { start: needs.start, end: needs.start + others.len() as u32 } }
    }

    fn reads<'f>(&mut self, facts: impl Iterator<Item = &'f u32>) -> Stretch {
        let mut variables: Vec<_> = facts.filter_map(|&fact| self.frame.position(fact)).map(|at| at as u32).collect();
        variables.sort_unstable();
        variables.dedup();
        Stretch::of(&mut self.reads, variables)
    }

    fn add_operators(&mut self, action: u32, far_bounds: FarBounds, operators: &mut Vec<Operator>) {
        let (rule, frame) = (&self.rules.actions[action as usize], self.frame);
        let writes = rule.writes.iter().filter_map(|write| Some((frame.position(write.fact)? as u32, write)));
        let computed = writes.clone().filter(|(_, write)| write.update == Update::Unknown);
        let reads = self.reads(rule.test.reads.iter().chain(computed.flat_map(|(_, write)| &write.inputs)));
        let edits =
            Stretch::of(&mut self.edits, writes.map(|(variable, write)| Edit { variable, update: write.update }));
        let (method, keep, add) = self.method(rule, edits);
        let (price, has_hook) = (self.price(action), self.rules.definition.actions()[action as usize].hook.is_some());
        let (least_cost, exact) = (rule.least_cost, rule.test.terms.exact);
        for term in &rule.test.terms.any {
            let mut term = term.clone();
            if far_bounds == FarBounds::Ignored || terms::restrict(&mut term, &rule.far_bounds) {
                let clause = self.clause(&term);
                operators.push(Operator {
                    clause,
                    keep,
                    add,
                    least_cost,
                    edits,
                    reads,
                    action,
                    method,
                    exact,
                    price,
                    has_hook,
                });
            }
        }
    }

    fn price(&mut self, action: u32) -> Price {
        let per = &self.rules.definition.actions()[action as usize].cost.per;
        if per.is_empty() {
            Price::Fixed
        } else if per.iter().filter_map(|(fact, _)| self.frame.position(fact.index)).any(|at| self.changes[at]) {
            Price::PerState
        } else {
            self.query_prices += 1;
            Price::PerQuery(self.query_prices - 1)
        }
    }

    /// The quickest way to apply these edits, and the masks for it.
    fn method(&self, rule: &Rule, edits: Stretch) -> (Method, u64, u64) {
        let (mut method, mut keep, mut add) = (Method::Word, u64::MAX, 0_u64);
        for edit in &self.edits[edits.range()] {
            let variable = &self.frame.variables[edit.variable as usize];
            let key = variable.key;
            let is_object = self.rules.definition.facts()[variable.fact as usize].kind == FactType::Object;
            match edit.update {
                update if is_object || update == Update::Unknown => return (Method::Action, 0, 0),
                Update::Set(to) if key.word == 0 => {
                    keep &= !(key.mask << key.shift);
                    add = add.wrapping_add(to << key.shift);
                }
                Update::Step(amount) if key.word == 0 => add = add.wrapping_add((amount as u64) << key.shift),
                _ => method = Method::Edits,
            }
        }
        (if rule.may_refuse { Method::Action } else { method }, keep, add)
    }
}
