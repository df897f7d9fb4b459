//! The first change of mind is free; the second is not.
//!
//! An agent that comes straight back to what it has left was misled, so it turns *wary*: until its goal changes, a
//! reason to leave has to last before it counts. A clean signal never pays for this.

use super::FLAP_WINDOW;
use crate::agent::Mark;
use crate::agent::scratch::Scratch;
use crate::agent::{Game, Observer, Timer, Turn};
use crate::definition::GoalDef;
use crate::{Candidate, Level};

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Remembers for the flap window, its last moment included, that the agent has left something.
    pub(in crate::agent) fn note_departure(&mut self, from: Timer) {
        if self.archetype.wiring().min_commit_time > 0 {
            self.mind.deadlines.set(from, self.at.micros.saturating_add(FLAP_WINDOW + 1));
        }
    }

    pub(in crate::agent) fn note_arrival(&mut self, at: Timer) {
        self.mind.wary |= self.mind.deadlines.has(at);
        self.mind.deadlines.cancel(at);
    }

    /// Whether the winner, or the lack of one, has to last before the agent acts on it.
    pub(in crate::agent) fn must_confirm(&mut self, winner: Option<&Candidate>, scratch: &mut Scratch) -> bool {
        let Some(active) = self.goal().filter(|_| self.mind.wary && !self.mind.may_leave) else { return false };
        let Some(winner) = winner.filter(|winner| !winner.active) else { return true };
        let is_new = !self.mind.has_mark(winner.goal, Mark::Known);
        winner.level <= self.mind.goal_level && !(is_new && winner.merit(&self.unboosted(active, scratch)).is_lt())
    }

    fn unboosted(&mut self, goal: &GoalDef, scratch: &mut Scratch) -> Candidate {
        let candidate = self.candidate_of(goal, scratch);
        Candidate { boosted_score: candidate.score, ..candidate }
    }

    /// Whether the latest decision held a change back.
    pub(in crate::agent) fn is_holding(&self) -> bool {
        self.mind.may_leave || self.mind.deadlines.has(Timer::Hold)
    }

    /// Sets the time at which the commit gate opens for a change that it holds back now.
    pub(in crate::agent) fn begin_hold(&mut self) {
        let since = if self.mind.wary && !self.mind.may_leave { self.at.micros } else { self.mind.run.started };
        let end = since.saturating_add(self.archetype.wiring().min_commit_time);
        if end > self.at.micros {
            self.mind.deadlines.set_at_latest(Timer::Hold, end);
        } else {
            self.mind.may_leave = true;
        }
    }

    pub(in crate::agent) fn end_hold(&mut self) {
        self.mind.may_leave = true;
        self.mind.wake(Level::Normal);
    }

    /// The reason to leave has gone or been acted on, so the next one starts from nothing.
    pub(in crate::agent) fn cancel_hold(&mut self) {
        self.mind.may_leave = false;
        self.mind.deadlines.cancel(Timer::Hold);
    }

    /// Whether the step that has just succeeded has itself ended the goal, which is then no noise.
    pub(in crate::agent) fn step_ended_goal(&self) -> bool {
        let (archetype, words, Some(goal)) = (self.archetype, &self.mind.state.words, self.goal()) else { return true };
        let mut written = self.action().written_facts().flat_map(|fact| archetype.with_latches(fact));
        goal.wants.holds(archetype, words)
            || (!goal.when.holds(archetype, words) && written.any(|fact| goal.when.reads(fact)))
    }
}
