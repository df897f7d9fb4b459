//! A* over a task's frames (Hart, Nilsson and Raphael, 1968).
//!
//! A node's rank is its cost so far plus an estimate that is never too high, so the first goal to leave the queue is the
//! cheapest. Three things differ from the textbook:
//!
//! - Once a plan is in the queue, its cost is a `bound`, and nothing that is as dear is queued.
//! - A step with a hook is queued at its best possible cost, and the game is asked only when it comes first.
//! - The depth limit makes a dearer but shorter path to a state matter. See `meet_depth_limit`.

use alloc::vec::Vec;
use core::mem;

use super::bits::{self, ones};
use super::nodes::{Full, Node, Nodes, Rank};
use super::problem::{Problem, Width};
use super::reach::Reach;
use super::stubborn::Trial;
use super::successor::Stepper;
use super::tally::{Shortcut, Tally};
use super::{NoPlan, Oracle};
use crate::Cost;

#[derive(Default)]
pub(super) struct AStar {
    nodes: Nodes,
    pub(super) stepper: Stepper,
    /// Sets of operators: those that apply in a state, and those that are worth trying there.
    applicable: Vec<u64>,
    chosen: Vec<u64>,
    /// The cost of the cheapest plan in the queue.
    bound: Option<Cost>,
    /// Whether the last unit of work went on an expansion, which also pays for one question.
    prepaid: bool,
    reach: Reach,
    /// How stubborn sets have done, once they are in use.
    trial: Option<Trial>,
    pub(super) expanded: u64,
    /// Whether the search ended because its pool was full.
    pub(super) is_full: bool,
    pub(super) tally: Tally,
}

impl AStar {
    /// Begins a search, for which the stepper has been started.
    #[inline(never)]
    pub(super) fn start(&mut self, problem: &Problem<'_>) {
        self.applicable.resize(self.stepper.enabled.len(), 0);
        self.chosen.resize(self.stepper.enabled.len(), 0);
        self.trial = problem.model.stubborn.as_ref().filter(|stubborn| stubborn.eager).map(|_| Trial::default());
        self.expanded = 0;
        (self.nodes.keeps_shorter, self.nodes.lost_shorter) = (false, false);
        self.plant_root(problem);
    }

    fn plant_root(&mut self, problem: &Problem<'_>) {
        let state = &problem.start[..problem.model.task.frame.changing_words];
        self.nodes.reset(state.len(), problem.effort.search_bytes);
        self.bound = None;
        if let Some(rank) = problem.rank(Cost::ZERO, problem.start) {
            // An empty pool has room.
            let _ = self.nodes.add(self.nodes.slot(state), state, Node::new(Cost::ZERO, 0, 0, 0), rank);
        }
    }

    /// Works until the search ends or `work` is 0. A plan goes to `steps`.
    #[inline(never)]
    pub(super) fn advance(
        &mut self,
        problem: &Problem<'_>,
        oracle: &mut dyn Oracle,
        work: &mut u64,
        steps: &mut Vec<u32>,
        width: impl Width,
    ) -> Option<Result<Cost, NoPlan>> {
        let (settings, model, words) = (problem.definition.settings(), problem.model, width.words());
        while *work > 0 {
            let Some((index, rank)) = self.nodes.pop() else { return Some(Err(NoPlan::Impossible)) };
            if rank.distance == 0 {
                self.nodes.trace(&model.task, index, steps);
                return Some(Ok(rank.total));
            }
            let node = *self.nodes.node(index);
            self.stepper.from[..words].copy_from_slice(&self.nodes.state(index)[..words]);
            let queued = if node.is_question() {
                self.offer(problem, oracle, node, words)
            } else if !model.tables.may_arrive(rank.distance - 1, settings.max_plan_depth - node.depth) {
                self.meet_depth_limit(problem);
                continue;
            } else if let Err(reason) = self.count_expansion(problem) {
                self.nodes.release_if_large();
                return Some(Err(reason));
            } else {
                self.expand(problem, oracle, Node::new(node.cost, index, 0, node.depth + 1), rank.total, words)
            };
            *work -= u64::from(!(node.is_question() && self.prepaid));
            self.prepaid = !node.is_question();
            if queued.is_err() {
                self.is_full = true;
                self.nodes.release_if_large();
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
        if !mem::replace(&mut self.nodes.keeps_shorter, true) && self.nodes.lost_shorter {
            self.tally.note(Shortcut::Restart);
            self.plant_root(problem);
        }
    }

    #[inline]
    fn count_expansion(&mut self, problem: &Problem<'_>) -> Result<(), NoPlan> {
        let most = problem.definition.settings().max_expansions;
        if self.expanded == problem.effort.hard_after.min(most) {
            self.analyse(problem)?;
        }
        if self.expanded == most {
            return Err(NoPlan::Budget);
        }
        self.expanded += 1;
        Ok(())
    }

    /// Does what only pays in a hard search.
    #[inline(never)]
    fn analyse(&mut self, problem: &Problem<'_>) -> Result<(), NoPlan> {
        self.trial = Some(Trial::default());
        if self.reach.narrow(problem, &mut self.stepper.enabled) {
            return Ok(());
        }
        self.tally.note(Shortcut::Unreachable);
        Err(NoPlan::Impossible)
    }

    #[inline]
    fn choose_operators(&mut self, problem: &Problem<'_>, blocks: impl Iterator<Item = usize>) {
        let (model, Stepper { from, enabled, .. }) = (problem.model, &self.stepper);
        for block in blocks {
            let (applicable, useful) = model.sieve.sift(&model.task, from, block, enabled[block]);
            (self.applicable[block], self.chosen[block]) = (applicable, useful);
            if useful != applicable {
                self.tally.note(Shortcut::UselessStep);
            }
        }
        if let (Some(stubborn), Some(trial)) = (&model.stubborn, &mut self.trial)
            && trial.goes_on(self.expanded)
        {
            let offered = bits::count(&self.chosen);
            stubborn.prune(&model.task, from, (enabled, &self.applicable), &mut self.chosen);
            let kept = bits::count(&self.chosen);
            trial.record(offered, kept);
            if kept < offered {
                self.tally.note(Shortcut::Reordering);
            }
        }
    }

    /// Tries each operator as the next step from the stepper's `from`, where no plan costs less than `least`.
    #[inline(always)]
    fn expand(
        &mut self,
        problem: &Problem<'_>,
        oracle: &mut dyn Oracle,
        mut next: Node,
        least: Cost,
        words: usize,
    ) -> Result<(), Full> {
        let blocks = problem.model.sieve.blocks(&self.stepper.from);
        self.choose_operators(problem, blocks.clone());
        for block in blocks {
            for at in ones(self.chosen[block]).map(|bit| 64 * block + bit) {
                next.operator = at as u32;
                let operator = &problem.model.task.operators[at];
                if !operator.has_hook {
                    self.offer(problem, oracle, next, words)?;
                } else if let Some(rank) = self.stepper.preview(problem, operator, next.cost) {
                    self.tally.note(Shortcut::Question);
                    let rank = Rank { total: rank.total.max(least), ..rank };
                    self.nodes.add_question(&self.stepper.from[..words], next, rank)?;
                }
                if self.bound.is_some_and(|bound| bound <= least) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Takes the last step of a node that still has its parent's cost, and queues it if it may lead to a better plan.
    #[inline(always)]
    fn offer(&mut self, problem: &Problem<'_>, oracle: &mut dyn Oracle, next: Node, words: usize) -> Result<(), Full> {
        let operator = &problem.model.task.operators[next.operator as usize];
        let Some(step) = self.stepper.step(problem, operator, oracle, words) else { return Ok(()) };
        let (cost, state) = (next.cost + step, &self.stepper.to[..words]);
        let slot = self.nodes.slot(state);
        if self.bound.is_some_and(|bound| cost >= bound) || !self.nodes.improves(slot, cost, next.depth) {
            return Ok(());
        }
        match problem.rank(cost, &self.stepper.to) {
            None => self.tally.note(Shortcut::DeadEnd),
            Some(rank) if self.bound.is_some_and(|bound| rank.total >= bound) => {}
            Some(rank) => {
                self.bound = if rank.distance == 0 { Some(cost) } else { self.bound };
                self.nodes.add(slot, state, Node::new(cost, next.parent, next.operator, next.depth), rank)?;
            }
        }
        Ok(())
    }
}
