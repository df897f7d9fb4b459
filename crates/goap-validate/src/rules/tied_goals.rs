use goap_core::definition::TieBreak;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "tied-goals",
    summary: "Two goals have the same level, priority and constant score, and one of them may never be met.",
    why: "A tie goes to the active goal. A standing goal, which wants a sensed fact that the game may never set, \
        stays active, so the other never gets its turn. A scalar, or a fact with a \"lag\" or a \"sensor\", is taken \
        to be one that the game does set. Nothing is reported with \"tie_break\": \"cost\".",
    advice: "give the goal that matters more a higher score",
    good: r#"{
  "facts": {
    "intruder": { "type": "bool" },
    "route_walked": { "type": "bool", "sensed": true }
  },
  "actions": {
    "walk_route": { "effects": { "route_walked": true } },
    "shoot": { "effects": { "intruder": false } }
  },
  "goals": {
    "patrol": { "wants": { "route_walked": true }, "score": 0.2 },
    "attack": { "wants": { "intruder": false } }
  }
}"#,
    mistake: &[(r#", "score": 0.2"#, "")],
    check: Check::Proof(Severity::Warning, check),
};

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let definition = analysis.definition;
    if definition.settings().tie_break == TieBreak::Cost {
        return;
    }
    let rank =
        |goal: &GoalDef| goal.score.considerations.is_empty().then_some((goal.level, goal.priority, goal.score.base));
    let is_standing = |goal: &GoalDef| facts_in(&goal.wants).into_iter().any(|it| may_never_show(&definition[it]));
    let standing = || definition.goals().iter().filter(|it| rank(it).is_some() && is_standing(it));
    let (plans, mut reported) = (Plans::new(analysis), HashSet::new());
    // Of two standing goals, the one without a `when` is the likelier to be active first.
    for goal in standing().filter(|it| !has_when(it)).chain(standing().filter(|it| has_when(it))) {
        let candidacy = analysis.candidacy(goal);
        let rival = (plans.rivals(goal, |other| rank(other) == rank(goal) && !reported.contains(&other.id)))
            .filter(|other| !lint.is_allowed(at!["goals", [other.id.index()]]))
            .find(|other| !candidacy.with_candidate(other).is_empty());
        let Some(rival) = rival else { continue };
        reported.insert(goal.id);
        let (name, other, score) = (quoted(&goal.name), quoted(&rival.name), goal.score.base);
        let message =
            format!("{name} and {other} both score {score}, so once {name} is active, {other} may never get its turn");
        lint.report(at!["goals", [goal.id.index()]], message)
            .help(format!("give {name} a lower \"score\" than {other}, or a higher one if it is meant to come first"))
            .related(at!["goals", [goal.id.index()], "wants"], "sensed, so no action of the agent meets it")
            .related(at!["goals", [rival.id.index()]], "ranks the same, and a tie goes to the active goal");
    }
}

fn may_never_show(fact: &FactDef) -> bool {
    fact.sensed && fact.lag.is_zero() && fact.sensor.is_none() && !matches!(fact.kind, FactType::Scalar { .. })
}
