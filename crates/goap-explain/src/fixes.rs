//! The smallest changes of facts that give a goal a plan.

use goap_core::definition::Condition;
use goap_core::{ActionId, Archetype, FactId, GoalId, Planner, State, Value};
use goap_logic::{Relaxation, Relevance, conjuncts, facts_in, normal};

use crate::OwnedPlan;
use crate::explainer::Situation;
use crate::options::options;

/// Changes of up to so many facts are tried in turn.
const MOST_COMBINED: usize = 3;
/// The work, in states expanded and actions looked at, that each of the two ways of finding fixes may take.
const MOST_WORK: u64 = 1_500_000;
const MOST_FIXES: usize = 8;
const MOST_CHANGES: usize = 256;

type Changes = Vec<(FactId, Value)>;

/// Changes of facts that give a goal a plan. Leaving out any one of them does not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// The facts with their new values, in declaration order.
    pub changes: Vec<(FactId, Value)>,
    /// The cheapest plan after them. It has no steps if they simply meet the goal.
    pub plan: OwnedPlan,
}

struct Search<'a> {
    archetype: &'a Archetype,
    situation: &'a Situation,
    goal: GoalId,
    planner: &'a mut Planner,
    wants: Condition,
    relaxation: Relaxation,
    options: Vec<Vec<Value>>,
    work: u64,
    found: Vec<Fix>,
}

pub(crate) fn find(archetype: &Archetype, situation: &Situation, goal: GoalId, planner: &mut Planner) -> Vec<Fix> {
    let wants = normal(&archetype[goal].wants);
    let relevance = Relevance::new(archetype, facts_in(&wants));
    let relaxation = Relaxation::new(archetype, &relevance);
    // An action is no longer barred once the `when` of the goal that bars it ends.
    let kept = planner.plan_as_agent(archetype, &situation.state, goal).1.iter().filter_map(|bar| bar.rival);
    let ends = kept.map(|kept| normal(&Condition::Not(archetype[kept].when.clone().into())));
    let helpful = Condition::All(ends.chain([wants.clone()]).collect());
    let options = options(&situation.state, &helpful, &relevance, &relaxation);
    let mut search =
        Search { archetype, situation, goal, planner, wants, relaxation, options, work: 0, found: Vec::new() };
    if search.try_out(&[]).is_some() {
        return Vec::new();
    }
    search.work = 0;
    let facts = archetype.facts().iter().map(|fact| fact.id);
    let facts: Vec<_> = facts.filter(|fact| !search.options[fact.index()].is_empty()).collect();
    for size in 1..=MOST_COMBINED {
        if !search.has_unblocked() {
            search.combine(&facts, size, &mut Vec::new());
        }
    }
    if !search.has_unblocked() {
        search.work = 0;
        search.work_back();
    }
    search.best()
}

impl Search<'_> {
    fn is_spent(&self) -> bool {
        self.work > MOST_WORK
    }

    fn changed(&mut self, changes: &[(FactId, Value)]) -> State {
        self.work += 1 + (changes.len() + self.archetype.facts().len() / 8) as u64;
        self.situation.changed(changes)
    }

    fn try_out(&mut self, changes: &[(FactId, Value)]) -> Option<Fix> {
        let state = self.changed(changes);
        if self.relaxation.reach(&state, &mut self.work).rules_out(&self.wants) {
            return None;
        }
        let plan = self.planner.plan_as_agent(self.archetype, &state, self.goal).0.ok().map(OwnedPlan::from);
        self.work += self.planner.expanded();
        let mut changes = changes.to_vec();
        changes.sort_by_key(|&(fact, _)| fact);
        plan.map(|plan| Fix { changes, plan })
    }

    /// How many parts of the goal the fix meets by itself.
    fn shortcuts(&self, fix: &Fix) -> usize {
        let after = self.situation.changed(&fix.changes);
        conjuncts(&self.wants).iter().filter(|part| after.holds(part) && !self.situation.state.holds(part)).count()
    }

    /// Whether a fix was found that only clears the way for actions.
    fn has_unblocked(&self) -> bool {
        self.found.iter().any(|fix| self.shortcuts(fix) == 0)
    }

    /// Tries every way to choose `more` facts beside the chosen ones.
    fn combine(&mut self, facts: &[FactId], more: usize, chosen: &mut Vec<FactId>) {
        if more == 0 {
            let fix = self.vary(chosen, &mut Vec::new());
            return self.found.extend(fix);
        }
        for (position, &fact) in facts.iter().enumerate() {
            if self.is_spent() {
                return;
            }
            self.work += 1;
            chosen.push(fact);
            self.combine(&facts[position + 1..], more - 1, chosen);
            chosen.pop();
        }
    }

    /// The first values of the facts that make a fix of which no part is one. One that leaves work to do is preferred.
    fn vary(&mut self, facts: &[FactId], changes: &mut Changes) -> Option<Fix> {
        let Some((&fact, rest)) = facts.split_first() else {
            let mut fix = self.try_out(changes)?;
            return (!self.drop_one(&mut fix)).then_some(fix);
        };
        let mut trivial = None;
        for position in 0..self.options[fact.index()].len() {
            changes.push((fact, self.options[fact.index()][position]));
            self.work += self.found.len() as u64;
            let known = self.found.iter().any(|fix| fix.changes.iter().all(|change| changes.contains(change)));
            let fix = if known { None } else { self.vary(rest, changes) };
            changes.pop();
            match fix {
                Some(fix) if !fix.plan.steps.is_empty() => return Some(fix),
                _ if self.is_spent() => return trivial.or(fix),
                _ => trivial = trivial.or(fix),
            }
        }
        trivial
    }

    /// Leaves out one change that the fix does not need, if it has one.
    fn drop_one(&mut self, fix: &mut Fix) -> bool {
        let without = |position: usize| [&fix.changes[..position], &fix.changes[position + 1..]].concat();
        let mut smaller = (0..fix.changes.len()).map(without).filter(|changes| !changes.is_empty());
        smaller.find_map(|changes| self.try_out(&changes)).map(|smaller| *fix = smaller).is_some()
    }

    /// The least fix within some changes, if they are one.
    fn least_within(&mut self, changes: &[(FactId, Value)]) -> Option<Fix> {
        let mut fix = self.try_out(changes)?;
        while !self.is_spent() && self.drop_one(&mut fix) {}
        Some(fix)
    }

    /// Meets the goal outright, and then trades each change that does so for what an action needs to make it.
    fn work_back(&mut self) {
        let met = self.meet(&conjuncts(&self.wants), &mut Vec::new());
        let Some(mut fix) = met.and_then(|changes| self.least_within(&changes)) else { return };
        self.found.push(fix.clone());
        for (fact, _) in fix.changes.clone() {
            let kept: Changes = fix.changes.iter().copied().filter(|change| change.0 != fact).collect();
            let writes = |action: &ActionId| self.archetype[*action].written_facts().any(|written| written == fact);
            let writers: Vec<_> = self.relaxation.actions().iter().copied().filter(writes).collect();
            let trades: Vec<_> = (writers.into_iter())
                .filter_map(|action| {
                    let changes = self.meet(&conjuncts(self.relaxation.needs(action)), &mut kept.clone())?;
                    self.least_within(&changes)
                })
                .collect();
            let better = trades.into_iter().filter(|trade| self.shortcuts(trade) < self.shortcuts(&fix));
            fix = better.min_by_key(|trade| trade.changes.len()).unwrap_or(fix);
        }
        self.found.push(fix);
    }

    /// Adds changes, of facts that have none yet, until every part holds.
    fn meet(&mut self, parts: &[Condition], changes: &mut Changes) -> Option<Changes> {
        if self.is_spent() || changes.len() > MOST_CHANGES {
            return None;
        }
        let state = self.changed(changes);
        let Some(unmet) = parts.iter().find(|part| !state.holds(part)) else { return Some(changes.clone()) };
        let source = |fact| self.archetype.latch_for(&self.archetype[fact]).map(|latch| latch.source);
        let facts = facts_in(unmet).into_iter().flat_map(|fact| source(fact).into_iter().chain([fact]));
        let free = facts.filter(|&fact| changes.iter().all(|change| change.0 != fact));
        let mut tries: Changes =
            free.flat_map(|fact| self.options[fact.index()].iter().map(move |&it| (fact, it))).collect();
        tries.sort_by_cached_key(|&change| !self.changed(&[changes, &[change][..]].concat()).holds(unmet));
        tries.into_iter().find_map(|change| {
            changes.push(change);
            let met = self.meet(parts, changes);
            changes.pop();
            met
        })
    }

    /// Smallest first. Among equals a root cause comes first, which leaves the most steps to the plan.
    fn best(mut self) -> Vec<Fix> {
        let mut fixes = std::mem::take(&mut self.found);
        if fixes.iter().any(|fix| !fix.plan.steps.is_empty()) {
            fixes.retain(|fix| !fix.plan.steps.is_empty());
        }
        let is_latched = |change: &&(FactId, Value)| self.archetype.latch_for(&self.archetype[change.0]).is_some();
        fixes.sort_by_cached_key(|fix| {
            let forced_latches = fix.changes.iter().filter(is_latched).count();
            (fix.changes.len(), self.shortcuts(fix), forced_latches, std::cmp::Reverse(fix.plan.steps.len()))
        });
        let mut best: Vec<Fix> = Vec::new();
        for fix in fixes {
            if best.len() < MOST_FIXES && !best.contains(&fix) {
                best.push(fix);
            }
        }
        best
    }
}
