//! The values that each fact might come to, if no action ever undid another. What is out of this reach is proved
//! impossible at any depth, without a search.

use std::collections::VecDeque;

use goap_core::definition::{Change, Comparison, Condition, Effect, FactDef, Operand};
use goap_core::{ActionId, Definition, FactId, State, Value};

use crate::relevance::actions_by_fact;
use crate::set::{Set, float, rank};
use crate::{Relevance, latch, may_hold, needs};

/// How many actions are looked at, repeats included, before nothing is ruled out.
const MOST_VISITS: usize = 5_000_000;

/// What finding a [`Reach`] needs to know of an archetype, whatever the state.
pub struct Relaxation {
    definition: Definition,
    actions: Vec<ActionId>,
    needs: Vec<Condition>,
    readers: Vec<Vec<ActionId>>,
}

/// What each fact might come to. Values go by rank, and a number's are one run. There are none
/// if finding them took too long.
pub struct Reach(Option<Vec<Set>>);

impl Relaxation {
    /// Takes in the relevant actions alone.
    pub fn new(definition: &Definition, relevance: &Relevance) -> Self {
        let readers = actions_by_fact(definition, |action, mut visit| {
            if relevance.has_action(action.id) {
                action.for_each_read(&mut visit);
            }
        });
        Self {
            definition: definition.clone(),
            actions: definition.actions().iter().map(|it| it.id).filter(|&it| relevance.has_action(it)).collect(),
            needs: definition.actions().iter().map(|action| needs(definition, action)).collect(),
            readers,
        }
    }

    /// The relevant actions.
    pub fn actions(&self) -> &[ActionId] {
        &self.actions
    }

    /// All that an action needs, in normal form.
    pub fn needs(&self, action: ActionId) -> &Condition {
        &self.needs[action.index()]
    }

    /// What is within reach of a state. Adds to `work` how many actions it looked at.
    pub fn reach(&self, state: &State, work: &mut u64) -> Reach {
        let mut facts: Vec<_> = self.definition.facts().iter().map(|fact| only(state.value(fact.id))).collect();
        let mut queued = vec![true; self.needs.len()];
        let mut queue: VecDeque<_> = self.actions.iter().copied().collect();
        let mut grown = Vec::new();
        for _ in 0..MOST_VISITS {
            let Some(action) = queue.pop_front() else { return Reach(Some(facts)) };
            *work += 1;
            queued[action.index()] = false;
            if is_within(self.needs(action), &facts) {
                self.definition[action].effects.iter().for_each(|effect| self.apply(effect, &mut facts, &mut grown));
            }
            let readers = grown.drain(..).flat_map(|fact: FactId| &self.readers[fact.index()]);
            queue.extend(readers.filter(|reader| !std::mem::replace(&mut queued[reader.index()], true)));
        }
        Reach(None)
    }

    fn apply(&self, effect: &Effect, facts: &mut [Set], grown: &mut Vec<FactId>) {
        let fact = &self.definition[effect.fact];
        let results = results(fact, effect, facts);
        for latch in self.definition.latches_of(fact) {
            for forced in ends(&results).into_iter().filter_map(|source| latch::forced(latch, source.into())) {
                include(&self.definition[latch.output], &only(forced), facts, grown);
            }
        }
        include(fact, &results, facts, grown);
    }
}

/// Adds to a fact's values, and notes the fact if any is new.
fn include(fact: &FactDef, values: &Set, facts: &mut [Set], grown: &mut Vec<FactId>) {
    let known = &mut facts[fact.id.index()];
    if values.intersection(known) != *values {
        let union = Set::of([known.runs(), values.runs()].concat());
        *known = if fact.kind.bounds().is_some() { Set::of(Vec::from_iter(union.hull())) } else { union };
        grown.push(fact.id);
    }
}

fn only(value: Value) -> Set {
    Set::only(rank(value))
}

fn ends(numbers: &Set) -> [f64; 2] {
    <[_; 2]>::from(numbers.hull().unwrap_or_default()).map(float)
}

/// What an effect may leave in its fact, however often it is repeated.
fn results(fact: &FactDef, effect: &Effect, facts: &[Set]) -> Set {
    let operand = match effect.operand {
        Operand::Value(value) => only(value),
        Operand::Fact(other) => facts[other.index()].clone(),
    };
    let Some((min, max)) = fact.kind.bounds() else { return operand };
    let ([from, to], [low, high]) = (ends(&operand), ends(&facts[fact.id.index()]));
    let (low, high) = if effect.change == Change::Set {
        (from.clamp(min, max), to.clamp(min, max))
    } else {
        // A sum is rounded, so even adding 0 can move a scalar a little.
        let rounded = |end: f64| goap_core::definition::sum(end.into(), 0.0.into()).number().unwrap_or(end);
        let (low, high) = (low.min(rounded(low)).max(min), high.max(rounded(high)).min(max));
        (if from < 0.0 { min } else { low }, if to > 0.0 { max } else { high })
    };
    Set::of(vec![(rank(low.into()), rank(high.into()))])
}

fn is_within(condition: &Condition, facts: &[Set]) -> bool {
    may_hold(condition, |fact, how, operand| {
        let theirs = match operand {
            Operand::Value(value) => &only(value),
            Operand::Fact(other) => &facts[other.index()],
        };
        let ours = &facts[fact.index()];
        ours.hull().zip(theirs.hull()).is_some_and(|((low, high), (from, to))| match how {
            Comparison::Equal => theirs.meets(ours),
            Comparison::NotEqual => low != to || from != high,
            Comparison::Less => low < to,
            Comparison::AtMost => low <= to,
            Comparison::Greater => high > from,
            Comparison::AtLeast => high >= from,
        })
    })
}

impl Reach {
    /// Whether a condition on relevant facts can never hold.
    pub fn rules_out(&self, condition: &Condition) -> bool {
        self.0.as_ref().is_some_and(|facts| !is_within(condition, facts))
    }
}
