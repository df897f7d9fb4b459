//! Random archetypes that use the whole runtime.

use fastrand::Rng;
use goap_core::definition::{Change, Curve, FactDef, FactType, Response, Sensor, TieBreak};
use goap_core::draft::{Action, Condition, Draft, Effect, Fact, Goal, Hook, Latch, Resource, fact};
use goap_core::{Level, Value};

const FLAGS: [&str; 5] = ["a", "b", "c", "shared", "seen"];

pub(crate) fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn condition(rng: &mut Rng) -> Condition {
    match rng.u8(..8) {
        0 => fact("count").at_least(rng.i32(1..5)),
        1 => fact("low").is(rng.bool()),
        2 => fact("near").is(fact("target")),
        3 => condition(rng).or(condition(rng)),
        _ => fact(pick(rng, &FLAGS)).is(rng.bool()),
    }
}

fn action(rng: &mut Rng, index: usize) -> Action {
    let (flag, other) = (FLAGS[index % 5], FLAGS[(index + 1) % 5]);
    let mut action =
        Action::new(format!("act{index}")).sets(flag, index < 5).cost(rng.u8(..5)).interruptible(rng.u8(..5) > 0);
    action = match rng.u8(..6) {
        0 => action.adds("count", pick(rng, &[1, 1, -1])),
        1 => action.adds("level", pick(rng, &[0.25, -0.25])),
        2 => action.sets("near", fact("target")),
        3 => action.on_start(Effect::new(other, Change::Set, rng.bool())),
        4 => action.hook(if rng.bool() { Hook::new().reads(other).writes("count") } else { Hook::new() }),
        _ => action.per("level", 2.0),
    };
    if rng.bool() {
        action = action.requires(condition(rng));
    }
    if rng.u8(..3) == 0 { action.claims(pick(rng, &["spot", "token"])) } else { action }
}

fn goal(rng: &mut Rng, index: usize) -> Goal {
    let mut goal = Goal::new(format!("goal{index}"), condition(rng).and(condition(rng)))
        .level(pick(rng, &[Level::Normal, Level::Normal, Level::Normal, Level::Urgent, Level::Critical]))
        .score(rng.u8(..4));
    if rng.bool() {
        goal = goal.when(condition(rng));
    }
    if rng.bool() { goal.considers("level", Response::Range([0.0, 1.0], Curve::Power(2.0))) } else { goal }
}

pub(crate) fn archetype(rng: &mut Rng) -> Draft {
    let mut draft = Draft::new("random")
        .fact(Fact::bool("a").sensor(pick(rng, &[Sensor::Lazy, Sensor::Shared, Sensor::Every(0.45)])))
        .fact(Fact::bool("b").triggers_replan(rng.bool()))
        .fact(Fact::bool("c"))
        .fact(Fact::bool("shared").squad())
        .fact(Fact::bool("seen").sensed().lag(0.25))
        .fact(Fact::bool("low"))
        .fact(Fact::int("count").range(0, 4).squad())
        .fact(Fact::scalar("level").range(0, 1).filter(0.5))
        .fact(Fact::object("target"))
        .fact(Fact::object("near"))
        .latch(Latch::new("level", "low", 0.3, 0.6))
        .resource(Resource::new("spot", 1))
        .resource(Resource::new("token", 2));
    draft.actions = (0..rng.usize(7..11)).map(|index| action(rng, index)).collect();
    draft.goals = (0..rng.usize(2..6)).map(|index| goal(rng, index)).collect();
    draft.settings(|it| {
        it.tie_break = pick(rng, &[TieBreak::Order, TieBreak::Cost]);
        it.retry_delay = pick(rng, &[0.0, 0.2]);
        it.max_expansions = pick(rng, &[4, 60, 60]);
    })
}

pub(crate) fn value(rng: &mut Rng, fact: &FactDef) -> Value {
    match fact.kind {
        FactType::Int { .. } => rng.i32(0..5).into(),
        FactType::Scalar { .. } => (f64::from(rng.u8(..9)) / 8.0).into(),
        FactType::Object => pick(rng, &[None, Some(1), Some(2)]).into(),
        _ => rng.bool().into(),
    }
}
