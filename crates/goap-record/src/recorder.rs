use std::{fmt, mem};

use goap_core::definition::FactDef;
use goap_core::{Definition, Mind, Moment, Observation, Observer, State, Value};

use crate::format::{Body, Keyframe, Stamp, facts, seconds};
use crate::ring::Ring;
use crate::trace::Channel;
use crate::{LoopCounter, Verbosity};

/// Records one agent. Give it to `Agent::with` or `Crowd::spawn_observed`; an `Option<Recorder>` records some agents of
/// a crowd and not others.
///
/// [`Trace::recorder`](crate::Trace::recorder) makes one that streams. One made by [`Recorder::ring`] touches no file
/// until something has gone wrong and the game wants to know why:
///
/// ```
/// # let guard = goap_core::Draft::new("guard").build()?;
/// use goap_core::Agent;
/// use goap_record::{Recorder, Trace, Verbosity};
///
/// let agent = Agent::with(&guard, (), Recorder::ring(Verbosity::Full, 256 * 1024));
///
/// let trace = Trace::new(std::io::sink(), Verbosity::Full);
/// trace.append(agent.observer());
/// trace.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Recorder {
    pub(crate) verbosity: Verbosity,
    pub(crate) sink: Sink,
    name: Option<String>,
    /// The moment of the latest observation; `None` before the first.
    pub(crate) latest: Option<Stamp>,
    /// The latest line, kept for its allocation.
    buffer: Vec<u8>,
    /// Notes that wait for the first observation, which tells the time.
    early_notes: Vec<Body>,
    /// The values that the lines so far have shown, where not every write is recorded.
    shown: Vec<Option<Value>>,
    loops: LoopCounter,
}

pub(crate) enum Sink {
    Nowhere,
    Memory(Ring),
    Stream(Channel),
}

impl Recorder {
    /// Keeps the latest lines, up to so many bytes of them, and never less than the agent's latest state.
    pub fn ring(verbosity: Verbosity, bytes: usize) -> Self {
        Self::new(verbosity, Sink::Memory(Ring::new(bytes)))
    }

    /// Keeps every line in memory.
    pub fn in_memory(verbosity: Verbosity) -> Self {
        Self::ring(verbosity, usize::MAX)
    }

    pub(crate) fn new(verbosity: Verbosity, sink: Sink) -> Self {
        Self {
            verbosity,
            sink,
            name: None,
            latest: None,
            buffer: Vec::new(),
            early_notes: Vec::new(),
            shown: Vec::new(),
            loops: LoopCounter::default(),
        }
    }

    /// Gives the agent a name for the inspector to show beside its number.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Records a remark of the game's own, on the agent's latest tick, or else on its first.
    pub fn note(&mut self, text: &str) {
        let note = Body::Note { text: text.into() };
        match (&self.sink, self.latest) {
            (Sink::Nowhere, _) => {}
            (_, None) => self.early_notes.push(note),
            (_, Some(at)) => self.write(at, &note),
        }
    }

    /// Moves on to a moment, and says whether the next line has to be a `state` line.
    pub(crate) fn advance(&mut self, at: Stamp) -> bool {
        let Some(before) = self.latest.replace(at) else { return true };
        match &self.sink {
            Sink::Memory(ring) => ring.wants_segment(at.tick != before.tick),
            Sink::Stream(channel) if at.time != before.time => {
                channel.reach(at);
                false
            }
            _ => false,
        }
    }

    /// Writes a `state` line, from which a reader can start.
    pub(crate) fn open(&mut self, definition: &Definition, at: Stamp, state: Keyframe) {
        let state = Keyframe { verbosity: self.verbosity.name().into(), name: self.name.clone(), ..state };
        self.send(Some(definition), at, &Body::State(state));
        mem::take(&mut self.early_notes).iter().for_each(|note| self.write(at, note));
        self.shown.clear();
    }

    /// Writes the values that differ from those last shown.
    pub(crate) fn show<'a>(&mut self, at: Stamp, values: impl Iterator<Item = (&'a FactDef, Value)>) {
        let shown = &mut self.shown;
        let is_news = |&(fact, value): &(&FactDef, Value)| {
            shown.resize(shown.len().max(fact.id.index() + 1), None);
            shown[fact.id.index()].replace(value) != Some(value)
        };
        let mut changed = values.filter(is_news).peekable();
        if changed.peek().is_some() {
            let facts = facts(changed);
            self.write(at, &Body::Facts { facts });
        }
    }

    pub(crate) fn write(&mut self, at: Stamp, line: &Body) {
        self.send(None, at, line);
    }

    fn send(&mut self, opening: Option<&Definition>, at: Stamp, line: &Body) {
        self.buffer.clear();
        line.write(at, &mut self.buffer);
        match &mut self.sink {
            Sink::Memory(ring) => ring.push(opening, at, &self.buffer),
            Sink::Stream(channel) => channel.write(opening, at, &self.buffer),
            Sink::Nowhere => {}
        }
    }

    fn open_for(&mut self, mind: &Mind, at: Stamp, new: bool, reloaded: bool) {
        let in_detail = self.verbosity >= Verbosity::Decisions;
        let state = Keyframe {
            new,
            reloaded,
            goal: mind.goal().map(|goal| goal.name.clone()),
            action: mind.step().map(|step| step.action().name.clone()),
            started: mind.step().map(|step| seconds(step.started_at())),
            plan: in_detail.then(|| mind.plan().map(|action| action.name.clone()).collect()),
            facts: in_detail.then(|| facts(values(mind))),
            ..Keyframe::default()
        };
        self.open(mind.definition(), at, state);
    }
}

fn values(mind: &Mind) -> impl Iterator<Item = (&FactDef, Value)> {
    mind.definition().facts().iter().map(|fact| (fact, mind.state().value(fact.id)))
}

/// Whether nothing had happened to the agent before this observation, so that a replay can start from a new one.
fn is_new(mind: &Mind, observation: &Observation<'_>) -> bool {
    let mut expected = State::new(mind.definition());
    let written = match observation {
        Observation::Wrote { raw, .. } => expected.set_values(raw).is_ok(),
        other => !matches!(other, Observation::Reloaded),
    };
    written && mind.decisions() == 0 && expected == *mind.state()
}

impl Observer for Recorder {
    fn observe(&mut self, mind: &Mind, at: Moment, observation: Observation<'_>) {
        if matches!(self.sink, Sink::Nowhere) {
            return;
        }
        let (at, first) = (Stamp::from(at), self.latest.is_none());
        let reloaded = matches!(observation, Observation::Reloaded);
        if self.advance(at) || reloaded {
            self.open_for(mind, at, first && is_new(mind, &observation), reloaded);
        }
        if self.verbosity == Verbosity::Decisions && matches!(observation, Observation::Decided(_)) {
            self.show(at, values(mind));
        }
        if self.verbosity >= Verbosity::of(&observation)
            && let Some(line) = Body::of(mind, observation)
        {
            self.write(at, &line);
        }
        if let Some(goals) = self.loops.observe(mind, &observation) {
            let goals = goals.into_iter().map(|goal| mind.definition()[goal].name.clone()).collect();
            self.write(at, &Body::Looped { goals });
        }
    }
}

/// Below full verbosity, nothing else says how long the agent lived.
impl Drop for Recorder {
    fn drop(&mut self) {
        if let (Sink::Stream(_), Some(at)) = (&self.sink, self.latest) {
            self.write(at, &Body::LastSeen);
        }
    }
}

/// Records nothing. It is what a crowd leaves in the place of an agent that it has despawned.
impl Default for Recorder {
    fn default() -> Self {
        Self::new(Verbosity::Events, Sink::Nowhere)
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("name", &self.name).field("verbosity", &self.verbosity).finish_non_exhaustive()
    }
}
