use alloc::format;

use super::Scope;
use super::report::Report;
use crate::definition::{Consideration, Curve, GoalDef, GoalId, Response, Score};
use crate::draft::{self, Cause};

impl Scope<'_> {
    pub(super) fn goal(&self, goal: &draft::Goal, index: u32, report: &mut Report) -> GoalDef {
        report.not_negative("score", goal.score);
        let considerations = report.each("considerations", &goal.considerations, |report, _, consideration| {
            response(&consideration.response, report);
            let fact = self.number(&consideration.fact, report)?.id;
            Some(Consideration { fact, response: consideration.response.clone() })
        });
        GoalDef {
            id: GoalId { index, owner: self.owner },
            name: goal.name.clone(),
            wants: report.at("wants", |report| self.condition(&goal.wants, report)),
            when: report.at("when", |report| self.condition(&goal.when, report)),
            score: Score { base: goal.score, considerations: considerations.into() },
            priority: goal.priority,
            level: goal.level,
            private: goal.private,
        }
    }
}

fn response(response: &Response, report: &mut Report) {
    match *response {
        Response::Points(ref all) => points(all, report),
        Response::Range([from, to], shape) => {
            if report.finite("range", from) && report.finite("range", to) && from == to {
                report.invalid("range", format!("the range from {from} to {to} is empty"));
            }
            report.at("curve", |report| curve(shape, report));
        }
    }
}

fn curve(curve: Curve, report: &mut Report) {
    match curve {
        Curve::Linear => {}
        Curve::Power(exponent) => report.not_negative("power", exponent),
        Curve::Logistic { steepness, midpoint } => {
            report.finite("steepness", steepness);
            report.finite("midpoint", midpoint);
        }
    }
}

fn points(points: &[[f64; 2]], report: &mut Report) {
    if points.is_empty() {
        report.invalid("points", "a consideration needs at least one point");
    }
    let mut ordered = true;
    report.each("points", points, |report, index, &[x, y]| {
        let before = (index as usize).checked_sub(1).map(|previous| points[previous][0]);
        let text = match before {
            _ if !x.is_finite() || !y.is_finite() => format!("the point [{x}, {y}] is not finite"),
            _ if y < 0.0 => format!("a point's y must be 0 or more, not {y}"),
            Some(before) if ordered && x <= before => {
                ordered = false;
                format!("points must ascend in x, and {x} comes after {before}")
            }
            _ => return None,
        };
        report.refuse::<()>(Cause::InvalidValue(text))
    });
}
