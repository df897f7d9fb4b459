use goap_logic::Threshold;

use super::*;

pub(super) static RULE: Rule = Rule {
    code: "unlatched-threshold",
    summary: "A goal works a number just past a threshold in small steps, and takes over again as soon as it slips \
        back.",
    why: "The goal ends one step past the threshold, so lower work gets only a moment before it is interrupted \
        again. That is reported if a step is at most a quarter of the number's range and the work soon moves the \
        number back; or if a step is at most an eighth, the game seems to move the number back, and the agent must \
        travel between the two. A \"when\" and a \"wants\" with different thresholds are no latch: the steps end the \
        \"when\", and the goal stops there. It can be allowed on the fact or on the goal.",
    advice: "add a latch with a wide band, and let the goal test its output",
    good: r#"{
  "facts": {
    "energy": { "type": "int", "min": 0, "max": 20, "initial": 20, "clamp": true },
    "tired": { "type": "bool" },
    "ploughed": { "type": "bool", "sensed": true }
  },
  "latches": [{ "source": "energy", "output": "tired", "enter": 5, "exit": 15 }],
  "actions": {
    "doze": { "effects": { "energy": { "add": 1 } } },
    "plough": { "effects": { "ploughed": true, "energy": { "add": -1 } } }
  },
  "goals": {
    "rest": { "wants": { "tired": false } },
    "work": { "wants": { "ploughed": true }, "score": 0.3 }
  }
}"#,
    mistake: &[
        (r#""tired": { "type": "bool" },"#, ""),
        (r#""latches": [{ "source": "energy", "output": "tired", "enter": 5, "exit": 15 }],"#, ""),
        (r#""tired": false"#, r#""energy": { ">=": 5 }"#),
    ],
    check: Check::Proof(Severity::Warning, check),
};

/// A step is small if the number's range holds this many, where the agent's own work moves the number back.
const STEPS_AGAINST_WORK: f64 = 4.0;
/// The same where the game does, at a rate that the file does not show.
const STEPS_AGAINST_DRIFT: f64 = 8.0;
/// Work that takes more steps than this to undo one of the goal's has had a fair turn.
const FAIR_TURN: f64 = 3.0;
/// Sums are rounded to nine decimals.
const ROUNDING: f64 = 1e-9;

fn check(lint: &mut Lint<'_>, analysis: &Analysis<'_>) {
    let (definition, plans) = (analysis.definition, Plans::new(analysis));
    for (index, goal) in definition.goals().iter().enumerate() {
        let candidacy = analysis.candidacy(goal);
        let mut thresholds = candidacy.thresholds();
        thresholds.retain(|it| !lint.is_allowed(at!["facts", [it.fact.index()]]));
        let steps = if thresholds.is_empty() { continue } else { plans.steps(goal, &candidacy) };
        let effects: usize = steps.iter().map(|step| step.effects.len()).sum();
        let wanted = analysis.states(&goal.wants);
        let found = thresholds.into_iter().take_while(|_| plans.spend(1 + effects)).find_map(|threshold| {
            let moves = steps.iter().filter_map(|&step| Some((step, outwards(step, threshold)?)));
            let (step, size) = moves.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, size)| size > 0.0)?;
            let (low, high) = wanted.bounds(threshold.fact);
            let to_go = if threshold.direction > 0.0 { low - threshold.value } else { threshold.value - high };
            if to_go > size + ROUNDING {
                return Some((threshold, step, None));
            }
            Some((threshold, step, Some(interrupted(&plans, goal, threshold, step, size)?)))
        });
        let Some((threshold, step, work)) = found else { continue };
        let [name, fact, mover] = [&goal.name, &definition[threshold.fact].name, step.kind()].map(quoted);
        let result = work.map_or("in \"when\", short of what it wants".into(), |(work, ..)| {
            format!("and is soon back to interrupt {}", quoted(&work.name))
        });
        let message = format!("{name} stops as soon as {mover} takes {fact} past the threshold {result}");
        let found = (lint.report(at!["goals", [index]], message))
            .help(format!("add a latch on {fact} with a band of many steps, and let {name} test its output instead"))
            .related(at!["actions", [step.id.index()]], "moves it a small step");
        if let Some((_, action, cause)) = work {
            found.related(at!["actions", [action.id.index()]], cause);
        }
    }
}

/// The work that a goal would keep interrupting at a threshold, the action that makes it so, and what that action does.
fn interrupted<'a>(
    plans: &Plans<'a>,
    goal: &GoalDef,
    threshold: Threshold,
    step: &ActionDef,
    size: f64,
) -> Option<(&'a GoalDef, &'a ActionDef, &'static str)> {
    let (analysis, fact) = (plans.analysis, &plans.analysis.definition[threshold.fact]);
    let (min, max) = stated_bounds(fact);
    let range = max.unwrap_or(2.0 * threshold.value.abs()) - min.unwrap_or(0.0);
    if size * STEPS_AGAINST_WORK > range {
        return None;
    }
    let may_drift = size * STEPS_AGAINST_DRIFT <= range && seems_to_drift(fact, threshold, size);
    let (considered, at_step) = (analysis.states(&goal.when), analysis.states(&step.requires));
    let bounds = |it| if it == fact.id { (threshold.value, threshold.value) } else { considered.bounds(it) };
    let score = analysis.scores(goal, &bounds).1;
    let margin = if goal.score.considerations.is_empty() { 0.0 } else { analysis.definition.settings().momentum_bonus };
    let rank = |goal: &GoalDef| (goal.level, std::cmp::Reverse(goal.priority));

    plans.rivals(goal, |other| score > 0.0 && rank(other) <= rank(goal)).find_map(|work| {
        let is_lower = rank(work) < rank(goal) || analysis.candidacy(work).scores(work).0 * (1.0 + margin) < score;
        if !is_lower || analysis.candidacy(goal).with_candidate(work).is_empty() && !tests(work, threshold, analysis) {
            return None;
        }
        let steps = plans.steps(work, &at_step);
        let back = |it: &ActionDef| outwards(it, threshold).filter(|&by| by < 0.0 && by.is_finite());
        if let Some(action) = steps.iter().find(|it| back(it).is_some_and(|by| -by * FAIR_TURN >= size)) {
            return Some((work, *action, "moves it back"));
        }
        let always = Condition::All([].into());
        let leaves = steps.iter().find(|it| may_drift && plans.undoes(it, &step.requires, &always))?;
        Some((work, *leaves, "leads away, so each step takes a round trip"))
    })
}

/// Whether the work has a threshold on the same number, as where one goal begins just as the other ends.
fn tests(work: &GoalDef, threshold: Threshold, analysis: &Analysis<'_>) -> bool {
    analysis.candidacy(work).thresholds().iter().any(|it| it.fact == threshold.fact)
}

/// How far an action moves the number towards the threshold's far side. One that does not add a constant has no limit.
fn outwards(action: &ActionDef, threshold: Threshold) -> Option<f64> {
    let effect = action.effects.iter().find(|effect| effect.fact == threshold.fact)?;
    match (effect.change, effect.operand) {
        (Change::Add, Operand::Value(amount)) => Some(amount.number()? * threshold.direction),
        _ => Some(f64::INFINITY),
    }
}

/// A need comes back by itself. A count that is built up from nothing does not, nor does a job that ends at a bound.
fn seems_to_drift(fact: &FactDef, threshold: Threshold, step: f64) -> bool {
    let (min, max) = stated_bounds(fact);
    let (is_raised, initial) = (threshold.direction > 0.0, fact.initial.number());
    let has_room = if is_raised { max } else { min }.is_none_or(|bound| (bound - threshold.value).abs() > step);
    let is_gauge = matches!(fact.kind, FactType::Scalar { .. }) && max.is_some();
    has_room && (is_gauge || !is_raised || initial != min.or(Some(0.0)))
}
