//! The values that are worth trying for each fact, in search of a fix.

use goap_core::definition::{Change, Condition, FactDef, FactType, Operand};
use goap_core::{FactId, State, Value};
use goap_logic::{Relaxation, Relevance, beside, facts_in, for_each_comparison, number_value, stated_bounds};

/// An int that is computed with is tried at every value up to this far from its own.
const NEARBY: i32 = 16;

/// How the goal and the relevant actions use one fact.
#[derive(Clone, Default)]
struct Use<'a> {
    /// The comparisons of this fact alone, with the sign under which they help.
    tests: Vec<&'a Condition>,
    /// The constants that it is compared with, and the present values of the facts that it meets.
    landmarks: Vec<Value>,
    /// Whether it is added, added to, copied, latched or compared with another fact, so that any change may help.
    computed: bool,
}

/// For each fact, the other values that could help a goal, nearest first. `wants` is in normal form.
pub(crate) fn options(
    state: &State,
    wants: &Condition,
    relevance: &Relevance,
    actions: &Relaxation,
) -> Vec<Vec<Value>> {
    let definition = state.definition();
    let mut uses = vec![Use::default(); definition.facts().len()];
    for condition in actions.actions().iter().map(|&action| actions.needs(action)).chain([wants]) {
        note_tests(condition, state, &mut uses);
    }
    for latch in definition.latches().iter().filter(|latch| relevance.has_fact(latch.output)) {
        uses[latch.source.index()].landmarks.extend([latch.enter, latch.exit].map(Value::Scalar));
        uses[latch.source.index()].computed = true;
    }
    let effects = actions.actions().iter().flat_map(|&action| &definition[action].effects);
    let mut flows: Vec<_> = effects.clone().filter_map(|it| Some((it.operand.fact()?, it.fact))).collect();
    flows.sort_unstable();
    flows.dedup();
    for (from, to) in flows {
        let passed_on: Vec<_> = uses[to.index()].landmarks.iter().copied().take(NEARBY as usize).collect();
        uses[from.index()].landmarks.extend(passed_on);
        uses[from.index()].computed = true;
    }
    effects.filter(|effect| effect.change == Change::Add).for_each(|it| uses[it.fact.index()].computed = true);
    definition.facts().iter().zip(&uses).map(|(fact, used)| values(fact, used, state.value(fact.id))).collect()
}

fn note_tests<'a>(condition: &'a Condition, state: &State, uses: &mut [Use<'a>]) {
    if let Condition::All(parts) | Condition::Any(parts) = condition {
        return parts.iter().for_each(|part| note_tests(part, state, uses));
    }
    if let [fact] = facts_in(condition)[..] {
        uses[fact.index()].tests.push(condition);
    }
    for_each_comparison(condition, &mut |fact: FactId, _, operand| match operand {
        Operand::Value(value) => uses[fact.index()].landmarks.push(value),
        Operand::Fact(other) => {
            for (one, other) in [(fact, other), (other, fact)] {
                uses[one.index()].landmarks.push(state.value(other));
                uses[one.index()].computed = true;
            }
        }
    });
}

fn values(fact: &FactDef, used: &Use<'_>, now: Value) -> Vec<Value> {
    let mut values = match &fact.kind {
        _ if used.tests.is_empty() && !used.computed => Vec::new(),
        FactType::Bool => vec![Value::Bool(false), Value::Bool(true)],
        FactType::Enum { values } => (0..values.len() as u32).map(Value::Enum).collect(),
        FactType::Object => handles(&used.landmarks, now),
        FactType::Int { .. } | FactType::Scalar { .. } => numbers(fact, used, now.number().unwrap_or_default()),
    };
    let failing: Vec<_> = used.tests.iter().filter(|test| !test.holds_for(&|_| now)).collect();
    values.retain(|&value| value != now && (used.computed || failing.iter().any(|test| test.holds_for(&|_| value))));
    values
}

/// Null, the handles that are named, and one that is not.
fn handles(landmarks: &[Value], now: Value) -> Vec<Value> {
    let handle = |value: &Value| if let Value::Object(handle) = *value { Some(handle) } else { None };
    let mut handles: Vec<_> = landmarks.iter().chain([&now]).filter_map(handle).chain([None]).collect();
    handles.sort_unstable();
    handles.dedup();
    handles.push((1..).find(|&unused| handles.binary_search(&Some(unused)).is_err()));
    handles.into_iter().map(Value::Object).collect()
}

fn numbers(fact: &FactDef, used: &Use<'_>, now: f64) -> Vec<Value> {
    let whole = matches!(fact.kind, FactType::Int { .. });
    let mut marks: Vec<_> = used.landmarks.iter().filter_map(|mark| mark.number()).collect();
    marks.sort_by(f64::total_cmp);
    marks.dedup();
    let mut numbers = Vec::new();
    for (position, &mark) in marks.iter().enumerate() {
        if whole {
            numbers.extend([mark.ceil() - 1.0, mark.floor(), mark.floor() + 1.0]);
        } else {
            let (below, above) = (position.checked_sub(1).map(|it| marks[it]), marks.get(position + 1).copied());
            numbers.extend([beside(mark, -1.0, below), mark, beside(mark, 1.0, above)]);
        }
    }
    if used.computed {
        let (min, max) = stated_bounds(fact);
        let near = (1..=if whole { NEARBY } else { 2 }).map(f64::from);
        numbers.extend(near.chain([1e2, 1e3, 1e6]).flat_map(|step| [now + step, now - step]).chain(min).chain(max));
    }
    let mut numbers: Vec<_> = numbers.into_iter().filter_map(|it| number_value(fact, it).number()).collect();
    numbers.sort_by(|a, b| (a - now).abs().total_cmp(&(b - now).abs()).then(b.total_cmp(a)));
    numbers.dedup();
    numbers.into_iter().map(|number| number_value(fact, number)).collect()
}
