//! A higher level keeps what it has won.
//!
//! A goal that is met is no candidate, so nothing in the ranking stops a rabbit from leaving its burrow under the hawk.

use alloc::vec::Vec;

use crate::agent::scratch::{Scratch, merge, refill};
use crate::agent::{Game, Observer, Turn};
use crate::definition::{ActionDef, Change, GoalDef};
use crate::{Archetype, Candidate, GoalId};

/// An action that a candidate may not use, since it would undo a goal which is being kept.
#[derive(Clone, Copy)]
pub(crate) struct Bar {
    pub(crate) goal: GoalId,
    pub(crate) action: u32,
    pub(crate) kept: GoalId,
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
    /// Whether a goal that is met, and whose `when` holds, is kept from lower levels.
    #[inline]
    pub(in crate::agent) fn is_kept(&mut self, goal: &GoalDef, scratch: &mut Scratch) -> bool {
        !self.archetype.wiring()[goal.id].guarded.is_empty() && self.candidate_of(goal, scratch).score > 0.0
    }

    /// Adds the actions that are barred to a candidate to `bars`, and lists all that it may not use in
    /// `scratch.ruled_out`.
    #[inline]
    pub(in crate::agent) fn rule_out(
        &mut self,
        candidate: &Candidate,
        kept: &[GoalId],
        bars: &mut Vec<Bar>,
        scratch: &mut Scratch,
    ) {
        let (archetype, wiring, own, first) = (self.archetype, self.archetype.wiring(), candidate.goal, bars.len());
        for kept in kept.iter().map(|&kept| &archetype[kept]).filter(|kept| kept.level > candidate.level) {
            for &action in wiring[kept.id].guarded.iter().flat_map(|&fact| &wiring[fact].setters) {
                let definition = &archetype.actions()[action as usize];
                if archetype.prepared().may_use(own.index, action)
                    && !spends(archetype, definition, kept, &archetype[own])
                    && self.would_undo(definition, kept, own, scratch)
                {
                    bars.push(Bar { goal: own, action, kept: kept.id });
                }
            }
        }
        refill(&mut scratch.ruled_out, &scratch.left_out);
        merge(&mut scratch.ruled_out, bars[first..].iter().map(|bar| bar.action));
    }

    /// Whether the facts that an action sets would make a kept goal a candidate. Its hook is asked only if it applies.
    fn would_undo(&mut self, action: &ActionDef, kept: &GoalDef, own: GoalId, scratch: &mut Scratch) -> bool {
        let archetype = self.archetype;
        let sets = action.effects.iter().filter(|it| it.change == Change::Set);
        scratch.writes.clear();
        scratch.writes.extend(sets.map(|it| (it.fact, it.operand.value(&|it| archetype.read(it, &scratch.view)))));
        if action.hook.as_ref().is_some_and(|hook| !hook.writes.is_empty()) {
            scratch.rehearsal.begin(&[], &scratch.view);
            if self.rehearse_step(action.id.index, own.index as u16, scratch).is_some() {
                scratch.writes.extend_from_slice(&scratch.rehearsal.writes[action.effects.len()..]);
            }
        }
        refill(&mut scratch.trial, &scratch.view);
        archetype.store_all(&scratch.writes, &mut scratch.trial);
        self.is_candidate_in(kept, &scratch.trial)
    }
}
