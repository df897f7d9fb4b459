//! The `decided` line.

use std::collections::HashSet;

use goap_core::definition::GoalDef;
use goap_core::{Cost, Mind};

use super::observed::{action_names, finite, seconds};

recorded! {
    /// A decision as it was recorded, with names in place of ids. Its serde form is that of a recording's `decided` line.
    pub struct Decision {
        /// The [name](goap_core::Ruling::name) of what the commit gate made of the winner.
        pub ruling: String,
        /// The best goal that has a plan.
        pub winner: Option<String>,
        /// The best loser that is not known to lack a plan.
        pub runner_up: Option<String>,
        /// The winner's score less the runner-up's, without momentum.
        pub margin: Option<f64>,
        /// Whether the runner-up would have won but for momentum.
        #[serde(default)]
        pub momentum: bool,
        /// Whether the winner's plan is what remained of the agent's own.
        #[serde(default)]
        pub reused: bool,
        /// Whether it rests on a search that a frame budget began before the facts changed.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub provisional: bool,
        /// The winner's plan.
        #[serde(default)]
        pub plan: Vec<String>,
        /// What that plan costs.
        pub cost: Option<f64>,
        /// The actions that were resting, turned off, or in need of a resource that was full.
        #[serde(default)]
        pub left_out: Vec<String>,
        /// The goals that were no candidates because they were met.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub met: Vec<String>,
        /// The goals that were no candidates because the game had turned them off.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub off: Vec<String>,
        /// The goals whose `when` held and whose `wants` did not, best first.
        pub candidates: Vec<Candidate>,
        /// Whatever a rule held back, barred or forgave.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub reasons: Vec<Reason>,
        /// Whether the agent was in a squad.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub squad: bool,
    }

    /// One goal's part in a recorded [`Decision`].
    pub struct Candidate {
        /// The goal.
        pub goal: String,
        /// Its score.
        pub score: f64,
        /// Its score with momentum, if it was the active goal.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub boosted: Option<f64>,
        /// Its plan's cost, if one was found.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub cost: Option<f64>,
        /// The [name](goap_core::Defeat::name) of the rule by which it lost.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub lost_by: Option<String>,
        /// The value of each of its considerations.
        #[serde(default)]
        pub factors: Vec<f64>,
    }

    /// A recorded [`goap_core::Reason`], with names in place of ids.
    pub struct Reason {
        /// The [name](goap_core::Rule::name) of its rule.
        pub rule: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub goal: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub action: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub fact: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rival: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub until: Option<f64>,
        /// All that as a sentence, so that a reader needs to know no rule.
        pub text: String,
    }
}

impl Decision {
    pub(super) fn of(mind: &Mind, decision: &goap_core::Decision<'_>) -> Self {
        let (definition, state) = (mind.definition(), mind.state());
        let goal_of = |it: &goap_core::Candidate| definition[it.goal].name.clone();
        let candidate = |it: &goap_core::Candidate| Candidate {
            goal: goal_of(it),
            score: it.score,
            boosted: it.active.then_some(finite(it.boosted_score)),
            cost: it.plan.and_then(Result::ok).map(Cost::as_f64),
            lost_by: decision.defeat(it).map(|defeat| defeat.name().into()),
            factors: (definition[it.goal].score.considerations.iter())
                .map(|it| finite(it.response.at(state.value(it.fact).number().unwrap_or_default())))
                .collect(),
        };
        let reason = |it: &goap_core::Reason| Reason {
            rule: it.rule.name().into(),
            goal: it.goal.map(|goal| definition[goal].name.clone()),
            action: it.action.map(|action| definition[action].name.clone()),
            fact: it.fact.map(|fact| definition[fact].name.clone()),
            rival: it.rival.map(|goal| definition[goal].name.clone()),
            until: it.until.map(seconds),
            text: it.describe(definition).to_string(),
        };
        let candidates: HashSet<_> = decision.candidates().iter().map(|it| it.goal).collect();
        let absent = definition.goals().iter().filter(|goal| !candidates.contains(&goal.id) && state.holds(&goal.when));
        let (met, off): (Vec<_>, Vec<_>) = absent.partition(|goal| state.holds(&goal.wants));
        let names = |goals: Vec<&GoalDef>| goals.into_iter().map(|goal| goal.name.clone()).collect();
        Self {
            ruling: decision.ruling().name().into(),
            winner: decision.winner().map(goal_of),
            runner_up: decision.runner_up().map(goal_of),
            margin: decision.margin().map(finite),
            momentum: decision.decided_by_momentum(),
            reused: decision.reused_plan(),
            provisional: decision.is_provisional(),
            plan: action_names(definition, decision.plan().into_iter().flat_map(|plan| plan.steps())),
            cost: decision.plan().map(|plan| plan.cost().as_f64()),
            left_out: action_names(definition, decision.left_out()),
            met: names(met),
            off: names(off),
            candidates: decision.candidates().iter().map(candidate).collect(),
            reasons: decision.reasons().iter().map(reason).collect(),
            squad: mind.squad().is_some(),
        }
    }
}
