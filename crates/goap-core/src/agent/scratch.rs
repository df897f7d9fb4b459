//! The buffers in which a decision works.
//!
//! Only a suspended search outlives the phase that fills them: phases return their results.

use alloc::vec::Vec;

use super::answers::Answers;
use super::memo::Tag;
use crate::definition::Writes;
use crate::planner::{Query, Search};
use crate::{Archetype, FactId, Value};

#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) search: Search,
    /// The search that is under way. While there is one, `view`, `excluded` and `key` are its inputs.
    pub(crate) underway: Option<Underway>,
    /// The state that goals are ranked and planned in: the real one, or if `rewound` the one without own progress.
    pub(crate) view: Vec<u64>,
    pub(crate) rewound: bool,
    /// Ascending: the actions that no search of this decision may use.
    pub(crate) left_out: Vec<u32>,
    /// Ascending: those, and the ones that are barred to the candidate at hand.
    pub(crate) ruled_out: Vec<u32>,
    /// Ascending: those that the search at hand may not use, and could.
    pub(crate) excluded: Vec<u32>,
    pub(crate) key: Vec<u32>,
    pub(crate) answers: Answers,
    /// The plan of the candidate at hand.
    pub(crate) steps: Vec<u32>,
    pub(crate) rehearsal: Rehearsal,
    /// The facts that the agent's own steps have set up, and the view with those put back.
    pub(crate) set_up: Vec<FactId>,
    pub(crate) put_back: Vec<u64>,
    /// Any other state that is only supposed.
    pub(crate) trial: Vec<u64>,
    pub(crate) writes: Writes,
}

#[derive(Clone, Copy)]
pub(crate) struct Underway {
    pub(crate) tag: Tag,
    pub(crate) spent: u64,
}

/// For going through a plan step by step.
#[derive(Default)]
pub(crate) struct Rehearsal {
    pub(crate) steps: Vec<u32>,
    pub(crate) words: Vec<u64>,
    pub(crate) reads: Vec<Value>,
    pub(crate) writes: Writes,
}

impl Rehearsal {
    pub(crate) fn begin(&mut self, steps: &[u32], words: &[u64]) {
        refill(&mut self.steps, steps);
        refill(&mut self.words, words);
    }
}

impl Scratch {
    /// Sums up what a search for the goal depends on: some bits of the view, and the excluded actions.
    #[inline]
    pub(crate) fn set_key(&mut self, archetype: &Archetype, goal: u16) {
        self.key.clear();
        for &(word, mask) in archetype.prepared().depends_on(goal.into()) {
            let bits = self.view[word as usize] & mask;
            self.key.push(bits as u32);
            if mask >> 32 != 0 {
                self.key.push((bits >> 32) as u32);
            }
        }
        self.key.extend_from_slice(&self.excluded);
    }

    /// Starts a search from the view, without the excluded actions.
    pub(crate) fn start_search(&mut self, archetype: &Archetype, goal: u16) {
        self.search
            .start(archetype.prepared(), Query { goal: goal.into(), state: &self.view, excluded: &self.excluded });
    }
}

#[inline]
pub(crate) fn refill<T: Copy>(list: &mut Vec<T>, items: &[T]) {
    list.clear();
    list.extend_from_slice(items);
}

/// Adds to an ascending list that has each action once, and keeps it so.
#[inline]
pub(crate) fn merge(list: &mut Vec<u32>, actions: impl Iterator<Item = u32>) {
    let before = list.len();
    list.extend(actions);
    if list.len() > before {
        list.sort_unstable();
        list.dedup();
    }
}
