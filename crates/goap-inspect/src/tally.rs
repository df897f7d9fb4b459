//! Counting what an agent did, by the rules that the simulator counts by.

use std::collections::HashMap;
use std::ops::AddAssign;
use std::time::Duration;

use serde::Serialize;

use crate::format::{Body, Line, Outcome};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Counts {
    pub(crate) flaps: u64,
    pub(crate) goal_switches: u64,
    pub(crate) actions_started: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.flaps += other.flaps;
        self.goal_switches += other.goal_switches;
        self.actions_started += other.actions_started;
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) counts: Counts,
    last_goal: Option<String>,
    /// When each action whose latest run was interrupted ended.
    interrupted: HashMap<String, Duration>,
}

impl Tally {
    /// Counts a line, and says whether it is a flap.
    pub(crate) fn add(&mut self, line: &Line, flap_window: Duration) -> bool {
        match &line.body {
            Body::State(state) if self.last_goal.is_none() => self.last_goal.clone_from(&state.goal),
            Body::GoalChanged(change) if change.to.is_some() => {
                self.counts.goal_switches += u64::from(self.last_goal.is_some() && self.last_goal != change.to);
                self.last_goal.clone_from(&change.to);
            }
            Body::ActionEnded(ended) if ended.outcome == Some(Outcome::Interrupted) => {
                self.interrupted.insert(ended.action.clone(), line.time);
            }
            Body::ActionStarted(started) => {
                let ended = self.interrupted.remove(&started.action);
                let is_flap = ended.is_some_and(|ended| line.time.saturating_sub(ended) <= flap_window);
                self.counts.actions_started += 1;
                self.counts.flaps += u64::from(is_flap);
                return is_flap;
            }
            _ => {}
        }
        false
    }
}
