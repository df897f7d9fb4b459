use goap_core::definition::Condition;
use goap_core::{Archetype, Decision, GoalId, NoPlan, Planner, State};

use super::States;
use crate::intent::{contenders, decide, decide_pursuing, is_stuck, ran_out};
use crate::pass::Pass;
use crate::space::Space;
use crate::states::StateMaker;
use crate::{ArchetypeRule, Coverage, Demand, Error, Intent, Options, example};

/// What became of one rule.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RuleCheck {
    /// The rule.
    pub rule: ArchetypeRule,
    /// The states that meet its condition and the survey's. There may be none. Being fewer, they may all be tried
    /// where the survey's own are only sampled.
    pub coverage: Coverage,
    /// Those in which it is broken, for a new agent or with some goal active.
    pub broken: States,
    /// What is chosen in the example of those.
    pub chosen: Option<Intent>,
    /// The goal that has to be active for that, if a new agent keeps the rule there.
    pub active: Option<GoalId>,
}

pub(super) fn check(archetype: &Archetype, rule: &ArchetypeRule, options: &Options<'_>) -> Result<RuleCheck, Error> {
    let mut check = RuleCheck {
        rule: rule.clone(),
        coverage: Coverage::default(),
        broken: States::default(),
        chosen: None,
        active: None,
    };
    let given = Condition::All([options.given.clone(), rule.given.clone()].into());
    let space = match Space::new(archetype, &[archetype], &given, options) {
        Err(Error::NoState) => return Ok(check),
        space => space?,
    };
    let maker = StateMaker::new(&space, archetype);
    let parts = Pass::new("checking a rule", space.rows, options).run(|rows| {
        let (mut planner, mut current, mut broken, mut unsure) = (Planner::new(), maker.blank(), Vec::new(), 0);
        for row in rows {
            maker.set(row, &mut current);
            let verdict = judge(&rule.demand, archetype, &current.state, &mut planner);
            broken.extend(verdict.broken.then_some(row));
            unsure += u64::from(verdict.ran_out);
        }
        (broken, unsure)
    });
    check.coverage = space.coverage.clone();
    check.coverage.note_budget(parts.iter().map(|(_, unsure)| unsure).sum());

    let broken: Vec<_> = parts.into_iter().flat_map(|(broken, _)| broken).collect();
    let mut planner = Planner::new();
    check.broken =
        States::new(&space, &broken, options, |state| judge(&rule.demand, archetype, state, &mut planner).broken);
    if let Some(state) = check.broken.example.as_ref().map(|values| example::state(&space, values)) {
        check.active = judge(&rule.demand, archetype, &state, &mut planner).active;
        check.chosen = Intent::of(&decide_pursuing(&mut planner, archetype, &state, check.active));
    }
    Ok(check)
}

struct Verdict {
    broken: bool,
    /// The goal with which it is broken.
    active: Option<GoalId>,
    ran_out: bool,
}

fn judge(demand: &Demand, archetype: &Archetype, state: &State, planner: &mut Planner) -> Verdict {
    if let &Demand::PlanExists(Some(goal)) = demand {
        let failure = planner.plan_as_agent(archetype, state, goal).0.err();
        return Verdict { broken: failure.is_some(), active: None, ran_out: failure == Some(NoPlan::Budget) };
    }
    let decision = decide(planner, archetype, state);
    let mut verdict = Verdict { broken: breaks(demand, &decision, state), active: None, ran_out: ran_out(&decision) };
    if !verdict.broken {
        verdict.active = Vec::from_iter(contenders(decision)).into_iter().find(|&goal| {
            let decision = decide_pursuing(planner, archetype, state, Some(goal));
            verdict.ran_out |= ran_out(&decision);
            breaks(demand, &decision, state)
        });
        verdict.broken = verdict.active.is_some();
    }
    verdict
}

fn breaks(demand: &Demand, decision: &Decision<'_>, state: &State) -> bool {
    match demand {
        &Demand::GoalWins(goal) => {
            decision.winner().is_none_or(|winner| winner.goal != goal) && !state.holds(&state.definition()[goal].wants)
        }
        Demand::NeverChosen(actions) => {
            decision.plan().is_some_and(|plan| plan.steps().any(|it| actions.contains(&it)))
        }
        Demand::PlanExists(_) => is_stuck(decision),
        _ => unreachable!("goap-schema is pinned to the release whose demands these are"),
    }
}
