//! How a run compares with the switches that should happen.

use std::time::Duration;

use goap_sim::{Count, RunReport};

/// Fewer interruptions than this may be bad luck.
const LIVELOCK_INTERRUPTIONS: u64 = 4;

/// From some time on, a goal should be active.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Switch {
    /// In seconds. At 0 it names the first goal, which is not counted as a switch.
    pub at: f64,
    /// The goal's name.
    pub goal: String,
}

impl Switch {
    /// A switch to a goal at so many seconds.
    pub fn new(at: f64, goal: impl Into<String>) -> Self {
        Self { at, goal: goal.into() }
    }
}

/// How a setting does, over some runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Flaps per agent in a run.
    pub flaps: f64,
    /// Loops per agent in a run. Noise hides loops from the count, so this is at least that of the run without it.
    pub loops: f64,
    /// The mean of the seconds by which real switches came late.
    pub delay: f64,
    /// The most seconds by which one came late.
    pub worst_delay: f64,
    /// Real switches that never came, in all the runs.
    pub missed: u64,
    /// Switches per run beyond the real ones.
    pub stray_switches: f64,
    /// How many runs there were, each with a seed of its own.
    pub seeds: u64,
}

/// The goals that a run adopted, in order. Spells without a goal do not count.
pub(crate) fn adoptions(report: &RunReport) -> Vec<Switch> {
    let dt = report.run().setup().dt.as_micros() as f64;
    let adopted =
        report.timeline().iter().filter_map(|it| Some(Switch::new(it.tick as f64 * dt / 1e6, it.goal.as_ref()?)));
    let mut adoptions: Vec<_> = adopted.collect();
    adoptions.dedup_by(|later, earlier| later.goal == earlier.goal);
    adoptions
}

/// A run's loops. If nothing succeeds any more, though any action could have twice over, each interruption since counts
/// as one: work that is dropped too slowly to count as flaps is a livelock all the same.
fn loops(report: &RunReport, longest_action: Duration) -> u64 {
    let (setup, dropped) = (report.run().setup(), report.dropped_since_success());
    let is_livelock = dropped >= LIVELOCK_INTERRUPTIONS * u64::from(setup.agents)
        && longest_action <= setup.duration.saturating_sub(report.last_success()) / 2;
    report.count(Count::Loops).max(if is_livelock { dropped } else { 0 })
}

impl Score {
    /// What tuning minimises.
    pub(crate) fn waste(&self) -> f64 {
        self.flaps + self.loops
    }

    pub(crate) fn of(report: &RunReport, real: &[Switch], longest_action: Duration) -> Self {
        let (adopted, agents) = (adoptions(report), f64::from(report.run().setup().agents));
        let delays = delays(&adopted, real);
        let came = || delays.iter().flatten();
        Self {
            flaps: report.count(Count::Flaps) as f64 / agents,
            loops: loops(report, longest_action) as f64 / agents,
            delay: came().fold(0.0, |total, delay| total + delay) / came().count().max(1) as f64,
            worst_delay: came().copied().fold(0.0, f64::max),
            missed: (delays.len() - came().count()) as u64,
            stray_switches: adopted.len().saturating_sub(delays.len() + 1) as f64,
            seeds: 1,
        }
    }

    /// The score over the runs of both.
    pub(crate) fn and(self, other: Self) -> Self {
        let seeds = self.seeds + other.seeds;
        let mean = |ours: f64, theirs: f64| (ours * self.seeds as f64 + theirs * other.seeds as f64) / seeds as f64;
        Self {
            flaps: mean(self.flaps, other.flaps),
            loops: mean(self.loops, other.loops),
            delay: mean(self.delay, other.delay),
            worst_delay: self.worst_delay.max(other.worst_delay),
            missed: self.missed + other.missed,
            stray_switches: mean(self.stray_switches, other.stray_switches),
            seeds,
        }
    }

    /// Rounded to millionths, so that equal means compare as equal and print as they should.
    pub(crate) fn rounded(self) -> Self {
        let [flaps, loops, delay, worst_delay, stray_switches] =
            [self.flaps, self.loops, self.delay, self.worst_delay, self.stray_switches]
                .map(|it| (it * 1e6).round() / 1e6);
        Self { flaps, loops, delay, worst_delay, stray_switches, ..self }
    }
}

/// How late each real switch came, or `None` if its goal was not active before the next one was due. A switch that is
/// late gives the one after it as much more time.
fn delays(adopted: &[Switch], real: &[Switch]) -> Vec<Option<f64>> {
    let mut slack = 0.0;
    let delay = |(position, switch): (usize, &Switch)| {
        let deadline = real.get(position + 1).map_or(f64::INFINITY, |next| next.at + slack);
        let active = adopted.partition_point(|it| it.at <= switch.at).saturating_sub(1);
        let came = adopted[active..].iter().take_while(|it| it.at < deadline).find(|it| it.goal == switch.goal);
        let delay = came.map(|it| (it.at - switch.at).max(0.0));
        slack = delay.unwrap_or(0.0);
        delay
    };
    real.iter().enumerate().filter(|(_, switch)| switch.at > 0.0).map(delay).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_switch_is_on_time_late_or_missed() {
        let switches = |list: &[(f64, &str)]| Vec::from_iter(list.iter().map(|&(at, goal)| Switch::new(at, goal)));
        let real = switches(&[(0.0, "patrol"), (10.0, "chase"), (15.0, "patrol")]);
        let delays = |adopted: &[(f64, &str)]| delays(&switches(adopted), &real);

        assert_eq!(delays(&[(0.0, "patrol"), (10.5, "chase"), (15.25, "patrol")]), [Some(0.5), Some(0.25)]);
        assert_eq!(delays(&[(0.0, "patrol"), (9.0, "chase"), (14.0, "patrol")]), [Some(0.0), Some(0.0)]);
        assert_eq!(delays(&[(0.0, "patrol"), (3.0, "chase"), (4.0, "patrol"), (16.0, "chase")]), [None, Some(0.0)]);
        assert_eq!(delays(&[(0.0, "chase")]), [Some(0.0), None]);
        assert_eq!(delays(&[]), [None, None]);
    }
}
