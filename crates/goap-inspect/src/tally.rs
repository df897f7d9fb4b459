//! Counting what an agent did, by the rules that the simulator counts by.

use std::ops::AddAssign;
use std::time::Duration;

use goap_sim::FlapDetector;
use serde::Serialize;

use goap_record::format::{Body, Keyframe, Line, Outcome};

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Counts {
    pub(crate) flaps: u64,
    pub(crate) loops: u64,
    pub(crate) goal_switches: u64,
    pub(crate) actions_started: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.flaps += other.flaps;
        self.loops += other.loops;
        self.goal_switches += other.goal_switches;
        self.actions_started += other.actions_started;
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) counts: Counts,
    detector: FlapDetector<String>,
}

impl Tally {
    /// Counts a line, and says whether it is a flap.
    pub(crate) fn add(&mut self, line: &Line, flap_window: Duration) -> bool {
        match &line.body {
            // The goal that it had when the recording began is no switch.
            Body::State(Keyframe { goal: Some(goal), .. }) if !self.detector.has_had_goal() => {
                _ = self.detector.adopt(goal.clone())
            }
            Body::GoalChanged { to: Some(goal), .. } => {
                self.counts.goal_switches += u64::from(self.detector.adopt(goal.clone()));
            }
            Body::Looped { .. } => self.counts.loops += 1,
            Body::ActionEnded { action, outcome: Some(Outcome::Interrupted), .. } => {
                self.detector.interrupt(action.clone(), line.time);
            }
            Body::ActionStarted { action, .. } => {
                let is_flap = self.detector.start(action, line.time, flap_window);
                self.counts.actions_started += 1;
                self.counts.flaps += u64::from(is_flap);
                return is_flap;
            }
            _ => {}
        }
        false
    }
}
