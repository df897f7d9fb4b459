//! Decides whether any state meets a formula, within a bound on the work.
//!
//! Tests of one variable narrow its set. Orders narrow the ends of their variables' sets until nothing changes, and
//! disjunctions are tried part by part.

use std::collections::HashMap;

use goap_core::Definition;

use crate::budget::Budget;
use crate::formula::{Formula, Order};
use crate::set::{self, Run, Set};
use crate::term::Variable;

/// The work that any formula may take, and how much more for each of its tests.
const BASE_WORK: usize = 20_000;
const WORK_PER_TEST: usize = 20;
/// Choices inside choices, which is also the depth of the recursion.
const DEEPEST: usize = 200;

/// Whether it is proved that no state meets a formula. `spare` is shared by all the proofs in a file.
pub(crate) fn is_impossible(formula: &Formula, definition: &Definition, spare: &Budget) -> bool {
    let mut tests = 0;
    formula.for_each_test(&mut |_| tests += 1);
    match formula {
        // Each variable is tested once, against a set that is not empty.
        Formula::Member(..) => false,
        Formula::All(parts) if parts.iter().all(|part| matches!(part, Formula::Member(..))) => false,
        Formula::Any(parts) if parts.is_empty() => true,
        _ => {
            let own = WORK_PER_TEST * tests;
            let granted = BASE_WORK.min(spare.left()) + own;
            let solver = Solver { definition, budget: Budget::new(granted, 0, definition) };
            let impossible = solver.refutes(Branch::default(), vec![formula], 0);
            spare.spend((granted - solver.budget.left()).saturating_sub(own));
            impossible
        }
    }
}

struct Solver<'d> {
    definition: &'d Definition,
    budget: Budget,
}

/// What has been assumed so far.
#[derive(Clone, Default)]
struct Branch<'f> {
    sets: HashMap<Variable, Set>,
    orders: Vec<Order>,
    choices: Vec<&'f [Formula]>,
}

impl Solver<'_> {
    fn hull(&self, branch: &Branch<'_>, variable: Variable) -> Run {
        branch.sets.get(&variable).and_then(Set::hull).unwrap_or_else(|| set::domain(&self.definition[variable.fact]))
    }

    /// False if nothing is left.
    fn narrow(&self, branch: &mut Branch<'_>, variable: Variable, to: &Set) -> bool {
        let narrowed = branch.sets.get(&variable).map_or_else(|| to.clone(), |set| set.intersection(to));
        self.budget.spend(narrowed.runs().len());
        let is_left = narrowed.hull().is_some();
        branch.sets.insert(variable, narrowed);
        is_left
    }

    /// Whether the branch cannot be met together with some formulas. Out of work, the answer is no.
    fn refutes<'f>(&self, mut branch: Branch<'f>, mut formulas: Vec<&'f Formula>, depth: usize) -> bool {
        while let Some(formula) = formulas.pop() {
            match formula {
                Formula::All(parts) => formulas.extend(parts),
                Formula::Any(parts) => branch.choices.push(parts),
                Formula::Member(variable, set) if !self.narrow(&mut branch, *variable, set) => return true,
                Formula::Member(..) => {}
                Formula::Order(order) => branch.orders.push(*order),
            }
        }
        if has_strict_cycle(&branch.orders, self.definition) || !self.propagate(&mut branch) {
            return true;
        }
        if depth >= DEEPEST || self.budget.left() == 0 {
            return false;
        }
        let fewest = (0..branch.choices.len()).min_by_key(|&at| self.open_parts(&branch, branch.choices[at]).count());
        let Some(fewest) = fewest else { return self.refutes_by_halves(&branch, depth) };
        let size =
            1 + branch.sets.len() + branch.orders.len() + branch.choices.iter().map(|it| it.len()).sum::<usize>();
        let choice = branch.choices.swap_remove(fewest);
        let mut parts = self.open_parts(&branch, choice);
        parts.all(|part| self.budget.spend(size) && self.refutes(branch.clone(), vec![part], depth + 1))
    }

    /// The parts of a disjunction that the branch has not plainly ruled out.
    fn open_parts<'f>(&self, branch: &Branch<'f>, parts: &'f [Formula]) -> impl Iterator<Item = &'f Formula> {
        parts.iter().filter(|part| match part {
            Formula::Member(variable, set) => branch.sets.get(variable).is_none_or(|it| it.meets(set)),
            _ => true,
        })
    }

    /// Narrows by the orders until they change nothing. False if one cannot hold.
    fn propagate(&self, branch: &mut Branch<'_>) -> bool {
        let mut changed = true;
        while std::mem::take(&mut changed) && self.budget.spend(1 + branch.orders.len()) {
            // Going both ways carries a bound along a chain in one round, whichever way the chain is written.
            for at in (0..branch.orders.len()).chain((0..branch.orders.len()).rev()) {
                let order = branch.orders[at];
                for (variable, is_low) in order.variables() {
                    let run = order.allows(variable, is_low, self.definition, &|it| self.hull(branch, it));
                    if run != self.hull(branch, variable) {
                        changed = true;
                        if !self.narrow(branch, variable, &Set::of(vec![run])) {
                            return false;
                        }
                    }
                }
            }
        }
        true
    }

    /// With only orders left: every variable at its least is tried, and else one variable's set is cut in two.
    fn refutes_by_halves(&self, branch: &Branch<'_>, depth: usize) -> bool {
        let least = |variable| (self.hull(branch, variable).0, self.hull(branch, variable).0);
        let Some(order) = branch.orders.iter().find(|order| !order.is_possible(self.definition, &least)) else {
            return false;
        };
        let mut hulls = order.high.variables().chain(order.low.variables()).map(|it| (it, self.hull(branch, it)));
        let Some((variable, (low, high))) = hulls.find(|(_, (low, high))| low < high) else { return true };
        let middle = low + (high - low) / 2;
        [(middle + 1, high), (low, middle)].into_iter().all(|half| {
            let mut branch = branch.clone();
            self.budget.spend(branch.sets.len() + branch.orders.len())
                && (!self.narrow(&mut branch, variable, &Set::of(vec![half]))
                    || self.refutes(branch, Vec::new(), depth + 1))
        })
    }
}

/// Whether the orders put some variable below itself. Narrowing would find that too, but one value at a time.
fn has_strict_cycle(orders: &[Order], definition: &Definition) -> bool {
    let mut numbers = HashMap::new();
    let mut edges = Vec::new();
    for order in orders {
        if let (Some((low, [false, _])), Some((high, [_, false]))) =
            (order.low.follows(definition), order.high.follows(definition))
        {
            let [low, high] = [low, high].map(|variable| {
                let next = numbers.len();
                *numbers.entry(variable).or_insert(next)
            });
            edges.push((low, high, order.strict));
        }
    }
    let component = components(numbers.len(), &edges);
    edges.iter().any(|&(low, high, strict)| strict && component[low] == component[high])
}

/// For each node, a node that stands for all those on a cycle with it (Kosaraju's algorithm).
fn components(nodes: usize, edges: &[(usize, usize, bool)]) -> Vec<Option<usize>> {
    let (mut forward, mut backward) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
    for &(from, to, _) in edges {
        forward[from].push(to);
        backward[to].push(from);
    }
    let (mut finished, mut seen) = (Vec::new(), vec![false; nodes]);
    let mut stack: Vec<_> = (0..nodes).map(|node| (node, false)).collect();
    while let Some((node, expanded)) = stack.pop() {
        if expanded {
            finished.push(node);
        } else if !std::mem::replace(&mut seen[node], true) {
            stack.push((node, true));
            stack.extend(forward[node].iter().map(|&next| (next, false)));
        }
    }
    let mut component = vec![None; nodes];
    for &root in finished.iter().rev() {
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            if component[node].is_none() {
                component[node] = Some(root);
                stack.extend(&backward[node]);
            }
        }
    }
    component
}
