//! Facts, latches, resources and settings.

use goap_core::definition::{Sensor, Settings, TieBreak};
use goap_core::draft::{Fact, FactType, Latch, Resource};

use super::keys;
use super::merge::Merge;
use super::tables::Row;
use crate::{Fields, Json, Kind, Problem, Report};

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
    let mut number = |key| report.number(fields.get(key)?);
    (fact.min, fact.max, fact.lag, fact.precision) = (number("min"), number("max"), number("lag"), number("precision"));

    let mut flag = |key, default| fields.get(key).and_then(|node| report.boolean(node)).unwrap_or(default);
    fact.clamp = flag("clamp", false);
    fact.triggers_replan = flag("triggers_replan", true);
    // A broken `sensed` must not make `lag` a second mistake.
    fact.sensed = flag("sensed", fields.misspelt("sensed") || fields.get("sensed").is_some());
    fact.squad = flag("squad", false);
    fact.private = flag("private", false);

    fact.initial = fields.get("initial").and_then(|node| Row::Plain.literal(node, report));
    fact.filter = merge
        .nested(fields, "filter", "a filter", keys::FILTER, report)
        .map(|filter| filter.get("alpha").and_then(|alpha| report.number(alpha)).unwrap_or(Fact::DEFAULT_ALPHA));
    fact.sensor = sensor(fields, merge, report);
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
            let every = merge.nested(fields, "sensor", "a sensor", keys::SENSOR, report)?.require("every", report)?;
            report.number(every).map(Sensor::Every)
        }
        _ => report.wrong_kind(node, "\"lazy\", \"shared\" or { \"every\": SECONDS }"),
    }
}

/// A latch, unless it lacks a name. A broken threshold is NaN, of which no rule has anything to say.
pub(super) fn latch(fields: &Fields<'_>, report: &mut Report) -> Option<Latch> {
    let [source, output] = ["source", "output"].map(|key| fields.require(key, report).and_then(|it| report.text(it)));
    let [enter, exit] =
        ["enter", "exit"].map(|key| fields.require(key, report).and_then(|it| report.number(it)).unwrap_or(f64::NAN));
    let initial = fields.get("initial").and_then(|node| report.boolean(node));
    let mut latch = Latch::new(source?, output?, enter, exit);
    latch.initial = initial;
    Some(latch)
}

pub(super) fn resource(name: &str, fields: &Fields<'_>, report: &mut Report) -> Resource {
    Resource::new(name, fields.get("slots").and_then(|slots| report.whole(slots)).unwrap_or(1))
}

pub(super) fn settings(fields: &Fields<'_>, report: &mut Report) -> Settings {
    let mut settings = Settings::default();
    for (key, setting) in [
        ("momentum_bonus", &mut settings.momentum_bonus),
        ("min_commit_time", &mut settings.min_commit_time),
        ("retry_delay", &mut settings.retry_delay),
    ] {
        *setting = fields.get(key).and_then(|node| report.number(node)).unwrap_or(*setting);
    }
    let tie_breaks = [("order", TieBreak::Order), ("cost", TieBreak::Cost)];
    settings.tie_break = fields.get("tie_break").and_then(|node| report.choice(node, &tie_breaks)).unwrap_or_default();
    settings.max_plan_depth =
        fields.get("max_plan_depth").and_then(|node| report.whole(node)).unwrap_or(settings.max_plan_depth);
    settings.max_expansions =
        fields.get("max_expansions").and_then(|node| report.whole(node)).unwrap_or(settings.max_expansions);
    settings
}
