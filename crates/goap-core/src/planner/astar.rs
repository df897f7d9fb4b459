//! A* over a task's frames.

use alloc::vec::Vec;

use super::nodes::{Full, Node, Nodes, Rank};
use super::prepared::Model;
use super::reach::Reach;
use super::successor::{Stepper, remove};
use super::tables::Entries;
use super::tally::{Shortcut, Tally};
use super::task::{Method, Target};
use super::{NoPlan, Oracle};
use crate::{Cost, Definition};

/// Stubborn sets are judged after each so many expansions, and dropped if they spared less than a fifth.
const TRIAL: u64 = 32;

/// What stays the same for a whole search.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub(super) definition: &'a Definition,
    pub(super) model: &'a Model,
    pub(super) goal: u32,
    pub(super) target: &'a Target,
    pub(super) start: &'a [u64],
    pub(super) entries: Entries,
    /// The expansions after which a search counts as hard, and is worth analysing.
    pub(super) hard_after: u64,
    pub(super) most_bytes: u64,
}

/// How well stubborn sets have done in this search.
#[derive(Default)]
struct Pruning {
    on: bool,
    states: u64,
    offered: u64,
    kept: u64,
}

#[derive(Default)]
pub(super) struct AStar {
    nodes: Nodes,
    /// The frames of the state being expanded and of its successor.
    from: Vec<u64>,
    to: Vec<u64>,
    /// One bit for each operator.
    enabled: Vec<u64>,
    applicable: Vec<u32>,
    stepper: Stepper,
    reach: Reach,
    analysed: bool,
    pruning: Pruning,
    pub(super) expanded: u64,
    pub(super) tally: Tally,
}

impl AStar {
    pub(super) fn start(&mut self, problem: &Problem<'_>, excluded: &[u32]) {
        let task = &problem.model.task;
        let count = task.operators.len();
        self.enabled.clear();
        self.enabled.extend((0..count).step_by(64).map(|first| u64::MAX >> (64 - (count - first).min(64))));
        excluded.iter().flat_map(|&action| task.operators_of(action)).for_each(|at| remove(&mut self.enabled, at));
        if self.applicable.len() < count {
            self.applicable.resize(count, 0);
        }
        for frame in [&mut self.from, &mut self.to] {
            frame.clear();
            frame.extend_from_slice(problem.start);
        }
        (self.analysed, self.pruning, self.expanded) = (false, Pruning::default(), 0);
        (self.nodes.keeps_shorter, self.nodes.lost_shorter) = (false, false);
        self.plant_root(problem);
    }

    fn plant_root(&mut self, problem: &Problem<'_>) {
        let words = problem.model.task.frame.changing_words;
        self.nodes.reset(words, problem.most_bytes);
        if let Some(rank) = problem.rank(Cost::ZERO, &problem.entries, problem.start) {
            let (state, root) = (&problem.start[..words], Node::new(Cost::ZERO, problem.entries, 0, 0, 0));
            // An empty pool has room.
            let _ = self.nodes.add(self.nodes.slot(state), state, root, rank);
        }
    }

    /// Expands states until the search ends or `work` is 0. A plan goes to `steps`.
    pub(super) fn advance(
        &mut self,
        problem: &Problem<'_>,
        oracle: &mut dyn Oracle,
        work: &mut u64,
        steps: &mut Vec<u32>,
    ) -> Option<Result<Cost, NoPlan>> {
        let (settings, model) = (problem.definition.settings(), problem.model);
        while *work > 0 {
            let Some((node, rank)) = self.nodes.pop() else { return Some(Err(NoPlan::Impossible)) };
            if rank.distance == 0 {
                self.nodes.trace(node, steps);
                return Some(Ok(rank.total));
            }
            if !model.tables.may_arrive(rank.distance - 1, settings.max_plan_depth - self.nodes.node(node).depth) {
                self.meet_depth_limit(problem);
                continue;
            }
            if !self.analysed
                && self.expanded >= problem.hard_after.min(settings.max_expansions)
                && !self.analyse(problem)
            {
                self.tally.note(Shortcut::Unreachable);
                return Some(Err(NoPlan::Impossible));
            }
            if self.expanded == settings.max_expansions {
                return Some(Err(NoPlan::Budget));
            }
            self.expanded += 1;
            *work -= 1;
            let grown = match model.task.frame.changing_words {
                1 => self.expand(problem, oracle, node, One),
                words => self.expand(problem, oracle, node, words),
            };
            if grown.is_err() {
                return Some(Err(NoPlan::Budget));
            }
        }
        None
    }

    /// Until the limit cuts a path off, only the cheapest path to each state matters. From then on a dearer one that
    /// is shorter does too, and if one has been dropped the search begins again.
    #[cold]
    fn meet_depth_limit(&mut self, problem: &Problem<'_>) {
        self.tally.note(Shortcut::TooDeep);
        if !core::mem::replace(&mut self.nodes.keeps_shorter, true) && self.nodes.lost_shorter {
            self.tally.note(Shortcut::Restart);
            self.plant_root(problem);
        }
    }

    /// Does what only pays in a hard search, and says whether there may be a plan.
    #[inline(never)]
    fn analyse(&mut self, problem: &Problem<'_>) -> bool {
        (self.analysed, self.pruning.on) = (true, true);
        self.reach.narrow((problem.definition, &problem.model.task), problem.target, problem.start, &mut self.enabled)
    }

    /// Puts the operators to try from `self.from` at the front of `self.applicable`, and counts them.
    #[inline]
    fn choose_operators(&mut self, model: &Model) -> usize {
        let count = model.index.applicable(&model.task, &self.from, &self.enabled, &mut self.applicable);
        let Some(stubborn) = model.stubborn.as_ref().filter(|_| self.pruning.on && count > 1) else { return count };
        let kept = stubborn.prune(&model.task, &self.from, &self.enabled, &mut self.applicable[..count]);
        if kept < count {
            self.tally.note(Shortcut::Reordering);
        }
        let pruning = &mut self.pruning;
        pruning.states += 1;
        pruning.offered += count as u64;
        pruning.kept += kept as u64;
        pruning.on = !pruning.states.is_multiple_of(TRIAL) || pruning.kept * 5 <= pruning.offered * 4;
        kept
    }

    fn expand(
        &mut self,
        problem: &Problem<'_>,
        oracle: &mut dyn Oracle,
        parent: u32,
        width: impl Width,
    ) -> Result<(), Full> {
        let (Model { task, tables, .. }, words) = (problem.model, width.words());
        let node = *self.nodes.node(parent);
        self.from[..words].copy_from_slice(&self.nodes.state(parent)[..words]);
        let count = self.choose_operators(problem.model);
        for &at in &self.applicable[..count] {
            let operator = &task.operators[at as usize];
            self.to[..words].copy_from_slice(&self.from[..words]);
            let step = if operator.method == Method::Word && operator.exact && operator.fixed_cost {
                self.to[0] = (self.from[0] & operator.keep).wrapping_add(operator.add);
                Some(operator.least_cost)
            } else {
                self.stepper.step((problem.definition, task), operator, oracle, &self.from, &mut self.to)
            };
            let Some(step) = step else { continue };
            let (cost, depth, state) = (node.cost + step, node.depth + 1, &self.to[..words]);
            let slot = self.nodes.slot(state);
            if !self.nodes.improves(slot, cost, depth) {
                continue;
            }
            let entries = tables.entries_after(node.entries, at, &self.from, &self.to);
            match problem.rank(cost, &entries, &self.to) {
                Some(rank) => {
                    self.nodes.add(slot, state, Node::new(cost, entries, parent, operator.action, depth), rank)?
                }
                None => self.tally.note(Shortcut::DeadEnd),
            }
        }
        Ok(())
    }
}

impl Problem<'_> {
    /// Where a path to this frame goes in the queue, unless it is a dead end.
    #[inline(always)]
    fn rank(&self, cost: Cost, entries: &Entries, frame: &[u64]) -> Option<Rank> {
        let Model { task, tables, .. } = self.model;
        let estimate = tables.estimate(entries)?;
        if estimate == 0 && task.is_met(self.definition, self.goal, self.target, frame) {
            return Some(Rank { total: cost, distance: 0 });
        }
        Some(Rank { total: cost + tables.cost(estimate).max(task.cheapest), distance: estimate + 1 })
    }
}

/// The words in a state. Most have one, and the compiler makes much of knowing so.
trait Width: Copy {
    fn words(self) -> usize;
}

#[derive(Clone, Copy)]
struct One;

impl Width for One {
    #[inline]
    fn words(self) -> usize {
        1
    }
}

impl Width for usize {
    #[inline]
    fn words(self) -> usize {
        self
    }
}
