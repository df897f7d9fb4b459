//! All that one agent remembers.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::Verdict;
use super::memo::Memo;
use super::rests::Rests;
use crate::definition::{ActionDef, Change, FactDef, GoalDef, Writes};
use crate::time::NEVER;
use crate::{AgentId, Archetype, Capacity, Definition, Fact, FactId, FactValue, Level, SquadId};
use crate::{State, Status, Step, Toggle, Value};

/// What an agent believes and what it is doing. It is read-only: changes go through an [`Agent`](crate::Agent) or an
/// [`AgentMut`](crate::AgentMut).
pub struct Mind {
    pub(crate) state: State,
    /// The state when the latest action started, and then one bit per fact for whether its filter has had a sample.
    pub(crate) history: Box<[u64]>,
    pub(crate) id: AgentId,
    /// The archetype's place in a crowd's list.
    pub(crate) kind: u32,
    /// Set while a decision is due, to how urgent it may be.
    pub(crate) awake: Option<Level>,
    /// Whether a crowd has begun its decision and not finished it.
    pub(crate) deliberating: bool,
    pub(crate) goal: Option<u16>,
    /// The active goal's level at the last decision that adopted it.
    pub(crate) goal_level: Level,
    pub(crate) said_no_plan: bool,
    /// Whether a step has succeeded since the agent last asked if its detour is over.
    pub(crate) step_succeeded: bool,
    /// What remains of the plan, the running action first.
    pub(crate) plan: Vec<u32>,
    pub(crate) running: bool,
    pub(crate) run: Run,
    /// What the game has reported of the running action since the last tick.
    pub(crate) reported: Status,
    pub(crate) rests: Rests,
    pub(crate) memo: Memo,
    pub(crate) decisions: u64,
    pub(crate) searches: u64,
    pub(crate) extras: Option<Box<Extras>>,
}

/// The latest run of an action.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub(crate) action: u32,
    /// Counts runs, so that a late report is not taken for this one.
    pub(crate) serial: u32,
    pub(crate) started: u64,
}

/// What only hooks, sensors, squads and toggles need. An agent that uses none of them has none.
#[derive(Default)]
pub(crate) struct Extras {
    /// Ascending, each with the time at which it is on again.
    pub(crate) disabled: Vec<(Toggle, u64)>,
    /// What the running action's hook said that it will write.
    pub(crate) computed: Writes,
    /// The same for the action that the last decision chose to start.
    pub(crate) computed_next: Writes,
    pub(crate) awaited: Vec<Awaited>,
    /// When periodic sensors were last looked at; `None` before the first tick.
    pub(crate) polled: Option<u64>,
    /// For each lazy fact, the tick on which it was last read.
    pub(crate) sensed_on: Vec<Option<u64>>,
    pub(crate) squad: Option<SquadId>,
    /// The resources that the squad has this agent down for.
    pub(crate) held: Vec<u64>,
    pub(crate) outbox: Vec<Publication>,
    /// A verdict that waits for the squad to settle its claims, and its plan.
    pub(crate) proposal: Option<Verdict>,
    pub(crate) proposed_plan: Vec<u32>,
}

/// An action's result that has yet to show in a fact with a lag.
#[derive(Clone, Copy)]
pub(crate) struct Awaited {
    pub(crate) fact: FactId,
    pub(crate) before: Value,
    pub(crate) expected: Value,
    pub(crate) until: u64,
    /// Goals above this level do not wait.
    pub(crate) level: Level,
}

/// A write to a squad's fact that the other members have yet to see.
#[derive(Clone, Copy)]
pub(crate) struct Publication {
    pub(crate) fact: FactId,
    pub(crate) change: Change,
    pub(crate) operand: Value,
    /// Whether it counts as the filter's first sample.
    pub(crate) sampled: bool,
}

impl Mind {
    pub(crate) fn new(archetype: &Archetype, id: AgentId, capacity: &Capacity) -> Self {
        let state = State::new(archetype);
        let mut history = vec![0; state.words.len() + archetype.facts().len().div_ceil(64)].into_boxed_slice();
        history[..state.words.len()].copy_from_slice(&state.words);
        Self {
            state,
            history,
            id,
            kind: 0,
            awake: Some(Level::Normal),
            deliberating: false,
            goal: None,
            goal_level: Level::Normal,
            said_no_plan: false,
            step_succeeded: false,
            plan: Vec::with_capacity(capacity.plan_steps),
            running: false,
            run: Run::default(),
            reported: Status::Running,
            rests: Rests::with_capacity(capacity.failed_actions),
            memo: Memo::with_capacity(capacity.remembered_bytes),
            decisions: 0,
            searches: 0,
            extras: archetype.wiring().extras(capacity),
        }
    }

    /// The agent's id in its crowd.
    #[inline]
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// The definition of the agent's archetype.
    #[inline]
    pub fn definition(&self) -> &Definition {
        &self.state.definition
    }

    /// What the agent believes.
    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// A fact's stored value, or `None` for a handle from another archetype.
    #[inline]
    pub fn get<T: FactValue>(&self, fact: Fact<T>) -> Option<T> {
        self.state.get(fact)
    }

    /// The active goal.
    #[inline]
    pub fn goal(&self) -> Option<&GoalDef> {
        self.goal.map(|goal| &self.definition().goals()[usize::from(goal)])
    }

    /// What remains of the plan, the running action first.
    pub fn plan(&self) -> impl ExactSizeIterator<Item = &ActionDef> {
        self.plan.iter().map(|&action| &self.definition().actions()[action as usize])
    }

    /// The running action.
    #[inline]
    pub fn step(&self) -> Option<Step<'_>> {
        self.running.then_some(Step { mind: self })
    }

    /// Whether a decision is due.
    pub fn is_awake(&self) -> bool {
        self.awake.is_some()
    }

    /// The squad that the agent is in.
    #[inline]
    pub fn squad(&self) -> Option<SquadId> {
        self.extras.as_ref()?.squad
    }

    /// How many decisions the agent has made.
    pub fn decisions(&self) -> u64 {
        self.decisions
    }

    /// How many searches its decisions have needed.
    pub fn searches(&self) -> u64 {
        self.searches
    }

    #[inline]
    pub(crate) fn wake(&mut self, level: Level) {
        self.awake = self.awake.max(Some(level.max(self.goal_level)));
    }

    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    #[inline]
    pub(crate) fn at_start(&self) -> &[u64] {
        &self.history[..self.state.words.len()]
    }

    pub(crate) fn computed(&self) -> &[(FactId, Value)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.computed)
    }

    #[inline]
    pub(crate) fn disabled(&self) -> &[(Toggle, u64)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.disabled)
    }

    #[inline]
    pub(crate) fn find_disabled(&self, what: Toggle) -> Result<usize, usize> {
        self.disabled().binary_search_by_key(&what, |&(disabled, _)| disabled)
    }

    #[inline]
    pub(crate) fn has_sampled(&self, fact: &FactDef) -> bool {
        self.history[self.state.words.len() + fact.id.index() / 64] >> (fact.id.index() % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn note_sample(&mut self, fact: &FactDef) {
        self.history[self.state.words.len() + fact.id.index() / 64] |= 1 << (fact.id.index() % 64);
    }

    /// The earliest time at which a rest or a toggle ends or a sensor is due.
    #[inline]
    pub(crate) fn next_alarm(&self, archetype: &Archetype) -> u64 {
        let Some(extras) = &self.extras else { return self.rests.next_end() };
        let toggles = extras.disabled.iter().map(|&(_, until)| until);
        let sensors = archetype.wiring().periodic.iter().map(|sensor| sensor.next_due(self.id, extras.polled));
        toggles.chain(sensors).min().unwrap_or(NEVER).min(self.rests.next_end())
    }
}

impl fmt::Debug for Mind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mind")
            .field("goal", &self.goal().map(|goal| &goal.name))
            .field("plan", &self.plan().map(|action| &action.name).collect::<Vec<_>>())
            .field("running", &self.running)
            .field("state", &self.state)
            .finish_non_exhaustive()
    }
}
