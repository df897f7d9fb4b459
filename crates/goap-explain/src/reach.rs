//! The values that each fact might come to, if no action ever undid another. What is out of this reach is proved
//! impossible at any depth, without a search.

use std::collections::{BTreeSet, VecDeque};

use goap_core::definition::{Change, Comparison, Condition, Effect, FactDef, Operand};
use goap_core::{ActionId, Definition, FactId, State, Value};

use crate::logic::{Relevance, actions_by_fact, needs};

/// How many actions are looked at, repeats included, before nothing is ruled out.
const MOST_VISITS: usize = 5_000_000;

/// Some values of one fact.
#[derive(Clone, PartialEq)]
enum Values {
    /// Every number from the first to the second.
    Between(f64, f64),
    /// Bools, enum positions or handles.
    Listed(BTreeSet<Option<u64>>),
}

fn code(value: Value) -> Option<u64> {
    match value {
        Value::Bool(value) => Some(value.into()),
        Value::Enum(index) => Some(index.into()),
        Value::Object(handle) => handle,
        Value::Int(_) | Value::Scalar(_) => None,
    }
}

impl Values {
    fn of(value: Value) -> Self {
        match value {
            Value::Int(number) => Self::Between(number as f64, number as f64),
            Value::Scalar(number) => Self::Between(number, number),
            _ => Self::Listed([code(value)].into()),
        }
    }

    /// Returns whether any of the others was new.
    fn include(&mut self, others: Self) -> bool {
        match (self, others) {
            (Self::Between(low, high), Self::Between(from, to)) => {
                let grew = from < *low || to > *high;
                (*low, *high) = (low.min(from), high.max(to));
                grew
            }
            (Self::Listed(ours), Self::Listed(theirs)) => {
                let before = ours.len();
                ours.extend(theirs);
                ours.len() > before
            }
            _ => false,
        }
    }

    /// Whether one of these compares so with one of the others.
    fn may_compare(&self, how: Comparison, others: &Self) -> bool {
        match (self, others) {
            (&Self::Between(low, high), &Self::Between(from, to)) => match how {
                Comparison::Equal => low <= to && from <= high,
                Comparison::NotEqual => low != to || from != high,
                Comparison::Less | Comparison::AtMost => how.holds(low.into(), to.into()),
                Comparison::Greater | Comparison::AtLeast => how.holds(high.into(), from.into()),
            },
            (Self::Listed(ours), Self::Listed(theirs)) if how == Comparison::Equal => !ours.is_disjoint(theirs),
            (Self::Listed(ours), Self::Listed(theirs)) => ours.len() > 1 || ours != theirs,
            _ => true,
        }
    }
}

/// What finding a [`Reach`] needs to know of an archetype, whatever the state.
pub(crate) struct Relaxation {
    definition: Definition,
    actions: Vec<ActionId>,
    needs: Vec<Condition>,
    readers: Vec<Vec<ActionId>>,
}

/// What each fact might come to. It has no lists if finding them took too long.
pub(crate) struct Reach(Option<Vec<Values>>);

impl Relaxation {
    pub(crate) fn new(definition: &Definition, relevance: &Relevance) -> Self {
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
    pub(crate) fn actions(&self) -> &[ActionId] {
        &self.actions
    }

    /// All that an action needs, in normal form.
    pub(crate) fn needs(&self, action: ActionId) -> &Condition {
        &self.needs[action.index()]
    }

    /// Adds to `work` how many actions it looked at.
    pub(crate) fn reach(&self, state: &State, work: &mut u64) -> Reach {
        let mut facts: Vec<_> = self.definition.facts().iter().map(|fact| Values::of(state.value(fact.id))).collect();
        let mut queued = vec![true; self.needs.len()];
        let mut queue: VecDeque<_> = self.actions.iter().copied().collect();
        let mut grown = Vec::new();
        for _ in 0..MOST_VISITS {
            let Some(action) = queue.pop_front() else { return Reach(Some(facts)) };
            *work += 1;
            queued[action.index()] = false;
            if may_hold(self.needs(action), &facts) {
                self.definition[action].effects.iter().for_each(|effect| self.apply(effect, &mut facts, &mut grown));
            }
            let readers = grown.drain(..).flat_map(|fact: FactId| &self.readers[fact.index()]);
            queue.extend(readers.filter(|reader| !std::mem::replace(&mut queued[reader.index()], true)));
        }
        Reach(None)
    }

    fn apply(&self, effect: &Effect, facts: &mut [Values], grown: &mut Vec<FactId>) {
        let fact = &self.definition[effect.fact];
        let results = results(fact, effect, facts);
        if let Values::Between(low, high) = results {
            for latch in self.definition.latches_of(fact) {
                for source in [low, high].into_iter().filter(|&it| latch.next(false, it) == latch.next(true, it)) {
                    let forced = Values::of(Value::Bool(latch.next(false, source)));
                    grown.extend(facts[latch.output.index()].include(forced).then_some(latch.output));
                }
            }
        }
        grown.extend(facts[fact.id.index()].include(results).then_some(fact.id));
    }
}

/// What an effect may leave in its fact, however often it is repeated.
fn results(fact: &FactDef, effect: &Effect, facts: &[Values]) -> Values {
    let operand = match effect.operand {
        Operand::Value(value) => Values::of(value),
        Operand::Fact(other) => facts[other.index()].clone(),
    };
    match (operand, &facts[fact.id.index()], fact.kind.bounds()) {
        (Values::Between(from, to), _, Some((min, max))) if effect.change == Change::Set => {
            Values::Between(from.clamp(min, max), to.clamp(min, max))
        }
        (Values::Between(from, to), &Values::Between(low, high), Some((min, max))) => {
            // A sum is rounded, so even adding 0 can move a scalar a little.
            let rounded = |end: f64| goap_core::definition::sum(end.into(), 0.0.into()).number().unwrap_or(end);
            let (low, high) = (low.min(rounded(low)).max(min), high.max(rounded(high)).min(max));
            Values::Between(if from < 0.0 { min } else { low }, if to > 0.0 { max } else { high })
        }
        (listed, ..) => listed,
    }
}

fn may_hold(condition: &Condition, facts: &[Values]) -> bool {
    let may = |fact: &FactId, how, value| facts[fact.index()].may_compare(how, &Values::of(value));
    match condition {
        Condition::All(parts) => parts.iter().all(|part| may_hold(part, facts)),
        Condition::Any(parts) => parts.iter().any(|part| may_hold(part, facts)),
        Condition::Compare(fact, how, Operand::Value(value)) => may(fact, *how, *value),
        Condition::Compare(fact, how, Operand::Fact(other)) => {
            facts[fact.index()].may_compare(*how, &facts[other.index()])
        }
        Condition::In(fact, values) => values.iter().any(|&value| may(fact, Comparison::Equal, value)),
        Condition::Not(part) => match &**part {
            Condition::In(fact, values) => values.iter().all(|&value| may(fact, Comparison::NotEqual, value)),
            _ => true,
        },
    }
}

impl Reach {
    /// Whether a condition in normal form, on relevant facts, can never hold.
    pub(crate) fn rules_out(&self, condition: &Condition) -> bool {
        self.0.as_ref().is_some_and(|facts| !may_hold(condition, facts))
    }
}
