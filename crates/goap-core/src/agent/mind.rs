//! All that one agent remembers.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::deadlines::{Deadlines, Timer};
use super::memo::Memo;
use super::rules::failures::Failures;
use super::{Awaited, Status, Step, Verdict, marks};
use crate::archetype::Wiring;
use crate::definition::{ActionDef, Change, GoalDef, Writes};
use crate::{AgentId, Archetype, Capacity, Definition, Fact, FactId, FactValue, Level, SquadId, State, Value};

/// What an agent believes and what it is doing. It is read-only: changes go through an [`Agent`](crate::Agent) or an
/// [`AgentMut`](crate::AgentMut).
pub struct Mind {
    pub(crate) state: State,
    /// Three things in one allocation: the fields of filters and trails, where the [`Wiring`] has placed them; the goals'
    /// marks; and the state when the latest action started.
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
    /// Whether a reason to leave has to last, since the agent has come straight back to this goal or an action of it.
    pub(crate) wary: bool,
    /// Whether the present reason has lasted, or is no noise.
    pub(crate) may_leave: bool,
    /// How often in a row it has planned to ask the game again, as far as that doubles the interval.
    pub(crate) times_asked: u8,
    /// For how many more steps the rivals that were foreseen wait.
    pub(crate) steps_awaited: u16,
    /// The goal that was last left in the middle of a plan whose own steps had ended its `when`.
    pub(crate) paused: Option<u16>,
    pub(crate) failures: Failures,
    pub(crate) deadlines: Deadlines,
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

/// What only hooks, lag, lazy sensors and squads need. An agent that uses none of them has none.
#[derive(Default)]
pub(crate) struct Extras {
    /// What the running action's hook said that it will write.
    pub(crate) computed: Writes,
    /// The same for the action that the last decision chose to start.
    pub(crate) computed_next: Writes,
    pub(crate) awaited: Vec<Awaited>,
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

impl Extras {
    /// Those of a new agent, with room for all that a tick can put in them.
    fn new(wiring: &Wiring, capacity: &Capacity) -> Option<Box<Self>> {
        let squad_facts = wiring.squad_facts.all().len();
        (wiring.most_computed + wiring.lagging + wiring.lazy.len() + squad_facts + wiring.most_claims > 0).then(|| {
            Box::new(Self {
                computed: Vec::with_capacity(wiring.most_computed),
                computed_next: Vec::with_capacity(wiring.most_computed),
                awaited: Vec::with_capacity(wiring.lagging),
                sensed_on: vec![None; wiring.lazy.len()],
                held: Vec::with_capacity(wiring.most_claims),
                // In one tick a sensor, a filter, the action that ends and the action that starts can each write a fact.
                outbox: Vec::with_capacity(4 * squad_facts),
                proposed_plan: Vec::with_capacity(if wiring.most_claims > 0 { capacity.plan_steps } else { 0 }),
                ..Self::default()
            })
        })
    }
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
        let (state, wiring) = (State::new(archetype), archetype.wiring());
        let history = vec![0; wiring.history_words + marks::words(archetype) + state.words.len()].into_boxed_slice();
        let of_facts =
            usize::from(!wiring.periodic.is_empty()) + usize::from(!wiring.filters.is_empty()) + wiring.lagging;
        let mut mind = Self {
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
            wary: false,
            may_leave: false,
            times_asked: 0,
            steps_awaited: 0,
            paused: None,
            failures: Failures(Vec::with_capacity(capacity.failed_actions)),
            deadlines: Deadlines::with_capacity(capacity.deadlines + capacity.failed_actions + of_facts),
            memo: Memo::with_capacity(capacity.remembered_bytes),
            decisions: 0,
            searches: 0,
            extras: Extras::new(wiring, capacity),
        };
        mind.note_start();
        mind.look_afresh(archetype);
        mind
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
        &self.history[self.history.len() - self.state.words.len()..]
    }

    /// Takes the present state for the one in which the latest action started, and gives that.
    #[inline]
    pub(crate) fn note_start(&mut self) -> &mut [u64] {
        let first = self.history.len() - self.state.words.len();
        self.history[first..].copy_from_slice(&self.state.words);
        &mut self.history[first..]
    }

    /// Makes the agent ask its periodic sensors and decide on its next tick, as its archetype is new to it.
    pub(crate) fn look_afresh(&mut self, archetype: &Archetype) {
        if !archetype.wiring().periodic.is_empty() {
            self.deadlines.set(Timer::Sensors, 0);
        }
        self.wake(Level::Normal);
    }

    pub(crate) fn computed(&self) -> &[(FactId, Value)] {
        self.extras.as_ref().map_or(&[], |extras| &extras.computed)
    }

    #[inline]
    pub(crate) fn awaited(&self) -> &[Awaited] {
        self.extras.as_ref().map_or(&[], |extras| &extras.awaited)
    }

    pub(crate) fn held(&self) -> &[u64] {
        self.extras.as_ref().map_or(&[], |extras| &extras.held)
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
