//! Objects whose change restarts an action, found by moving the target of a real agent.

use std::collections::BTreeMap;
use std::time::Duration;

use goap_core::definition::{ActionDef, Effect, FactType, Operand};
use goap_core::{ActionId, Agent, Archetype, FactId, Planner, State, Value};

use super::cycles::TICK;
use crate::intent::{decide, put_in};
use crate::pass::Pass;
use crate::states::StateMaker;
use crate::{Options, Values, example};

/// A flickering target is swapped so often, so many times.
const SWAP_TIME: Duration = Duration::from_millis(500);
const SWAPS: u32 = 8;

/// An object whose change restarts an action.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoisyTarget {
    /// The object.
    pub fact: FactId,
    /// The action.
    pub action: ActionId,
    /// Whether it restarts only once when two handles trade places twice a second. A slower swap still restarts it.
    pub damped: bool,
    /// A state in which the action runs.
    pub example: Values,
}

pub(super) fn find(maker: &StateMaker<'_>, options: &Options<'_>) -> Vec<NoisyTarget> {
    let (space, archetype) = (maker.space, maker.archetype);
    // An object that actions only clear still gets its handles from the game.
    let fills = |action: &ActionDef, fact: FactId| {
        let clears = |it: &&Effect| it.fact == fact && it.operand == Operand::Value(Value::Object(None));
        let clearings = action.effects.iter().chain(&action.on_start).filter(clears).count();
        action.written_facts().filter(|&it| it == fact).count() > clearings
    };
    let is_own = |fact: FactId| archetype.actions().iter().any(|action| fills(action, fact));
    let objects = archetype.facts().iter().filter(|fact| fact.kind == FactType::Object);
    let inputs = objects.filter(|it| space.axes.position(it.id).is_some() && (it.sensed || !is_own(it.id)));
    let inputs = Vec::from_iter(inputs.map(|fact| fact.id));
    let read_by = |action: ActionId| {
        let effects = archetype[action].effects.iter().chain(&archetype[action].on_start);
        effects.filter_map(|effect| effect.operand.fact()).filter(|fact| inputs.contains(fact))
    };
    if archetype.actions().iter().all(|action| read_by(action.id).next().is_none()) {
        return Vec::new();
    }
    let parts = Pass::new("looking for noisy targets", space.rows, options).run(|rows| {
        let (mut planner, mut current, mut found) = (Planner::new(), maker.blank(), Vec::new());
        for row in rows {
            maker.set(row, &mut current);
            let first = decide(&mut planner, archetype, &current.state).plan().and_then(|plan| plan.steps().next());
            found.extend(first.into_iter().flat_map(|action| read_by(action).map(move |fact| ((fact, action), row))));
        }
        found
    });
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    parts.into_iter().flatten().for_each(|(pair, row)| rows.entry(pair).or_default().push(row));

    let noisy = rows.into_iter().filter_map(|((fact, action), rows)| {
        let restarts = |state: &State, planner: &mut Planner| restarts(archetype, state, fact, action, planner);
        example::simplest_showing(space, &rows, |planner, row| {
            let count = Some(restarts(&maker.state(row), planner)).filter(|&count| count > 0)?;
            let example = example::shrink(space, row, |state| restarts(state, planner) == count);
            Some(NoisyTarget { fact, action, damped: count == 1, example })
        })
    });
    noisy.collect()
}

/// How often the action, which has run for long, starts anew while the object goes between its handle and another.
fn restarts(archetype: &Archetype, state: &State, fact: FactId, action: ActionId, planner: &mut Planner) -> usize {
    let Value::Object(Some(handle)) = state.value(fact) else { return 0 };
    let run = |agent: &Agent| agent.step().filter(|step| step.action().id == action).map(|step| step.ticket());
    let mut agent = Agent::new(archetype);
    put_in(&mut agent, state);
    agent.tick(Duration::ZERO, planner, &mut ());
    let restarts = |&swap: &u32| {
        let (before, target) = (run(&agent), if swap % 2 == 0 { !handle } else { handle });
        agent.set_values(&[(fact, Value::Object(Some(target)))]).expect("an object takes any handle");
        agent.tick(TICK + SWAP_TIME * swap, planner, &mut ());
        before.zip(run(&agent)).is_some_and(|(before, after)| before != after)
    };
    (0..SWAPS).filter(restarts).count()
}
