//! An agent's versions. A mind counts none, so the server finds changes by looking.

use alloc::sync::Arc;
use alloc::vec;

use goap_core::{AgentId, Value};

use super::Subject;
use super::pace::Beat;
use crate::codec::Code;
use crate::layout::Layout;
use crate::picture::{Picture, Run, Stamps, micros};
use crate::wire::Outgoing;

/// By how many microseconds an agent's clock may get ahead of the server's before clients are told.
const MOST_DRIFT: i64 = 100_000;

/// The server's one copy of what clients may see of an agent. Versions are numbers of snapshots.
pub(super) struct Tracked {
    id: AgentId,
    layout: Arc<Layout>,
    picture: Picture,
    stamps: Stamps,
    /// The agent's own clock at the last snapshot.
    clock: i64,
    /// A client that has acknowledged no version from this one on has nothing to apply a delta to.
    first_version: u64,
    pub(super) version: u64,
}

impl Tracked {
    /// Takes note of a subject. `before` is what was in its slot.
    pub(super) fn follow(before: Option<Self>, subject: Subject<'_>, layout: Arc<Layout>, beat: Beat) -> Self {
        match before.filter(|it| it.id == subject.id && it.layout.is_like(&layout)) {
            Some(before) => {
                let clock = micros(subject.clock);
                // As when a save is loaded, which leaves the action the same and its age another.
                let is_ahead = |run: Run| {
                    beat.time.saturating_sub(clock.saturating_sub(run.started_at))
                        < run.start.saturating_sub(MOST_DRIFT)
                };
                let has_jumped = clock < before.clock || before.picture.run.is_some_and(is_ahead);
                let mut tracked = Self { layout, clock, ..before };
                if has_jumped || subject.is_due(beat.number) {
                    tracked.look_at(subject, beat, has_jumped);
                }
                tracked
            }
            None => {
                let mut tracked = Self::blank(subject, layout, beat.number);
                tracked.look_at(subject, beat, false);
                tracked
            }
        }
    }

    fn blank(subject: Subject<'_>, layout: Arc<Layout>, version: u64) -> Self {
        let (bools, numbers) = (layout.bools.len(), layout.numbers.len());
        let picture = Picture {
            bools: vec![false; bools].into(),
            numbers: vec![Code::Whole(0); numbers].into(),
            goal: None,
            run: None,
        };
        let stamps = Stamps { bools: vec![0; bools].into(), numbers: vec![0; numbers].into(), goal: 0, run: 0 };
        Self { id: subject.id, layout, picture, stamps, clock: micros(subject.clock), first_version: version, version }
    }

    fn look_at(&mut self, subject: Subject<'_>, beat: Beat, has_jumped: bool) {
        let Self { layout, picture, stamps, version, .. } = self;
        let (state, mut changes) = (subject.mind.state(), Changes { version, snapshot: beat.number });
        for (at, &fact) in layout.bools.iter().enumerate() {
            changes.put(state.value(fact) == Value::Bool(true), &mut picture.bools[at], &mut stamps.bools[at]);
        }
        for (at, (fact, codec)) in layout.numbers.iter().enumerate() {
            changes.put(codec.encode(state.value(*fact)), &mut picture.numbers[at], &mut stamps.numbers[at]);
        }
        let goal = subject.mind.goal().and_then(|goal| layout.goals.binary_search(&goal.id).ok());
        changes.put(goal.map(|position| position as u32), &mut picture.goal, &mut stamps.goal);

        let run = subject.mind.step().map(|step| {
            let (action, started_at) = (step.action().id.index() as u32, micros(step.started_at()));
            let age = micros(subject.clock.saturating_sub(step.started_at()));
            // A run keeps the start that it was first given, so clocks that drift apart are no change.
            let known = picture.run.filter(|run| !has_jumped && (run.action, run.started_at) == (action, started_at));
            known.unwrap_or(Run { action, started_at, start: beat.time - age })
        });
        changes.put(run, &mut picture.run, &mut stamps.run);
    }

    /// The entry for a client that has acknowledged a version of this slot.
    pub(super) fn entry(&self, acknowledged: u64) -> Outgoing<'_> {
        let Self { id, layout, picture, stamps, .. } = self;
        if acknowledged < self.first_version {
            Outgoing::Whole { id: *id, layout, picture }
        } else {
            Outgoing::Delta { layout, picture, stamps, since: acknowledged }
        }
    }
}

struct Changes<'a> {
    version: &'a mut u64,
    snapshot: u64,
}

impl Changes<'_> {
    fn put<T: PartialEq>(&mut self, value: T, place: &mut T, stamp: &mut u64) {
        if *place != value {
            (*place, *stamp, *self.version) = (value, self.snapshot, self.snapshot);
        }
    }
}
