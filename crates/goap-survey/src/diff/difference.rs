//! What is different between two decisions, leaving out what is not.

use std::fmt;

use goap_core::{Cost, Definition, State};
use goap_explain::OwnedPlan;
use goap_explain::words;

use crate::Intent;

/// One archetype's decision in one state.
pub(super) struct Side<'a, 's> {
    pub(super) archetype: &'a Definition,
    pub(super) state: &'s State,
    pub(super) intent: Option<Intent>,
}

/// States with the same difference are one change.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Difference<'a> {
    Goal { before: Option<&'a str>, after: Option<&'a str> },
    Steps { goal: &'a str, dropped: Vec<&'a str>, added: Vec<&'a str> },
    Cost { goal: &'a str, repriced: Vec<&'a str>, dearer: bool },
}

impl<'a> Side<'a, '_> {
    fn goal(&self) -> Option<&'a str> {
        self.intent.as_ref().map(|intent| self.archetype[intent.goal].name.as_str())
    }

    fn steps(&self) -> Vec<&'a str> {
        self.intent.iter().flat_map(|it| &it.plan.steps).map(|&step| self.archetype[step].name.as_str()).collect()
    }

    fn cost(&self) -> Option<Cost> {
        self.intent.as_ref().map(|intent| intent.plan.cost)
    }

    /// Whether the other side's steps would do here as well as our own.
    fn could_choose(&self, steps: &[&str]) -> bool {
        let steps: Option<Vec<_>> = steps.iter().map(|name| self.archetype.action(name).ok()).collect();
        let steps = steps.filter(|steps| steps.len() <= self.archetype.settings().max_plan_depth as usize);
        let walked = self.intent.as_ref().and_then(|intent| OwnedPlan::check(self.state, steps?, intent.goal));
        walked.is_some_and(|plan| Some(plan.cost) == self.cost())
    }

    /// What each of these steps costs here, as far as they can be taken.
    fn costs_of(&self, steps: &[&str]) -> Vec<Cost> {
        let mut state = self.state.clone();
        steps.iter().map_while(|name| state.apply(self.archetype.action(name).ok()?)).collect()
    }
}

impl<'a> Difference<'a> {
    /// `None` if nothing has changed but the choice among equally cheap plans.
    pub(super) fn of(old: &Side<'a, '_>, new: &Side<'a, '_>) -> Option<Self> {
        if old.goal() != new.goal() {
            return Some(Self::Goal { before: old.goal(), after: new.goal() });
        }
        let (goal, before, after) = (old.goal()?, old.steps(), new.steps());
        if old.cost() == new.cost() && (before == after || new.could_choose(&before) || old.could_choose(&after)) {
            return None;
        }
        let (dropped, added) = (less(&before, &after), less(&after, &before));
        let prices = old.costs_of(&before).into_iter().zip(new.costs_of(&before));
        let mut repriced: Vec<_> = before.iter().zip(prices).filter(|(_, it)| it.0 != it.1).map(|it| *it.0).collect();
        if repriced.is_empty() || !(before == after || new.could_choose(&before)) {
            return Some(Self::Steps { goal, dropped, added });
        }
        repriced.sort_unstable();
        repriced.dedup();
        Some(Self::Cost { goal, repriced, dearer: new.cost() > old.cost() })
    }

    /// The same whatever the order of the steps, and however often each is taken.
    pub(super) fn key(mut self) -> Self {
        if let Self::Steps { dropped, added, .. } = &mut self {
            for steps in [dropped, added] {
                steps.sort_unstable();
                steps.dedup();
            }
        }
        self
    }
}

/// The steps that are left when each of the others cancels one.
fn less<'a>(steps: &[&'a str], others: &[&str]) -> Vec<&'a str> {
    let mut left = steps.to_vec();
    for other in others {
        left.iter().position(|step| step == other).into_iter().for_each(|position| _ = left.remove(position));
    }
    left.dedup();
    left
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Goal { before: Some(before), after: Some(after) } => write!(f, "the goal {before} becomes {after}"),
            Self::Goal { before: Some(before), .. } => write!(f, "the goal {before} becomes no goal"),
            Self::Goal { after, .. } => write!(f, "no goal becomes the goal {}", after.unwrap_or_default()),
            Self::Steps { goal, dropped, added } => match (dropped.join(", "), added.join(", ")) {
                (dropped, added) if dropped.is_empty() && added.is_empty() => {
                    write!(f, "{goal}: the steps change order")
                }
                (dropped, added) if added.is_empty() => write!(f, "{goal}: the plan drops {dropped}"),
                (dropped, added) if dropped.is_empty() => write!(f, "{goal}: the plan gains {added}"),
                (dropped, added) => write!(f, "{goal}: {dropped} becomes {added}"),
            },
            Self::Cost { goal, repriced, dearer } => {
                let (steps, way) =
                    (words::list(repriced.iter().copied(), "and"), if *dearer { "more" } else { "less" });
                write!(f, "{goal}: the plan costs {way}, through {steps}")
            }
        }
    }
}
