//! What an agent's finished steps have done to its facts, so that the rules can tell its own doing from the world's.

use core::hash::{Hash, Hasher};

use crate::agent::{Agent, Game, Mark, Mind, Observer, Step, Turn};
use crate::archetype::Wiring;
use crate::definition::{ActionDef, FactDef, GoalDef};
use crate::{Archetype, Value};

/// Whether a fact that was to go from `before` to `after` has done so. For a number, any part of the way counts.
#[inline]
pub(super) fn has_moved(before: Value, after: Value, now: Value) -> bool {
    match (now, [before, after, now].map(Value::number)) {
        (Value::Int(_) | Value::Scalar(_), [Some(before), Some(after), Some(now)]) => {
            (now > before && after > before) || (now < before && after < before)
        }
        _ => now == after && now != before,
    }
}

/// What one goal's steps have done to one fact.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    /// Before the first of them.
    pub(crate) before: Value,
    /// As the latest of them meant to leave it.
    pub(crate) after: Value,
    pub(crate) role: Role,
}

/// An agent stores it as a number, in which 0 is no trace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The active goal has added to it, or set it in a plan that is finished.
    Moved = 1,
    /// A step of the present plan has set it.
    Set,
    /// The paused goal has set it, and reads it in its `when`.
    Paused,
}

impl Mind {
    pub(crate) fn trace(&self, wiring: &Wiring, fact: &FactDef) -> Option<Trace> {
        let trail = wiring[fact.id].trail?;
        let role =
            [None, Some(Role::Moved), Some(Role::Set), Some(Role::Paused)][trail.role.get(&self.history) as usize]?;
        let [before, after] = [trail.before, trail.after].map(|place| fact.read_at(place, &self.history));
        Some(Trace { before, after, role })
    }

    pub(crate) fn set_trace(&mut self, wiring: &Wiring, fact: &FactDef, trace: Trace) {
        let Some(trail) = wiring[fact.id].trail else { return };
        trail.role.set(&mut self.history, trace.role as u64);
        fact.store_at(trail.before, trace.before, &mut self.history);
        fact.store_at(trail.after, trace.after, &mut self.history);
    }

    /// Gives the traces that have one of these roles another, or drops them.
    fn change_roles(&mut self, wiring: &Wiring, from: &[Role], to: Option<Role>) {
        for field in wiring.trailed.iter().filter_map(|&fact| wiring[fact].trail).map(|trail| trail.role) {
            if from.iter().any(|&role| field.get(&self.history) == role as u64) {
                field.set(&mut self.history, to.map_or(0, |role| role as u64));
            }
        }
    }

    /// Drops what the agent remembers for the sake of the goal that it has left. If the new one is the paused goal, what
    /// that had set up counts again.
    pub(crate) fn forget_goal(&mut self, wiring: &Wiring) {
        self.change_roles(wiring, &[Role::Moved, Role::Set], None);
        if self.paused.take_if(|paused| Some(*paused) == self.goal).is_some() {
            self.change_roles(wiring, &[Role::Paused], Some(Role::Set));
        }
        self.release_rivals();
        self.failures.end_detour();
        self.wary = false;
    }

    /// Keeps what the active goal has set of the facts in its `when`, so that a failure or an interruption does not
    /// strand it half done.
    pub(in crate::agent) fn pause(&mut self, archetype: &Archetype, goal: &GoalDef) {
        let wiring = archetype.wiring();
        self.change_roles(wiring, &[Role::Paused], None);
        self.paused = self.goal;
        for &fact in &wiring.trailed {
            let is_set = self.trace(wiring, &archetype[fact]).is_some_and(|trace| trace.role == Role::Set);
            if is_set && archetype.with_latches(fact).any(|fact| goal.when.reads(fact)) {
                let trails = archetype.with_latches(fact).filter_map(|fact| wiring[fact].trail);
                trails.for_each(|trail| trail.role.set(&mut self.history, Role::Paused as u64));
            }
        }
    }

    /// Puts a fact back as it was before the steps that it has a trace of, if it is still as they left it.
    pub(super) fn undo_steps(&self, archetype: &Archetype, fact: &FactDef, words: &mut [u64]) -> bool {
        let wiring = archetype.wiring();
        let stands = self.trace(wiring, fact).is_some_and(|it| has_moved(it.before, it.after, fact.read(words)));
        for fact in archetype.with_latches(fact.id).filter(|_| stands).map(|fact| &archetype[fact]) {
            self.trace(wiring, fact).into_iter().for_each(|trace| fact.store(trace.before, words));
        }
        stands
    }
}

impl<S, O> Agent<S, O> {
    /// Hashes what the agent remembers of its own steps: what they have set up, and which goals they have brought up
    /// or made to lose. Two agents with the same facts, goal and plan may decide differently if this differs.
    pub fn hash_own_doing(&self, hasher: &mut impl Hasher) {
        let (archetype, mind, wiring) = (&self.archetype, &self.mind, self.archetype.wiring());
        let mut to_be_set = mind.plan().flat_map(ActionDef::set_facts).flat_map(|fact| archetype.with_latches(fact));
        // What is set up is consulted only for a goal's own `when`, and for a rival that a step brings up.
        let is_consulted = mind.paused.is_some()
            || mind.steps_awaited > 0
            || mind.goal().is_some_and(|goal| wiring[goal.id].can_end_own_when)
            || to_be_set.any(|fact| wiring[fact].readers.iter().any(|&goal| Some(goal) != mind.goal));
        (mind.paused, mind.steps_awaited).hash(hasher);
        for goal in archetype.goals() {
            let marks = [Mark::Foreseen, Mark::Outscored].map(|mark| mind.has_mark(goal.id, mark));
            if marks != [false; 2] {
                (goal.id, marks).hash(hasher);
            }
        }
        for &fact in wiring.trailed.iter().filter(|_| is_consulted) {
            if let Some(trail) = wiring[fact].trail.filter(|trail| trail.role.get(&mind.history) > Role::Moved as u64) {
                (fact, trail.role.get(&mind.history), trail.before.field.get(&mind.history)).hash(hasher);
            }
        }
    }
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Adds the action that has just succeeded to the trail.
    pub(in crate::agent) fn extend_trail(&mut self) {
        let (archetype, action, wiring) = (self.archetype, self.action(), self.archetype.wiring());
        match self.mind.steps_awaited {
            0 | 1 => self.mind.release_rivals(),
            _ => self.mind.steps_awaited -= 1,
        }
        for fact in action.written_facts().map(|fact| &archetype[fact]) {
            let Some(after) = (Step { mind: self.mind }).aim_value(fact.id) else { continue };
            let at_start = fact.read(self.mind.at_start());
            let goes_on = |it: &Trace| it.role != Role::Paused && has_moved(it.before, it.after, at_start);
            let earlier = self.mind.trace(wiring, fact).filter(goes_on);
            let is_set = action.set_facts().any(|it| it == fact.id);
            let role = if is_set { Role::Set } else { earlier.map_or(Role::Moved, |it| it.role) };
            self.mind.set_trace(wiring, fact, Trace { before: earlier.map_or(at_start, |it| it.before), after, role });
            // A latch's output is put back with its source, so only its earlier value matters.
            for output in archetype.latches_of(fact).filter(|_| earlier.is_none()).map(|it| &archetype[it.output]) {
                let before = output.read(self.mind.at_start());
                self.mind.set_trace(wiring, output, Trace { before, after: before, role: Role::Moved });
            }
        }
    }

    /// Nothing is set up once a plan is finished, but the trail still says what the goal has moved.
    pub(in crate::agent) fn finish_plan(&mut self) {
        self.mind.change_roles(self.archetype.wiring(), &[Role::Set], Some(Role::Moved));
        self.mind.release_rivals();
    }
}
