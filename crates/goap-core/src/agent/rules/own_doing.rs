//! An agent is not put off by its own doing.
//!
//! A courier who has opened a door must not be called away by the goal that keeps it shut. So an agent keeps a trail of
//! what the active goal's steps have changed, and can ask how things would stand with those facts put back.

use super::trail::{Role, has_moved};
use crate::agent::Mark;
use crate::agent::scratch::{Scratch, refill};
use crate::agent::{Game, Mind, Observer, Step, Turn};
use crate::definition::{ActionDef, Change, Effect, FactDef, GoalDef, Operand};
use crate::{FactId, Value};

impl Mind {
    pub(in crate::agent) fn release_rivals(&mut self) {
        self.clear_marks(Mark::Foreseen);
        self.steps_awaited = 0;
    }

    /// Whether a change to a fact that the running action writes can be that action's doing.
    pub(in crate::agent) fn is_own_progress(&self, fact: &FactDef) -> bool {
        let (step, at_start) = (Step { mind: self }, |fact| self.definition().read(fact, self.at_start()));
        let (before, now) = (at_start(fact.id), fact.read(&self.state.words));
        let mut on_start = step.action().on_start.iter().filter(|effect| effect.fact == fact.id);
        fact.kind.bounds().is_none()
            || now == before
            || step.aim_value(fact.id).is_none_or(|aim| has_moved(before, aim, now))
            || on_start.any(|effect| has_moved(before, effect.result(before, &at_start), now))
    }

    /// Puts these facts of the running action back as they were when it started, unless they have moved against it.
    pub(in crate::agent) fn rewind(&self, facts: impl Iterator<Item = FactId>, words: &mut [u64]) {
        let definition = self.definition();
        for fact in facts.map(|fact| &definition[fact]).filter(|fact| self.is_own_progress(fact)) {
            definition.with_latches(fact.id).for_each(|it| definition[it].place.copy(self.at_start(), words));
        }
    }
}

/// Whether an action would give a fact another value than this.
fn would_change(action: &ActionDef, fact: FactId, value: Value) -> bool {
    let keeps = |it: &Effect| it.change == Change::Set && it.operand == Operand::Value(value);
    action.written_facts().any(|it| it == fact) && !action.effects.iter().any(|it| it.fact == fact && keeps(it))
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Notes the goals that the running action is bound to bring up, and that would then outrank the active one.
    ///
    /// Only those wait for the plan. A lookout who stood up while it was safe still ducks when the threat leaps.
    pub(in crate::agent) fn foresee_rivals(&mut self, scratch: &mut Scratch) {
        let (archetype, action, Some(active)) = (self.archetype, self.action(), self.goal()) else { return };
        let readers = |fact| archetype.with_latches(fact).flat_map(|fact| &archetype.wiring()[fact].readers);
        let goals = action.set_facts().flat_map(readers).map(|&goal| &archetype.goals()[usize::from(goal)]);
        let mut rivals = goals.filter(|goal| goal.id != active.id).peekable();
        if rivals.peek().is_none() || action.try_in(archetype, self.mind.at_start(), &mut scratch.writes).is_none() {
            return;
        }
        scratch.writes.extend_from_slice(self.mind.computed());
        refill(&mut scratch.trial, self.mind.at_start());
        archetype.store_all(&scratch.writes, &mut scratch.trial);

        let (own, words) = ([self.mind.at_start(), &scratch.trial].map(|it| self.rated(active, it)), &scratch.trial);
        for rival in rivals {
            if self.is_candidate_in(rival, words) && own.iter().any(|own| self.rated(rival, words).merit(own).is_le()) {
                self.mind.set_mark(rival.id, Mark::Foreseen, true);
                // A plan whose results never show would keep its rivals waiting for ever. Twice its length leaves room
                // to repeat each step whose result the game reports late.
                if self.mind.steps_awaited == 0 {
                    self.mind.steps_awaited = u16::try_from(2 * self.mind.plan.len()).unwrap_or(u16::MAX);
                }
            }
        }
    }

    /// Whether the `when` of the active or the paused goal holds with the facts that it has set up put back.
    pub(in crate::agent) fn when_holds_put_back(&mut self, goal: &GoalDef, scratch: &mut Scratch) -> bool {
        let (archetype, wiring, index) = (self.archetype, self.archetype.wiring(), Some(goal.id.index as u16));
        if !wiring[goal.id].can_end_own_when {
            return false;
        } else if index == self.mind.goal {
            self.put_back(true, scratch);
        } else if index == self.mind.paused {
            refill(&mut scratch.put_back, &scratch.view);
            for fact in wiring.trailed.iter().map(|&fact| &archetype[fact]) {
                if self.mind.trace(wiring, fact).is_some_and(|trace| trace.role == Role::Paused) {
                    self.mind.undo_steps(archetype, fact, &mut scratch.put_back);
                }
            }
        } else {
            return false;
        }
        goal.when.holds(archetype, &scratch.put_back)
    }

    /// The fact for which a rival waits, given its plan in `scratch.steps`.
    pub(in crate::agent) fn waits_for(&mut self, rival: &GoalDef, scratch: &mut Scratch) -> Option<FactId> {
        let archetype = self.archetype;
        if !self.mind.has_mark(rival.id, Mark::Foreseen) {
            return None;
        }
        self.put_back(false, scratch);
        if self.is_candidate_in(rival, &scratch.put_back) {
            return None;
        }
        let steps = || scratch.steps.iter().map(|&step| &archetype.actions()[step as usize]);
        let is_undone = |&fact: &FactId| steps().any(|it| would_change(it, fact, archetype.read(fact, &scratch.view)));
        scratch.set_up.iter().copied().find(is_undone)
    }

    /// Lists the facts that are set up in `scratch.set_up`, and leaves the view without them in `scratch.put_back`.
    ///
    /// With `passing`, a fact counts too if the rest of the plan will change it again, as the place of an agent does
    /// that is on its way back.
    fn put_back(&mut self, passing: bool, scratch: &mut Scratch) {
        let (archetype, wiring) = (self.archetype, self.archetype.wiring());
        scratch.set_up.clear();
        refill(&mut scratch.put_back, &scratch.view);
        refill(&mut scratch.trial, &scratch.view);
        let Some(goal) = self.mind.goal else { return };
        if self.mind.running {
            let action = self.action();
            scratch.set_up.extend(action.set_facts().filter(|&fact| self.mind.is_own_progress(&archetype[fact])));
            self.mind.rewind(action.set_facts(), &mut scratch.put_back);
            // The plan begins with the running action, so it is rehearsed from before that action's progress.
            self.mind.rewind(action.written_facts(), &mut scratch.trial);
        }
        for fact in wiring.trailed.iter().map(|&fact| &archetype[fact]) {
            if !self.mind.trace(wiring, fact).is_some_and(|trace| trace.role == Role::Set) {
                continue;
            }
            scratch.rehearsal.begin(&self.mind.plan, &scratch.trial);
            let value = fact.read(&scratch.trial);
            let mut plan = self.mind.plan.iter().map(|&step| &archetype.actions()[step as usize]);
            let is_passing = passing && plan.any(|action| would_change(action, fact.id, value));
            if self.mind.undo_steps(archetype, fact, &mut scratch.rehearsal.words)
                && (is_passing || self.rehearse(goal, 0, scratch).is_none())
            {
                self.mind.undo_steps(archetype, fact, &mut scratch.put_back);
                scratch.set_up.push(fact.id);
            }
        }
    }
}
