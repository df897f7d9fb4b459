//! An agent's versions. A mind counts none, so the server finds changes by looking.

use alloc::sync::Arc;
use alloc::vec;

use goap_core::{AgentId, Value};

use super::Subject;
use super::schedule::Snapshot;
use crate::codec::Code;
use crate::layout::Layout;
use crate::visible::{Run, Versions, Visible, micros};
use crate::wire::Outgoing;

/// By how many microseconds an agent's clock may get ahead of the server's before clients are told.
const MOST_DRIFT: i64 = 100_000;

/// The server's one copy of what clients may see of an agent. Versions are numbers of snapshots.
pub(super) struct Tracked {
    id: AgentId,
    layout: Arc<Layout>,
    visible: Visible,
    versions: Versions,
    /// The agent's own clock at the last snapshot.
    clock: i64,
    /// A client that has acknowledged no version from this one on has nothing to apply a delta to.
    first_version: u64,
    pub(super) version: u64,
}

impl Tracked {
    /// Takes note of a subject. `before` is what was in its slot.
    pub(super) fn updated(before: Option<Self>, subject: Subject<'_>, layout: Arc<Layout>, snapshot: Snapshot) -> Self {
        let Some(before) = before.filter(|it| it.id == subject.id && it.layout.is_like(&layout)) else {
            let mut tracked = Self::blank(subject, layout, snapshot.number);
            tracked.note_changes(subject, snapshot, false);
            return tracked;
        };
        let clock = micros(subject.clock);
        // As when a save is loaded, which leaves the action the same and its age another.
        let is_ahead = |run: Run| {
            snapshot.time.saturating_sub(clock.saturating_sub(run.started_at)) < run.start.saturating_sub(MOST_DRIFT)
        };
        let has_jumped = clock < before.clock || before.visible.run.is_some_and(is_ahead);
        let mut tracked = Self { layout, clock, ..before };
        if has_jumped || subject.is_due(snapshot.number) {
            tracked.note_changes(subject, snapshot, has_jumped);
        }
        tracked
    }

    fn blank(subject: Subject<'_>, layout: Arc<Layout>, version: u64) -> Self {
        let (bools, numbers) = (layout.bools.len(), layout.numbers.len());
        let versions = Versions { bools: vec![0; bools].into(), numbers: vec![0; numbers].into(), goal: 0, run: 0 };
        let (bools, numbers) = (vec![false; bools].into(), vec![Code::Whole(0); numbers].into());
        let (visible, clock) = (Visible { bools, numbers, goal: None, run: None }, micros(subject.clock));
        Self { id: subject.id, layout, visible, versions, clock, first_version: version, version }
    }

    fn note_changes(&mut self, subject: Subject<'_>, snapshot: Snapshot, has_jumped: bool) {
        let Self { layout, visible, versions, version, .. } = self;
        let (state, mut changes) = (subject.mind.state(), Changes { version, snapshot: snapshot.number });
        for (at, &fact) in layout.bools.iter().enumerate() {
            changes.put(state.value(fact) == Value::Bool(true), &mut visible.bools[at], &mut versions.bools[at]);
        }
        for (at, (fact, codec)) in layout.numbers.iter().enumerate() {
            changes.put(codec.encode(state.value(*fact)), &mut visible.numbers[at], &mut versions.numbers[at]);
        }
        let goal = subject.mind.goal().and_then(|goal| layout.goals.binary_search(&goal.id).ok());
        changes.put(goal.map(|position| position as u32), &mut visible.goal, &mut versions.goal);

        let run = subject.mind.step().map(|step| {
            let (action, started_at) = (step.action().id.index() as u32, micros(step.started_at()));
            let age = micros(subject.clock.saturating_sub(step.started_at()));
            // A run keeps the start that it was first given, so clocks that drift apart are no change.
            let known = visible.run.filter(|run| !has_jumped && (run.action, run.started_at) == (action, started_at));
            known.unwrap_or(Run { action, started_at, start: snapshot.time - age })
        });
        changes.put(run, &mut visible.run, &mut versions.run);
    }

    /// The entry for a client that has acknowledged a version of this slot.
    pub(super) fn entry(&self, acknowledged: u64) -> Outgoing<'_> {
        let Self { id, layout, visible, versions, .. } = self;
        if acknowledged < self.first_version {
            Outgoing::Whole { id: *id, layout, visible }
        } else {
            Outgoing::Delta { layout, visible, versions, since: acknowledged }
        }
    }
}

struct Changes<'a> {
    version: &'a mut u64,
    snapshot: u64,
}

impl Changes<'_> {
    fn put<T: PartialEq>(&mut self, value: T, place: &mut T, changed_in: &mut u64) {
        if *place != value {
            (*place, *changed_in, *self.version) = (value, self.snapshot, self.snapshot);
        }
    }
}
