//! A candidate's plan: the one that the agent has, one that it remembers, or one that a search finds.

use super::answers::Asker;
use super::memo::{Entry, Tag};
use super::rules::target::Target;
use super::scratch::{Scratch, Underway, merge, refill};
use super::{Game, Observer, Turn};
use crate::definition::FactDef;
use crate::planner::{Oracle, Progress};
use crate::{Archetype, Candidate, Cost, NoPlan};

/// Why a decision stopped short of a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    /// The work ran out in a search, which can go on later.
    Suspended,
    /// A plan took so long to find that the world has made it invalid.
    Outdated,
}

/// The cost of the plan in `scratch.steps`, or why there is none.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) result: Result<Cost, NoPlan>,
    /// Whether it is what remained of the agent's own plan.
    pub(super) reused: bool,
    /// Whether it rests on a search of an earlier frame's state.
    pub(super) provisional: bool,
}

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    /// Plans without the actions in `scratch.ruled_out`. Gives `None` for an active goal that may begin
    /// no plan, and has none to finish.
    pub(super) fn plan_for(
        &mut self,
        candidate: &Candidate,
        scratch: &mut Scratch,
        work: &mut u64,
    ) -> Result<Option<Found>, Unfinished> {
        let goal = candidate.goal.index as u16;
        self.look_at_search(goal, scratch);
        if candidate.is_unwanted {
            let kept = self.kept_plan(goal, None, scratch);
            return Ok(kept.map(|cost| Found { result: Ok(cost), reused: true, provisional: false }));
        }

        let detour = candidate.active && self.mind.failures.avoided().next().is_some();
        let tag = Tag { goal, rewound: scratch.rewound, detour };
        let mut found = self.cheapest(tag, scratch, work)?;
        if detour && found.result.is_err() {
            let direct = self.cheapest(Tag { detour: false, ..tag }, scratch, work)?;
            found = Found { provisional: found.provisional || direct.provisional, ..direct };
        }
        let kept = if candidate.active { self.kept_plan(goal, found.result.ok(), scratch) } else { None };
        Ok(Some(kept.map_or(found, |cost| Found { result: Ok(cost), reused: true, ..found })))
    }

    pub(super) fn look_at_search(&mut self, goal: u16, scratch: &mut Scratch) {
        let archetype = self.archetype;
        self.look_at(scratch, |fact| search_reads(archetype, goal, fact));
    }

    /// The cost of what remains of the agent's plan, if that still works and is not clearly dearer than the cheapest.
    fn kept_plan(&mut self, goal: u16, cheapest: Option<Cost>, scratch: &mut Scratch) -> Option<Cost> {
        if self.mind.plan.is_empty() || self.target() == Target::Changed {
            return None;
        }
        if cheapest.is_some() && scratch.steps == self.mind.plan {
            return cheapest;
        }
        scratch.rehearsal.begin(&self.mind.plan, &scratch.view);
        let usable = self.mind.plan.iter().all(|step| scratch.ruled_out.binary_search(step).is_err());
        let cost = self.rehearse(goal, 0, scratch).filter(|_| usable)?;
        let factor = 1.0 + self.archetype.settings().momentum_bonus;
        if cheapest.is_some_and(|cheapest| cost.0 as f64 > libm::round(cheapest.0 as f64 * factor)) {
            return None;
        }
        refill(&mut scratch.steps, &self.mind.plan);
        Some(cost)
    }

    /// The cost of the rehearsal's steps from `first` on, if they lead from its state to the goal.
    pub(super) fn rehearse(&mut self, goal: u16, first: usize, scratch: &mut Scratch) -> Option<Cost> {
        let mut total = Cost::ZERO;
        for position in first..scratch.rehearsal.steps.len() {
            total = total + self.rehearse_step(scratch.rehearsal.steps[position], goal, scratch)?;
            self.archetype.store_all(&scratch.rehearsal.writes, &mut scratch.rehearsal.words);
        }
        let wants = &self.archetype.goals()[usize::from(goal)].wants;
        wants.holds(self.archetype, &scratch.rehearsal.words).then_some(total)
    }

    /// If an action applies in the rehearsal's state, gives its cost and leaves its writes there, the hook's last.
    pub(super) fn rehearse_step(&mut self, index: u32, goal: u16, scratch: &mut Scratch) -> Option<Cost> {
        let (archetype, rehearsal) = (self.archetype, &mut scratch.rehearsal);
        let action = &archetype.actions()[index as usize];
        let cost = action.try_in(archetype, &rehearsal.words, &mut rehearsal.writes)?;
        let Some(hook) = &action.hook else { return Some(cost) };

        rehearsal.reads.clear();
        rehearsal.reads.extend(hook.reads.iter().map(|&fact| archetype.read(fact, &rehearsal.words)));
        let mut asker = Asker { turn: self, answers: &mut scratch.answers, goal };
        let (extra_cost, computed) = asker.ask(index, &rehearsal.reads)?;
        rehearsal.writes.extend_from_slice(computed);
        Some(cost + extra_cost)
    }

    /// The result of one search. The search runs only if the memo cannot stand in for it.
    fn cheapest(&mut self, tag: Tag, scratch: &mut Scratch, work: &mut u64) -> Result<Found, Unfinished> {
        let archetype = self.archetype;
        refill(&mut scratch.excluded, &scratch.ruled_out);
        merge(&mut scratch.excluded, self.mind.failures.avoided().filter(|_| tag.detour));
        scratch.excluded.retain(|&action| archetype.prepared().may_use(tag.goal.into(), action));
        scratch.set_key(archetype, tag.goal);

        let (result, provisional) = if let Some(entry) = self.mind.memo.recall(tag.goal, &scratch.key) {
            refill(&mut scratch.steps, entry.steps);
            (entry.result, false)
        } else if let Some(entry) = self.mind.memo.earlier_in_decision(tag) {
            refill(&mut scratch.rehearsal.steps, entry.steps);
            match entry.result {
                Ok(_) => (Ok(self.salvage(tag.goal, scratch).ok_or(Unfinished::Outdated)?), true),
                none => (none, true),
            }
        } else {
            self.mind.searches = self.mind.searches.wrapping_add(1);
            scratch.start_search(archetype, tag.goal);
            (self.continue_search(Underway { tag, spent: 0 }, scratch, work)?, false)
        };
        Ok(Found { result, reused: false, provisional })
    }

    /// The cheapest tail of a plan for an earlier frame's state that works in the present one.
    fn salvage(&mut self, goal: u16, scratch: &mut Scratch) -> Option<Cost> {
        let steps = &scratch.rehearsal.steps;
        let first_usable =
            steps.iter().rposition(|step| scratch.excluded.binary_search(step).is_ok()).map_or(0, |it| it + 1);
        let tails = (first_usable..steps.len()).rev().filter_map(|first| {
            refill(&mut scratch.rehearsal.words, &scratch.view);
            Some((self.rehearse(goal, first, scratch)?, first))
        });
        let (cost, first) = tails.min_by_key(|it| it.0)?;
        refill(&mut scratch.steps, &scratch.rehearsal.steps[first..]);
        Some(cost)
    }

    /// Spends work on the search that is under way, and remembers its result if it ends.
    pub(super) fn continue_search(
        &mut self,
        underway: Underway,
        scratch: &mut Scratch,
        work: &mut u64,
    ) -> Result<Result<Cost, NoPlan>, Unfinished> {
        let (prepared, allowed) = (self.archetype.prepared(), *work);
        let mut asker = Asker { turn: self, answers: &mut scratch.answers, goal: underway.tag.goal };
        let Progress::Done(result) = scratch.search.advance(prepared, &mut asker, work) else {
            scratch.underway = Some(Underway { spent: underway.spent.saturating_add(allowed - *work), ..underway });
            return Err(Unfinished::Suspended);
        };
        scratch.underway = None;
        refill(&mut scratch.steps, if result.is_ok() { scratch.search.steps() } else { &[] });
        let entry = Entry { tag: underway.tag, fresh: true, key: &scratch.key, result, steps: &scratch.steps };
        self.mind.memo.store(entry);
        Ok(result)
    }
}

/// Whether a goal's search depends on a fact.
pub(super) fn search_reads(archetype: &Archetype, goal: u16, fact: &FactDef) -> bool {
    let overlaps = |word, mask: u64| {
        [fact.place.field, fact.place.present]
            .iter()
            .any(|field| field.word == word && mask >> field.shift & field.mask != 0)
    };
    archetype.prepared().depends_on(goal.into()).iter().any(|&(word, mask)| overlaps(word, mask))
}
