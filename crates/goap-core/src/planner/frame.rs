//! The compact layout in which a search holds the facts that matter to it.
//!
//! The words that actions can change come first, and are all that a node stores. The rest are constants of a query.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::keys;
use crate::definition::{FactDef, FactType, Field, Layout, Place};
use crate::{Definition, FactId, Value};

/// A fact in a frame.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub(super) fact: u32,
    /// Where its key lies.
    pub(super) key: Field,
    pub(super) top: u64,
    /// Where all of it lies. A scalar is held as its key.
    place: Place,
}

/// Bits that move together from a state to a frame.
struct Run {
    from: u32,
    to: u32,
    rotation: u32,
    mask: u64,
}

pub(super) struct Frame {
    /// Sorted by fact.
    pub(super) variables: Box<[Variable]>,
    pub(super) words: usize,
    pub(super) changing_words: usize,
    runs: Box<[Run]>,
    scalars: Box<[u32]>,
}

fn is_scalar(fact: &FactDef) -> bool {
    matches!(fact.kind, FactType::Scalar { .. })
}

impl Frame {
    /// Lays out sorted facts, given whether each can change.
    pub(super) fn new(definition: &Definition, facts: &[u32], changes: &[bool]) -> Self {
        let fact_at = |at: usize| &definition.facts()[facts[at] as usize];
        let mut order: Vec<usize> = (0..facts.len()).collect();
        // Narrow facts go first, so that most tests and effects fall in word 0.
        order.sort_by_key(|&at| (!changes[at], fact_at(at).place.field.mask == u64::MAX));

        let (mut layout, mut changing_words) = (Layout::default(), 1);
        let mut variables = Vec::with_capacity(facts.len());
        for at in order {
            let fact = fact_at(at);
            let place = fact.kind.place(&mut layout);
            let key = if fact.kind == FactType::Object { place.present } else { place.field };
            variables.push(Variable { fact: facts[at], key, top: keys::top(fact), place });
            if changes[at] {
                changing_words = layout.words();
            }
        }
        variables.sort_unstable_by_key(|variable| variable.fact);
        Self {
            runs: runs(definition, &variables),
            scalars: (0..facts.len() as u32).filter(|&at| is_scalar(fact_at(at as usize))).collect(),
            variables: variables.into(),
            words: layout.words(),
            changing_words,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.variables) + size_of_val(&*self.runs) + size_of_val(&*self.scalars)
    }

    #[inline]
    pub(super) fn pack(&self, definition: &Definition, state: &[u64], frame: &mut Vec<u64>) {
        frame.clear();
        let mut runs = &self.runs[..];
        for word in 0..self.words as u32 {
            let mut bits = 0;
            while let Some((run, rest)) = runs.split_first().filter(|(run, _)| run.to == word) {
                bits |= (state[run.from as usize] & run.mask).rotate_left(run.rotation);
                runs = rest;
            }
            frame.push(bits);
        }
        for variable in self.scalars.iter().map(|&at| &self.variables[at as usize]) {
            let fact = &definition.facts()[variable.fact as usize];
            frame[variable.key.word as usize] = keys::key(fact, fact.read(state));
        }
    }

    #[inline]
    pub(super) fn position(&self, fact: u32) -> Option<usize> {
        self.variables.binary_search_by_key(&fact, |variable| variable.fact).ok()
    }

    /// A fact's value. One that is not in the frame cannot matter, so its initial value stands in.
    #[inline]
    pub(super) fn read(&self, definition: &Definition, fact: FactId, frame: &[u64]) -> Value {
        let fact = &definition.facts()[fact.index()];
        match self.position(fact.id.index).map(|at| &self.variables[at]) {
            Some(variable) if is_scalar(fact) => keys::number(fact, variable.key.get(frame)),
            Some(variable) => fact.read_at(variable.place, frame),
            None => fact.initial,
        }
    }

    /// Stores the values that belong in the frame, and then runs the latches whose outputs do.
    pub(super) fn store_all(&self, definition: &Definition, values: &[(FactId, Value)], frame: &mut [u64]) {
        let variable = |fact: FactId| self.position(fact.index).map(|at| &self.variables[at]);
        let values = values.iter().map(|&(fact, value)| (&definition.facts()[fact.index()], value));
        for (fact, value) in values.clone() {
            match variable(fact.id) {
                Some(variable) if is_scalar(fact) => variable.key.set(frame, keys::key(fact, value)),
                Some(variable) => fact.store_at(variable.place, value, frame),
                None => {}
            }
        }
        for (source, value) in values {
            for latch in definition.latches_of(source) {
                let Some(output) = variable(latch.output) else { continue };
                let stored = source.bounded(value).number().unwrap_or_default();
                output.key.set(frame, u64::from(latch.next(output.key.get(frame) != 0, stored)));
            }
        }
    }
}

fn runs(definition: &Definition, variables: &[Variable]) -> Box<[Run]> {
    let mut runs = Vec::new();
    for variable in variables {
        let fact = &definition.facts()[variable.fact as usize];
        let fields = [(fact.place.field, variable.place.field), (fact.place.present, variable.place.present)];
        runs.extend(fields.iter().filter(|(from, _)| from.mask != 0 && !is_scalar(fact)).map(|(from, to)| Run {
            from: from.word,
            to: to.word,
            rotation: to.shift.wrapping_sub(from.shift) % u64::BITS,
            mask: from.mask << from.shift,
        }));
    }
    let route = |run: &Run| (run.to, run.from, run.rotation);
    runs.sort_unstable_by_key(route);
    runs.dedup_by(|next, kept| {
        let together = route(next) == route(kept);
        kept.mask |= if together { next.mask } else { 0 };
        together
    });
    runs.into()
}
