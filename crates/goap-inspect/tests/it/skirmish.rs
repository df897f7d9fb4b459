//! A game in which everything is drawn from a seed.

use std::time::Duration;

use goap_core::definition::FactDef;
use goap_core::{AgentMut, Answer, Archetype, Budget, Crowd, Game, Mind, Question, Status, Step, Value};
use goap_record::{Recorder, Tape, Trace, Verbosity};

const SOLDIER: &str = include_str!("soldier.goap.json");

pub(crate) fn soldier() -> Archetype {
    edited_soldier("", "")
}

pub(crate) fn edited_soldier(from: &str, to: &str) -> Archetype {
    assert!(SOLDIER.contains(from));
    goap_validate::load_str("soldier.goap.json", &SOLDIER.replace(from, to)).unwrap()
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skirmish {
    pub(crate) seed: u64,
    pub(crate) agents: usize,
    pub(crate) ticks: u64,
    pub(crate) micros_per_tick: u64,
    /// Text to replace in the soldier's file.
    pub(crate) edit: (&'static str, &'static str),
    pub(crate) squad: bool,
    pub(crate) budget: Option<u64>,
    pub(crate) verbosity: Verbosity,
    pub(crate) ring: usize,
    pub(crate) reload_on: Option<u64>,
}

pub(crate) const DUEL: Skirmish = Skirmish {
    seed: 1,
    agents: 1,
    ticks: 100,
    micros_per_tick: 100_003,
    edit: ("", ""),
    squad: false,
    budget: None,
    verbosity: Verbosity::Full,
    ring: usize::MAX,
    reload_on: None,
};

impl Skirmish {
    pub(crate) fn record(self) -> Vec<u8> {
        let (soldier, mut dice, mut crowd) =
            (edited_soldier(self.edit.0, self.edit.1), Dice(self.seed), Crowd::default());
        crowd.set_budget(self.budget.map(Budget::new));
        let squad = self.squad.then(|| crowd.add_squad());
        let mut ids = Vec::new();
        for _ in 0..self.agents {
            ids.push(crowd.spawn_observed(&soldier, (), Recorder::ring(self.verbosity, self.ring)));
            crowd.set_squad(ids[ids.len() - 1], squad, &mut dice).unwrap();
        }
        for tick in 0..self.ticks {
            let now = Duration::from_micros(self.micros_per_tick * tick);
            if self.reload_on == Some(tick) {
                crowd.reload(&soldier, &edited_soldier("0.15", "0.5"), &mut dice);
            }
            for &id in &ids {
                dice.meddle(&mut crowd.agent_mut(id).unwrap(), &soldier, now);
                if dice.roll(60) == 0 {
                    crowd.stop(id, &mut dice).unwrap();
                }
            }
            crowd.tick(now, &mut dice);
        }
        let tape = Tape::default();
        let trace = Trace::new(tape.clone(), self.verbosity);
        ids.iter().for_each(|&id| trace.append(crowd.observer(id).unwrap()));
        trace.finish().unwrap();
        tape.take()
    }
}

struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % sides
    }

    /// Some are out of bounds, and few are short in decimal.
    fn scalar(&mut self) -> Value {
        Value::Scalar(self.roll(77) as f64 / 7.0)
    }

    fn meddle(&mut self, agent: &mut AgentMut<'_, (), Recorder>, soldier: &Archetype, now: Duration) {
        let [distance, threat, target, hit] =
            ["distance", "threat", "target", "hit"].map(|it| soldier.fact_id(it).unwrap());
        let action = soldier.actions()[self.roll(5) as usize].id;
        let goal = soldier.goals()[self.roll(3) as usize].id;
        match self.roll(24) {
            0..=5 => agent.set_values(&[(distance, self.scalar())]).unwrap(),
            6 => agent.set_values_unfiltered(&[(distance, self.scalar())]).unwrap(),
            7 | 8 => agent.set_values(&[(threat, self.scalar()), (hit, Value::Bool(self.roll(4) == 0))]).unwrap(),
            9 => agent.set_values(&[(target, Value::Object(u64::MAX.checked_add(self.roll(2))))]).unwrap(),
            10 => agent.request_replan(),
            11 => agent.disable_until(action, now + Duration::from_millis(450)).unwrap(),
            12 => agent.disable(goal).unwrap(),
            13..=15 => agent.enable(goal).unwrap(),
            16 => agent.observer_mut().note("a shot rang out"),
            17 => agent.step().map(Step::ticket).into_iter().for_each(|it| _ = agent.report(it, Status::Succeeded)),
            _ => {}
        }
    }
}

impl Game for Dice {
    fn tick(&mut self, (): &mut (), _: Step<'_>, _: Duration) -> Status {
        *[Status::Succeeded, Status::Succeeded, Status::Failed].get(self.roll(14) as usize).unwrap_or(&Status::Running)
    }

    fn ask(&mut self, (): &(), question: &mut Question<'_>) -> Answer {
        if let Some(&spot) = question.action().hook.as_ref().and_then(|hook| hook.writes.first()) {
            question.set_value(spot, Value::Object(Some(self.roll(3)))).unwrap();
        }
        *[Answer::Impossible, Answer::Costs(-1.0), Answer::Costs(1.0 / 3.0)]
            .get(self.roll(8) as usize)
            .unwrap_or(&Answer::Possible)
    }

    fn sense(&mut self, (): &mut (), _: &Mind, _: &FactDef) -> Option<Value> {
        (self.roll(8) > 0).then(|| self.scalar())
    }

    fn sense_shared(&mut self, _: &FactDef) -> Option<Value> {
        (self.roll(4) == 0).then(|| self.scalar())
    }
}
