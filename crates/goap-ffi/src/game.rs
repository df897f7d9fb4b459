//! The game's callbacks, as a [`Game`].

use std::collections::VecDeque;
use std::ffi::c_void;
use std::ptr;

use goap_core::definition::FactDef;
use goap_core::{Answer, Event, FactId, Game, Mind, Question, Value};

use crate::catalog::{Catalog, Entry};
use crate::{GoapAction, GoapAgent, GoapEvent, GoapFact, GoapGoal, GoapType, GoapValue};

/// A fact with a value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GoapFactValue {
    /// The fact.
    pub fact: GoapFact,
    /// Its value.
    pub value: GoapValue,
}

/// What planning asks about an action that has a `hook`. It lasts for the callback, and may grow at its end.
#[repr(C)]
#[derive(Debug)]
pub struct GoapQuestion {
    /// The agent that asks.
    pub agent: GoapAgent,
    /// The number that it was spawned with.
    pub actor: u64,
    /// The action in question. `goap_parameter` gives its row.
    pub action: GoapAction,
    /// The action, or what all copies of a table action share.
    pub kind: GoapAction,
    /// The goal that is being planned for.
    pub goal: GoapGoal,
    /// The facts in the hook's `reads`, as they are in the searched state.
    pub reads: *const GoapFactValue,
    /// How many of those there are.
    pub read_count: usize,
    /// The facts in the hook's `writes`, each `GOAP_TYPE_NONE`. Set the value of those that the action will change.
    pub writes: *mut GoapFactValue,
    /// How many of those there are.
    pub write_count: usize,
}

/// What an agent asks of a fact's `sensor`. It lasts for the callback, and may grow at its end.
#[repr(C)]
#[derive(Debug)]
pub struct GoapSensing {
    /// The agent that asks, or 0 for a shared sensor.
    pub agent: GoapAgent,
    /// The number that it was spawned with.
    pub actor: u64,
    /// The fact. A shared sensor is asked once, with the id of any one archetype's fact of that name and type.
    pub fact: GoapFact,
}

/// The game's hooks and sensors; either may be NULL. A callback must return: no exception or `longjmp` may leave it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct GoapGame {
    /// Handed to each callback.
    pub user: *mut c_void,
    /// Gives what an action costs on top of its own `cost`: 0 or more, or INFINITY if it cannot be done.
    pub ask: Option<unsafe extern "C" fn(user: *mut c_void, question: *const GoapQuestion) -> f64>,
    /// Sets `value` to a reading. If it is left as `GOAP_TYPE_NONE`, the fact stays as it is.
    pub sense: Option<unsafe extern "C" fn(user: *mut c_void, sensing: *const GoapSensing, value: *mut GoapValue)>,
}

/// What a crowd keeps of the game between calls.
pub(crate) struct Caller {
    game: GoapGame,
    keeps_events: bool,
    reads: Vec<GoapFactValue>,
    writes: Vec<GoapFactValue>,
}

// SAFETY: `user` is only handed back to the game's callbacks, on whichever thread the game itself calls from.
unsafe impl Send for Caller {}

impl Caller {
    pub(crate) fn new(game: GoapGame, keeps_events: bool) -> Self {
        Self { game, keeps_events, reads: Vec::new(), writes: Vec::new() }
    }
}

pub(crate) struct Bridge<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) caller: &'a mut Caller,
    pub(crate) events: &'a mut VecDeque<GoapEvent>,
}

impl Bridge<'_> {
    fn queue(&mut self, event: GoapEvent) {
        if self.caller.keeps_events {
            self.events.push_back(event);
        }
    }

    fn reading(&mut self, entry: &Entry, agent: GoapAgent, actor: u64, fact: FactId) -> Option<Value> {
        let (sense, sensing) = (self.caller.game.sense?, GoapSensing { agent, actor, fact: entry.fact(fact) });
        let mut value = GoapValue::empty(GoapType::None);
        // SAFETY: whoever made the crowd vouches for the callback, and both pointers outlive the call.
        unsafe { sense(self.caller.game.user, &sensing, &mut value) };
        if value.is_none() {
            return None;
        }
        let reading = value.for_fact(self.catalog, &entry.archetype, fact);
        reading.map_err(|failure| self.queue(GoapEvent::bad_reading(agent, actor, sensing.fact, &failure))).ok()
    }
}

impl Game<u64> for Bridge<'_> {
    fn ask(&mut self, &actor: &u64, question: &mut Question<'_>) -> Answer {
        let (Some(ask), Some(hook)) = (self.caller.game.ask, &question.action().hook) else { return Answer::Possible };
        let entry = self.catalog.entry_of(question.mind().definition());
        let (agent, (action, kind)) = (question.mind().id().to_bits(), entry.action_and_kind(question.action()));
        let pair =
            |fact, value| GoapFactValue { fact: entry.fact(fact), value: GoapValue::of_fact(entry, fact, value) };
        let Caller { game, reads, writes, .. } = &mut *self.caller;
        reads.clear();
        reads.extend(hook.reads.iter().map(|&fact| pair(fact, question.value(fact))));
        writes.clear();
        writes.extend(hook.writes.iter().map(|&fact| pair(fact, None)));
        let asked = GoapQuestion {
            agent,
            actor,
            action,
            kind,
            goal: entry.goal(Some(question.goal())),
            reads: reads.as_ptr(),
            read_count: reads.len(),
            writes: writes.as_mut_ptr(),
            write_count: writes.len(),
        };
        // SAFETY: whoever made the crowd vouches for the callback, and the question and its arrays outlive the call.
        let cost = unsafe { ask(game.user, &asked) };

        let mut given = hook.writes.iter().zip(&*writes).filter(|(_, write)| !write.value.is_none());
        let refusal = given.find_map(|(&fact, write)| {
            let value = write.value.for_fact(self.catalog, &entry.archetype, fact);
            let failure = value.and_then(|value| Ok(question.set_value(fact, value)?)).err()?;
            Some(GoapEvent { action, kind, ..GoapEvent::bad_reading(agent, actor, entry.fact(fact), &failure) })
        });
        refusal.map_or(Answer::Costs(cost), |event| {
            self.queue(event);
            Answer::Impossible
        })
    }

    fn sense(&mut self, actor: &mut u64, mind: &Mind, fact: &FactDef) -> Option<Value> {
        self.reading(self.catalog.entry_of(mind.definition()), mind.id().to_bits(), *actor, fact.id)
    }

    fn sense_shared(&mut self, fact: &FactDef) -> Option<Value> {
        let owns = |entry: &&Entry| entry.archetype.facts().get(fact.id.index()).is_some_and(|own| ptr::eq(own, fact));
        self.reading(self.catalog.entries().iter().find(owns)?, 0, 0, fact.id)
    }

    fn event(&mut self, actor: &mut u64, mind: &Mind, event: Event<'_>) {
        if self.caller.keeps_events {
            self.events.extend(GoapEvent::new(self.catalog.entry_of(mind.definition()), mind, *actor, event));
        }
    }
}
