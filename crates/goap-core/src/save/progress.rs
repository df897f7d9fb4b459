//! The part of a save that only affects timing: remembered searches, the queue, and the decisions under way.
//!
//! It means something only to the same archetypes and the same planner, so it is free to change. Without it, a
//! restored agent does its deciding again.

use alloc::vec::Vec;
use core::fmt::Write;

use serde::{Deserialize, Serialize};

use super::SaveError;
use super::decode::whole;
use crate::agent::{Answers, Entry, Exchange, Tag, Underway};
use crate::carry::snapshot as saved;
use crate::crowd::{Party, Queue, Schedule, Slot, Waiter};
use crate::hash::StableHash;
use crate::planner::{Oracle, Progress as Searched};
use crate::{Archetype, Cost, Crowd, FactId, Mind, NoPlan, Observer, Value};

/// Changes whenever the types below do.
const REVISION: u64 = 3;

#[derive(Serialize, Deserialize)]
struct Progress {
    /// Per living agent: the size of its memo, and the entries.
    memos: Vec<(u32, Vec<Remembered>)>,
    schedule: Option<(Waiting, Vec<Option<Decision>>)>,
}

/// The queue.
#[derive(Serialize, Deserialize)]
struct Waiting {
    /// Per level: each party's tick, block and members.
    lines: [Vec<(u64, u32, u64)>; 3],
    waiting: Vec<[u64; 3]>,
    void_before: Vec<u64>,
    resume_at: Option<u32>,
}

/// Which of a decision's searches is meant.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Search {
    goal: u16,
    rewound: bool,
    detour: bool,
}

#[derive(Serialize, Deserialize)]
struct Remembered {
    search: Search,
    fresh: bool,
    key: Vec<u32>,
    /// The cost, or whether the search ran out.
    result: Result<u64, bool>,
    steps: Vec<u32>,
}

/// A suspended decision. Its search is saved as its inputs and the work spent, and is run again that far.
#[derive(Serialize, Deserialize)]
struct Decision {
    agent: usize,
    level: saved::Level,
    woke: u64,
    search: Search,
    spent: u64,
    view: Vec<saved::Value>,
    excluded: Vec<u32>,
    answers: Vec<Answered>,
}

#[derive(Serialize, Deserialize)]
struct Answered {
    action: u32,
    goal: u16,
    reads: Vec<saved::Value>,
    extra_cost: Option<u64>,
    computed: Vec<(u32, saved::Value)>,
}

/// A hash of all that progress depends on.
pub(super) fn stamp(archetype: &Archetype) -> u64 {
    let mut hash = StableHash::new().word(REVISION).text(env!("CARGO_PKG_VERSION"));
    let parts = (archetype.facts(), archetype.latches(), archetype.resources(), archetype.actions(), archetype.goals());
    write!(hash, "{parts:?} {:?}", archetype.settings()).expect("hashing cannot fail");
    let masks = archetype.goals().iter().flat_map(|goal| archetype.prepared().depends_on(goal.id.index));
    masks.fold(hash, |hash, &(word, mask)| hash.word(word.into()).word(mask)).finish()
}

pub(super) fn write<'a>(
    living: impl IntoIterator<Item = &'a Mind>,
    schedule: Option<(&Schedule, &[Mind])>,
) -> Result<Vec<u8>, SaveError> {
    let memo = |mind: &Mind| (mind.memo.room() as u32, mind.memo.entries().map(|(_, it)| Remembered::of(it)).collect());
    let schedule = schedule.map(|(schedule, minds)| {
        (Waiting::of(&schedule.queue), schedule.slots.iter().map(|slot| Decision::of(slot, minds)).collect())
    });
    postcard::to_allocvec(&Progress { memos: living.into_iter().map(memo).collect(), schedule })
        .map_err(|_| SaveError::Corrupt)
}

pub(super) fn read_alone(bytes: &[u8], mind: &mut Mind) -> Result<(), SaveError> {
    read_memos(bytes, [mind]).map(drop)
}

/// Restores the memos, and returns all that was saved.
fn read_memos<'a>(bytes: &[u8], living: impl IntoIterator<Item = &'a mut Mind>) -> Result<Progress, SaveError> {
    let progress: Progress = whole(bytes).ok_or(SaveError::Corrupt)?;
    for (mind, (room, entries)) in living.into_iter().zip(&progress.memos) {
        let (goals, actions) = (mind.definition().goals().len(), mind.definition().actions().len());
        if !entries.iter().all(|entry| entry.fits(goals, actions)) {
            return Err(SaveError::Corrupt);
        }
        mind.memo.refill(*room as usize, entries.iter().map(Remembered::entry));
    }
    Ok(progress)
}

pub(super) fn read<S, O: Observer>(bytes: &[u8], crowd: &mut Crowd<S, O>) -> Result<(), SaveError> {
    let roster = &mut crowd.roster;
    let alive: Vec<_> = (0..roster.minds.len()).map(|slot| roster.is_alive(slot)).collect();
    let living = roster.minds.iter_mut().filter(|mind| alive[mind.id.index()]);
    let (Some((queue, decisions)), Some(schedule)) = (read_memos(bytes, living)?.schedule, &mut crowd.schedule) else {
        return Ok(());
    };
    schedule.queue = queue.into_queue().checked(&roster.blocks).ok_or(SaveError::Corrupt)?;
    for (slot, decision) in schedule.slots.iter_mut().zip(decisions) {
        let Some(decision) = decision else { continue };
        let agent = decision.agent;
        if !roster.is_alive(agent) || core::mem::replace(&mut roster.minds[agent].deliberating, true) {
            return Err(SaveError::Corrupt);
        }
        decision.resume(slot, roster.archetype_of(agent)).ok_or(SaveError::Corrupt)?;
        schedule.queue.leave_lines(agent);
        roster.note(agent);
    }
    Ok(())
}

impl Waiting {
    fn of(queue: &Queue) -> Self {
        Self {
            lines: queue.lines.each_ref().map(|line| line.iter().map(|it| (it.tick, it.block, it.members)).collect()),
            waiting: queue.waiting.clone(),
            void_before: queue.void_before.clone(),
            resume_at: queue.resume_at,
        }
    }

    fn into_queue(self) -> Queue {
        let Self { lines, waiting, void_before, resume_at } = self;
        let party = |(tick, block, members)| Party { tick, block, members };
        Queue { lines: lines.map(|line| line.into_iter().map(party).collect()), waiting, void_before, resume_at }
    }
}

impl Search {
    fn of(Tag { goal, rewound, detour }: Tag) -> Self {
        Self { goal, rewound, detour }
    }

    fn tag(self) -> Tag {
        Tag { goal: self.goal, rewound: self.rewound, detour: self.detour }
    }
}

impl Remembered {
    fn of(entry: Entry<'_>) -> Self {
        let result = entry.result.map(|cost| cost.0).map_err(|reason| reason == NoPlan::Budget);
        Self {
            search: Search::of(entry.tag),
            fresh: entry.fresh,
            key: entry.key.into(),
            result,
            steps: entry.steps.into(),
        }
    }

    fn entry(&self) -> Entry<'_> {
        let result = self.result.map(Cost).map_err(|ran_out| if ran_out { NoPlan::Budget } else { NoPlan::Impossible });
        Entry { tag: self.search.tag(), fresh: self.fresh, key: &self.key, result, steps: &self.steps }
    }

    fn fits(&self, goals: usize, actions: usize) -> bool {
        usize::from(self.search.goal) < goals
            && self.result.is_ok() != self.steps.is_empty()
            && self.steps.iter().all(|&step| (step as usize) < actions)
    }
}

impl Decision {
    fn of(slot: &Slot, minds: &[Mind]) -> Option<Self> {
        let (waiter, scratch) = (slot.occupant?, &slot.planner.scratch);
        let answered = |it: Exchange<'_>| Answered {
            action: it.action,
            goal: it.goal,
            reads: it.reads.iter().map(|&value| value.into()).collect(),
            extra_cost: it.extra_cost.map(|cost| cost.0),
            computed: it.computed.iter().map(|&(fact, value)| (fact.index, value.into())).collect(),
        };
        let Underway { tag, spent } = scratch.underway?;
        Some(Self {
            agent: waiter.slot,
            level: waiter.level.into(),
            woke: waiter.woke,
            search: Search::of(tag),
            spent,
            view: minds[waiter.slot].definition().facts().iter().map(|fact| fact.read(&scratch.view).into()).collect(),
            excluded: scratch.excluded.clone(),
            answers: (0..scratch.answers.len()).map(|position| answered(scratch.answers.at(position))).collect(),
        })
    }

    /// `None` if it does not fit the archetype.
    fn resume(self, slot: &mut Slot, archetype: &Archetype) -> Option<()> {
        let (scratch, tag, spent) = (&mut slot.planner.scratch, self.search.tag(), self.spent);
        scratch.view = archetype.initial_words().into();
        for (fact, value) in archetype.facts().iter().zip(self.view.into_iter().map(Value::from)) {
            fact.admit(value).ok()?;
            fact.store(value, &mut scratch.view);
        }
        let goal = archetype.goals().get(usize::from(tag.goal))?;
        let in_order = self.excluded.is_sorted_by(|a, b| a < b);
        if goal.wants.holds(archetype, &scratch.view)
            || !in_order
            || self.excluded.last() >= Some(&(archetype.actions().len() as u32))
        {
            return None;
        }
        scratch.excluded = self.excluded;
        scratch.set_key(archetype, tag.goal);
        self.answers.iter().try_for_each(|answered| answered.insert_into(&mut scratch.answers, archetype))?;

        scratch.start_search(archetype, tag.goal);
        let mut answers = Recalled { answers: &scratch.answers, goal: tag.goal };
        let ended = spent > 0
            && matches!(scratch.search.advance(archetype.prepared(), &mut answers, &mut { spent }), Searched::Done(_));
        // Only a planner that has become faster ends early. The decision then starts that search again.
        scratch.underway = (!ended).then_some(Underway { tag, spent });
        slot.occupant = Some(Waiter { slot: self.agent, level: self.level.into(), woke: self.woke });
        Some(())
    }
}

impl Answered {
    fn insert_into(&self, answers: &mut Answers, archetype: &Archetype) -> Option<()> {
        let hook = archetype.actions().get(self.action as usize)?.hook.as_ref()?;
        let computed = |&(fact, value): &(u32, saved::Value)| {
            let value = value.into();
            let fact = &archetype[*hook.writes.iter().find(|written| written.index == fact)?];
            fact.admit(value).ok().map(|()| (fact.id, fact.bounded(value)))
        };
        let computed = self.computed.iter().map(computed).collect::<Option<Vec<_>>>()?;
        let Self { action, goal, extra_cost, .. } = *self;
        let reads = &self.reads.iter().map(|&value| value.into()).collect::<Vec<_>>();
        answers.insert(Exchange { action, goal, reads, extra_cost: extra_cost.map(Cost), computed: &computed });
        Some(())
    }
}

/// Answers as the game did before the save, which covers all that the search asked up to there.
struct Recalled<'a> {
    answers: &'a Answers,
    goal: u16,
}

impl Oracle for Recalled<'_> {
    fn ask(&mut self, action: u32, reads: &[Value]) -> Option<(Cost, &[(FactId, Value)])> {
        self.answers.at(self.answers.find(action, self.goal, reads)?).answer()
    }
}
