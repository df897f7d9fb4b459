//! A decision as tools see it, and the order in which goals rank.

use core::cmp::Ordering;

use crate::{ActionId, Cost, FactId, GoalId, Level, NoPlan, Plan, Reason};

/// What an agent decided, and why.
#[derive(Clone, Copy, Debug)]
pub struct Decision<'a> {
    pub(crate) candidates: &'a [Candidate],
    pub(crate) winner: Option<usize>,
    pub(crate) plan: Plan<'a>,
    pub(crate) reused: bool,
    pub(crate) provisional: bool,
    pub(crate) ruling: Ruling,
    pub(crate) left_out: &'a [u32],
    pub(crate) reasons: &'a [Reason],
}

/// A goal whose `when` holds and whose `wants` does not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The goal.
    pub goal: GoalId,
    /// Its score.
    pub score: f64,
    /// The score that it ranks by: with the momentum bonus, if it is the active goal.
    pub boosted_score: f64,
    /// The level that it ranks by: `Normal`, if it scores 0.
    pub level: Level,
    /// Its tier.
    pub priority: i32,
    /// Whether it was the active goal.
    pub active: bool,
    /// Its plan's cost, or why it has none. `None` if it ranks too low to have been planned for, or may begin none.
    pub plan: Option<Result<Cost, NoPlan>>,
    // What the rules did to it. Users read that in `Decision::reasons`.
    pub(crate) is_unwanted: bool,
    pub(crate) waits_for: Option<FactId>,
    pub(crate) when_put_back: bool,
    pub(crate) progress_ignored: bool,
}

/// What the commit gate made of the winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// Nothing was running, so the winner was adopted.
    Adopted,
    /// The running action is the first step of the winner's plan, so it goes on.
    Continued,
    /// The winner has a higher level, so it interrupted at once.
    Escalated,
    /// The running action is uninterruptible or inside its commit time, so the agent decides again when that is over.
    Held,
    /// The last action's result has yet to show in a fact with a `lag`, so nothing starts.
    Waiting,
    /// The running action would lead the winner's plan but for its own progress, so it goes on.
    ///
    /// That is tested by deciding once more with the facts that the action writes, and their latches, as they were when
    /// it started.
    OwnProgress,
    /// The running action was interrupted for the winner, or for no goal.
    Interrupted,
    /// The agent has just changed its mind, so the reason to leave has to last. Meanwhile nothing starts.
    Confirming,
    /// Like `Continued`, but a target that the running action just abandoned is back, and has yet to stay.
    TargetReturned,
}

impl Ruling {
    /// Its name in recordings and in JSON, such as `"own_progress"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Adopted => "adopted",
            Self::Continued => "continued",
            Self::Escalated => "escalated",
            Self::Held => "held",
            Self::Waiting => "waiting",
            Self::OwnProgress => "own_progress",
            Self::Interrupted => "interrupted",
            Self::Confirming => "confirming",
            Self::TargetReturned => "target_returned",
        }
    }
}

/// The rule by which a candidate lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Defeat {
    /// It has no plan.
    NoPlan(NoPlan),
    /// It scores 0 and the winner does not, or its considerations give 0 and it may begin no plan.
    ZeroScore,
    /// The winner has a higher level.
    Level,
    /// The winner is in a more urgent tier.
    Priority,
    /// The winner scores more.
    Score,
    /// It would have won, but for the active goal's momentum bonus.
    Momentum,
    /// The winner's plan is cheaper.
    Cost,
    /// The winner was the active goal.
    Active,
    /// The winner was declared first.
    Order,
    /// It waits, since it would undo what the active goal has set up.
    SetUp,
}

impl Defeat {
    /// Its name in recordings and in JSON, such as `"zero_score"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoPlan(NoPlan::Budget) => "budget",
            Self::NoPlan(_) => "no_plan",
            Self::ZeroScore => "zero_score",
            Self::Level => "level",
            Self::Priority => "priority",
            Self::Score => "score",
            Self::Momentum => "momentum",
            Self::Cost => "cost",
            Self::Active => "active",
            Self::Order => "order",
            Self::SetUp => "set_up",
        }
    }
}

impl Candidate {
    /// The rules of the ranking that come before the score. Less is better.
    #[inline]
    pub(crate) fn tier(&self) -> impl Ord + use<> {
        (self.score <= 0.0, core::cmp::Reverse(self.level), self.priority)
    }

    /// The first four rules of the ranking, which need no plan. `Less` is better.
    #[inline]
    pub(crate) fn merit(&self, other: &Self) -> Ordering {
        self.tier().cmp(&other.tier()).then(other.boosted_score.total_cmp(&self.boosted_score))
    }

    /// The ranking without costs.
    #[inline]
    pub(crate) fn rank(&self, other: &Self) -> Ordering {
        self.merit(other).then(other.active.cmp(&self.active)).then(self.goal.cmp(&other.goal))
    }

    fn defeat(&self, winner: &Self) -> Defeat {
        match (self.plan, winner.plan) {
            _ if (self.score <= 0.0) != (winner.score <= 0.0) => Defeat::ZeroScore,
            _ if self.level != winner.level => Defeat::Level,
            _ if self.priority != winner.priority => Defeat::Priority,
            _ if self.score > winner.score => Defeat::Momentum,
            _ if self.boosted_score != winner.boosted_score => Defeat::Score,
            (Some(Ok(cost)), Some(Ok(cheapest))) if cost > cheapest => Defeat::Cost,
            _ if winner.active => Defeat::Active,
            _ => Defeat::Order,
        }
    }
}

impl<'a> Decision<'a> {
    /// The candidates, best first by every rule but cost.
    pub fn candidates(&self) -> &'a [Candidate] {
        self.candidates
    }

    /// The best candidate that has a plan. Whether it was adopted is in the [ruling](Self::ruling).
    pub fn winner(&self) -> Option<&'a Candidate> {
        self.winner.map(|position| &self.candidates[position])
    }

    /// The winner's plan.
    pub fn plan(&self) -> Option<Plan<'a>> {
        self.winner.map(|_| self.plan)
    }

    /// Whether the winner's plan is what remained of the agent's own.
    ///
    /// The active goal keeps its plan while that still works and costs at most `1 + momentum_bonus` times the cheapest.
    /// It also finishes a detour: actions that failed in its pursuit stay out of its searches after their rest, for as
    /// long as it has a plan without them, and until the detour ends or another goal is adopted.
    pub fn reused_plan(&self) -> bool {
        self.reused
    }

    /// Whether it rests on a search that a frame budget began before the facts changed. The agent then decides again.
    pub fn is_provisional(&self) -> bool {
        self.provisional
    }

    /// What became of the running action and the winner.
    pub fn ruling(&self) -> Ruling {
        self.ruling
    }

    /// The actions that were left out of every search: resting, disabled, or in need of a resource that is full.
    pub fn left_out(&self) -> impl ExactSizeIterator<Item = ActionId> + use<'a> {
        Plan { steps: self.left_out, ..self.plan }.steps()
    }

    /// Whatever a rule held back, barred or forgave.
    pub fn reasons(&self) -> &'a [Reason] {
        self.reasons
    }

    /// The rule by which a candidate lost, or `None` for the winner.
    pub fn defeat(&self, candidate: &Candidate) -> Option<Defeat> {
        match candidate.plan {
            Some(Err(reason)) => Some(Defeat::NoPlan(reason)),
            None if candidate.is_unwanted => Some(Defeat::ZeroScore),
            _ if candidate.waits_for.is_some() => Some(Defeat::SetUp),
            _ => self.winner().filter(|winner| winner.goal != candidate.goal).map(|winner| candidate.defeat(winner)),
        }
    }

    /// The best loser that is not known to lack a plan.
    pub fn runner_up(&self) -> Option<&'a Candidate> {
        self.candidates.iter().find(|it| self.defeat(it).is_some_and(|defeat| !matches!(defeat, Defeat::NoPlan(_))))
    }

    /// The winner's score less the runner-up's, without momentum. Below 0, something other than the score decided.
    pub fn margin(&self) -> Option<f64> {
        Some(self.winner()?.score - self.runner_up()?.score)
    }

    /// Whether the runner-up would have ranked first without the momentum bonus.
    pub fn decided_by_momentum(&self) -> bool {
        self.runner_up().is_some_and(|runner_up| self.defeat(runner_up) == Some(Defeat::Momentum))
    }
}
