//! The three kinds of sensor.

use alloc::vec::Vec;

use super::{Event, Game, Observation, Observer, Source, Timer, Turn};
use crate::archetype::Common;
use crate::definition::FactDef;
use crate::{AgentId, Archetype, Value};

/// A periodic sensor's first beat after a time. Each agent's beats are shifted by a multiple of the golden ratio, which
/// spreads any run of ids evenly over the interval.
fn next_beat(interval: u64, agent: AgentId, after: u64) -> u64 {
    let fraction = agent.index.wrapping_mul(0x9e37_79b9);
    let shift = ((u128::from(interval) * u128::from(fraction)) >> 32) as u64;
    after.saturating_add(interval - after.saturating_add(shift) % interval)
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
        if O::EVERY_TICK {
            self.writer().observe(Observation::Tick);
        }
        let archetype = self.archetype;
        for reading in readings {
            if let Some(fact) = archetype.wiring().shared_sensors.get(reading.key).map(|fact| &archetype[fact]) {
                self.take_reading(fact, reading.value.and_then(|value| value.value_for(fact)));
            }
        }
    }

    /// Asks the periodic sensors that have had a beat since the deadline. One of 0 is for them all.
    pub(super) fn ask_periodic_sensors(&mut self, deadline: u64) {
        let (archetype, agent, now) = (self.archetype, self.mind.id, self.at.micros);
        for &(fact, interval) in &archetype.wiring().periodic {
            if deadline.checked_sub(1).is_none_or(|before| next_beat(interval, agent, before) <= now) {
                self.sense(&archetype[fact]);
            }
            self.mind.deadlines.set_at_latest(Timer::Sensors, next_beat(interval, agent, now));
        }
    }

    pub(super) fn has_sensed_lazily(&self) -> bool {
        self.mind.extras.as_ref().is_some_and(|extras| extras.sensed_on.contains(&Some(self.at.tick)))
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
