use std::fmt;

use goap_core::{ActionId, Archetype, Error, FactId, GoalId, NoPlan, Planner, Reason, State, Value};

use crate::variation::Variation;
use crate::{Alternative, Cause, Fix, Obstacle, OwnedPlan, Ranking, alternative, fixes, obstacle, ranking};

/// Answers questions about one state of an archetype.
///
/// It plans as [`Planner::plan_as_agent`] does, so every hook is taken to allow its action. An answer may prepare changed copies
/// of the archetype and take many searches: ask from a debug key, not on every frame.
///
/// ```
/// use goap_core::draft::{Action, Draft, Fact, Goal, fact};
/// use goap_core::{State, Value};
/// use goap_explain::Explainer;
///
/// let baker = Draft::new("baker")
///     .fact(Fact::bool("flour"))
///     .fact(Fact::bool("bread"))
///     .action(Action::new("bake").requires(fact("flour").is(true)).sets("bread", true))
///     .goal(Goal::new("eat", fact("bread").is(true)))
///     .build()?;
/// let eat = baker.goal("eat")?;
/// let mut explainer = Explainer::new(&baker, &State::new(&baker))?; // or an agent's `state()`
///
/// let obstacle = explainer.plan(eat).unwrap_err();
/// assert_eq!(obstacle.chain[1].text, "bake needs flour; flour is false and no action sets it");
/// assert_eq!(explainer.fixes(eat)[0].changes, [(baker.fact_id("flour")?, Value::Bool(true))]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// Each question panics on a goal or an action of another archetype.
pub struct Explainer {
    archetype: Archetype,
    situation: Situation,
    planner: Planner,
}

/// A state, and the write that made it. A latch remembers, so a fix has to join that write and not follow it.
pub(crate) struct Situation {
    before: State,
    written: Vec<(FactId, Value)>,
    pub(crate) state: State,
}

impl Situation {
    /// The state that the write would have made with these changes. They are values of their facts.
    pub(crate) fn changed(&self, changes: &[(FactId, Value)]) -> State {
        let mut state = self.before.clone();
        state
            .set_values(&[&self.written, changes].concat())
            .expect("the write was admitted, and a change fits its fact");
        state
    }
}

impl Explainer {
    /// Explains a state, such as an agent's own. It is refused if it is of another archetype.
    pub fn new(archetype: &Archetype, state: &State) -> Result<Self, Error> {
        let mut planner = Planner::new();
        planner.decide(archetype, state)?;
        let situation = Situation { before: state.clone(), written: Vec::new(), state: state.clone() };
        Ok(Self { archetype: archetype.clone(), situation, planner })
    }

    /// Explains the initial state after one write of these values. Its fixes are changes to that write.
    pub fn given(archetype: &Archetype, values: &[(FactId, Value)]) -> Result<Self, Error> {
        let mut state = State::new(archetype);
        state.set_values(values)?;
        let situation = Situation { before: State::new(archetype), written: values.into(), state };
        Ok(Self { archetype: archetype.clone(), situation, planner: Planner::new() })
    }

    /// The state that is explained.
    pub fn state(&self) -> &State {
        &self.situation.state
    }

    /// What a new agent would choose, and the rule that beat each other goal.
    pub fn ranking(&mut self) -> Ranking {
        self.ranking_pursuing(None)
    }

    /// Like [`Explainer::ranking`], for an agent that has this active goal and has just come to the end of a plan.
    pub fn ranking_pursuing(&mut self, active: Option<GoalId>) -> Ranking {
        ranking::rank(&self.archetype, &self.situation.state, active, &mut self.planner)
    }

    /// The cheapest plan that an agent may use for a goal, or why it has none. The goal need not be a candidate.
    pub fn plan(&mut self, goal: GoalId) -> Result<OwnedPlan, Obstacle> {
        let (state, wants) = (&self.situation.state, &self.archetype[goal].wants);
        let (allowed, bars) = self.planner.plan_as_agent(&self.archetype, state, goal);
        let has_bars = !bars.is_empty();
        allowed.map(OwnedPlan::from).map_err(|status| {
            let unbarred = has_bars.then(|| self.planner.plan(&self.archetype, state, goal));
            if let Some(Ok(plan)) = unbarred {
                let cause = if status == NoPlan::Budget { Cause::Budget(None) } else { Cause::Barred(plan.into()) };
                return Obstacle { status, cause, chain: Vec::new() };
            }
            let cause = obstacle::cause(status, Variation::new(state, wants), &mut self.planner);
            obstacle::of_goal(state, goal, status, cause, &mut self.planner)
        })
    }

    /// The actions that a goal may not use, each with the met goal of a higher level that it would undo.
    pub fn bars(&mut self, goal: GoalId) -> Vec<Reason> {
        self.planner.plan_as_agent(&self.archetype, &self.situation.state, goal).1.into()
    }

    /// The smallest changes of facts that give a goal a plan, smallest first and each checked by planning. There are
    /// none if it has a plan already.
    ///
    /// Changes that simply meet the goal are offered only if no others were found. The search is bounded by counted
    /// work: it tries changes of up to three facts in turn, and finds larger ones by working back from the goal.
    pub fn fixes(&mut self, goal: GoalId) -> Vec<Fix> {
        fixes::find(&self.archetype, &self.situation, goal, &mut self.planner)
    }

    /// The cheapest plan for a goal that uses one of the actions, or what stops there being one. Pass one action, or
    /// all the copies of a table action.
    pub fn why_not(&mut self, goal: GoalId, actions: &[ActionId]) -> Result<Alternative, Obstacle> {
        alternative::find(&self.archetype, &self.situation.state, goal, actions, &mut self.planner)
    }
}

impl fmt::Debug for Explainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explainer").field("state", self.state()).finish_non_exhaustive()
    }
}
