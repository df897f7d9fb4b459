use alloc::format;
use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use super::conditions::value_of;
use super::enums::LongEnums;
use super::report::{Report, declaration};
use crate::definition::{FactDef, FactId, FactType, LatchDef, Layout, NameIndex, Sensor};
use crate::draft::{self, Cause, Draft, Segment};
use crate::hash::StableHash;
use crate::time::seconds;
use crate::{Choice, Value};

/// Up to here every whole number is an exact `f64`, so ints and scalars compare without rounding.
const LARGEST_INT: f64 = 9_007_199_254_740_991.0;

pub(super) fn fact(
    fact: &draft::Fact,
    id: FactId,
    archetype: &str,
    layout: &mut Layout,
    report: &mut Report,
) -> FactDef {
    let kind = kind(fact, report);
    options(fact, &kind, report);
    let mut checked = FactDef {
        id,
        name: fact.name.clone(),
        initial: match kind {
            FactType::Bool => Value::Bool(false),
            FactType::Int { .. } | FactType::Scalar { .. } => Value::Int(0),
            FactType::Enum { .. } => Value::Enum(0),
            FactType::Object => Value::Object(None),
        },
        filter: fact.filter,
        triggers_replan: fact.triggers_replan,
        sensed: fact.sensed,
        lag: fact.lag.map_or(Duration::ZERO, seconds),
        sensor: fact.sensor.map(|sensor| match sensor {
            Sensor::Every(interval) => Sensor::Every(seconds(interval)),
            Sensor::Lazy => Sensor::Lazy,
            Sensor::Shared => Sensor::Shared,
        }),
        squad: fact.squad,
        private: fact.private,
        stated_private: (fact.private || fact.public).then_some(fact.private),
        precision: fact.precision,
        key: StableHash::new().text(archetype).text(&fact.name).text(kind.name()).finish(),
        place: kind.place(layout),
        choices: match &kind {
            FactType::Enum { values } => values.iter().map(|name| Choice::named(name)).collect(),
            _ => [].into(),
        },
        latches: Vec::new(),
        latched_by: None,
        kind,
    };
    checked.initial = stated_initial(fact, &checked, report).unwrap_or(checked.initial);
    checked.initial = checked.bounded(checked.initial);
    checked
}

fn stated_initial(fact: &draft::Fact, checked: &FactDef, report: &mut Report) -> Option<Value> {
    let literal = fact.initial.as_ref()?;
    let value = report.at("initial", |report| value_of(checked, literal, &LongEnums::default(), report))?;
    if let (Some((min, max)), Some(number)) = (checked.kind.bounds(), value.number()) {
        if number < min {
            report.invalid("initial", format!("the initial value {literal} is below the min of {min}"));
        } else if number > max {
            report.invalid("initial", format!("the initial value {literal} is above the max of {max}"));
        }
    }
    Some(value)
}

fn kind(fact: &draft::Fact, report: &mut Report) -> FactType {
    match &fact.kind {
        draft::FactType::Bool => FactType::Bool,
        draft::FactType::Object => FactType::Object,
        draft::FactType::Int => {
            let (min, max) = bounds(fact, (i32::MIN.into(), i32::MAX.into()), report);
            FactType::Int { min: min as i64, max: max as i64, clamp: fact.clamp }
        }
        draft::FactType::Scalar => {
            let (min, max) = bounds(fact, (f64::MIN, f64::MAX), report);
            FactType::Scalar { min, max }
        }
        draft::FactType::Enum(values) => {
            if values.is_empty() {
                report.invalid("values", "an enum needs at least one value");
            }
            report.distinct("values", values, |value| value);
            FactType::Enum { values: values.clone() }
        }
    }
}

fn bounds(fact: &draft::Fact, widest: (f64, f64), report: &mut Report) -> (f64, f64) {
    let mut bound = |key, stated: Option<f64>| {
        let bound = stated.filter(|&bound| report.finite(key, bound))?;
        if fact.kind == draft::FactType::Int && libm::trunc(bound) != bound {
            let cause = Cause::NotAValue { fact: fact.name.clone(), kind: "int", found: bound.into() };
            return report.at(key, |report| report.refuse(cause));
        }
        if fact.kind == draft::FactType::Int && bound.abs() > LARGEST_INT {
            report.invalid(key, format!("an int's {key} must be within {LARGEST_INT} of 0"));
            return None;
        }
        Some(bound)
    };
    let (min, max) = (bound("min", fact.min).unwrap_or(widest.0), bound("max", fact.max).unwrap_or(widest.1));
    if min > max {
        let (key, other) = if fact.min.is_some() { ("min", "max") } else { ("max", "min") };
        let other = if fact.min.and(fact.max).is_some() { report.path_to(&[Segment::Key(other)]) } else { Vec::new() };
        report.at(key, |report| report.conflict(other, Cause::InvalidValue(format!("min {min} is above max {max}"))));
        return widest;
    }
    (min, max)
}

/// Checks the keys that only some facts may have.
fn options(fact: &draft::Fact, kind: &FactType, report: &mut Report) {
    let (number, scalar) = (kind.bounds().is_some(), fact.kind == draft::FactType::Scalar);
    for (key, misplaced, owner) in [
        ("min", fact.min.is_some() && !number, "an int or a scalar"),
        ("max", fact.max.is_some() && !number, "an int or a scalar"),
        ("clamp", fact.clamp && !number, "an int"),
        ("precision", fact.precision.is_some() && !scalar, "a scalar"),
    ] {
        if misplaced {
            let text = format!("only {owner} takes {key}, and {:?} is of type {}", fact.name, kind.name());
            report.at(key, |report| report.add(Cause::TypeMismatch(text)));
        }
    }
    if fact.filter.is_some() && !scalar {
        report.at("filter", |report| report.add(Cause::FilterOnNonScalar(fact.name.clone())));
    }
    if let Some(step) = fact.precision.filter(|&step| scalar && !(step.is_finite() && step > 0.0)) {
        report.invalid("precision", format!("precision must be above 0, not {step}"));
    }
    match fact.lag {
        Some(_) if !fact.sensed => report.invalid("lag", "only a sensed fact has a lag"),
        Some(lag) => report.not_negative("lag", lag),
        None => {}
    }
    match fact.sensor {
        Some(Sensor::Every(interval)) if !interval.is_finite() || seconds(interval).is_zero() => {
            report.invalid("sensor", format!("a sensor's interval must be a microsecond or more, not {interval} s"));
        }
        Some(Sensor::Lazy | Sensor::Shared) if fact.squad => {
            report.invalid("sensor", "a squad's fact can have a periodic sensor, but not a lazy or shared one");
        }
        _ => {}
    }
}

/// Checks the latches, links their facts to them, and settles each output's initial value.
pub(super) fn latches(draft: &Draft, facts: &mut [FactDef], names: &NameIndex, report: &mut Report) -> Vec<LatchDef> {
    report.each("latches", &draft.latches, |report, index, latch| {
        let find = |name| names.position(facts, |fact| &fact.name, name).map(|at| &facts[at]);
        let source = report.at("source", |report| source(find(&latch.source), &latch.source, report));
        let output = report.at("output", |report| output(find(&latch.output), &latch.output, report));
        report.finite("enter", latch.enter);
        report.finite("exit", latch.exit);

        facts[output?.index()].latched_by = Some(index);
        let checked = LatchDef { source: source?, output: output?, enter: latch.enter, exit: latch.exit };
        let (source, output) = (checked.source.index(), checked.output.index());
        facts[source].latches.push(index);

        let from_source = draft.facts[source].initial.as_ref().and_then(draft::Literal::number);
        let derived = from_source.filter(|_| draft.facts[output].initial.is_none()).map(|it| checked.next(false, it));
        if let Some(initial) = latch.initial.or(derived) {
            facts[output].initial = Value::Bool(initial);
        }
        Some(checked)
    })
}

fn source(fact: Option<&FactDef>, name: &str, report: &mut Report) -> Option<FactId> {
    match fact {
        None => report.add(Cause::LatchUnknownSource(name.into())),
        Some(fact) if fact.kind.bounds().is_some() => return Some(fact.id),
        Some(fact) => report.conflict(declaration(fact), Cause::LatchSourceNotNumeric(name.into())),
    }
    None
}

fn output(fact: Option<&FactDef>, name: &str, report: &mut Report) -> Option<FactId> {
    match fact {
        Some(&FactDef { latched_by: Some(first), .. }) => {
            let first = vec![Segment::Key("latches"), Segment::Index(first as usize), Segment::Key("output")];
            report.conflict(first, Cause::LatchDuplicateOutput(name.into()));
        }
        Some(fact) if fact.kind == FactType::Bool => return Some(fact.id),
        _ => report.conflict(fact.map(declaration).unwrap_or_default(), Cause::LatchBadOutput(name.into())),
    }
    None
}
