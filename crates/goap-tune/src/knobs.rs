//! What can be turned, and the values that are worth trying.

use std::fmt;

use goap_core::definition::{FactDef, FactType, LatchDef};
use goap_core::{Definition, FactId};
use goap_schema::scenario::{Noise, Run, Sensor, Signal};

const MOMENTUM: [f64; 10] = [0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0];
const COMMIT_SECONDS: [f64; 7] = [0.0, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0];
const ALPHAS: [f64; 8] = [1.0, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1, 0.05];
/// A band's widths, as multiples of its present width and of its source's noise.
const WIDENINGS: [f64; 5] = [0.5, 1.5, 2.0, 3.0, 4.0];
const NOISE_WIDTHS: [f64; 5] = [1.0, 1.5, 2.0, 3.0, 5.0];

/// A new value for one knob.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// A new `momentum_bonus`.
    MomentumBonus(f64),
    /// A new `min_commit_time`.
    MinCommitTime(f64),
    /// A new `alpha` for a fact, which gets a filter if it has none.
    #[non_exhaustive]
    Alpha {
        /// The fact's name.
        fact: String,
        /// The new value.
        alpha: f64,
    },
    /// A new band for a latch, about the same middle.
    #[non_exhaustive]
    Band {
        /// The name of the latch's output.
        output: String,
        /// The new `enter`.
        enter: f64,
        /// The new `exit`.
        exit: f64,
    },
}

/// Names are quoted, with control characters escaped.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MomentumBonus(bonus) => write!(f, "momentum_bonus {bonus}"),
            Self::MinCommitTime(seconds) => write!(f, "min_commit_time {seconds}"),
            Self::Alpha { fact, alpha } => write!(f, "alpha {alpha} on {fact:?}"),
            Self::Band { output, enter, exit } => write!(f, "enter {enter} and exit {exit} for {output:?}"),
        }
    }
}

/// The values of one knob, other than its present one.
pub(crate) type Knob = Vec<Change>;

pub(crate) fn find(run: &Run) -> Vec<Knob> {
    let (definition, sensors) = (&run.stages[0].definition, &run.stages[0].sensors);
    let settings = definition.settings();
    let noise_of = |fact: FactId| sensors.iter().filter(|it| it.fact == fact).map(noise).fold(0.0, f64::max);

    // A commit time near the flap window would hide flaps from the count without stopping them.
    let longest_commit = run.setup.flap_window.as_secs_f64() / 2.0;
    let commit_times = others(&COMMIT_SECONDS, settings.min_commit_time).filter(|&seconds| seconds <= longest_commit);
    let mut knobs: Vec<Knob> = vec![
        others(&MOMENTUM, settings.momentum_bonus).map(Change::MomentumBonus).collect(),
        commit_times.map(Change::MinCommitTime).collect(),
    ];
    let scalars = definition.facts().iter().filter(|fact| matches!(fact.kind, FactType::Scalar { .. }));
    knobs.extend(scalars.filter(|fact| fact.filter.is_some() || noise_of(fact.id) > 0.0).map(alphas));
    knobs.extend(definition.latches().iter().map(|latch| bands(definition, latch, noise_of(latch.source))));
    knobs
}

fn others(values: &[f64], present: f64) -> impl Iterator<Item = f64> {
    values.iter().copied().filter(move |&value| value != present)
}

fn alphas(fact: &FactDef) -> Knob {
    others(&ALPHAS, fact.smoothing().unwrap_or(1.0))
        .map(|alpha| Change::Alpha { fact: fact.name.clone(), alpha })
        .collect()
}

fn bands(definition: &Definition, latch: &LatchDef, noise: f64) -> Knob {
    let (middle, width) = (latch.enter.midpoint(latch.exit), (latch.exit - latch.enter).abs());
    let mut widths = [WIDENINGS.map(|times| times * width), NOISE_WIDTHS.map(|times| times * noise)].concat();
    widths.retain(|width| width.is_normal());
    widths.sort_by(f64::total_cmp);

    let output = &definition[latch.output].name;
    let edges = |width: f64| {
        let half = if latch.is_inverse() { -width / 2.0 } else { width / 2.0 };
        (tidy(middle - half, width), tidy(middle + half, width))
    };
    let changed = widths.into_iter().map(edges).filter(|&edges| edges != (latch.enter, latch.exit));
    let mut knob: Knob = changed.map(|(enter, exit)| Change::Band { output: output.clone(), enter, exit }).collect();
    knob.dedup();
    knob
}

/// Rounds a band's edge to what a person would type: two digits of the band's width.
fn tidy(edge: f64, width: f64) -> f64 {
    let decimals = (1.0 - width.log10().floor()).max(0.0) as usize;
    format!("{edge:.decimals$}").parse().unwrap_or(edge)
}

/// Roughly how far a sensor's readings stray. For a recording, that is the typical step from one to the next.
fn noise(sensor: &Sensor) -> f64 {
    let readings: Vec<f64> = match &sensor.signal {
        Signal::Samples(samples) => samples.iter().filter_map(|value| value.number()).collect(),
        Signal::Recorded(rows) => rows.iter().filter_map(|(_, value)| value.number()).collect(),
        _ => Vec::new(),
    };
    let mut steps: Vec<f64> = readings.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
    steps.sort_by(f64::total_cmp);
    let recorded = steps.get(steps.len() * 3 / 4).copied().unwrap_or(0.0);
    recorded.max(match sensor.noise {
        Some(Noise::Uniform(half_width)) => half_width,
        Some(Noise::Gaussian(sigma)) => 2.0 * sigma,
        _ => 0.0,
    })
}
