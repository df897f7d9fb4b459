//! Divides each variable's keys into a few classes that the task treats alike.

use alloc::vec;
use alloc::vec::Vec;

use super::super::keys::{self, Span, Update};
use super::super::task::Task;
use crate::Definition;
use crate::definition::{FactDef, FactType};

/// The classes of an enum, and the most that a number gets.
const MOST_CHOICES: usize = 1024;
const MOST_LEVELS: u64 = 128;
/// A number gets this many classes even where several must share a table.
const FEWEST_LEVELS: u64 = 12;
/// The amounts added to one number that its classes follow.
const MOST_AMOUNTS: usize = 8;

/// Runs of keys.
pub(super) struct Classes {
    /// The first key of each class after the first, ascending.
    pub(super) cuts: Vec<u64>,
    top: u64,
}

impl Classes {
    pub(super) fn count(&self) -> usize {
        self.cuts.len() + 1
    }

    /// Whether every key is a class of its own.
    pub(super) fn are_keys(&self) -> bool {
        self.cuts.len() as u64 == self.top
    }

    fn of(&self, key: u64) -> usize {
        if self.are_keys() { key as usize } else { self.cuts.partition_point(|&cut| cut <= key) }
    }

    /// The first and last class that a span touches.
    pub(super) fn touched(&self, span: Span) -> (usize, usize) {
        (self.of(span.low), self.of(span.high))
    }

    pub(super) fn span(&self, class: usize) -> Span {
        let low = class.checked_sub(1).map_or(0, |before| self.cuts[before]);
        Span { low, high: self.cuts.get(class).map_or(self.top, |next| next - 1) }
    }

    /// Whether a span is made of whole classes.
    pub(super) fn fit(&self, span: Span) -> bool {
        let (first, last) = self.touched(span);
        self.span(first).hull(self.span(last)) == span
    }
}

/// The classes of each of a task's variables, for tables of about so many entries.
pub(super) fn divide(definition: &Definition, task: &Task, entries: u64, work: &mut u64) -> Vec<Classes> {
    let variables = &task.frame.variables;
    let mut cuts = vec![Vec::new(); variables.len()];
    // The target's needs come last in the list, and matter most.
    for need in task.needs.iter().rev() {
        let (span, top) = (need.span(), variables[need.variable as usize].top);
        cuts[need.variable as usize].extend([span.low, span.high + 1].into_iter().filter(|&cut| 0 < cut && cut <= top));
    }
    let mut amounts = vec![Vec::new(); variables.len()];
    for edit in task.edits.iter().filter(|edit| edit.update.is_relative()) {
        let known = &mut amounts[edit.variable as usize];
        if known.len() < MOST_AMOUNTS && !known.contains(&edit.update) {
            known.push(edit.update);
        }
    }
    let counters = amounts.iter().filter(|amounts| !amounts.is_empty()).count() as u32;
    let levels = (FEWEST_LEVELS..=MOST_LEVELS).take_while(|levels| levels.saturating_pow(counters) <= entries).last();
    let levels = levels.unwrap_or(FEWEST_LEVELS).min(entries) as usize;

    let classes = variables.iter().zip(cuts).zip(amounts).map(|((variable, needed), amounts)| {
        let (fact, top) = (&definition.facts()[variable.fact as usize], variable.top);
        let cuts = match fact.kind {
            FactType::Int { .. } | FactType::Scalar { .. } => regress(fact, &needed, &amounts, levels, work),
            _ if top < (4 * needed.len()).min(MOST_CHOICES) as u64 => (1..=top).collect(),
            _ => regress(fact, &needed, &[], MOST_CHOICES, work),
        };
        Classes { cuts, top }
    });
    classes.collect()
}

/// Cuts where needs begin and end, then where one addition leads to such a cut, and so on, up to a number of classes.
fn regress(fact: &FactDef, needed: &[u64], amounts: &[Update], most: usize, work: &mut u64) -> Vec<u64> {
    let top = keys::top(fact);
    let (mut sorted, mut found) = (Vec::new(), Vec::new());
    let mut add = |cut: u64, found: &mut Vec<u64>| {
        if let (Err(at), true) = (sorted.binary_search(&cut), 0 < cut && cut <= top && found.len() + 1 < most) {
            sorted.insert(at, cut);
            found.push(cut);
        }
    };
    needed.iter().for_each(|&cut| add(cut, &mut found));
    let mut next = 0;
    while let Some(&cut) = found.get(next).filter(|_| found.len() + 1 < most && *work > 0) {
        next += 1;
        for amount in amounts {
            *work = work.saturating_sub(u64::from(u64::BITS - top.leading_zeros()));
            add(keys::first(top, |key| amount.image(fact, Span::point(key)).low >= cut), &mut found);
        }
    }
    sorted
}
