//! The states that meet some conditions, and what numbers and scores can be in them.

use goap_core::definition::{Condition, FactType, GoalDef, Response};
use goap_core::{Definition, FactId};

use crate::Analysis;
use crate::formula::Formula;
use crate::set::{self, Code};

/// The states in which some conditions hold and others do not.
#[derive(Clone)]
pub struct States<'a> {
    analysis: &'a Analysis<'a>,
    pub(crate) formula: Formula,
}

/// A value at which a number leaves some states.
#[derive(Clone, Copy)]
pub struct Threshold {
    /// The int or scalar.
    pub fact: FactId,
    /// The last value inside.
    pub value: f64,
    /// 1 if the number leaves by rising, and -1 if by falling.
    pub direction: f64,
}

impl Analysis<'_> {
    /// The states that meet a condition.
    pub fn states(&self, condition: &Condition) -> States<'_> {
        States { analysis: self, formula: self.now().formula(condition, true) }
    }

    /// The states in which a goal is a candidate.
    pub fn candidacy(&self, goal: &GoalDef) -> States<'_> {
        self.states(&goal.when).with(&goal.wants, false)
    }

    /// The least and the greatest score of a goal, where each fact lies within `bounds`.
    pub fn scores(&self, goal: &GoalDef, bounds: &dyn Fn(FactId) -> (f64, f64)) -> (f64, f64) {
        goal.score.considerations.iter().fold((goal.score.base, goal.score.base), |(low, high), it| {
            // A factor's extremes are at the ends of the range, or next to one of the points.
            let (min, max) = bounds(it.fact);
            let points = if let Response::Points(points) = &it.response { &points[..] } else { &[] };
            let is_scalar = matches!(self.definition[it.fact].kind, FactType::Scalar { .. });
            let beside = points.iter().flat_map(|&[x, _]| if is_scalar { [x, x] } else { [x.floor(), x.ceil()] });
            let factors = beside.chain([min, max]).map(|value| it.response.at(value.clamp(min, max)));
            (low * factors.clone().fold(f64::MAX, f64::min), (high * factors.fold(0.0, f64::max)).min(f64::MAX))
        })
    }
}

impl States<'_> {
    /// Those of them in which a condition holds, or does not.
    pub fn with(&self, condition: &Condition, holds: bool) -> Self {
        let now = self.analysis.now();
        Self { formula: now.all(vec![self.formula.clone(), now.formula(condition, holds)]), ..*self }
    }

    /// Those of them in which a goal is a candidate.
    pub fn with_candidate(&self, goal: &GoalDef) -> Self {
        self.with(&goal.when, true).with(&goal.wants, false)
    }

    /// Whether it is proved that there are none.
    pub fn is_empty(&self) -> bool {
        self.analysis.refutes(vec![self.formula.clone()])
    }

    /// Bounds on a bool, int or scalar in them.
    pub fn bounds(&self, fact: FactId) -> (f64, f64) {
        let definition = self.analysis.definition;
        let (low, high) = self.formula.hull(fact.into(), definition);
        (number(definition, fact, low), number(definition, fact, high))
    }

    /// Bounds on a goal's score in them.
    pub fn scores(&self, goal: &GoalDef) -> (f64, f64) {
        self.analysis.scores(goal, &|fact| self.bounds(fact))
    }

    /// Each end of a range of an int or scalar that the conditions test.
    pub fn thresholds(&self) -> Vec<Threshold> {
        let (definition, mut found) = (self.analysis.definition, Vec::new());
        self.formula.for_each_test(&mut |test| {
            let Formula::Member(variable, set) = test else { return };
            let (fact, (least, most)) = (variable.fact, set::domain(&definition[variable.fact]));
            for &(low, high) in set.runs().iter().filter(|_| definition[fact].kind.bounds().is_some()) {
                let threshold = |end, direction| Threshold { fact, value: number(definition, fact, end), direction };
                found.extend((low != least).then(|| threshold(low, -1.0)));
                found.extend((high != most).then(|| threshold(high, 1.0)));
            }
        });
        found
    }
}

fn number(definition: &Definition, fact: FactId, code: Code) -> f64 {
    set::value(&definition[fact], code).number().unwrap_or_default()
}
