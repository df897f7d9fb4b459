//! Chooses the variables of each table. Any choice is sound; a good one makes the estimates sharp.
//!
//! A wish is a variable and a direction. Demand flows from the goal's wishes to those of the operators that grant them,
//! and a pattern grows by the variable in most demand that still has cost for a table to count.

use alloc::vec;
use alloc::vec::Vec;

use super::super::keys::{Span, Update};
use super::super::task::{Clause, Need, Operator, Task};
use super::classes::Classes;
use crate::Definition;
use crate::definition::FactType;

/// How much of a wish's demand passes to what all its granters need.
const DECAY: f32 = 0.8;
/// Less demand than this is not passed on.
const NEGLIGIBLE: f32 = 0.004;
/// The worth of a variable that an earlier table has used up.
const SPENT: f32 = 0.02;
/// How many steps ahead a used-up variable is valued for what it leads to.
const LOOKAHEAD: usize = 6;

pub(super) struct Chooser<'a> {
    classes: &'a [Classes],
    wishes: Wishes<'a>,
    /// For each wish, the operators that grant it.
    granters: Vec<Vec<usize>>,
    /// For each wish, the wishes of its granters, each with the share of them that have it.
    supports: Vec<Vec<(usize, f32)>>,
    covered: Vec<bool>,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(
        definition: &'a Definition,
        task: &'a Task,
        classes: &'a [Classes],
        work: &mut u64,
    ) -> Option<Self> {
        let pairs =
            task.operators.iter().map(|it| it.edits.range().len() as u64 * it.clause.needs.range().len() as u64);
        *work = work.checked_sub(task.size() + 4 * pairs.sum::<u64>())?;
        let wishes = Wishes { definition, task };
        let mut granters = vec![Vec::new(); 2 * classes.len()];
        for (at, operator) in task.operators.iter().enumerate() {
            wishes.granted(operator).for_each(|wish| granters[wish].push(at));
        }
        let needed: Vec<Vec<_>> = task.operators.iter().map(|operator| wishes.needed(operator).collect()).collect();
        let supports = granters.iter().enumerate().map(|(wish, granters)| {
            let mut all: Vec<_> = granters.iter().flat_map(|&at| &needed[at]).filter(|&&it| it != wish).collect();
            all.sort_unstable();
            all.chunk_by(|a, b| a == b).map(|same| (*same[0], same.len() as f32 / granters.len() as f32)).collect()
        });
        Some(Self { classes, wishes, supports: supports.collect(), granters, covered: vec![false; classes.len()] })
    }

    /// The entries that choosing one pattern looks at, roughly.
    pub(super) fn size(&self) -> u64 {
        self.supports.iter().map(|supports| 2 * (1 + supports.len() as u64) * LOOKAHEAD as u64).sum()
    }

    /// The next pattern, best variable first, given the share of each operator's cost that no table has used.
    pub(super) fn choose(&self, aims: &[Clause], mut entries: u64, unused: impl Fn(usize) -> f32) -> Vec<u32> {
        let worth = self.worth(unused);
        let mut flow = Flow { demand: vec![0.0; worth.len()], passed: vec![0.0; worth.len()], members: Vec::new() };
        let needs = aims.iter().flat_map(|clause| self.wishes.task.needs_of(clause));
        needs.flat_map(|need| self.wishes.of(need, need.span())).for_each(|wish| flow.demand[wish] = 1.0);
        loop {
            let score = |variable: usize| {
                let demand: f32 = [2 * variable, 2 * variable + 1].iter().map(|&it| flow.demand[it] * worth[it]).sum();
                demand / libm::sqrtf(libm::log2f(self.classes[variable].count() as f32))
            };
            let fits = |&variable: &usize| (2..=entries).contains(&(self.classes[variable].count() as u64));
            let candidates =
                (0..self.classes.len()).rev().filter(fits).filter(|&it| !flow.members.contains(&(it as u32)));
            let best = candidates.map(|variable| (variable, score(variable))).max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((variable, _)) = best.filter(|&(_, score)| score > 0.0) else { return flow.members };
            entries /= self.classes[variable].count() as u64;
            flow.members.push(variable as u32);
            flow.spread(&self.supports);
        }
    }

    /// Notes that a table has these variables, and says whether any of them is new.
    pub(super) fn cover(&mut self, pattern: &[u32]) -> bool {
        let new = pattern.iter().any(|&variable| !self.covered[variable as usize]);
        pattern.iter().for_each(|&variable| self.covered[variable as usize] = true);
        new
    }

    /// For each wish, how much a table stands to gain from it, from 0 to 1.
    fn worth(&self, unused: impl Fn(usize) -> f32) -> Vec<f32> {
        let own = self.granters.iter().enumerate().map(|(wish, granters)| {
            let left = granters.iter().map(|&at| unused(at)).sum::<f32>() / granters.len().max(1) as f32;
            if self.covered[wish / 2] { SPENT } else { left.max(0.5) }
        });
        let mut worth: Vec<_> = own.collect();
        for _ in 0..LOOKAHEAD {
            for (wish, supports) in self.supports.iter().enumerate() {
                let onward = supports.iter().map(|&(support, share)| DECAY * share * worth[support]);
                worth[wish] = onward.fold(worth[wish], f32::max);
            }
        }
        worth
    }
}

/// The demand for each wish while a pattern grows.
struct Flow {
    demand: Vec<f32>,
    /// How much of it has been passed on. Only members pass demand on.
    passed: Vec<f32>,
    members: Vec<u32>,
}

impl Flow {
    fn spread(&mut self, supports: &[Vec<(usize, f32)>]) {
        for wish in self.members.iter().rev().flat_map(|&variable| [2 * variable as usize, 2 * variable as usize + 1]) {
            let fresh = self.demand[wish].min(1.0) - self.passed[wish];
            if fresh > NEGLIGIBLE {
                self.passed[wish] += fresh;
                supports[wish].iter().for_each(|&(support, share)| self.demand[support] += DECAY * share * fresh);
            }
        }
    }
}

/// Numbers wishes: `2 * variable` to lower it, and one more to raise it. An enum has only the second, for any change.
struct Wishes<'a> {
    definition: &'a Definition,
    task: &'a Task,
}

impl Wishes<'_> {
    fn pick(&self, variable: u32, lower: bool, higher: bool) -> impl Iterator<Item = usize> + use<> {
        let fact = &self.definition.facts()[self.task.frame.variables[variable as usize].fact as usize];
        let ways = if matches!(fact.kind, FactType::Enum { .. }) { [false, true] } else { [lower, higher] };
        (0..2).filter(move |&way| ways[way]).map(move |way| 2 * variable as usize + way)
    }

    fn top(&self, variable: u32) -> u64 {
        self.task.frame.variables[variable as usize].top
    }

    fn of(&self, need: &Need, span: Span) -> impl Iterator<Item = usize> + use<> {
        self.pick(need.variable, span.high < self.top(need.variable), span.low > 0)
    }

    fn granted(&self, operator: &Operator) -> impl Iterator<Item = usize> {
        let edits = self.task.edits_of(operator).iter();
        edits.flat_map(|edit| {
            self.pick(edit.variable, edit.update.lowers(self.top(edit.variable)), edit.update.raises())
        })
    }

    /// Room to add to an int is seldom what a plan lacks, so it is no wish.
    fn needed(&self, operator: &Operator) -> impl Iterator<Item = usize> {
        let edits = self.task.edits_of(operator);
        self.task.needs_of(&operator.clause).iter().flat_map(move |need| {
            let (span, top) = (need.span(), self.top(need.variable));
            let edit = edits.binary_search_by_key(&need.variable, |edit| edit.variable).map(|at| edits[at].update);
            let for_room = edit == Ok(Update::Step((top - span.high) as i64));
            self.of(need, if for_room { Span { high: top, ..span } } else { span })
        })
    }
}
