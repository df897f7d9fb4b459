//! A candidate's plan: the one that the agent has, one that it remembers, or one that a search finds.

use super::Turn;
use super::answers::Asker;
use super::desk::{Desk, Underway, refill};
use super::memo::{Entry, Tag};
use crate::definition::{FactDef, FactType, Operand};
use crate::planner::{Oracle, Progress, Query};
use crate::{Archetype, Candidate, Cost, Game, NoPlan, Observer, Planner, Value};

/// Why a decision stopped short of a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    /// The work ran out in a search, which can go on later.
    Suspended,
    /// A plan took so long to find that the world has made it invalid.
    Outdated,
}

/// A plan whose steps are on the desk.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) cost: Cost,
    pub(super) reused: bool,
}

type Searched = Result<Result<Cost, NoPlan>, Unfinished>;

impl<S, O: Observer, G: Game<S>> Turn<'_, S, O, G> {
    pub(super) fn plan_for(
        &mut self,
        candidate: &Candidate,
        planner: &mut Planner,
        work: &mut u64,
    ) -> Result<Result<Found, NoPlan>, Unfinished> {
        let goal = candidate.goal.index as u16;
        self.look_at_search(goal, &mut planner.desk);
        let tag = Tag { goal, rewound: planner.desk.rewound, detour: false };

        let mut found = Err(NoPlan::Impossible);
        if candidate.active && self.mind.rests.avoided().next().is_some() {
            found = self.cheapest(Tag { detour: true, ..tag }, planner, work)?;
        }
        if found.is_err() {
            found = self.cheapest(tag, planner, work)?;
        }
        let kept = if candidate.active { self.kept_plan(goal, found.ok(), &mut planner.desk) } else { None };
        Ok(match kept {
            Some(cost) => Ok(Found { cost, reused: true }),
            None => found.map(|cost| Found { cost, reused: false }),
        })
    }

    pub(super) fn look_at_search(&mut self, goal: u16, desk: &mut Desk) {
        let archetype = self.archetype;
        self.look_at(desk, |fact| search_reads(archetype, goal, fact));
    }

    /// The cost of what remains of the agent's plan, if that still works and is not clearly dearer than the cheapest.
    fn kept_plan(&mut self, goal: u16, cheapest: Option<Cost>, desk: &mut Desk) -> Option<Cost> {
        if self.mind.plan.is_empty() || self.target_changed() {
            return None;
        }
        if cheapest.is_some() && desk.steps == self.mind.plan {
            return cheapest;
        }
        refill(&mut desk.rehearsal.steps, &self.mind.plan);
        let usable = self.mind.plan.iter().all(|step| desk.left_out.binary_search(step).is_err());
        let cost = self.rehearse(goal, 0, desk).filter(|_| usable)?;
        let factor = 1.0 + self.archetype.settings().momentum_bonus;
        if cheapest.is_some_and(|cheapest| cost.0 as f64 > libm::round(cheapest.0 as f64 * factor)) {
            return None;
        }
        refill(&mut desk.steps, &self.mind.plan);
        Some(cost)
    }

    /// Whether an object that the running action copies now holds another handle than when the action started.
    pub(super) fn target_changed(&self) -> bool {
        let Some(step) = self.mind.step() else { return false };
        let effects = step.action().effects.iter().chain(&step.action().on_start);
        effects.filter_map(|effect| Operand::fact(effect.operand)).map(|fact| &self.archetype[fact]).any(|fact| {
            let now = fact.read(&self.mind.state.words);
            matches!(fact.kind, FactType::Object)
                && now != Value::Object(None)
                && now != fact.read(self.mind.at_start())
        })
    }

    /// The cost of the rehearsal's steps from `first` on, if they lead from the view to the goal.
    pub(super) fn rehearse(&mut self, goal: u16, first: usize, desk: &mut Desk) -> Option<Cost> {
        refill(&mut desk.rehearsal.words, &desk.view);
        let mut total = Cost::ZERO;
        for position in first..desk.rehearsal.steps.len() {
            total = total + self.rehearse_step(desk.rehearsal.steps[position], goal, desk)?;
            self.archetype.store_all(&desk.rehearsal.writes, &mut desk.rehearsal.words);
        }
        self.archetype.goals()[usize::from(goal)].wants.holds(self.archetype, &desk.rehearsal.words).then_some(total)
    }

    /// If an action applies in the rehearsal's state, gives its cost and leaves its writes there, the hook's last.
    pub(super) fn rehearse_step(&mut self, index: u32, goal: u16, desk: &mut Desk) -> Option<Cost> {
        let (archetype, rehearsal) = (self.archetype, &mut desk.rehearsal);
        let action = &archetype.actions()[index as usize];
        let cost = action.try_in(archetype, &rehearsal.words, &mut rehearsal.writes)?;
        let Some(hook) = &action.hook else { return Some(cost) };

        rehearsal.reads.clear();
        rehearsal.reads.extend(hook.reads.iter().map(|&fact| archetype.read(fact, &rehearsal.words)));
        let mut asker = Asker { turn: self, answers: &mut desk.answers, goal };
        let (extra_cost, computed) = asker.ask(index, &rehearsal.reads)?;
        rehearsal.writes.extend_from_slice(computed);
        Some(cost + extra_cost)
    }

    /// The result of one search, with its steps on the desk. The search runs only if the memo cannot stand in for it.
    fn cheapest(&mut self, tag: Tag, planner: &mut Planner, work: &mut u64) -> Searched {
        let (archetype, desk) = (self.archetype, &mut planner.desk);
        refill(&mut desk.excluded, &desk.left_out);
        if tag.detour {
            desk.excluded.extend(self.mind.rests.avoided());
            desk.excluded.sort_unstable();
            desk.excluded.dedup();
        }
        desk.excluded.retain(|&action| archetype.prepared().may_use(tag.goal.into(), action));
        desk.set_key(archetype, tag.goal);

        let result = if let Some(entry) = self.mind.memo.recall(tag.goal, &desk.key) {
            refill(&mut desk.steps, entry.steps);
            entry.result
        } else if let Some(entry) = self.mind.memo.earlier_in_decision(tag) {
            desk.relied_on_old = true;
            refill(&mut desk.rehearsal.steps, entry.steps);
            match entry.result {
                Ok(_) => Ok(self.salvage(tag.goal, desk).ok_or(Unfinished::Outdated)?),
                none => none,
            }
        } else {
            self.mind.searches = self.mind.searches.wrapping_add(1);
            planner.start_search(archetype, tag);
            self.continue_search(Underway { tag, spent: 0 }, planner, work)?
        };
        planner.desk.ran_out |= result == Err(NoPlan::Budget);
        Ok(result)
    }

    /// The cheapest tail of a plan for an earlier frame's state that works in the present one.
    fn salvage(&mut self, goal: u16, desk: &mut Desk) -> Option<Cost> {
        let steps = &desk.rehearsal.steps;
        let first_usable =
            steps.iter().rposition(|step| desk.excluded.binary_search(step).is_ok()).map_or(0, |it| it + 1);
        let tails = (first_usable..steps.len()).rev();
        let (cost, first) =
            tails.filter_map(|first| Some((self.rehearse(goal, first, desk)?, first))).min_by_key(|it| it.0)?;
        refill(&mut desk.steps, &desk.rehearsal.steps[first..]);
        Some(cost)
    }

    /// Spends work on the search that is under way, and remembers its result if it ends.
    pub(super) fn continue_search(&mut self, underway: Underway, planner: &mut Planner, work: &mut u64) -> Searched {
        let (archetype, Planner { search, desk, .. }, allowed) = (self.archetype, planner, *work);
        let mut asker = Asker { turn: self, answers: &mut desk.answers, goal: underway.tag.goal };
        let Progress::Done(result) = search.advance(archetype, &mut asker, work) else {
            desk.underway = Some(Underway { spent: underway.spent.saturating_add(allowed - *work), ..underway });
            return Err(Unfinished::Suspended);
        };
        desk.underway = None;
        refill(&mut desk.steps, if result.is_ok() { search.steps() } else { &[] });
        self.mind.memo.store(Entry { tag: underway.tag, fresh: true, key: &desk.key, result, steps: &desk.steps });
        Ok(result)
    }
}

impl Desk {
    /// Sums up what a search for the goal depends on: some bits of the view, and the excluded actions.
    #[inline]
    pub(crate) fn set_key(&mut self, archetype: &Archetype, goal: u16) {
        self.key.clear();
        for &(word, mask) in archetype.prepared().depends_on(goal.into()) {
            let bits = self.view[word as usize] & mask;
            self.key.push(bits as u32);
            if mask >> 32 != 0 {
                self.key.push((bits >> 32) as u32);
            }
        }
        self.key.extend_from_slice(&self.excluded);
    }
}

impl Planner {
    /// Starts a search from the inputs on the desk.
    pub(crate) fn start_search(&mut self, archetype: &Archetype, tag: Tag) {
        self.search
            .start(archetype, Query { goal: tag.goal.into(), state: &self.desk.view, excluded: &self.desk.excluded });
    }
}

fn search_reads(archetype: &Archetype, goal: u16, fact: &FactDef) -> bool {
    let overlaps = |word, mask: u64| {
        [fact.place.field, fact.place.present]
            .iter()
            .any(|field| field.word == word && mask >> field.shift & field.mask != 0)
    };
    archetype.prepared().depends_on(goal.into()).iter().any(|&(word, mask)| overlaps(word, mask))
}
