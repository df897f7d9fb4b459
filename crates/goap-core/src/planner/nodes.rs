//! The paths that a search has found: one pool of nodes, a queue over them, and a hash table of their states.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::task::Task;
use crate::Cost;

const NONE: u32 = u32::MAX;
/// The `rival` of a node that a better path has replaced.
const REPLACED: u32 = u32::MAX - 1;
/// The `rival` of a question.
const QUESTION: u32 = u32::MAX - 2;
/// Each search starts with room for this many nodes, whatever the last one took, so it has little to clear.
const FIRST_ROOM: usize = 64;
const SLOTS_PER_NODE: usize = 2;
/// What a node takes beside its state: itself, its place in the queue and its slots. The sizes are stated, and not
/// asked of the platform, so that a search is full at the same node on every machine.
const NODE_BYTES: u64 = 24 + 16 + 4 * SLOTS_PER_NODE as u64;

/// A pool of more bytes than this is freed when its search gives up.
const LARGE: u64 = 64 << 20;

/// A path, as its last step.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) cost: Cost,
    pub(super) parent: u32,
    pub(super) operator: u32,
    pub(super) depth: u32,
    /// The next older path to the same state that is still worth having.
    rival: u32,
}

impl Node {
    pub(super) fn new(cost: Cost, parent: u32, operator: u32, depth: u32) -> Self {
        Self { cost, parent, operator, depth, rival: NONE }
    }

    /// Whether its last step waits for a hook's answer. Until then it has its parent's cost and state.
    pub(super) fn is_question(&self) -> bool {
        self.rival == QUESTION
    }
}

/// The order of the queue: the least total first, then the nearest to the goal, then the oldest.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    pub(super) total: Cost,
    /// 0 at the goal, and else one more than the tables' estimate.
    pub(super) distance: u32,
}

/// The pool is as large as it may get.
pub(super) struct Full;

#[derive(Default)]
pub(super) struct Nodes {
    pool: Vec<Node>,
    states: Vec<u64>,
    queue: BinaryHeap<Reverse<u128>>,
    /// The newest node of each state, by open addressing.
    slots: Vec<u32>,
    words: usize,
    room: usize,
    most_bytes: u64,
    /// Whether a dearer path to a state is kept if it is shorter.
    pub(super) keeps_shorter: bool,
    /// Whether such a path was dropped.
    pub(super) lost_shorter: bool,
}

impl Nodes {
    /// Empties the pool for states of so many words.
    pub(super) fn reset(&mut self, words: usize, most_bytes: u64) {
        self.pool.clear();
        self.states.clear();
        self.queue.clear();
        (self.words, self.room, self.most_bytes) = (words, FIRST_ROOM, most_bytes);
        self.slots.clear();
        self.slots.resize(FIRST_ROOM * SLOTS_PER_NODE, NONE);
    }

    fn bytes(&self) -> u64 {
        self.room as u64 * (NODE_BYTES + 8 * self.words as u64)
    }

    /// Gives the memory of a large pool back, so that one long search does not starve those in other planners.
    pub(super) fn release_if_large(&mut self) {
        if self.bytes() > LARGE {
            *self = Self::default();
        }
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Full> {
        if 2 * self.bytes() > self.most_bytes {
            return Err(Full);
        }
        self.room *= 2;
        self.slots.clear();
        self.slots.resize(self.room * SLOTS_PER_NODE, NONE);
        for (node, _) in (0..).zip(&self.pool).filter(|(_, node)| !node.is_question()) {
            let slot = self.slot(self.state(node));
            self.slots[slot] = node;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn node(&self, node: u32) -> &Node {
        &self.pool[node as usize]
    }

    #[inline]
    pub(super) fn state(&self, node: u32) -> &[u64] {
        &self.states[node as usize * self.words..][..self.words]
    }

    /// The slot that a state has, or would get.
    #[inline(always)]
    pub(super) fn slot(&self, state: &[u64]) -> usize {
        let mix =
            |hash: u64, &word: &u64| (hash.rotate_left(29) ^ word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let last = self.slots.len() - 1;
        let mut slot = (state.iter().fold(0, mix) >> (last as u64).leading_zeros()) as usize;
        loop {
            let node = self.slots[slot];
            if node == NONE || self.states[node as usize * state.len()..].iter().zip(state).all(|(a, b)| a == b) {
                return slot;
            }
            slot = (slot + 1) & last;
        }
    }

    /// Whether a path to the state in this slot is worth having, given the known ones.
    #[inline(always)]
    pub(super) fn improves(&mut self, slot: usize, cost: Cost, depth: u32) -> bool {
        let mut at = self.slots[slot];
        while let Some(known) = self.pool.get(at as usize) {
            if known.cost <= cost && (known.depth <= depth || !self.keeps_shorter) {
                self.lost_shorter |= known.depth > depth;
                return false;
            }
            at = known.rival;
        }
        true
    }

    /// Adds and queues a path that improves on those in its state's slot.
    #[inline(always)]
    pub(super) fn add(&mut self, slot: usize, state: &[u64], mut node: Node, rank: Rank) -> Result<(), Full> {
        if self.slots[slot] != NONE {
            node.rival = self.replace_worse(self.slots[slot], &node);
        }
        self.slots[slot] = self.pool.len() as u32;
        self.push(state, node, rank)
    }

    /// Queues a step whose hook has not been asked.
    pub(super) fn add_question(&mut self, state: &[u64], node: Node, rank: Rank) -> Result<(), Full> {
        self.push(state, Node { rival: QUESTION, ..node }, rank)
    }

    #[inline(always)]
    fn push(&mut self, state: &[u64], node: Node, rank: Rank) -> Result<(), Full> {
        let index = self.pool.len() as u32;
        self.pool.push(node);
        self.states.extend_from_slice(state);
        self.queue.push(Reverse(u128::from(rank.total.0) << 64 | u128::from(rank.distance) << 32 | u128::from(index)));
        if self.pool.len() == self.room { self.grow() } else { Ok(()) }
    }

    /// Marks the paths in a chain that `better` makes pointless, and returns the chain of the others.
    fn replace_worse(&mut self, mut at: u32, better: &Node) -> u32 {
        let mut kept = NONE;
        while let Some(known) = self.pool.get_mut(at as usize) {
            let next = known.rival;
            if better.cost <= known.cost && (better.depth <= known.depth || !self.keeps_shorter) {
                self.lost_shorter |= better.depth > known.depth;
                known.rival = REPLACED;
            } else {
                (known.rival, kept) = (kept, at);
            }
            at = next;
        }
        kept
    }

    /// Takes the best node from the queue.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(u32, Rank)> {
        loop {
            let Reverse(key) = self.queue.pop()?;
            if self.node(key as u32).rival != REPLACED {
                return Some((key as u32, Rank { total: Cost((key >> 64) as u64), distance: (key >> 32) as u32 }));
            }
        }
    }

    /// Lists the actions on the path to a node.
    pub(super) fn trace(&self, task: &Task, mut node: u32, steps: &mut Vec<u32>) {
        steps.clear();
        while node != 0 {
            steps.push(task.operators[self.node(node).operator as usize].action);
            node = self.node(node).parent;
        }
        steps.reverse();
    }
}
