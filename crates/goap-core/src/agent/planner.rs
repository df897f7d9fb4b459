//! The space in which searches and decisions are made, and the questions that it answers without an agent.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::rank::Ranking;
use super::scratch::Scratch;
use super::{Mind, Observation, Observer, SharedReading, Turn, Verdict};
use crate::{
    AgentId, Archetype, Candidate, Capacity, Decision, Error, GoalId, Level, Moment, NoPlan, Plan, Reason, Rule,
    SearchLimit, State,
};

/// Scratch space for planning. Keep one per thread: it remembers nothing between searches but its allocations.
///
/// ```
/// use goap_core::draft::{Action, Fact, Goal, fact};
/// use goap_core::{Draft, Planner, State};
///
/// let guard = Draft::new("guard")
///     .fact(Fact::int("ammo").range(0, 6))
///     .action(Action::new("load_one").adds("ammo", 1))
///     .action(Action::new("load_clip").sets("ammo", 6).cost(4))
///     .goal(Goal::new("ready", fact("ammo").at_least(5)))
///     .build()?;
///
/// let mut planner = Planner::new();
/// let plan = planner.plan(&guard, &State::new(&guard), guard.goal("ready")?)?;
/// assert_eq!(plan.steps().collect::<Vec<_>>(), [guard.action("load_clip")?]);
/// assert_eq!(plan.cost().as_f64(), 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Planner {
    pub(crate) scratch: Scratch,
    /// The goals in the real state.
    pub(crate) ranking: Ranking,
    /// The same without the running action's own progress.
    pub(crate) rewound_ranking: Ranking,
    pub(crate) reasons: Vec<Reason>,
    pub(crate) readings: Vec<SharedReading>,
    /// The mind with which [`Planner::decide`] decides, kept for the searches that it remembers.
    mind: Option<Box<Mind>>,
}

/// Makes a decision give its reasons, and looks at nothing.
struct WantsReasons;

impl Observer for WantsReasons {
    fn observe(&mut self, _: &Mind, _: Moment, _: Observation<'_>) {}
}

impl Planner {
    /// A planner that has not allocated yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the cheapest plan from a state to a goal. The goal's `when` and score play no part, and every hook is
    /// taken to allow its action, add no cost and change nothing.
    pub fn plan(&mut self, archetype: &Archetype, state: &State, goal: GoalId) -> Result<Plan<'_>, NoPlan> {
        self.scratch.search.plan(archetype.prepared(), state, goal)
    }

    /// How many states the last search expanded.
    pub fn expanded(&self) -> u64 {
        self.scratch.search.expanded()
    }

    /// The limit that ended the last search, if its answer was [`NoPlan::Budget`].
    pub fn limit_reached(&self) -> Option<SearchLimit> {
        self.scratch.search.limit_reached()
    }

    /// Decides as a new agent would in this state: with no active goal and no failures. Every hook is taken to allow
    /// its action, add no cost and change nothing, and no sensor is asked.
    pub fn decide(&mut self, archetype: &Archetype, state: &State) -> Result<Decision<'_>, Error> {
        self.decide_pursuing(archetype, state, None)
    }

    /// Like [`Planner::decide`], for an agent that has this active goal and has just come to the end of a plan. So the
    /// goal has its momentum, and nothing is running or set up.
    pub fn decide_pursuing(
        &mut self,
        archetype: &Archetype,
        state: &State,
        active: Option<GoalId>,
    ) -> Result<Decision<'_>, Error> {
        let verdict = self.with_new_agent(archetype, state, active, |turn, planner| turn.decide_now(planner))?;
        self.reasons.retain(|reason| reason.rule != Rule::AsksAgain);
        Ok(self.decision(archetype, verdict))
    }

    /// Like [`Planner::plan`], but as an agent plans: without the actions that would undo a met goal of a higher level.
    /// Each of those has a [`Rule::Kept`] among the reasons.
    ///
    /// # Panics
    /// If the state or the goal is of another archetype.
    pub fn plan_as_agent(
        &mut self,
        archetype: &Archetype,
        state: &State,
        goal: GoalId,
    ) -> (Result<Plan<'_>, NoPlan>, &[Reason]) {
        let found = self.with_new_agent(archetype, state, None, |turn, planner| {
            let Planner { scratch, ranking, reasons, .. } = &mut *planner;
            turn.begin_searches(scratch);
            turn.set_view(scratch, false);
            turn.gather_left_out(scratch);
            turn.gather_kept(ranking, scratch);
            let candidate = Candidate { is_unwanted: false, ..turn.candidate_of(&archetype[goal], scratch) };
            turn.rule_out(&candidate, &ranking.kept, &mut ranking.bars, scratch);
            reasons.clear();
            turn.give_bars(goal, &ranking.bars, reasons);
            let mut work = u64::MAX;
            turn.plan_for(&candidate, scratch, &mut work).ok().flatten().expect("the work is unlimited").result
        });
        let plan = |cost| Plan { steps: &self.scratch.steps, owner: archetype.owner(), cost };
        (found.expect("the state is of the archetype").map(plan), &self.reasons)
    }

    fn with_new_agent<T>(
        &mut self,
        archetype: &Archetype,
        state: &State,
        active: Option<GoalId>,
        ask: impl FnOnce(&mut Turn<'_, (), WantsReasons, ()>, &mut Self) -> T,
    ) -> Result<T, Error> {
        if state.definition.owner() != archetype.owner() {
            return Err(Error::ForeignHandle);
        }
        let active = active.map(|goal| archetype.own_goal(goal)).transpose()?;
        let known = self.mind.take().filter(|mind| mind.definition().is(archetype));
        let mut mind = known.unwrap_or_else(|| Box::new(Mind::new(archetype, AgentId::FIRST, &Capacity::default())));
        mind.state.words.copy_from_slice(&state.words);
        mind.goal = active.map(|goal| goal.id.index as u16);
        mind.goal_level = active.map_or(Level::Normal, |goal| goal.level);

        let (observer, at) = (&mut WantsReasons, Moment::default());
        let mut turn = Turn { archetype, mind: &mut mind, observer, at, actor: &mut (), game: &mut (), squad: None };
        let answer = ask(&mut turn, self);
        self.mind = Some(mind);
        Ok(answer)
    }

    /// The decision that has just come to this verdict.
    pub(super) fn decision(&self, archetype: &Archetype, verdict: Verdict) -> Decision<'_> {
        let winner = verdict.contest.winner;
        Decision {
            candidates: &self.ranking.candidates,
            winner: winner.map(|winner| winner.position),
            plan: Plan { steps: &self.ranking.plan, owner: archetype.owner(), cost: verdict.cost() },
            reused: winner.is_some_and(|winner| winner.reused),
            provisional: verdict.contest.provisional,
            ruling: verdict.ruling,
            left_out: &self.scratch.left_out,
            reasons: &self.reasons,
        }
    }
}
