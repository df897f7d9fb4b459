//! The three kinds of sensor, and the other things that come due with time.

use alloc::vec::Vec;

use super::{Common, Turn};
use crate::definition::{Condition, FactDef, Sensor};
use crate::time::micros;
use crate::{AgentId, Archetype, Event, FactId, Game, Level, Observation, Observer, Source, Value};

pub(crate) struct Periodic {
    fact: FactId,
    interval: u64,
}

impl Periodic {
    pub(crate) fn of(fact: &FactDef) -> Option<Self> {
        let Some(Sensor::Every(interval)) = fact.sensor else { return None };
        Some(Self { fact: fact.id, interval: micros(interval) })
    }

    /// The sensor's first beat after `polled`. Each agent's beats are shifted by a multiple of the golden ratio, which
    /// spreads any run of ids evenly over the interval.
    pub(crate) fn next_due(&self, agent: AgentId, polled: Option<u64>) -> u64 {
        let Some(polled) = polled else { return 0 };
        let fraction = agent.index.wrapping_mul(0x9e37_79b9);
        let shift = ((u128::from(self.interval) * u128::from(fraction)) >> 32) as u64;
        polled.saturating_add(self.interval - polled.saturating_add(shift) % self.interval)
    }
}

/// What a shared sensor said on this tick.
#[derive(Clone, Copy)]
pub(crate) struct SharedReading {
    key: u64,
    value: Option<Common>,
}

/// Asks each shared sensor of these archetypes once.
pub(crate) fn read_shared<'a, S>(
    archetypes: impl IntoIterator<Item = &'a Archetype>,
    game: &mut impl Game<S>,
    readings: &mut Vec<SharedReading>,
) {
    readings.clear();
    for archetype in archetypes {
        for &(key, fact) in archetype.wiring().shared_sensors.all() {
            if readings.iter().all(|reading| reading.key != key) {
                let fact = &archetype[fact];
                readings.push(SharedReading { key, value: game.sense_shared(fact).map(|it| Common::new(fact, it)) });
            }
        }
    }
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Opens the tick, and takes in what the shared sensors said.
    pub(crate) fn begin(&mut self, readings: &[SharedReading]) {
        self.writer().observe(Observation::Tick);
        let archetype = self.archetype;
        for reading in readings {
            if let Some(fact) = archetype.wiring().shared_sensors.get(reading.key).map(|fact| &archetype[fact]) {
                self.take_reading(fact, reading.value.and_then(|value| value.value_for(fact)));
            }
        }
    }

    /// Ends the rests and toggles that are over, and asks the periodic sensors that are due.
    pub(crate) fn ring_alarms(&mut self) {
        let (archetype, now) = (self.archetype, self.at.micros);
        if self.mind.rests.end_due(now) {
            self.mind.wake(Level::Normal);
        }
        let Some(extras) = &mut self.mind.extras else { return };
        let (polled, disabled) = (extras.polled.replace(now), extras.disabled.len());
        extras.disabled.retain(|&(_, until)| until > now);
        if extras.disabled.len() < disabled {
            self.mind.wake(Level::Normal);
        }
        for sensor in &archetype.wiring().periodic {
            if sensor.next_due(self.mind.id, polled) <= now {
                self.sense(&archetype[sensor.fact]);
            }
        }
    }

    /// Asks the lazy sensors of the facts that are about to be read, directly or through a latch, unless they have been
    /// asked on this tick. Says whether any was.
    #[inline]
    pub(crate) fn sense_lazily(&mut self, is_read: impl Fn(&FactDef) -> bool) -> bool {
        let archetype = self.archetype;
        let mut asked = false;
        for (position, &fact) in archetype.wiring().lazy.iter().enumerate() {
            let (fact, sensed_on) = (&archetype[fact], &mut self.mind.extras_mut().sensed_on[position]);
            if *sensed_on != Some(self.at.tick)
                && (is_read(fact) || archetype.latches_of(fact).any(|latch| is_read(&archetype[latch.output])))
            {
                *sensed_on = Some(self.at.tick);
                self.sense(fact);
                asked = true;
            }
        }
        asked
    }

    fn sense(&mut self, fact: &FactDef) {
        let value = self.game.sense(self.actor, self.mind, fact);
        self.take_reading(fact, value);
    }

    fn take_reading(&mut self, fact: &FactDef, value: Option<Value>) {
        let Some(value) = value else { return };
        match fact.admit(value) {
            Ok(()) => self.writer().write(&[(fact.id, value)], Source::Sensor),
            Err(error) => self.emit(Event::BadReading { fact, value, error: &error }),
        }
    }
}

pub(crate) fn mentions(condition: &Condition, fact: &FactDef) -> bool {
    let mut found = false;
    condition.for_each_fact(&mut |read| found |= read == fact.id);
    found
}
