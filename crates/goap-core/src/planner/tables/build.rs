//! Makes a task's tables, one after another, each from the costs that the earlier ones left.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::super::keys::Update;
use super::super::task::{Clause, Method, Need, Price, Task};
use super::classes::{self, Classes};
use super::distances::{DEAD_END, FARTHEST, Graph};
use super::locator::Locator;
use super::patterns::Chooser;
use super::projection::{Digit, Projection};
use super::{Allowance, Hop, MOST_TABLES, Tables};
use crate::Definition;

/// A step counts for at most this many units.
const DEAREST: u64 = 4095;
/// The units in a typical step where costs have no handy common divisor.
const RESOLUTION: u64 = 256;
/// What filling an entry takes beside its transitions, counted in transitions.
const ENTRY_WORK: u64 = 4;
/// What a hop takes, in entries.
const HOP_ENTRIES: u64 = 4;
/// The most operators that get a table each.
const MOST_WAYS: usize = 12;

struct Table {
    digits: Vec<Digit>,
    distances: Vec<u16>,
}

struct Builder<'a> {
    definition: &'a Definition,
    task: &'a Task,
    classes: &'a [Classes],
    /// What is left of each operator's cost, in units.
    costs: Vec<u16>,
    tables: Vec<Table>,
    fork: Option<Need>,
    /// A table for each operator that can meet `fork`.
    ways: Vec<Table>,
    hops: Vec<Hop>,
}

impl Tables {
    /// The tables for a task of one target, each of at most `largest` entries.
    pub(in super::super) fn new(definition: &Definition, task: &Task, largest: u64, left: &mut Allowance) -> Self {
        // A few actions make for short searches, which large tables would not repay.
        let repaid = (task.operators.len() as u64).saturating_pow(3).saturating_mul(4).max(256);
        let largest = largest.min(repaid).min(left.entries);
        let Some(work) = left.work.checked_sub(task.size()).filter(|_| largest >= 2) else { return Self::default() };
        left.work = work;

        let classes = &classes::divide(definition, task, largest, &mut left.work);
        let unit = unit(task);
        let costs: Vec<_> = task.operators.iter().map(|it| (it.least_cost.0 / unit).min(DEAREST) as u16).collect();
        let dearest = costs.iter().copied().max().unwrap_or(0);
        let mut builder = Builder {
            definition,
            task,
            classes,
            costs,
            tables: Vec::new(),
            fork: None,
            ways: Vec::new(),
            hops: Vec::new(),
        };
        if !builder.add_whole(largest, unit, left) {
            builder.add_parts(largest, left);
        }
        builder.finish(unit, dearest)
    }
}

/// The cost that a table counts as 1.
fn unit(task: &Task) -> u64 {
    let mut costs: Vec<_> = task.operators.iter().map(|it| it.least_cost.0).filter(|&cost| cost > 0).collect();
    costs.sort_unstable();
    let divisor = costs.iter().fold(0, |mut a, &(mut b)| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    });
    costs.get(costs.len() / 2).map_or(1, |median| divisor.max(median / RESOLUTION))
}

impl Builder<'_> {
    /// Makes one table of all variables, if they fit.
    fn add_whole(&mut self, largest: u64, unit: u64, left: &mut Allowance) -> bool {
        let pattern: Vec<_> = (0..).zip(self.classes).filter(|(_, it)| it.count() > 1).map(|(at, _)| at).collect();
        let entries = self.classes.iter().fold(1_u64, |entries, it| entries.saturating_mul(it.count() as u64));
        let Some(projection) = (entries <= largest).then(|| self.project(&pattern, 1, left)).flatten() else {
            return false;
        };
        let cheapest: Vec<_> = projection.labels.iter().map(|label| self.cheapest(&label.operators)).collect();
        let mut hops = vec![Hop::NONE; projection.entries];
        let distances =
            self.graph(&projection).distances(&self.goals(&self.task.clauses, &projection), |from, label, to| {
                hops[from] = Hop { action: self.task.operators[cheapest[label as usize]].action, to };
            });
        let exact = projection.faithful && self.is_plain(unit) && !distances.contains(&FARTHEST);
        if let Some(rest) = left.entries.checked_sub(HOP_ENTRIES * entries).filter(|_| exact) {
            (self.hops, left.entries) = (hops, rest);
        }
        self.tables.push(Table { digits: projection.digits, distances });
        true
    }

    /// Whether classes and units say all there is to say about the task's conditions and costs.
    fn is_plain(&self, unit: u64) -> bool {
        let task = self.task;
        task.targets[0].exact
            && task.needs.iter().all(|need| self.classes[need.variable as usize].fit(need.span()))
            && task.operators.iter().zip(&self.costs).all(|(operator, &units)| {
                let priced = operator.price == Price::Fixed && operator.least_cost.0 == u64::from(units) * unit;
                priced && operator.exact && operator.method != Method::Action
            })
    }

    fn add_parts(&mut self, largest: u64, left: &mut Allowance) {
        let Some(mut chooser) = Chooser::new(self.definition, self.task, self.classes, &mut left.work) else { return };
        if let Some((need, operators)) = self.find_fork() {
            left.lend_share(2, |share| self.add_ways(need, &operators, &chooser, largest, share));
        }
        let whole = self.costs.clone();
        while self.tables.len() + self.ways.len() < MOST_TABLES {
            let unused = |at: usize| f32::from(self.costs[at]) / f32::from(whole[at].max(1));
            let Some(work) = left.work.checked_sub(chooser.size()) else { return };
            left.work = work;
            let mut pattern = chooser.choose(&self.task.clauses, largest.min(left.entries / 2), unused);
            match self.trim(&mut pattern, 2, left) {
                Some(projection) if chooser.cover(&pattern) => self.add_table(projection),
                _ => return,
            }
        }
    }

    /// The goal's need that the most operators can meet, and those operators.
    fn find_fork(&self) -> Option<(Need, Vec<usize>)> {
        let [clause] = &self.task.clauses[..] else { return None };
        let mut writers = vec![Vec::new(); self.classes.len()];
        for (at, operator) in self.task.operators.iter().enumerate() {
            self.task
                .edits_of(operator)
                .iter()
                .for_each(|edit| writers[edit.variable as usize].push((at, edit.update)));
        }
        let forks = self.task.needs_of(clause).iter().filter_map(|need| {
            let writers = &writers[need.variable as usize];
            let meets = |update| !matches!(update, Update::Set(key) if !need.span().contains(key));
            let ways: Vec<_> = writers.iter().filter(|&&(_, update)| meets(update)).map(|&(at, _)| at).collect();
            // One step of a count says little about the whole.
            let counts = writers.iter().any(|(_, update)| update.is_relative());
            (!counts && (2..=MOST_WAYS).contains(&ways.len())).then_some((*need, ways))
        });
        forks.max_by_key(|(_, ways)| ways.len())
    }

    /// Gives each operator a table of the cost of getting to run it and running it, if all can have one.
    fn add_ways(&mut self, need: Need, operators: &[usize], chooser: &Chooser<'_>, largest: u64, left: &mut Allowance) {
        let ways = (1..=operators.len() as u64).rev().zip(operators).map(|(waiting, &at)| {
            left.work = left.work.checked_sub(chooser.size())?;
            let aims = &[self.task.operators[at].clause];
            let mut pattern = chooser.choose(aims, largest.min(left.entries / waiting), |_| 1.0);
            let projection = self.trim(&mut pattern, waiting, left)?;
            let mut distances = self.graph(&projection).distances(&self.goals(aims, &projection), |_, _, _| {});
            for distance in distances.iter_mut().filter(|distance| **distance != DEAD_END) {
                *distance = distance.saturating_add(self.costs[at]).min(FARTHEST);
            }
            Some(Table { digits: projection.digits, distances })
        });
        if let Some(ways) = ways.collect() {
            (self.fork, self.ways) = (Some(need), ways);
        }
    }

    /// Drops variables from the end of a pattern until its table can be paid for.
    fn trim(&self, pattern: &mut Vec<u32>, parts: u64, left: &mut Allowance) -> Option<Projection> {
        loop {
            match self.project(pattern, parts, left) {
                None => pattern.pop()?,
                projection => return projection,
            };
        }
    }

    /// Projects the task and pays for its table, if that takes no more than one part in so many of the work left.
    fn project(&self, pattern: &[u32], parts: u64, left: &mut Allowance) -> Option<Projection> {
        let projection = Projection::new((self.definition, self.task), self.classes, pattern, &mut left.work)?;
        let ((moves, transitions), entries) = (projection.moves_and_transitions(), projection.entries as u64);
        let indexing = moves.saturating_mul(pattern.len() as u64 + entries / 128);
        let work = transitions.saturating_add(indexing).saturating_add(ENTRY_WORK * entries);
        (work <= left.work / parts && entries <= left.entries).then(|| {
            left.work -= work;
            left.entries -= entries;
            projection
        })
    }

    fn add_table(&mut self, projection: Projection) {
        let graph = self.graph(&projection);
        let distances = graph.distances(&self.goals(&self.task.clauses, &projection), |_, _, _| {});
        for (label, used) in projection.labels.iter().zip(graph.costs_used(&distances, projection.labels.len())) {
            label.operators.iter().for_each(|&at| self.costs[at] -= used);
        }
        if distances.iter().any(|&distance| distance > 0) {
            self.tables.push(Table { digits: projection.digits, distances });
        }
    }

    fn cheapest(&self, operators: &[usize]) -> usize {
        operators.iter().copied().min_by_key(|&at| self.costs[at]).unwrap_or_default()
    }

    fn graph(&self, projection: &Projection) -> Graph {
        let costs: Vec<_> = projection.labels.iter().map(|label| self.costs[self.cheapest(&label.operators)]).collect();
        Graph::new(projection, &costs)
    }

    /// The entries in which the target may hold.
    fn goals(&self, aims: &[Clause], projection: &Projection) -> Vec<u16> {
        let mut goals = Vec::new();
        for clause in aims {
            goals.extend(projection.digits.iter().fold(vec![0], |entries: Vec<u16>, digit| {
                let allowed = self.task.allowed(clause, digit.variable);
                let (first, last) = self.classes[digit.variable as usize].touched(allowed);
                let offsets = (first..=last).map(|class| (class * digit.stride) as u16);
                offsets.flat_map(|offset| entries.iter().map(move |entry| entry + offset)).collect()
            }));
        }
        goals.sort_unstable();
        goals.dedup();
        goals
    }

    fn finish(mut self, unit: u64, dearest: u16) -> Tables {
        let summed = self.tables.len();
        self.tables.append(&mut self.ways);
        Tables {
            locator: Locator::new(self.task, self.classes, self.tables.iter().map(|table| &table.digits[..])),
            distances: self.tables.into_iter().map(|table| Box::from(table.distances)).collect(),
            summed,
            fork: self.fork,
            hops: self.hops.into(),
            unit,
            dearest,
        }
    }
}
