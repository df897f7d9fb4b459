//! Every write to an agent's facts: the filter, the latches, and whether it wakes.

use super::mind::Publication;
use crate::definition::{Change, FactDef};
use crate::{Archetype, FactId, Mind, Moment, Observation, Observer, Source, Value};

pub(crate) struct Writer<'a, O> {
    pub(crate) archetype: &'a Archetype,
    pub(crate) mind: &'a mut Mind,
    pub(crate) observer: &'a mut O,
    pub(crate) at: Moment,
}

impl<O: Observer> Writer<'_, O> {
    /// Stores values that their facts admit, and then runs the latches.
    #[inline]
    pub(crate) fn write(&mut self, raw: &[(FactId, Value)], source: Source) {
        let archetype = self.archetype;
        let sampled = matches!(source, Source::Game | Source::Sensor | Source::Filter);
        for &(fact, value) in raw {
            let fact = &archetype.facts()[fact.index()];
            let filter = archetype.wiring().filter(fact.id);
            let value = filter.map_or(value, |filter| self.filtered(fact, filter, value, source));
            self.store(fact, value);
            // An effect is published by its action, which knows whether it sets or adds.
            if !matches!(source, Source::Effect | Source::Squad) {
                self.publish(fact, Change::Set, fact.bounded(value), sampled && filter.is_some());
            }
        }
        for &(fact, _) in raw {
            for latch in archetype.latches_of(&archetype.facts()[fact.index()]) {
                let (output, words) = (&archetype.facts()[latch.output.index()], &self.mind.state.words);
                let before = output.place.field.get(words) != 0;
                if latch.next(before, archetype.number(fact, words)) != before {
                    self.store(output, Value::Bool(!before));
                    if source != Source::Squad {
                        self.publish(output, Change::Set, Value::Bool(!before), false);
                    }
                }
            }
        }
        self.observe(Observation::Wrote { raw, source });
    }

    #[inline]
    fn store(&mut self, fact: &FactDef, value: Value) {
        let words = &mut self.mind.state.words;
        let before = fact.read(words);
        fact.store(value, words);
        if let Some(level) = self.archetype.wiring()[fact.id].wakes
            && fact.read(words) != before
        {
            self.mind.wake(level);
        }
    }

    /// Passes a write on to the squad, if the agent has one and the fact is the squad's.
    #[inline]
    pub(crate) fn publish(&mut self, fact: &FactDef, change: Change, operand: Value, sampled: bool) {
        if fact.squad && self.mind.squad().is_some() {
            self.mind.extras_mut().outbox.push(Publication { fact: fact.id, change, operand, sampled });
        }
    }

    #[inline]
    pub(crate) fn observe(&mut self, observation: Observation<'_>) {
        self.observer.observe(self.mind, self.at, observation);
    }
}
