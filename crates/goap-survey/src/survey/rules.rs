use goap_core::definition::Condition;
use goap_core::{Archetype, NoPlan, Planner, State};

use super::States;
use crate::intent::{decide, is_stuck, ran_out};
use crate::space::Space;
use crate::stage::Stage;
use crate::sweep::Pass;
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
    /// Those in which it is broken.
    pub broken: States,
    /// What is chosen in the example of those.
    pub chosen: Option<Intent>,
}

pub(super) fn check(archetype: &Archetype, rule: &ArchetypeRule, options: &Options<'_>) -> Result<RuleCheck, Error> {
    let mut check =
        RuleCheck { rule: rule.clone(), coverage: Coverage::default(), broken: States::default(), chosen: None };
    let given = Condition::All([options.given.clone(), rule.given.clone()].into());
    let space = match Space::new(archetype, &[archetype], &given, options) {
        Err(Error::NoState) => return Ok(check),
        space => space?,
    };
    let stage = Stage::new(&space, archetype);
    let parts = Pass::new("checking a rule", space.rows, options).run(|rows| {
        let (mut planner, mut scene, mut broken, mut unsure) = (Planner::new(), stage.scene(), Vec::new(), 0);
        for row in rows {
            stage.set(row, &mut scene);
            let verdict = judge(&rule.demand, archetype, &scene.state, &mut planner);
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
    let state = check.broken.example.as_ref().map(|values| example::state(&space, values));
    check.chosen = state.and_then(|state| Intent::of(&decide(&mut planner, archetype, &state)));
    Ok(check)
}

struct Verdict {
    broken: bool,
    ran_out: bool,
}

fn judge(demand: &Demand, archetype: &Archetype, state: &State, planner: &mut Planner) -> Verdict {
    if let &Demand::PlanExists(Some(goal)) = demand {
        let failure = planner.plan(archetype, state, goal).err();
        return Verdict { broken: failure.is_some(), ran_out: failure == Some(NoPlan::Budget) };
    }
    let decision = decide(planner, archetype, state);
    let broken = match demand {
        &Demand::GoalWins(goal) => {
            decision.winner().is_none_or(|winner| winner.goal != goal) && !state.holds(&archetype[goal].wants)
        }
        Demand::NeverChosen(actions) => {
            decision.plan().is_some_and(|plan| plan.steps().any(|it| actions.contains(&it)))
        }
        Demand::PlanExists(_) => is_stuck(&decision),
        _ => unreachable!("goap-schema is pinned to the release whose demands these are"),
    };
    Verdict { broken, ran_out: ran_out(&decision) }
}
