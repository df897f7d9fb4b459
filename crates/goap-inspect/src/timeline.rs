//! One agent's lines, turned into what the page looks up by tick.
//!
//! A *frame* is a position in the list of ticks on which something was recorded.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use crate::page::FOR_THE_WORST;
use crate::recording::{Run, Track};
use crate::tally::{Counts, Tally};
use goap_record::format::{Body, Decision, Facts, Keyframe, Line, Outcome, Source, Wrote};

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Agent"))]
pub(crate) struct Timeline {
    number: u64,
    name: Option<String>,
    mirror: bool,
    /// Whether the agent had a life before the first frame.
    joined_late: bool,
    counts: Counts,
    ticks: Vec<u64>,
    times: Vec<f64>,
    /// The frame from which facts and decisions are known, if there is one.
    detail_from: Option<usize>,
    archetypes: Series<String>,
    #[serde(serialize_with = "as_pairs")]
    #[cfg_attr(test, ts(as = "Vec<(String, FactSeries)>"))]
    facts: BTreeMap<String, FactSeries>,
    decisions: Series<Decision>,
    plans: Series<Plan>,
    notes: Series<Note>,
    /// The goals of each loop, on the frame that closed it.
    loops: Series<Vec<String>>,
    goals: Vec<Span>,
    actions: Vec<Span>,
    /// What is added to recorded times, since restoring a saved game sets the clock back and the page's axis goes on.
    #[serde(skip)]
    set_back: Duration,
    #[serde(skip)]
    latest: Duration,
    /// Whether it had more events than a page holds, so that only the first are here.
    #[serde(skip)]
    pub(crate) shortened: bool,
}

/// A list, since a fact may be named `__proto__`.
fn as_pairs<S: serde::Serializer>(facts: &BTreeMap<String, FactSeries>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(facts)
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Value(#[cfg_attr(test, ts(type = "boolean | number | string | null"))] serde_json::Value);

/// Each value holds from its frame until the next.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Series<T> {
    frames: Vec<usize>,
    values: Vec<T>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FactSeries {
    stored: Series<Value>,
    /// What the game wrote, from the first write that was not stored as it came.
    raw: Series<Value>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Plan {
    steps: Vec<String>,
    cost: Option<f64>,
    /// The frame on which each step succeeded.
    done: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Note {
    kind: &'static str,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Span {
    name: String,
    from: usize,
    to: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    flap: bool,
}

impl<T> Default for Series<T> {
    fn default() -> Self {
        Self { frames: Vec::new(), values: Vec::new() }
    }
}

impl<T> Series<T> {
    fn push(&mut self, frame: usize, value: T) {
        self.frames.push(frame);
        self.values.push(value);
    }
}

impl<T: PartialEq> Series<T> {
    /// Keeps only changes, and only the last of a frame.
    fn set(&mut self, frame: usize, value: T) {
        if self.frames.last() == Some(&frame) {
            self.frames.pop();
            self.values.pop();
        }
        if self.values.last() != Some(&value) {
            self.push(frame, value);
        }
    }
}

impl Timeline {
    /// Keeps the goals, actions and notes that a page holds, and the rest from the track's last `allowance` bytes.
    pub(crate) fn new(run: &Run, number: u64, track: &Track, allowance: usize) -> Self {
        let Keyframe { name, mirror, new, verbosity, .. } = &track.opening;
        let (name, counts) = (name.clone(), track.tally.counts);
        let mut timeline = Self { number, name, mirror: *mirror, joined_late: !new, counts, ..Self::default() };
        let (mut tally, mut closed) = (Tally::default(), false);
        let mut event_bytes = 0;
        for (line, length, left) in track.lines() {
            let detailed = left <= allowance && verbosity != "events";
            let is_detail =
                matches!(line.body, Body::Tick { .. } | Body::Wrote(_) | Body::Facts { .. } | Body::Decided(_));
            event_bytes += if is_detail { 0 } else { length };
            if event_bytes > FOR_THE_WORST {
                return Self { shortened: true, ..timeline };
            }
            if detailed || !is_detail {
                timeline.reach(line.tick, line.time);
            }
            if detailed && timeline.detail_from.is_none() {
                timeline.detail_from = Some(timeline.frame());
            }
            closed = matches!(line.body, Body::LastSeen);
            let is_flap = tally.add(&line, run.flap_window());
            timeline.add(line, is_flap);
        }
        // Without tick lines, an agent that is busy was last heard of long before the run's end.
        if verbosity != "full" && !closed && timeline.actions.last().is_some_and(|span| span.to.is_none()) {
            timeline.reach(run.reached.0, run.reached.1);
        }
        timeline
    }

    pub(crate) fn archetypes(&self) -> &[String] {
        &self.archetypes.values
    }

    fn frame(&self) -> usize {
        self.ticks.len().saturating_sub(1)
    }

    /// A write between ticks has the number of the next and the time of the last, so a tick's time is its latest.
    fn reach(&mut self, tick: u64, time: Duration) {
        self.set_back = self.set_back.max(self.latest.saturating_sub(time));
        self.latest = time.saturating_add(self.set_back);
        if self.ticks.last() == Some(&tick) {
            self.times.pop();
        } else {
            self.ticks.push(tick);
        }
        self.times.push(self.latest.as_micros() as f64 / 1e6);
    }

    fn add(&mut self, line: Line, is_flap: bool) {
        let frame = self.frame();
        match line.body {
            Body::State(state) => self.resume(state),
            Body::Wrote(wrote) => self.write(wrote),
            Body::Facts { facts, .. } => self.store(facts),
            Body::Decided(decision) if self.detail_from.is_some() => self.decisions.push(frame, decision),
            Body::PlanMade { plan: steps, cost, .. } => {
                self.plans.push(frame, Plan { steps, cost: Some(cost), done: Vec::new() })
            }
            Body::GoalChanged { to, .. } => {
                self.plans.push(frame, Plan::default());
                switch(&mut self.goals, frame, to);
            }
            Body::Looped { goals, .. } => {
                self.note("warning", format!("a loop: {} took turns, and changed nothing", goals.join(", ")));
                self.loops.push(frame, goals);
            }
            Body::ActionStarted { action, .. } => {
                switch(&mut self.actions, frame, Some(action));
                self.actions.last_mut().into_iter().for_each(|span| span.flap = is_flap);
            }
            Body::ActionEnded { outcome, .. } => self.end_action(outcome),
            Body::Note { text, .. } => self.note("note", text),
            Body::Warning { text, .. } => self.note("warning", text),
            Body::NoPlan { reason, .. } if reason == "budget" => {
                self.note("warning", "no goal has a plan: a search ran out".into())
            }
            Body::NoPlan { .. } => self.note("warning", "no goal has a plan".into()),
            Body::Stopped => self.note("input", "the game stopped the agent".into()),
            Body::ReplanRequested => self.note("input", "the game asked for a decision".into()),
            Body::Toggled(it) => {
                let state = it.off_until.map_or("off".into(), |until| {
                    if until > 0.0 { format!("off until {until:.2} s") } else { "on".into() }
                });
                self.note("input", format!("the game turned {} {state}", it.action.or(it.goal).unwrap_or_default()));
            }
            _ => {}
        }
    }

    fn note(&mut self, kind: &'static str, text: String) {
        self.notes.push(self.frame(), Note { kind, text });
    }

    /// Events say all that happens to the goal and the action, but for how they stand at first and after a reload.
    fn resume(&mut self, state: Keyframe) {
        let frame = self.frame();
        if state.reloaded {
            self.note("input", "the game reloaded the archetype, or restored a save".into());
        }
        if state.reloaded || self.archetypes.values.last() != Some(&state.archetype) {
            switch(&mut self.goals, frame, state.goal);
            switch(&mut self.actions, frame, state.action);
            self.archetypes.push(frame, state.archetype);
            self.plans.push(frame, Plan { steps: state.plan.unwrap_or_default(), ..Plan::default() });
        }
        self.store(state.facts.unwrap_or_default());
    }

    fn end_action(&mut self, outcome: Option<Outcome>) {
        let frame = self.frame();
        let Some(span) = self.actions.last_mut().filter(|span| span.to.is_none()) else { return };
        (span.to, span.outcome) = (Some(frame), outcome);
        match self.plans.values.last_mut() {
            Some(plan) if outcome == Some(Outcome::Succeeded) => plan.done.push(frame),
            _ => self.plans.push(frame, Plan::default()),
        }
    }

    /// Until the details begin, each value replaces the one before it.
    fn value_frame(&self) -> usize {
        if self.detail_from.is_some() { self.frame() } else { 0 }
    }

    fn store(&mut self, facts: Facts) {
        let frame = self.value_frame();
        for (name, value) in facts {
            self.facts.entry(name).or_default().stored.set(frame, exact(value));
        }
    }

    fn write(&mut self, wrote: Wrote) {
        let frame = self.value_frame();
        for write in wrote.writes {
            let series = self.facts.entry(write.fact).or_default();
            if !matches!(wrote.source, Source::Effect | Source::Squad | Source::Filter)
                && (write.stored.is_some() || !series.raw.values.is_empty())
            {
                series.raw.set(frame, exact(write.raw.clone()));
            }
            series.stored.set(frame, exact(write.stored.unwrap_or(write.raw)));
        }
        self.store(wrote.latched);
    }
}

/// Ends the open span and opens one of this name, unless that is the one that is open.
fn switch(spans: &mut Vec<Span>, frame: usize, name: Option<String>) {
    match spans.last_mut().filter(|span| span.to.is_none()) {
        Some(open) if Some(&open.name) == name.as_ref() => return,
        Some(open) => open.to = Some(frame),
        None => {}
    }
    spans.extend(name.map(|name| Span { name, from: frame, to: None, outcome: None, flap: false }));
}

/// JavaScript would round a large handle, so it goes as text. So does anything that is no value of a fact.
fn exact(value: serde_json::Value) -> Value {
    let is_large = value.as_u64().is_some_and(|number| number >= 1 << 53);
    Value(if is_large || value.is_array() || value.is_object() { value.to_string().into() } else { value })
}
