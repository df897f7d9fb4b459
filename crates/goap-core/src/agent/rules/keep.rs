//! A higher level keeps what it has won.
//!
//! A goal that is met is no candidate, so nothing in the ranking stops a rabbit from leaving its burrow under the hawk.

use alloc::vec::Vec;

use crate::agent::scratch::{Scratch, refill};
use crate::agent::{Game, Observer, Turn};
use crate::definition::{ActionDef, Change, GoalDef};
use crate::{Archetype, Candidate, GoalId};

/// An action that would undo a goal which is being kept.
#[derive(Clone, Copy)]
pub(crate) struct Bar {
    pub(crate) action: u32,
    pub(crate) kept: GoalId,
}

impl Bar {
    /// Whether the candidate has to plan without the action.
    pub(in crate::agent) fn binds(self, archetype: &Archetype, candidate: &Candidate) -> bool {
        let (kept, action) = (&archetype[self.kept], &archetype.actions()[self.action as usize]);
        candidate.level < kept.level
            && archetype.prepared().may_use(candidate.goal.index, self.action)
            && !spends(archetype, action, kept, &archetype[candidate.goal])
    }
}

/// Whether an action uses what the kept goal provides to get what its own goal wants, as a shot uses a loaded gun.
fn spends(archetype: &Archetype, action: &ActionDef, kept: &GoalDef, own: &GoalDef) -> bool {
    let is_wanted = |goal: &GoalDef, fact| archetype.with_latches(fact).any(|fact| goal.wants.reads(fact));
    let is_provided = |fact| is_wanted(kept, fact);
    let mut requires_it = false;
    action.requires.for_each_fact(&mut |fact| {
        let source = archetype.latch_for(&archetype[fact]).map(|latch| latch.source);
        requires_it |= is_provided(fact) || source.is_some_and(is_provided);
    });
    requires_it && action.written_facts().any(|fact| is_wanted(own, fact) && !is_provided(fact))
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// For a goal that is met and whose `when` holds, adds the actions that would make it a candidate.
    #[inline]
    pub(in crate::agent) fn add_bars(&mut self, goal: &GoalDef, bars: &mut Vec<Bar>, scratch: &mut Scratch) {
        let (archetype, wiring) = (self.archetype, self.archetype.wiring());
        let guarded = &wiring[goal.id].guarded;
        if guarded.is_empty() || self.candidate_of(goal, scratch).score <= 0.0 {
            return;
        }
        for &action in guarded.iter().flat_map(|&fact| &wiring[fact].setters) {
            let sets = archetype.actions()[action as usize].effects.iter().filter(|it| it.change == Change::Set);
            scratch.writes.clear();
            scratch.writes.extend(sets.map(|it| (it.fact, it.operand.value(&|it| archetype.read(it, &scratch.view)))));
            refill(&mut scratch.trial, &scratch.view);
            archetype.store_all(&scratch.writes, &mut scratch.trial);
            if self.is_candidate_in(goal, &scratch.trial) {
                bars.push(Bar { action, kept: goal.id });
            }
        }
    }
}
