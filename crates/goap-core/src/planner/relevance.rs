//! The facts and actions that can matter to a goal.
//!
//! An action is left out if it only moves facts away from what the goal and the kept actions need. Take it out of any
//! plan, and each later state is at least as good for them, so a plan remains that is no dearer and no longer.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::keys::{self, Update};
use super::rules::{Rules, Test, Write};
use super::terms::Bound;
use crate::definition::FactType;

/// Ways in which a fact matters.
const NAMED: u8 = 1;
const HIGHER: u8 = 2 | NAMED;
const LOWER: u8 = 4 | NAMED;
const EXACTLY: u8 = HIGHER | LOWER;

/// Whether a search must reckon with the far bounds of ints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FarBounds {
    Ignored,
    Kept,
}

/// What matters to some goals. Both lists are sorted.
#[derive(Default)]
pub(super) struct Cone {
    pub(super) facts: Vec<u32>,
    pub(super) actions: Vec<u32>,
}

/// Finds one cone after another, each in time in step with its own size.
pub(super) struct Relevance<'a> {
    rules: &'a Rules<'a>,
    /// For each fact, the actions that write it, sorted by the key that they set.
    writers: Vec<Vec<(u32, &'a Write)>>,
    interest: Vec<u8>,
    kept: Vec<bool>,
    wanted_choices: BTreeSet<(u32, u64)>,
    changed_facts: Vec<u32>,
    cone: Cone,
    /// The entries looked at so far, over all cones.
    pub(super) work: u64,
}

fn set_key(write: &Write) -> Option<u64> {
    if let Update::Set(key) = write.update { Some(key) } else { None }
}

impl<'a> Relevance<'a> {
    pub(super) fn new(rules: &'a Rules<'a>) -> Self {
        let facts = rules.definition.facts().len();
        let mut writers = vec![Vec::new(); facts];
        for (action, rule) in (0..).zip(&rules.actions).filter(|(_, rule)| !rule.test.terms.any.is_empty()) {
            rule.writes.iter().for_each(|write| writers[write.fact as usize].push((action, write)));
        }
        writers.iter_mut().for_each(|list| list.sort_by_key(|(_, write)| set_key(write)));
        Self {
            rules,
            writers,
            interest: vec![0; facts],
            kept: vec![false; rules.actions.len()],
            wanted_choices: BTreeSet::new(),
            changed_facts: Vec::new(),
            cone: Cone::default(),
            work: 0,
        }
    }

    pub(super) fn cone(&mut self, goals: &[Test], far_bounds: FarBounds) -> Cone {
        goals.iter().for_each(|goal| self.need_test(goal));
        let mut next = 0;
        loop {
            if let Some(fact) = self.changed_facts.pop() {
                self.keep_helpers(fact);
            } else if let Some(&action) = self.cone.actions.get(next) {
                next += 1;
                let rule = &self.rules.actions[action as usize];
                self.work += (rule.test.terms.any.len() * (1 + rule.writes.len())) as u64;
                self.need_test(&rule.test);
                rule.far_bounds.iter().filter(|_| far_bounds == FarBounds::Kept).for_each(|bound| self.need(bound));
            } else {
                return self.finish();
            }
        }
    }

    fn finish(&mut self) -> Cone {
        let mut cone = mem::take(&mut self.cone);
        cone.facts.iter().for_each(|&fact| self.interest[fact as usize] = 0);
        cone.actions.iter().for_each(|&action| self.kept[action as usize] = false);
        self.wanted_choices.clear();
        cone.facts.sort_unstable();
        cone.actions.sort_unstable();
        cone
    }

    fn need_test(&mut self, test: &Test) {
        test.terms.any.iter().flatten().for_each(|bound| self.need(bound));
        test.reads.iter().for_each(|&fact| self.note(fact, EXACTLY));
    }

    fn need(&mut self, &Bound { fact, span }: &Bound) {
        let definition = &self.rules.definition.facts()[fact as usize];
        if !matches!(definition.kind, FactType::Enum { .. }) {
            let higher = if span.low > 0 { HIGHER } else { NAMED };
            return self.note(fact, higher | if span.high < keys::top(definition) { LOWER } else { NAMED });
        }
        self.note(fact, if span.low == span.high { NAMED } else { EXACTLY });
        if self.wanted_choices.insert((fact, span.low)) {
            let writers = &self.writers[fact as usize];
            let start = writers.partition_point(|(_, write)| set_key(write) < Some(span.low));
            let end = writers.partition_point(|(_, write)| set_key(write) <= Some(span.low));
            (start..end).for_each(|at| self.keep(self.writers[fact as usize][at].0));
        }
    }

    fn note(&mut self, fact: u32, interest: u8) {
        self.work += 1;
        let known = &mut self.interest[fact as usize];
        if *known == 0 {
            self.cone.facts.push(fact);
        }
        if *known | interest != *known {
            *known |= interest;
            self.changed_facts.push(fact);
        }
    }

    /// Keeps the actions that can move a fact in a way that matters.
    fn keep_helpers(&mut self, fact: u32) {
        let (interest, top) = (self.interest[fact as usize], keys::top(&self.rules.definition.facts()[fact as usize]));
        for at in 0..self.writers[fact as usize].len() {
            self.work += 1;
            let (action, write) = self.writers[fact as usize][at];
            if write.update == Update::Unknown
                || interest & HIGHER == HIGHER && write.update.raises()
                || interest & LOWER == LOWER && write.update.lowers(top)
            {
                self.keep(action);
                write.inputs.iter().for_each(|&input| self.note(input, EXACTLY));
            }
        }
    }

    fn keep(&mut self, action: u32) {
        if !mem::replace(&mut self.kept[action as usize], true) {
            self.cone.actions.push(action);
        }
    }
}
