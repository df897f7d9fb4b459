//! The line that each observation becomes. `docs/formats.md` lists them.

use std::collections::HashSet;

use goap_core::definition::FactDef;
use goap_core::{Candidate, Cost, Decision, Defeat, Event, FactId, Mind, NoPlan, Observation, Plan};
use goap_core::{Source, Toggle, Value};

use crate::Verbosity;
use crate::json::{Object, Stamp, line};

/// The word for a variant that a later goap-core has and this crate does not.
const OTHER: &str = "other";

/// The lowest verbosity that records an observation.
pub(crate) fn verbosity_of(observation: &Observation<'_>) -> Verbosity {
    match observation {
        Observation::Decided(_) | Observation::Event(Event::PlanMade { .. }) => Verbosity::Decisions,
        Observation::Event(_) => Verbosity::Events,
        _ => Verbosity::Full,
    }
}

pub(crate) fn observation(out: &mut Vec<u8>, mind: &Mind, at: Stamp, observation: Observation<'_>) {
    let definition = mind.definition();
    match observation {
        Observation::Tick => line(out, at, "tick", |line| _ = line.flag("awake", mind.is_awake())),
        Observation::Wrote { raw, source, .. } => line(out, at, "wrote", |line| wrote(line, mind, raw, source)),
        Observation::ReplanRequested => line(out, at, "replan_requested", |_| {}),
        Observation::Queued => line(out, at, "queued", |_| {}),
        Observation::Stopped => line(out, at, "stopped", |_| {}),
        Observation::Toggled { what, off_until, .. } => line(out, at, "toggled", |line| {
            match what {
                Toggle::Action(action) => line.put("action", &definition[action].name),
                Toggle::Goal(goal) => line.put("goal", &definition[goal].name),
                _ => line,
            };
            line.put("off_until", off_until);
        }),
        Observation::Asked { action, goal, reads, extra_cost, computed, .. } => line(out, at, "asked", |line| {
            let read = definition[action].hook.iter().flat_map(|hook| &hook.reads).map(|&fact| &definition[fact]);
            line.put("action", &definition[action].name).put("goal", &definition[goal].name);
            line.facts("reads", read.zip(reads.iter().copied())).put("extra_cost", extra_cost.map(Cost::as_f64));
            line.facts("computed", computed.iter().map(|&(fact, value)| (&definition[fact], value)));
        }),
        Observation::Decided(decision) => line(out, at, "decided", |line| decided(line, mind, &decision)),
        Observation::Event(it) => event(out, mind, at, it),
        _ => {}
    }
}

fn event(out: &mut Vec<u8>, mind: &Mind, at: Stamp, event: Event<'_>) {
    match event {
        Event::ActionEnded { step, outcome } => action_ended(out, at, &step.action().name, Some(outcome.name())),
        Event::GoalChanged { from, to } => goal_changed(out, at, [from, to].map(|goal| Some(goal?.name.as_str()))),
        Event::NoPlan { reason } => line(out, at, "no_plan", |line| _ = line.put("reason", no_plan(reason))),
        Event::PlanMade { goal, plan } => {
            line(out, at, "plan_made", |line| steps(line.put("goal", &goal.name), mind, plan));
        }
        Event::ActionStarted { step } => action_started(out, at, &step.action().name),
        Event::BadCost { action, cost } => {
            warning(out, at, &format!("the hook of {} gave the cost {cost}, so it was left out", action.name));
        }
        Event::BadReading { fact, error, .. } => {
            warning(out, at, &format!("a reading of {} was refused: {error}", fact.name));
        }
        _ => {}
    }
}

pub(crate) fn action_started(out: &mut Vec<u8>, at: Stamp, action: &str) {
    line(out, at, "action_started", |line| _ = line.put("action", action));
}

pub(crate) fn action_ended(out: &mut Vec<u8>, at: Stamp, action: &str, outcome: Option<&str>) {
    line(out, at, "action_ended", |line| _ = line.put("action", action).put("outcome", outcome));
}

pub(crate) fn goal_changed(out: &mut Vec<u8>, at: Stamp, [from, to]: [Option<&str>; 2]) {
    line(out, at, "goal_changed", |line| _ = line.put("from", from).put("to", to));
}

pub(crate) fn facts<'a>(out: &mut Vec<u8>, at: Stamp, changed: impl IntoIterator<Item = (&'a FactDef, Value)>) {
    line(out, at, "facts", |line| _ = line.facts("facts", changed));
}

pub(crate) fn note(out: &mut Vec<u8>, at: Stamp, text: &str) {
    line(out, at, "note", |line| _ = line.put("text", text));
}

fn warning(out: &mut Vec<u8>, at: Stamp, text: &str) {
    line(out, at, "warning", |line| _ = line.put("text", text));
}

fn wrote(line: &mut Object<'_>, mind: &Mind, raw: &[(FactId, Value)], source: Source) {
    let (definition, state) = (mind.definition(), mind.state());
    let source = match source {
        Source::Game => "game",
        Source::Unfiltered => "unfiltered",
        Source::Sensor => "sensor",
        Source::Effect => "effect",
        Source::Squad => "squad",
        _ => OTHER,
    };
    line.put("source", source).objects("writes", raw, |write, &(id, raw)| {
        let (fact, stored) = (&definition[id], state.value(id));
        write
            .put("fact", &fact.name)
            .put("raw", (fact, raw))
            .maybe("stored", (stored != raw).then_some((fact, stored)));
    });
    let mut latches = raw.iter().flat_map(|&(fact, _)| definition.latches_of(&definition[fact])).peekable();
    if latches.peek().is_some() {
        line.facts("latched", latches.map(|latch| (&definition[latch.output], state.value(latch.output))));
    }
}

fn steps(line: &mut Object<'_>, mind: &Mind, plan: Plan<'_>) {
    line.list("plan", plan.steps().map(|step| &mind.definition()[step].name)).put("cost", plan.cost().as_f64());
}

fn decided(line: &mut Object<'_>, mind: &Mind, decision: &Decision<'_>) {
    let definition = mind.definition();
    let name = |candidate: &Candidate| &definition[candidate.goal].name;
    line.put("ruling", decision.ruling().name()).put("winner", decision.winner().map(name));
    line.maybe("runner_up", decision.runner_up().map(name)).maybe("margin", decision.margin());
    line.flag("momentum", decision.decided_by_momentum()).flag("reused", decision.reused_plan());
    line.flag("provisional", decision.is_provisional());
    line.flag("squad", mind.squad().is_some());
    if let Some(plan) = decision.plan() {
        steps(line, mind, plan);
    }
    if decision.left_out().len() > 0 {
        line.list("left_out", decision.left_out().map(|action| &definition[action].name));
    }
    absent_goals(line, mind, decision);
    line.objects("candidates", decision.candidates(), |object, it| {
        let considerations = &definition[it.goal].score.considerations;
        object.put("goal", name(it)).put("score", it.score).maybe("boosted", it.active.then_some(it.boosted_score));
        object.maybe("cost", it.plan.and_then(Result::ok).map(Cost::as_f64));
        object.maybe("lost_by", decision.defeat(it).map(Defeat::name));
        if !considerations.is_empty() {
            let number = |fact| mind.state().value(fact).number().unwrap_or_default();
            object.list("factors", considerations.iter().map(|it| it.response.at(number(it.fact))));
        }
    });
}

/// Says why goals whose `when` holds are no candidates.
fn absent_goals(line: &mut Object<'_>, mind: &Mind, decision: &Decision<'_>) {
    let (goals, state) = (mind.definition().goals(), mind.state());
    let allowed = goals.iter().filter(|goal| state.holds(&goal.when));
    let (met, unmet) =
        (allowed.clone().filter(|it| state.holds(&it.wants)), allowed.filter(|it| !state.holds(&it.wants)));
    if met.clone().next().is_some() {
        line.list("met", met.map(|goal| &goal.name));
    }
    if unmet.clone().count() > decision.candidates().len() {
        let standing: HashSet<_> = decision.candidates().iter().map(|it| it.goal).collect();
        line.list("off", unmet.filter(|goal| !standing.contains(&goal.id)).map(|goal| &goal.name));
    }
}

fn no_plan(reason: NoPlan) -> &'static str {
    if reason == NoPlan::Budget { "budget" } else { "impossible" }
}
