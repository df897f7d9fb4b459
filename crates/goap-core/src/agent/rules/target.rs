//! What an action is aimed at, and whether a new aim restarts it.

use super::FLAP_WINDOW;
use crate::agent::{Game, Observer, Timer, Turn};
use crate::definition::{ActionDef, FactType};
use crate::hash::StableHash;
use crate::time::NEVER;
use crate::{Definition, FactId, Level, Value};

/// How the running action's target stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Same,
    /// It is one that was just abandoned, and does not count until it has stayed.
    Returned,
    /// It is another, which makes the action another step.
    Changed,
}

/// The object facts that an action copies.
fn copied<'a>(definition: &'a Definition, action: &'a ActionDef) -> impl Iterator<Item = FactId> + 'a {
    let sources = action.effects.iter().chain(&action.on_start).filter_map(|effect| effect.operand.fact());
    sources.filter(|&fact| definition[fact].kind == FactType::Object)
}

/// A hash of the handles that an action copies in a state and that its hook has computed, if there are any.
///
/// Two targets with one hash would only delay one restart or keep one rest.
pub(super) fn target_of(
    definition: &Definition,
    action: &ActionDef,
    words: &[u64],
    computed: &[(FactId, Value)],
) -> Option<u32> {
    let copies = copied(definition, action).map(|fact| definition.read(fact, words));
    let handles = copies.chain(computed.iter().map(|&(_, value)| value)).filter_map(|value| match value {
        Value::Object(handle) => handle,
        _ => None,
    });
    // A sum does not depend on the order in which a hook writes.
    handles.map(hash_of).reduce(u32::wrapping_add)
}

pub(super) fn hash_of(handle: u64) -> u32 {
    let hash = StableHash::new().word(handle).finish();
    (hash ^ hash >> 32) as u32
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// The running action's target, if an object that it copies now holds another handle than when it started.
    fn new_target(&self) -> Option<u32> {
        let (archetype, words, action) = (self.archetype, &self.mind.state.words, self.mind.step()?.action());
        let has_changed = copied(archetype, action).any(|fact| {
            let now = archetype.read(fact, words);
            now != Value::Object(None) && now != archetype.read(fact, self.mind.at_start())
        });
        has_changed.then(|| target_of(archetype, action, words, &[]))?
    }

    pub(in crate::agent) fn target(&self) -> Target {
        match self.new_target() {
            None => Target::Same,
            Some(target) if self.mind.deadlines.has(Timer::LeftTarget(target)) => Target::Returned,
            Some(_) => Target::Changed,
        }
    }

    /// Times how long a target that has come back stays.
    pub(in crate::agent) fn time_target(&mut self) {
        let returned = self.new_target().filter(|&target| self.mind.deadlines.has(Timer::LeftTarget(target)));
        let deadlines = &mut self.mind.deadlines;
        deadlines.cancel_if(|timer, _| matches!(timer, Timer::TargetStays(target) if Some(target) != returned));
        if let Some(target) = returned {
            // It has flickered once, so it is doubted for the rest of the run.
            deadlines.set(Timer::LeftTarget(target), NEVER);
            deadlines.set_at_latest(Timer::TargetStays(target), self.at.micros.saturating_add(FLAP_WINDOW));
        }
    }

    pub(in crate::agent) fn accept_target(&mut self, target: u32) {
        self.mind.deadlines.cancel(Timer::LeftTarget(target));
        self.mind.wake(Level::Normal);
    }

    /// What the agent leaves if it interrupts the running action now: its target if that has changed, or else itself.
    pub(in crate::agent) fn departure(&self) -> Timer {
        let old = self.new_target().and_then(|_| target_of(self.archetype, self.action(), self.mind.at_start(), &[]));
        old.map_or(Timer::LeftAction(self.mind.run.action), Timer::LeftTarget)
    }

    /// A run has ended, and its doubts with it.
    pub(in crate::agent) fn end_doubts(&mut self) {
        let is_doubt = |timer, end| matches!((timer, end), (Timer::TargetStays(_), _) | (Timer::LeftTarget(_), NEVER));
        self.mind.deadlines.cancel_if(is_doubt);
    }
}
