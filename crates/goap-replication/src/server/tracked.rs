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

/// The server's one copy of what clients may see of an agent. Versions are numbers of snapshots.
pub(super) struct Tracked {
    id: AgentId,
    layout: Arc<Layout>,
    picture: Picture,
    stamps: Stamps,
    /// A client that has acknowledged no version from this one on has nothing to apply a delta to.
    first_version: u64,
    pub(super) version: u64,
}

impl Tracked {
    /// Takes note of a subject. `before` is what was in its slot.
    pub(super) fn follow(before: Option<Self>, subject: Subject<'_>, layout: Arc<Layout>, beat: Beat) -> Self {
        match before.filter(|it| it.id == subject.id && it.layout.fingerprint == layout.fingerprint) {
            Some(before) => {
                let mut tracked = Self { layout, ..before };
                if subject.is_due(beat.number) {
                    tracked.look_at(subject, beat);
                }
                tracked
            }
            None => {
                let mut tracked = Self::blank(subject.id, layout, beat.number);
                tracked.look_at(subject, beat);
                tracked
            }
        }
    }

    fn blank(id: AgentId, layout: Arc<Layout>, version: u64) -> Self {
        let (bools, numbers) = (layout.bools.len(), layout.numbers.len());
        let picture = Picture {
            bools: vec![false; bools].into(),
            numbers: vec![Code::Whole(0); numbers].into(),
            goal: None,
            run: None,
        };
        let stamps = Stamps { bools: vec![0; bools].into(), numbers: vec![0; numbers].into(), goal: 0, run: 0 };
        Self { id, layout, picture, stamps, first_version: version, version }
    }

    fn look_at(&mut self, subject: Subject<'_>, beat: Beat) {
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
            let known = picture.run.filter(|run| (run.action, run.started_at) == (action, started_at));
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
