//! A met goal that the work for another would undo.
//!
//! That is wrong for a guard in cover and right for a cook with a clean counter, and only the level says which is
//! meant. `undone-goal` and `blocking-chore` share one guess at it, so that the cure of one never draws the other.

use goap_core::FactId;
use goap_core::definition::{ActionDef, Condition, GoalDef};
use goap_logic::{Plans, facts_in};

use crate::lint::{Lint, at};

pub(crate) struct Undoing<'a> {
    /// The goal whose plan undoes the met one.
    pub(crate) work: &'a GoalDef,
    /// The step that does it.
    pub(crate) action: &'a ActionDef,
    /// Whether the work has no plan without such a step.
    pub(crate) is_needed: bool,
    /// Whether the met goal looks like upkeep in the agent's ordinary day, and not like an answer to an emergency.
    pub(crate) is_chore: bool,
}

impl<'a> Undoing<'a> {
    /// How the work would undo a met goal while its `when` holds, by a step that a higher level would bar. The rule
    /// can be allowed on the work too.
    pub(crate) fn find(lint: &Lint<'_>, plans: &Plans<'a>, met: &GoalDef, work: &'a GoalDef) -> Option<Self> {
        if lint.is_allowed(at!["goals", [work.id.index()]]) {
            return None;
        }
        let (analysis, definition) = (plans.analysis, plans.analysis.definition);
        let start = analysis.states(&met.when).with(&met.wants, true).with_candidate(work);
        let is_fallback = work.score.considerations.is_empty();
        if start.is_empty() || start.scores(met).1 == 0.0 || (start.scores(work).1 == 0.0 && !is_fallback) {
            return None;
        }
        let steps = plans.steps(work, &start);
        let (kept, wanted) = (facts_in(&met.wants), facts_in(&work.wants));
        let has = |facts: &[FactId], fact| facts.binary_search(&fact).is_ok();
        let spends = |action: &ActionDef| {
            facts_in(&action.requires).into_iter().any(|fact| has(&kept, fact))
                && action.written_facts().any(|fact| has(&wanted, fact) && !has(&kept, fact))
        };
        let (barred, allowed): (Vec<&ActionDef>, Vec<_>) =
            steps.iter().partition(|step| plans.undoes(step, &met.wants, &met.when) && !spends(step));
        let action = *barred.first()?;
        plans.suffice(&steps, work, &start)?.then_some(())?;

        let leaves_a_result = wanted.iter().all(|&fact| !definition[fact].sensed)
            || action.written_facts().any(|fact| !definition[fact].sensed && !has(&kept, fact));
        let holds_at_first = |condition: &Condition| condition.holds_for(&|fact| definition[fact].initial);
        let is_chore = analysis.implies(&work.when, &met.when)
            || holds_at_first(&met.when) && (holds_at_first(&met.wants) || leaves_a_result);
        Some(Self { work, action, is_needed: !plans.suffice(&allowed, work, &start)?, is_chore })
    }
}

pub(crate) fn has_when(goal: &GoalDef) -> bool {
    goal.when != Condition::All([].into())
}
