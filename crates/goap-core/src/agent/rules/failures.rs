//! A failure belongs to its occasion.
//!
//! A failed action rests, for longer after each failure in a row, and the goal's searches go round it. All of that is
//! about one target and one spell of the goal: another crate or another intruder deserves a fresh try.

use alloc::vec::Vec;

use super::FLAP_WINDOW;
use super::target::{hash_of, target_of};
use crate::agent::plan::search_reads;
use crate::agent::scratch::Scratch;
use crate::agent::{Game, Mark, Observer, Timer, Turn};
use crate::definition::{ActionDef, FactType};
use crate::{Candidate, Definition, FactId, Level, NoPlan, Reason, Rule, Value};

/// A rest stops doubling here, unless its retries starve other work.
const MOST_DOUBLINGS: u8 = 5;
/// Even with no `retry_delay`, an agent without a plan does not ask on every tick.
const SHORTEST_ASKING_INTERVAL: u64 = 100_000;

/// An action that has failed since it last succeeded. While it rests, it has a [`Timer::Rest`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Failure {
    pub(crate) action: u32,
    /// What it was aimed at.
    pub(crate) target: Option<u32>,
    /// The goal that it served.
    pub(crate) goal: Option<u16>,
    /// How often its latest rest was doubled.
    pub(crate) doublings: u8,
    /// Whether the active goal's searches go round it, even after its rest.
    pub(crate) avoided: bool,
    /// Whether its goal has since stayed away for the flap window.
    pub(crate) is_past: bool,
    /// The action that a retry last cut off, until that succeeds.
    pub(crate) cut_off: Option<u32>,
    /// Whether the present retry has cut off any action, and whether that was the same one again.
    pub(crate) has_interrupted: bool,
    pub(crate) starves: bool,
}

pub(crate) struct Failures(pub(crate) Vec<Failure>);

impl Failures {
    #[inline]
    pub(crate) fn avoided(&self) -> impl Iterator<Item = u32> {
        self.0.iter().filter(|failure| failure.avoided).map(|failure| failure.action)
    }

    #[inline]
    pub(crate) fn end_detour(&mut self) {
        self.0.iter_mut().for_each(|failure| failure.avoided = false);
    }

    #[inline]
    pub(in crate::agent) fn note_success(&mut self, action: u32) {
        self.0.retain(|failure| failure.action != action);
        self.0.iter_mut().for_each(|failure| _ = failure.cut_off.take_if(|it| *it == action));
    }

    pub(in crate::agent) fn note_interruption(&mut self, action: u32, by: Option<u16>) {
        for failure in self.0.iter_mut().filter(|failure| failure.goal == by && !failure.has_interrupted) {
            (failure.has_interrupted, failure.starves) = (true, failure.cut_off.replace(action) == Some(action));
        }
    }

    pub(in crate::agent) fn end_occasion(&mut self, goal: u16) {
        self.0.iter_mut().for_each(|failure| failure.is_past |= failure.goal == Some(goal));
    }

    fn take(&mut self, action: u32) -> Option<Failure> {
        self.0.iter().position(|failure| failure.action == action).map(|found| self.0.remove(found))
    }
}

fn doubled(delay: u64, doublings: u8) -> u64 {
    delay.saturating_mul(1 << doublings.min(63))
}

fn hook_picks_target(definition: &Definition, action: &ActionDef) -> bool {
    action.hook.iter().flat_map(|hook| &hook.writes).any(|&fact| definition[fact].kind == FactType::Object)
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Rests the action that has just failed.
    pub(in crate::agent) fn note_failure(&mut self) {
        let target = self.aim_of(self.action(), self.mind.at_start(), self.mind.computed());
        let (action, mind) = (self.mind.run.action, &mut *self.mind);
        let earlier = mind.failures.take(action).filter(|earlier| earlier.target == target);
        let doublings = earlier.filter(|_| mind.goal_level != Level::Critical).map_or(0, |it| {
            // A rest that has grown for the sake of other work stays as long while retries still cut work off.
            let most = if it.has_interrupted { it.doublings.max(MOST_DOUBLINGS) } else { MOST_DOUBLINGS };
            it.doublings.saturating_add(1).min(if it.starves { u8::MAX } else { most })
        });
        let (goal, cut_off) = (mind.goal, earlier.and_then(|it| it.cut_off));
        mind.failures.0.push(Failure { action, target, goal, doublings, avoided: true, cut_off, ..Failure::default() });
        // A new rest starts the intervals of asking afresh.
        mind.times_asked = 0;
        let rest = doubled(self.archetype.wiring().retry_delay, doublings);
        if rest > 0 {
            mind.deadlines.set(Timer::Rest(action), self.at.micros.saturating_add(rest));
        }
    }

    pub(in crate::agent) fn end_rest(&mut self, action: u32) {
        let goal = self.mind.failures.0.iter().find(|it| it.action == action).and_then(|it| it.goal);
        self.mind.wake(goal.map_or(Level::Normal, |goal| self.archetype.goals()[usize::from(goal)].level));
    }

    /// Forgets the failures whose occasion is over.
    pub(in crate::agent) fn forgive(&mut self, reasons: &mut Vec<Reason>, scratch: &mut Scratch) {
        for position in (0..self.mind.failures.0.len()).rev() {
            let failure = self.mind.failures.0[position];
            let delay = self.archetype.wiring().retry_delay;
            let rest = self.mind.deadlines.get(Timer::Rest(failure.action));
            let first_rest = rest.map(|end| end.saturating_sub(doubled(delay, failure.doublings) - delay));
            let first_rest = first_rest.filter(|&end| end > self.at.micros);
            // The game is asked only where its answer could change what the agent does now.
            let may_ask = rest.is_some() || failure.avoided;
            let rule = if self.has_goal_returned(failure, scratch) {
                Rule::GoalReturned
            } else if self.present_target(failure, may_ask, scratch).is_some_and(|it| Some(it) != failure.target) {
                Rule::NewTarget
            } else if rest.is_some() && failure.doublings > 0 && self.is_needed_critically(failure.action, scratch) {
                Rule::Emergency
            } else {
                continue;
            };
            self.mind.failures.0.remove(position);
            match first_rest {
                Some(end) => self.mind.deadlines.set(Timer::Rest(failure.action), end),
                None => self.mind.deadlines.cancel(Timer::Rest(failure.action)),
            }
            if O::ENABLED {
                reasons.push(Reason::new(rule).action(self.archetype.actions()[failure.action as usize].id));
            }
        }
    }

    /// Whether a failure's goal is a candidate again after a real absence. Times the absence too.
    fn has_goal_returned(&mut self, failure: Failure, scratch: &mut Scratch) -> bool {
        let Some(goal) = failure.goal else { return false };
        let candidate = self.standing(&self.archetype.goals()[usize::from(goal)], scratch).candidate();
        let is_here = candidate.is_some_and(|it| !it.is_unwanted);
        if is_here {
            self.mind.deadlines.cancel(Timer::Absent(goal));
        } else if !failure.is_past {
            self.mind.deadlines.set_at_latest(Timer::Absent(goal), self.at.micros.saturating_add(FLAP_WINDOW));
        }
        is_here && failure.is_past
    }

    fn is_needed_critically(&mut self, action: u32, scratch: &mut Scratch) -> bool {
        let archetype = self.archetype;
        let mut goals = archetype.goals().iter().filter(|goal| goal.level == Level::Critical);
        goals.any(|goal| {
            archetype.prepared().may_use(goal.id.index, action)
                && self.standing(goal, scratch).candidate().is_some_and(|it| it.level == Level::Critical)
        })
    }

    /// An action's target, with the objects from the game that it requires: it may copy one that an earlier step got
    /// from those.
    fn aim_of(&self, action: &ActionDef, words: &[u64], computed: &[(FactId, Value)]) -> Option<u32> {
        let (archetype, mut aim) = (self.archetype, target_of(self.archetype, action, words, computed));
        action.requires.for_each_fact(&mut |fact| {
            if let (Value::Object(Some(handle)), None) = (archetype.read(fact, words), archetype.wiring()[fact].trail) {
                aim = aim.map(|aim| aim.wrapping_add(hash_of(handle)));
            }
        });
        aim
    }

    /// What a failed action would be aimed at if it started now, as far as that can be known.
    fn present_target(&mut self, failure: Failure, may_ask: bool, scratch: &mut Scratch) -> Option<u32> {
        let (archetype, action) = (self.archetype, &self.archetype.actions()[failure.action as usize]);
        if !hook_picks_target(archetype, action) {
            return self.aim_of(action, &scratch.view, &[]);
        }
        scratch.rehearsal.begin(&[], &scratch.view);
        self.rehearse_step(failure.action, failure.goal.filter(|_| may_ask)?, scratch)?;
        self.aim_of(action, &scratch.view, &scratch.rehearsal.writes[action.effects.len()..])
    }

    /// Sets a time to decide again, if a goal lacks a plan for a reason that only the game can take back.
    ///
    /// A hook's answer and a lazy fact change without waking anyone.
    pub(in crate::agent) fn plan_to_ask_again(&mut self, candidates: &[Candidate], is_idle: bool, has_asked: bool) {
        let (archetype, wiring) = (self.archetype, self.archetype.wiring());
        let rests_on_game = |it: &&Candidate| {
            let goal = it.goal.index as u16;
            it.plan == Some(Err(NoPlan::Impossible))
                && ((has_asked && archetype.prepared().asks(goal.into()))
                    || wiring.lazy.iter().any(|&fact| search_reads(archetype, goal, &archetype[fact])))
        };
        let (mut lacks, mut is_new, mut is_critical) = (is_idle && self.has_sensed_lazily(), false, false);
        for it in candidates.iter().filter(rests_on_game) {
            lacks = true;
            is_new |= self.mind.has_mark(it.goal, Mark::Known) || !self.mind.has_mark(it.goal, Mark::Candidate);
            is_critical |= it.level == Level::Critical;
        }
        // No search asks the hook of an action that rests, and it may have found another target.
        lacks |= self.mind.failures.0.iter().any(|it| {
            it.doublings > 0
                && self.mind.deadlines.has(Timer::Rest(it.action))
                && hook_picks_target(archetype, &archetype.actions()[it.action as usize])
        });
        if is_new || is_critical || !lacks {
            self.mind.times_asked = 0;
        }
        if !lacks {
            self.mind.deadlines.cancel(Timer::AskAgain);
        } else if self.mind.times_asked == 0 || !self.mind.deadlines.has(Timer::AskAgain) {
            let interval = doubled(wiring.retry_delay.max(SHORTEST_ASKING_INTERVAL), self.mind.times_asked);
            self.mind.deadlines.set_at_latest(Timer::AskAgain, self.at.micros.saturating_add(interval));
            self.mind.times_asked = self.mind.times_asked.saturating_add(1).min(MOST_DOUBLINGS);
        }
    }
}
