//! A scripted game around a crowd, with ticks of 0.1 s and actions of 0.3 s.

use std::time::Duration;

use goap_core::definition::FactDef;
use goap_core::draft::{self, Action, Draft, Goal, fact};
use goap_core::{
    AgentId, AgentMut, Answer, Archetype, Crowd, Event, FactValue, Game, Mind, Question, Status, Step, Value,
};

pub(crate) const TICK: Duration = Duration::from_millis(100);

type Hook = Box<dyn FnMut(&mut Question<'_>) -> Answer>;
type Sensor = Box<dyn FnMut(Option<AgentId>, &str) -> Option<Value>>;

#[derive(Default)]
pub(crate) struct Script {
    pub(crate) tick: u32,
    pub(crate) failing: Vec<&'static str>,
    pub(crate) endless: Vec<&'static str>,
    pub(crate) hook: Option<Hook>,
    pub(crate) sensor: Option<Sensor>,
    /// Starts, ends and complaints.
    log: Vec<(AgentId, String)>,
    /// Each question to a hook or a sensor.
    pub(crate) calls: Vec<String>,
}

impl Game for Script {
    fn tick(&mut self, _: &mut (), step: Step<'_>, elapsed: Duration) -> Status {
        match step.kind() {
            kind if elapsed < 3 * TICK || self.endless.contains(&kind) => Status::Running,
            kind if self.failing.contains(&kind) => Status::Failed,
            _ => Status::Succeeded,
        }
    }

    fn ask(&mut self, _: &(), question: &mut Question<'_>) -> Answer {
        self.calls.push(format!("{} {}", self.tick, question.action().name));
        self.hook.as_mut().map_or(Answer::Possible, |hook| hook(question))
    }

    fn sense(&mut self, _: &mut (), mind: &Mind, fact: &FactDef) -> Option<Value> {
        self.calls.push(format!("{} {}", self.tick, fact.name));
        self.sensor.as_mut()?(Some(mind.id()), &fact.name)
    }

    fn sense_shared(&mut self, fact: &FactDef) -> Option<Value> {
        self.calls.push(format!("{} {}", self.tick, fact.name));
        self.sensor.as_mut()?(None, &fact.name)
    }

    fn event(&mut self, _: &mut (), mind: &Mind, event: Event<'_>) {
        if !matches!(event, Event::PlanMade { .. } | Event::GoalChanged { .. }) {
            self.log.push((mind.id(), format!("{} {}", self.tick, describe(event))));
        }
    }
}

pub(crate) fn describe(event: Event<'_>) -> String {
    match event {
        Event::ActionStarted { step } => format!("start {}", step.action().name),
        Event::ActionEnded { step, outcome } => format!("{} {}", outcome.name(), step.action().name),
        Event::NoPlan { reason } => format!("no plan: {reason:?}"),
        other => other.to_string(),
    }
}

pub(crate) struct Stage {
    pub(crate) archetype: Archetype,
    pub(crate) crowd: Crowd,
    pub(crate) ids: Vec<AgentId>,
    pub(crate) game: Script,
}

impl Stage {
    pub(crate) fn new(draft: Draft) -> Self {
        Self::of(1, draft)
    }

    pub(crate) fn of(agents: usize, draft: Draft) -> Self {
        let (archetype, mut crowd) = (draft.build().unwrap(), Crowd::new());
        let ids = (0..agents).map(|_| crowd.spawn(&archetype, ())).collect();
        Self { archetype, crowd, ids, game: Script::default() }
    }

    pub(crate) fn in_one_squad(mut self) -> Self {
        let squad = self.crowd.add_squad();
        self.ids.iter().for_each(|&id| self.crowd.set_squad(id, Some(squad), &mut ()).unwrap());
        self
    }

    pub(crate) fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.crowd.tick(TICK * self.game.tick, &mut self.game);
            self.game.tick += 1;
        }
        self
    }

    pub(crate) fn mind(&self, agent: usize) -> &Mind {
        self.crowd.agent(self.ids[agent]).unwrap()
    }

    pub(crate) fn agent(&mut self, agent: usize) -> AgentMut<'_> {
        self.crowd.agent_mut(self.ids[agent]).unwrap()
    }

    pub(crate) fn set<T: FactValue>(&mut self, agent: usize, name: &str, value: T) -> &mut Self {
        let fact = self.mind(agent).definition().fact(name).unwrap();
        self.agent(agent).set(fact, value).unwrap();
        self
    }

    pub(crate) fn get<T: FactValue>(&self, agent: usize, name: &str) -> T {
        self.mind(agent).get(self.mind(agent).definition().fact(name).unwrap()).unwrap()
    }

    /// What each living agent is running, or `-`.
    pub(crate) fn doing(&self) -> Vec<&str> {
        self.crowd.agents().map(|mind| mind.step().map_or("-", |step| &step.action().name)).collect()
    }

    pub(crate) fn log(&self, agent: usize) -> Vec<&str> {
        self.game.log.iter().filter(|(id, _)| *id == self.ids[agent]).map(|(_, line)| line.as_str()).collect()
    }
}

/// Adds a goal of this name that wants a bool of this name, and an action `do_NAME` that sets it.
pub(crate) fn chore(draft: Draft, name: &str, shape: impl FnOnce(Action, Goal) -> (Action, Goal)) -> Draft {
    let (action, goal) =
        shape(Action::new(format!("do_{name}")).sets(name, true), Goal::new(name, fact(name).is(true)));
    draft.fact(draft::Fact::bool(name)).action(action).goal(goal)
}

pub(crate) fn plain(action: Action, goal: Goal) -> (Action, Goal) {
    (action, goal)
}

/// A walk along a line of ten posts, with a hook so that its search takes real expansions.
pub(crate) fn walker() -> Draft {
    Draft::new("walker")
        .fact(draft::Fact::int("post").range(0, 10))
        .action(Action::new("walk").adds("post", 1).hook(draft::Hook::new().reads("post")))
        .goal(Goal::new("arrive", fact("post").is(10)))
}
