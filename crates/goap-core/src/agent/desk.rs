//! A decision's scratch space. Nothing in it outlives the decision but its allocations.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::SharedReading;
use super::answers::Answers;
use super::memo::Tag;
use crate::definition::Writes;
use crate::{Candidate, Cost, Mind, Value};

#[derive(Default)]
pub(crate) struct Desk {
    /// The state that goals are ranked and planned in: the real one, or the one without own progress.
    pub(crate) view: Vec<u64>,
    pub(crate) rewound: bool,
    /// Ascending: the actions that no search of this decision may use.
    pub(crate) left_out: Vec<u32>,
    /// Ascending: those that the search at hand may not.
    pub(crate) excluded: Vec<u32>,
    pub(crate) key: Vec<u32>,
    /// The search that is under way. While there is one, `view`, `excluded` and `key` are its inputs.
    pub(crate) underway: Option<Underway>,
    pub(crate) answers: Answers,
    /// The ranking and winner in the real state.
    pub(crate) contest: Contest,
    /// The same without own progress.
    pub(crate) second_contest: Contest,
    /// The plan of the candidate at hand.
    pub(crate) steps: Vec<u32>,
    pub(crate) ran_out: bool,
    /// Whether a result from an earlier frame stood in for a search of the present state.
    pub(crate) relied_on_old: bool,
    pub(crate) rehearsal: Rehearsal,
    pub(crate) writes: Writes,
    pub(crate) readings: Vec<SharedReading>,
    /// The stand-in with which [`Planner::decide`](crate::Planner::decide) decides.
    pub(crate) stand_in: Option<Box<Mind>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Underway {
    pub(crate) tag: Tag,
    pub(crate) spent: u64,
}

#[derive(Default)]
pub(crate) struct Contest {
    pub(crate) candidates: Vec<Candidate>,
    pub(crate) winner: Option<Winner>,
    pub(crate) plan: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Winner {
    /// Among the candidates.
    pub(crate) position: usize,
    pub(crate) cost: Cost,
    pub(crate) reused: bool,
}

/// For going through a plan step by step.
#[derive(Default)]
pub(crate) struct Rehearsal {
    pub(crate) steps: Vec<u32>,
    pub(crate) words: Vec<u64>,
    pub(crate) reads: Vec<Value>,
    pub(crate) writes: Writes,
}

#[inline]
pub(crate) fn refill<T: Copy>(list: &mut Vec<T>, items: &[T]) {
    list.clear();
    list.extend_from_slice(items);
}
