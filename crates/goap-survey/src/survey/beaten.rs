//! Why an action is in no chosen plan. Wherever a plan could have it, some state could start with it, so it is enough
//! to take it as a first step and plan on from there.

use goap_core::{ActionId, Archetype, Definition, GoalId, Planner, Rule, State};
use goap_explain::{OwnedPlan, words};

use crate::intent::decide;
use crate::pass::Pass;
use crate::space::relevance;
use crate::states::StateMaker;
use crate::{Intent, Options, Values, example};

/// The states looked at, and those planned in, for all the unused actions together.
const MOST_LOOKS: u32 = 4 << 20;
const MOST_TRIALS: u32 = 10_000;

/// An action that is in no chosen plan.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnusedAction {
    /// The action.
    pub action: ActionId,
    /// What keeps it out.
    pub beaten: Beaten,
    /// The state in which it came closest, if it competed in any.
    pub example: Option<Values>,
}

/// What keeps an action out of every chosen plan.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Beaten {
    /// Other actions do its work for the winning goal.
    #[non_exhaustive]
    ByActions {
        /// The goal.
        goal: GoalId,
        /// The steps of the chosen plan that it would replace.
        by: Vec<ActionId>,
        /// How much dearer its plan is. At 0 it loses only a tie, which another release may settle the other way.
        margin: f64,
    },
    /// It serves a goal that loses.
    #[non_exhaustive]
    ByGoal {
        /// The goal that it serves.
        goal: GoalId,
        /// The winner.
        by: GoalId,
    },
    /// Where it would help, it would undo a met goal of a higher level.
    #[non_exhaustive]
    Barred {
        /// The goal that may not use it.
        goal: GoalId,
        /// The met goal.
        by: GoalId,
    },
    /// Nothing that it changes bears on any goal.
    HelpsNoGoal,
    /// It applies in none of the states.
    NeverApplies,
    /// In the states in which it was tried, it made no candidate's plan cheaper.
    NeverHelps,
    /// The same, but its hook writes facts, and a survey has no game to say how.
    NeedsHook,
}

impl Beaten {
    /// Its name, for JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::ByActions { margin, .. } if *margin == 0.0 => "tie",
            Self::ByActions { .. } => "cost",
            Self::ByGoal { .. } => "goal",
            Self::Barred { .. } => "barred",
            Self::HelpsNoGoal => "helps_no_goal",
            Self::NeverApplies => "never_applies",
            Self::NeverHelps => "never_helps",
            Self::NeedsHook => "needs_hook",
        }
    }

    /// In words, with names as they were typed.
    pub fn message(&self, archetype: &Definition) -> String {
        match self {
            Self::ByActions { goal, by, margin } => {
                let (goal, by) = (&archetype[*goal].name, words::steps(archetype, by));
                match (*margin == 0.0, by.is_empty()) {
                    (true, true) => format!("beaten by a tie: the plan for {goal} costs the same without it"),
                    (true, false) => format!("beaten by a tie: for {goal}, {by} costs the same"),
                    (false, true) => format!("the plan for {goal} costs {margin} less without it"),
                    (false, false) => format!("beaten by {by}, which for {goal} costs {margin} less"),
                }
            }
            Self::ByGoal { goal, by } => {
                format!("it serves {}, which loses to {}", archetype[*goal].name, archetype[*by].name)
            }
            Self::Barred { goal, by } => {
                let (goal, by) = (&archetype[*goal].name, &archetype[*by].name);
                format!("{goal} may not use it, since it would undo {by}, a met goal of a higher level")
            }
            Self::HelpsNoGoal => "nothing that it changes bears on a goal".into(),
            Self::NeverApplies => "it applies in none of the states".into(),
            Self::NeverHelps => "where it was tried, it brought no candidate goal nearer".into(),
            Self::NeedsHook => "it can help only through what its hook writes, which is the game's to say".into(),
        }
    }

    /// Less is closer to being chosen.
    fn gap(&self) -> f64 {
        match self {
            Self::ByActions { margin, .. } => *margin,
            Self::ByGoal { .. } | Self::Barred { .. } => f64::MAX,
            _ => f64::INFINITY,
        }
    }
}

pub(super) fn explain(maker: &StateMaker<'_>, unused: &[ActionId], options: &Options<'_>) -> Vec<UnusedAction> {
    let relevance = relevance(maker.archetype);
    let count = unused.len() as u32;
    Pass::new("trying unused actions", count, options).run_part(0..count, 1, |position| {
        let action = unused[position.start as usize];
        let (mut beaten, example) =
            if relevance.has_action(action) { closest(maker, action, count) } else { (Beaten::HelpsNoGoal, None) };
        if beaten == Beaten::NeverHelps && maker.archetype[action].hook.as_ref().is_some_and(|it| !it.writes.is_empty())
        {
            beaten = Beaten::NeedsHook;
        }
        UnusedAction { action, beaten, example }
    })
}

/// The nearest that an action comes to being chosen. The work is shared with so many others.
fn closest(maker: &StateMaker<'_>, action: ActionId, sharers: u32) -> (Beaten, Option<Values>) {
    let (space, mut planner, mut current) = (maker.space, Planner::new(), maker.blank());
    let (looks, most_trials) = ((MOST_LOOKS / sharers).max(64).min(space.rows), (MOST_TRIALS / sharers).clamp(4, 1000));
    let (mut best, mut best_row, mut trials) = (Beaten::NeverHelps, None, 0);
    for row in (0..looks).map(|turn| space.scattered(turn)) {
        maker.set(row, &mut current);
        let Some(beaten) = trial(maker.archetype, &current.state, action, &mut planner) else { continue };
        if beaten.gap() < best.gap() {
            (best, best_row) = (beaten, Some(row));
        }
        trials += 1;
        if trials == most_trials || best.gap() == 0.0 {
            break;
        }
    }
    if trials == 0 && looks == space.rows {
        return (Beaten::NeverApplies, None);
    }
    let shows = |state: &State| trial(maker.archetype, state, action, &mut planner).as_ref() == Some(&best);
    let example = best_row.map(|row| example::shrink(space, row, shows));
    (best, example)
}

/// What beats an action as the first step in one state. `None` if it does not apply there.
fn trial(archetype: &Archetype, state: &State, action: ActionId, planner: &mut Planner) -> Option<Beaten> {
    let mut after = state.clone();
    let first_cost = after.apply(action)?;
    let decision = decide(planner, archetype, state);
    if let Some(bar) = decision.reasons().iter().find(|it| it.rule == Rule::Kept && it.action == Some(action)) {
        return Some(Beaten::Barred { goal: bar.goal?, by: bar.rival? });
    }
    let Some(Intent { goal: winner, plan: chosen }) = Intent::of(&decision) else { return Some(Beaten::NeverHelps) };
    let losers: Vec<_> = decision.candidates().iter().map(|it| it.goal).filter(|&goal| goal != winner).collect();

    if let Some(mut rest) = what_remains(archetype, [state, &after], winner, &chosen, planner)
        // A cheaper way is one that the step opens by lifting a bar, which an agent does not plan for.
        && rest.cost + first_cost >= chosen.cost
    {
        rest.cost = rest.cost + first_cost;
        let mut by = chosen.steps.clone();
        for step in &rest.steps {
            by.iter().position(|it| it == step).into_iter().for_each(|position| _ = by.remove(position));
        }
        return Some(Beaten::ByActions { goal: winner, by, margin: rest.extra_cost(chosen.cost) });
    }
    let served = losers.into_iter().find(|&goal| {
        let cheapest = planner.plan_as_agent(archetype, state, goal).0.map(OwnedPlan::from);
        cheapest.is_ok_and(|cheapest| what_remains(archetype, [state, &after], goal, &cheapest, planner).is_some())
    });
    Some(served.map_or(Beaten::NeverHelps, |goal| Beaten::ByGoal { goal, by: winner }))
}

/// The plan that remains after a step, if the step brought the goal nearer than its cheapest plan from before.
fn what_remains(
    archetype: &Archetype,
    states: [&State; 2],
    goal: GoalId,
    cheapest: &OwnedPlan,
    planner: &mut Planner,
) -> Option<OwnedPlan> {
    let [before, after] = states;
    let rest = OwnedPlan::from(planner.plan_as_agent(archetype, after, goal).0.ok()?);
    let fits = rest.steps.len() < archetype.settings().max_plan_depth as usize;
    let opened = || rest.cost == cheapest.cost && OwnedPlan::check(before, rest.steps.clone(), goal).is_none();
    (fits && (rest.cost < cheapest.cost || opened())).then_some(rest)
}
