//! Recording an agent from the outside, as a client of a networked game sees it.

use std::time::Duration;

use goap_core::definition::{ActionDef, FactDef, GoalDef};
use goap_core::{Definition, Outcome, Value};

use crate::format::{Body, Keyframe, Stamp};
use crate::{Recorder, Verbosity};

/// What can be seen of an agent at one moment, without its mind.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AgentView<'a> {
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

impl<'a> AgentView<'a> {
    /// An agent that has no goal and is doing nothing.
    pub fn new(definition: &'a Definition, tick: u64, time: Duration) -> Self {
        Self { definition, tick, time, goal: None, action: None, run: 0, last_outcome: None }
    }
}

/// Turns views of an agent into a recording of its facts, goals and actions, which opens like any other.
///
/// ```
/// # let guard = goap_core::Draft::new("guard").build()?;
/// use core::time::Duration;
/// use goap_record::{AgentView, MirrorRecorder, Trace, Verbosity};
///
/// let trace = Trace::new(std::io::sink(), Verbosity::Full);
/// let mut recorder = MirrorRecorder::new(trace.recorder());
///
/// let mut view = AgentView::new(&guard, 0, Duration::ZERO);
/// view.goal = guard.goals().first();
/// recorder.record(&view, guard.facts().iter().map(|fact| (fact, fact.initial)));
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

    /// Records what differs from the last view. `facts` are all those that can be seen.
    pub fn record<'a>(&mut self, seen: &AgentView<'_>, facts: impl IntoIterator<Item = (&'a FactDef, Value)>) {
        let at = Stamp { tick: seen.tick, time: seen.time };
        let same = self.definition.as_ref().is_some_and(|it| it.is(seen.definition));
        if self.recorder.advance(at) || !same {
            self.definition = Some(seen.definition.clone());
            let (goal, action) = (self.goal.clone(), self.action.clone().map(|(name, _)| name));
            self.recorder.open(seen.definition, at, Keyframe { mirror: true, goal, action, ..Keyframe::default() });
        }
        if self.recorder.verbosity == Verbosity::Full {
            self.recorder.write(at, &Body::Tick { awake: false });
        }
        if self.recorder.verbosity >= Verbosity::Decisions {
            self.recorder.show(at, facts.into_iter());
        }
        self.record_events(seen, at);
    }

    fn record_events(&mut self, seen: &AgentView<'_>, at: Stamp) {
        let mut write = |line| self.recorder.write(at, &line);
        let is_over =
            |(name, run): &mut (String, u64)| seen.action.is_none_or(|it| it.name != *name || seen.run != *run);
        if let Some((action, _)) = self.action.take_if(is_over) {
            write(Body::ActionEnded { action, outcome: seen.last_outcome.map(Into::into) });
        }
        let goal = seen.goal.map(|goal| goal.name.as_str());
        if self.goal.as_deref() != goal {
            let from = std::mem::replace(&mut self.goal, goal.map(String::from));
            write(Body::GoalChanged { from, to: self.goal.clone() });
        }
        if let Some(action) = seen.action.filter(|_| self.action.is_none()) {
            write(Body::ActionStarted { action: action.name.clone() });
            self.action = Some((action.name.clone(), seen.run));
        }
    }
}
