//! Goals and their scores.

use goap_core::definition::{Curve, Response};
use goap_core::draft::{Condition, Consideration, Goal};

use super::keys;
use crate::fill::Fill;
use crate::{Fields, Json, Kind, Node, Problem, Report};

const UNIT_RANGE: [f64; 2] = [0.0, 1.0];

pub(super) fn goal(name: &str, fields: &Fields<'_>, report: &mut Report) -> Goal {
    let mut goal = Goal::new(name, Condition::ALWAYS).filled(fields, report);
    if let Some(node) = fields.get("score") {
        score(node, &mut goal, report);
    }
    goal
}

fn score(node: Node<'_>, goal: &mut Goal, report: &mut Report) {
    let fields = (node.json() == Json::Object).then(|| report.fields(node, &keys::SCORE)).flatten();
    let base = fields.as_ref().map_or(Some(node), |fields| fields.get("base"));
    goal.score = base.and_then(|base| report.number(base)).unwrap_or(goal.score);
    if let Some(list) = fields.and_then(|fields| report.list(fields.get("considerations")?)) {
        goal.considerations = list.map(|node| consideration(node, report)).collect();
    }
}

/// A broken part gets a stand-in, so that those after it keep their positions.
fn consideration(node: Node<'_>, report: &mut Report) -> Consideration {
    let fields = report.fields(node, &keys::CONSIDERATION);
    let fact = fields.as_ref().and_then(|it| it.require("fact", report)).and_then(|name| report.text(name));
    let response = fields.and_then(|fields| response(&fields, report));
    Consideration::new(fact.unwrap_or_default(), response.unwrap_or(Response::Range(UNIT_RANGE, Curve::Linear)))
}

fn response(fields: &Fields<'_>, report: &mut Report) -> Option<Response> {
    let Some(points) = fields.entry("points") else {
        let range = fields.get("range").and_then(|node| report.pair(node));
        let curve = fields.get("curve").and_then(|node| curve(node, report));
        return Some(Response::Range(range.unwrap_or(UNIT_RANGE), curve.unwrap_or_default()));
    };
    if let Some(extra) = fields.entry("range").or(fields.entry("curve")) {
        let message = format!("a consideration with \"points\" cannot have {} too", extra.key.describe());
        let problem = Problem::new(Kind::InvalidShape, extra.key.span(), message);
        report.add(problem.with_help("keep one of the two").with_related(points.key.span(), "the points"));
    }
    let list = report.list(points.value)?;
    if list.len() > 0 && list.clone().all(|item| item.number().is_some()) {
        return report.wrong_kind(points.value, "a list of pairs such as [[0, 1], [10, 0]]");
    }
    let points: Vec<_> = list.map(|point| report.pair(point)).collect();
    points.into_iter().collect::<Option<_>>().map(Response::Points)
}

fn curve(node: Node<'_>, report: &mut Report) -> Option<Curve> {
    let forms = "write \"linear\", { \"power\": 2 } or { \"logistic\": { \"steepness\": 10, \"midpoint\": 0.5 } }";
    let (kind, message) = match node.json() {
        Json::Text("linear") => return Some(Curve::Linear),
        Json::Text(_) => (Kind::InvalidValue, format!("{} is not a curve", node.describe())),
        Json::Object => {
            let before = report.len();
            let fields = report.fields(node, &keys::CURVE)?;
            match (fields.get("power"), fields.get("logistic")) {
                (Some(power), None) => return report.number(power).map(Curve::Power),
                (None, Some(shape)) => return logistic(shape, report),
                _ if report.len() > before => return None,
                _ => (Kind::InvalidShape, "a curve needs either \"power\" or \"logistic\"".into()),
            }
        }
        _ => (Kind::InvalidShape, format!("expected a curve, found {}", node.describe())),
    };
    report.refuse(Problem::new(kind, node.span(), message).with_help(forms))
}

fn logistic(node: Node<'_>, report: &mut Report) -> Option<Curve> {
    let fields = report.fields(node, &keys::LOGISTIC)?;
    let [steepness, midpoint] =
        ["steepness", "midpoint"].map(|key| fields.require(key, report).and_then(|node| report.number(node)));
    Some(Curve::Logistic { steepness: steepness?, midpoint: midpoint? })
}
