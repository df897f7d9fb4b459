//! Facts and latches.

use goap_core::definition::Sensor;
use goap_core::draft::{Fact, FactType, Latch};

use super::keys;
use super::merge::Merge;
use crate::fill::Fill;
use crate::{Fields, Json, Kind, Node, Problem, Report};

const TYPES: &[(&str, FactType)] = &[
    ("bool", FactType::Bool),
    ("int", FactType::Int),
    ("scalar", FactType::Scalar),
    ("enum", FactType::Enum(Vec::new())),
    ("object", FactType::Object),
];

/// A fact, unless its type is unknown.
pub(super) fn fact<'a>(name: &str, fields: &Fields<'a>, merge: &Merge<'a>, report: &mut Report) -> Option<Fact> {
    let kind = kind(fields, report);
    let mut fact = Fact::new(name, FactType::Bool);
    // A broken `sensed` must not make `lag` a second mistake.
    fact.sensed = fields.misspelt("sensed") || fields.get("sensed").is_some();
    fact = fact.filled(fields, report);
    fact.filter = merge
        .nested(fields, "filter", &keys::FILTER, report)
        .map(|filter| filter.get("alpha").and_then(|alpha| report.number(alpha)).unwrap_or(Fact::DEFAULT_ALPHA));
    fact.sensor = sensor(fields, merge, report);
    fact.public = !fact.private && fields.get("private").is_some();
    fact.kind = kind?;
    Some(fact)
}

fn kind(fields: &Fields<'_>, report: &mut Report) -> Option<FactType> {
    let node = fields.require("type", report)?;
    let meant = match node.text() {
        Some("float" | "number" | "double" | "real" | "f32" | "f64") => Some("scalar"),
        Some("string" | "text") => Some("enum"),
        Some("entity" | "handle") => Some("object"),
        _ => None,
    };
    if meant.is_some() {
        let problem = Problem::new(Kind::InvalidValue, node.span(), format!("{} is not a type", node.describe()));
        return report.refuse(problem.with_suggestion(meant));
    }
    let kind = report.choice(node, TYPES)?;
    if let FactType::Enum(_) = kind {
        let list = fields.require("values", report)?;
        let values: Vec<_> = report.list(list)?.map(|value| report.text(value).map(String::from)).collect();
        return values.into_iter().collect::<Option<_>>().map(FactType::Enum);
    }
    // Either key may be the wrong one, so the fact's uses cannot be judged.
    let Some(values) = fields.entry("values") else { return Some(kind) };
    let problem = Problem::new(Kind::TypeMismatch, values.key.span(), "only an enum takes values")
        .with_help("remove them, or make the type \"enum\"");
    report.refuse(problem.with_related(node.span(), "the fact's type"))
}

fn sensor<'a>(fields: &Fields<'a>, merge: &Merge<'a>, report: &mut Report) -> Option<Sensor<f64>> {
    let node = fields.get("sensor")?;
    match node.json() {
        Json::Text(_) => report.choice(node, &[("lazy", Sensor::Lazy), ("shared", Sensor::Shared)]),
        Json::Object => {
            let every = merge.nested(fields, "sensor", &keys::SENSOR, report)?.require("every", report)?;
            report.number(every).map(Sensor::Every)
        }
        _ => report.wrong_kind(node, "\"lazy\", \"shared\" or { \"every\": SECONDS }"),
    }
}

/// A latch, unless it lacks a name. A broken threshold is NaN, of which no rule has anything to say.
pub(super) fn latch(fields: &Fields<'_>, report: &mut Report) -> Option<Latch> {
    let latch = Latch::new("", "", f64::NAN, f64::NAN).filled(fields, report);
    ["source", "output"].iter().all(|key| fields.get(key).and_then(Node::text).is_some()).then_some(latch)
}
