//! Recording an agent from the outside, as a client of a networked game sees it.

use std::time::Duration;

use goap_core::definition::{ActionDef, FactDef, GoalDef};
use goap_core::{Definition, Outcome, Value};

use crate::json::{Stamp, line};
use crate::{Recorder, Verbosity, lines};

/// What can be seen of an agent at one moment, without its mind.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sighting<'a> {
    /// The agent's archetype.
    pub definition: &'a Definition,
    /// The number of the tick.
    pub tick: u64,
    /// The time of the tick.
    pub time: Duration,
    /// The active goal.
    pub goal: Option<&'a GoalDef>,
    /// The running action.
    pub action: Option<&'a ActionDef>,
    /// Any number that differs from one run of an action to the next, so that a repeat shows as one.
    pub run: u64,
    /// How the run before this one ended, if that is known.
    pub last_outcome: Option<Outcome>,
}

impl<'a> Sighting<'a> {
    /// An agent that has no goal and is doing nothing.
    pub fn new(definition: &'a Definition, tick: u64, time: Duration) -> Self {
        Self { definition, tick, time, goal: None, action: None, run: 0, last_outcome: None }
    }
}

/// Turns sightings of an agent into a recording of its facts, goals and actions, which opens like any other.
///
/// ```
/// # let guard = goap_core::Draft::new("guard").build()?;
/// use core::time::Duration;
/// use goap_record::internal::{MirrorRecorder, Sighting};
/// use goap_record::{Trace, Verbosity};
///
/// let trace = Trace::new(std::io::sink(), Verbosity::Full);
/// let mut recorder = MirrorRecorder::new(trace.recorder());
///
/// let mut sighting = Sighting::new(&guard, 0, Duration::ZERO);
/// sighting.goal = guard.goals().first();
/// recorder.record(&sighting, guard.facts().iter().map(|fact| (fact, fact.initial)));
/// trace.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct MirrorRecorder {
    recorder: Recorder,
    definition: Option<Definition>,
    goal: Option<String>,
    action: Option<(String, u64)>,
}

impl MirrorRecorder {
    /// Writes through a recorder of any kind. At [`Verbosity::Events`] it leaves the facts out.
    pub fn new(recorder: Recorder) -> Self {
        Self { recorder, definition: None, goal: None, action: None }
    }

    /// The recorder, to add a note or to [append](crate::Trace::append) it.
    pub fn recorder(&mut self) -> &mut Recorder {
        &mut self.recorder
    }

    /// Records what differs from the last sighting. `facts` are all those that can be seen.
    pub fn record<'a>(&mut self, seen: &Sighting<'_>, facts: impl IntoIterator<Item = (&'a FactDef, Value)>) {
        let at = Stamp { tick: seen.tick, time: seen.time };
        let same = self.definition.as_ref().is_some_and(|it| it.is(seen.definition));
        if self.recorder.advance(at) || !same {
            self.definition = Some(seen.definition.clone());
            self.recorder.open(seen.definition, at, |line| {
                line.flag("mirror", true).put("goal", self.goal.as_ref());
                line.maybe("action", self.action.as_ref().map(|(name, _)| name));
            });
        }
        if self.recorder.verbosity == Verbosity::Full {
            line(&mut self.recorder.pending, at, "tick", |_| {});
        }
        if self.recorder.verbosity >= Verbosity::Decisions {
            self.recorder.show(at, facts.into_iter());
        }
        self.record_events(seen, at);
        self.recorder.send(None);
    }

    fn record_events(&mut self, seen: &Sighting<'_>, at: Stamp) {
        let out = &mut self.recorder.pending;
        let is_over =
            |(name, run): &mut (String, u64)| seen.action.is_none_or(|it| it.name != *name || seen.run != *run);
        if let Some((name, _)) = self.action.take_if(is_over) {
            lines::action_ended(out, at, &name, seen.last_outcome.map(Outcome::name));
        }
        let goal = seen.goal.map(|goal| goal.name.as_str());
        if self.goal.as_deref() != goal {
            lines::goal_changed(out, at, [self.goal.as_deref(), goal]);
            self.goal = goal.map(String::from);
        }
        if let Some(action) = seen.action.filter(|_| self.action.is_none()) {
            lines::action_started(out, at, &action.name);
            self.action = Some((action.name.clone(), seen.run));
        }
    }
}
