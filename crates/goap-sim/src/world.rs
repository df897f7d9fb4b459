//! The game that a scenario stands in for: its executors, hooks and sensors.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::time::Duration;

use goap_core::definition::{ActionDef, FactDef};
use goap_core::{ActionId, AgentId, Answer, Archetype, Event, FactId, Game, Mind, Question, Status, Step, Value};
use goap_schema::scenario::{self as file, ActionScript, HookChange, Sensor, Stage};

use crate::checker::Checker;
use crate::job::Job;
use crate::signal::{Reading, Schedule};

/// All that a tick needs to know of an agent whose action is still running.
#[derive(Clone, Copy, Default)]
pub(crate) struct Actor {
    duration: Duration,
}

/// The world of one batch.
pub(crate) struct World<'j> {
    job: &'j Job<'j>,
    /// One for each stage.
    pub(crate) archetypes: Vec<Archetype>,
    /// A position in the run's stages.
    pub(crate) stage_index: usize,
    pub(crate) stage: &'j Stage,
    pub(crate) checker: Checker<'j>,
    /// The `on_start` writes that are owed after this tick.
    pub(crate) started: Vec<(AgentId, &'j ActionScript)>,
    /// The agents that have adopted a goal on this tick, which is when a loop closes.
    pub(crate) adopters: Vec<AgentId>,
    /// The sensors that write unasked, in file order.
    pushing: Vec<&'j Sensor>,
    /// The sensors that answer the archetype's own.
    answering: HashMap<FactId, Vec<&'j Sensor>>,
    /// By the sensor's index in the file.
    schedules: Vec<Schedule>,
    /// For each agent: how often it has asked each sensor, and how far it is through each script's outcomes.
    cursors: Vec<BTreeMap<Cursor, u64>>,
    /// The hook answers that events have given.
    answers: HashMap<ActionId, &'j file::Answer>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cursor {
    Sensor(u32),
    Outcome(u32),
}

impl<'j> World<'j> {
    pub(crate) fn new(job: &'j Job<'j>, agents: Range<u32>) -> Self {
        let stages = &job.run.script.stages;
        let sensors = stages.iter().flat_map(|stage| &stage.sensors).map(|sensor| sensor.index + 1).max();
        let mut world = Self {
            job,
            archetypes: job.archetypes(),
            stage_index: 0,
            stage: &stages[0],
            cursors: vec![BTreeMap::new(); agents.len()],
            checker: Checker::new(job, agents),
            started: Vec::new(),
            adopters: Vec::new(),
            pushing: Vec::new(),
            answering: HashMap::new(),
            schedules: vec![Schedule::default(); sensors.unwrap_or(0)],
            answers: HashMap::new(),
        };
        world.enter_stage(0);
        world
    }

    pub(crate) fn enter_stage(&mut self, index: usize) {
        let (stage, archetype) = (&self.job.run.script.stages[index], &self.archetypes[index]);
        (self.stage_index, self.stage) = (index, stage);
        self.pushing.clear();
        self.answering.clear();
        for sensor in &stage.sensors {
            match (sensor.every, archetype[sensor.fact].sensor) {
                (None, Some(_)) => self.answering.entry(sensor.fact).or_default().push(sensor),
                _ => self.pushing.push(sensor),
            }
        }
        self.answers.clear();
        self.change_hooks(&stage.inherited_hooks);
    }

    pub(crate) fn change_hooks(&mut self, changes: &'j [HookChange]) {
        for change in changes {
            self.answers.extend(change.actions.iter().map(|&action| (action, &change.answer)));
        }
    }

    #[inline]
    pub(crate) fn script(&self, action: &ActionDef) -> &'j ActionScript {
        &self.stage.scripts[self.stage.script_of[action.id.index()] as usize]
    }

    /// The readings of the sensors that are due to write.
    pub(crate) fn due_readings(&mut self, readings: &mut Vec<Reading>) {
        readings.clear();
        for &sensor in &self.pushing {
            let earlier = self.schedules[sensor.index].take_due(self.checker.now, sensor.every);
            readings.extend(earlier.and_then(|earlier| self.reading(sensor, earlier)));
        }
    }

    fn reading(&self, sensor: &Sensor, earlier: u64) -> Option<Reading> {
        let seed = self.job.run.noisy.then_some(self.job.setup.seed);
        Reading::new(sensor, &self.stage.definition, self.checker.now, earlier, seed)
    }

    /// The next of an action's outcomes for this agent.
    fn outcome(&mut self, step: Step<'_>) -> Status {
        let succeeds = match &self.script(step.action()).successes[..] {
            [] => true,
            [only] => *only,
            all => {
                let script = Cursor::Outcome(self.stage.script_of[step.action().id.index()]);
                let earlier = advance(&mut self.cursors[step.mind().id().index()], script);
                all[earlier.min(all.len() as u64 - 1) as usize]
            }
        };
        if succeeds { Status::Succeeded } else { Status::Failed }
    }
}

/// Returns the cursor's position, and moves it on.
fn advance(cursors: &mut BTreeMap<Cursor, u64>, cursor: Cursor) -> u64 {
    let position = cursors.entry(cursor).or_default();
    *position += 1;
    *position - 1
}

impl Game<Actor> for World<'_> {
    fn enter(&mut self, actor: &mut Actor, step: Step<'_>) {
        let script = self.script(step.action());
        actor.duration = script.duration;
        if !script.on_start.is_empty() {
            self.started.push((step.mind().id(), script));
        }
    }

    #[inline]
    fn tick(&mut self, actor: &mut Actor, step: Step<'_>, elapsed: Duration) -> Status {
        if elapsed < actor.duration { Status::Running } else { self.outcome(step) }
    }

    fn ask(&mut self, _: &Actor, question: &mut Question<'_>) -> Answer {
        let answer = self.answers.get(&question.action().id).copied().unwrap_or(&self.script(question.action()).hook);
        for &(fact, value) in &answer.values {
            // After a reload the hook may no longer write the fact, and the agent then refuses it as it would a game's.
            let _ = question.set_value(fact, value);
        }
        if answer.possible { Answer::Costs(answer.cost) } else { Answer::Impossible }
    }

    fn sense(&mut self, _: &mut Actor, mind: &Mind, fact: &FactDef) -> Option<Value> {
        let mut latest = None;
        for &sensor in self.answering.get(&fact.id)? {
            let earlier = advance(&mut self.cursors[mind.id().index()], Cursor::Sensor(sensor.index as u32));
            latest = self.reading(sensor, earlier).or(latest);
        }
        latest.map(|reading| reading.for_agent(self.checker.number_of(mind)))
    }

    fn sense_shared(&mut self, fact: &FactDef) -> Option<Value> {
        let mut latest = None;
        for &sensor in self.answering.get(&fact.id)? {
            let earlier = self.schedules[sensor.index].take_due(self.checker.now, None);
            latest = earlier.and_then(|earlier| self.reading(sensor, earlier)).or(latest);
        }
        latest.map(|reading| reading.for_agent(0))
    }

    fn event(&mut self, _: &mut Actor, mind: &Mind, event: Event<'_>) {
        if matches!(event, Event::GoalChanged { to: Some(_), .. }) {
            self.adopters.push(mind.id());
        }
        self.checker.on_event(mind, event);
    }
}
