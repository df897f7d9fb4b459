//! The crowd of workloads/crowd.scenario.json, as a game would run it: in one `Crowd`, with periodic sensors.

use std::time::Duration;

use goap_core::definition::{FactDef, Response, Sensor};
use goap_core::{AgentId, Archetype, Capacity, Crowd, Fact, Game, Mind, Status, Step, Value, split_mix};

use crate::{Result, workload};

pub(super) const FRAME: Duration = Duration::from_micros(16_667);
const ACTION_SECONDS: f32 = 0.7;

/// The seconds that are left of an agent's action.
pub(super) type Timer = f32;

#[inline]
pub(super) fn count_down(timer: &mut Timer, seconds: f32) -> Status {
    *timer -= seconds;
    if *timer > 0.0 { Status::Running } else { Status::Succeeded }
}

/// One frame of the world.
#[derive(Clone, Copy)]
pub(super) struct World {
    frame: u32,
    /// What the frame takes off each timer.
    pub(super) seconds: f32,
    distance: (Fact<f64>, f64),
    pressure: f64,
}

impl Game<Timer> for World {
    fn enter(&mut self, timer: &mut Timer, _: Step<'_>) {
        *timer = ACTION_SECONDS;
    }

    #[inline]
    fn tick(&mut self, timer: &mut Timer, _: Step<'_>, _: Duration) -> Status {
        count_down(timer, self.seconds)
    }

    fn sense(&mut self, _: &mut Timer, mind: &Mind, fact: &FactDef) -> Option<Value> {
        let draw = (mind.id().index() as u64) << 1 | fact.id.index() as u64;
        let noise = (split_mix(u64::from(self.frame) << 32, draw) >> 11) as f64 / 2f64.powi(52) - 1.0;
        Some(if fact.is(self.distance.0) { self.distance.1 + 6.0 * noise } else { self.pressure + 0.3 * noise }.into())
    }
}

pub(super) struct Sentries {
    pub(super) archetype: Archetype,
    pub(super) crowd: Crowd<Timer>,
    pub(super) ids: Vec<AgentId>,
    pub(super) distance: Fact<f64>,
    /// The clock starts as the enemy comes near, in the busiest part of the scenario.
    frame: u32,
    signals: [Response; 2],
}

impl Sentries {
    pub(super) fn new(agents: usize, with_sensors: bool) -> Result<Self> {
        let mut draft = goap_validate::load(workload("sentry.goap.json"))?.to_draft();
        for fact in draft.facts.iter_mut().filter(|fact| with_sensors && fact.filter.is_some()) {
            fact.sensor = Some(Sensor::Every(0.1));
        }
        let (archetype, mut crowd) = (draft.build()?, Crowd::with_capacity(Capacity::for_agents(agents)));
        Ok(Self {
            ids: (0..agents).map(|_| crowd.spawn(&archetype, 0.0)).collect(),
            distance: archetype.fact("distance")?,
            frame: 8 * 60,
            signals: [
                Response::Points(vec![[0.0, 35.0], [8.0, 20.0], [14.0, 10.0], [22.0, 19.0], [30.0, 35.0]]),
                Response::Points(vec![[0.0, 0.1], [15.0, 0.6], [30.0, 0.1]]),
            ],
            archetype,
            crowd,
        })
    }

    /// The time and the world of the next frame.
    pub(super) fn next_frame(&mut self) -> (Duration, World) {
        self.frame += 1;
        let now = FRAME * self.frame;
        let [distance, pressure] = [0, 1].map(|signal| self.signals[signal].at(now.as_secs_f64()));
        (now, World { frame: self.frame, seconds: FRAME.as_secs_f32(), distance: (self.distance, distance), pressure })
    }

    /// A frame on which the timers count down by so little that no action ends.
    pub(super) fn slow_tick(&mut self) {
        let (now, world) = self.next_frame();
        self.crowd.tick(now, &mut World { seconds: std::hint::black_box(1e-6), ..world });
    }

    pub(super) fn decisions(&self) -> u64 {
        self.crowd.agents().map(Mind::decisions).sum()
    }
}
