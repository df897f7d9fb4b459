use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Condition, Definition, FactId, FactType, GoalId};

/// Something that an agent can want.
#[derive(Debug)]
#[non_exhaustive]
pub struct GoalDef {
    /// Its id.
    pub id: GoalId,
    /// Its name.
    pub name: String,
    /// The condition that a plan must end in.
    pub wants: Condition,
    /// The goal is considered only while this holds.
    pub when: Condition,
    /// How much it is wanted.
    #[doc(hidden)]
    pub score: Score,
    /// Its tier; lower is more urgent.
    pub priority: i32,
    /// Which running actions it may interrupt at once.
    pub level: Level,
    /// Whether replication keeps it from clients.
    pub private: bool,
}

/// A goal interrupts the work of a lower level at once, whatever the commit time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Level {
    /// Everyday work.
    #[default]
    Normal,
    /// Interrupts everyday work.
    Urgent,
    /// Interrupts everything else.
    Critical,
}

impl Level {
    /// Every level, lowest first.
    pub const ALL: [Self; 3] = [Self::Normal, Self::Urgent, Self::Critical];

    /// The level as a file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Urgent => "urgent",
            Self::Critical => "critical",
        }
    }
}

/// A base score times every consideration.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Score {
    /// The score without considerations.
    pub base: f64,
    /// The factors, in the order in which they are applied.
    pub considerations: Box<[Consideration]>,
}

/// One factor of a score.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Consideration {
    /// The bool, int or scalar that it reads.
    pub fact: FactId,
    /// What it makes of the value.
    pub response: Response,
}

/// A function from a fact's value to a factor of a score.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Response {
    /// `[x, y]` points with x ascending: straight lines between them, and flat outside.
    Points(Vec<[f64; 2]>),
    /// A range `[from, to]`, which is mapped onto 0 to 1 and then bent by a curve.
    Range([f64; 2], Curve),
}

/// A curve over 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Curve {
    /// `x`
    #[default]
    Linear,
    /// `x` to this power.
    Power(f64),
    /// `1 / (1 + e^(-steepness (x - midpoint)))`
    Logistic {
        /// How sharply it rises.
        steepness: f64,
        /// Where it passes one half.
        midpoint: f64,
    },
}

impl Response {
    /// The factor for a fact's value.
    #[inline]
    pub fn at(&self, value: f64) -> f64 {
        match self {
            Self::Points(points) => interpolate(points, value),
            &Self::Range([from, to], curve) => {
                let x = fraction(value, from, to);
                match curve {
                    Curve::Linear => x,
                    Curve::Power(exponent) => libm::pow(x, exponent),
                    Curve::Logistic { steepness, midpoint } => 1.0 / (1.0 + libm::exp(-steepness * (x - midpoint))),
                }
            }
        }
    }
}

/// How far `value` is along the way, from 0 to 1, even where the differences overflow.
#[inline]
fn fraction(value: f64, from: f64, to: f64) -> f64 {
    let x = (value - from) / (to - from);
    if x > 0.0 { x.min(1.0) } else { 0.0 }
}

fn interpolate(points: &[[f64; 2]], x: f64) -> f64 {
    let (passed, ahead) = points.split_at(points.partition_point(|point| point[0] <= x));
    match (passed.last(), ahead.first()) {
        (Some(&[x0, y0]), Some(&[x1, y1])) => y0 + (y1 - y0) * fraction(x, x0, x1),
        (Some(&[_, y]), None) | (None, Some(&[_, y])) => y,
        (None, None) => 0.0,
    }
}

impl Score {
    /// The product is kept finite, so that a later factor of 0 gives 0 and not NaN.
    #[inline]
    fn product(&self, factor: impl FnMut(&Consideration) -> f64) -> f64 {
        self.considerations.iter().map(factor).fold(self.base, |score, factor| (score * factor).min(f64::MAX))
    }

    #[inline]
    pub(crate) fn at(&self, definition: &Definition, words: &[u64]) -> f64 {
        self.product(|it| it.response.at(definition.number(it.fact, words)))
    }

    /// Whether a consideration gives 0.
    pub(crate) fn is_vetoed(&self, definition: &Definition, words: &[u64]) -> bool {
        self.considerations.iter().any(|it| it.response.at(definition.number(it.fact, words)) <= 0.0)
    }

    /// The score with every factor at its highest. A curve has that at a bound of its fact, and points also at one of
    /// their own.
    pub(crate) fn highest(&self, definition: &Definition) -> f64 {
        self.product(|it| {
            let (min, max) = definition[it.fact].kind.bounds().unwrap_or((0.0, 1.0));
            let points = if let Response::Points(points) = &it.response { &points[..] } else { &[] };
            let is_whole = !matches!(definition[it.fact].kind, FactType::Scalar { .. });
            let near = |&[x, _]: &[f64; 2]| if is_whole { [libm::floor(x), libm::ceil(x)] } else { [x, x] };
            let values = points.iter().flat_map(near).chain([min, max]).map(|x| x.max(min).min(max));
            values.map(|value| it.response.at(value)).fold(0.0, f64::max)
        })
    }
}

impl GoalDef {
    /// Visits each fact that `when`, `wants` or the score reads, once per mention.
    #[doc(hidden)]
    pub fn for_each_read(&self, visit: &mut impl FnMut(FactId)) {
        self.when.for_each_fact(visit);
        self.wants.for_each_fact(visit);
        self.score.considerations.iter().for_each(|consideration| visit(consideration.fact));
    }
}
