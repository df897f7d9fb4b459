//! What counts as a flap and as a switch, in a simulation and in a recording alike.

use std::collections::BTreeMap;
use std::time::Duration;

/// Tells one agent's flaps and switches from its events.
///
/// A `Key` stands for an action among actions, or a goal among goals.
#[derive(Debug, Default)]
pub struct FlapDetector<Key> {
    last_goal: Option<Key>,
    /// When each action was interrupted, if its latest run was.
    interrupted: BTreeMap<Key, Duration>,
}

impl<Key: Ord> FlapDetector<Key> {
    /// Notes that a goal is active, and says whether that is a switch.
    pub fn adopt(&mut self, goal: Key) -> bool {
        let last = self.last_goal.replace(goal);
        last.is_some() && last != self.last_goal
    }

    /// Whether any goal has been active.
    pub fn has_had_goal(&self) -> bool {
        self.last_goal.is_some()
    }

    /// Notes that an action was interrupted.
    pub fn interrupt(&mut self, action: Key, now: Duration) {
        self.interrupted.insert(action, now);
    }

    /// Notes that an action started, and says whether that is a flap. It is none if a save has set the clock back.
    pub fn start(&mut self, action: &Key, now: Duration, flap_window: Duration) -> bool {
        let since = self.interrupted.remove(action).and_then(|then| now.checked_sub(then));
        since.is_some_and(|since| since <= flap_window)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flap_is_one_start_within_the_window_after_an_interruption() {
        let second = Duration::from_secs;
        for (start, is_flap) in [(9, false), (10, true), (12, true), (13, false)] {
            let mut detector = FlapDetector::default();
            detector.interrupt("walk", second(10));
            assert!(!detector.start(&"run", second(start), second(2)));
            assert_eq!(detector.start(&"walk", second(start), second(2)), is_flap, "at {start}");
            assert!(!detector.start(&"walk", second(start), second(2)));
        }
    }

    #[test]
    fn neither_the_first_goal_nor_the_same_again_is_a_switch() {
        let mut detector = FlapDetector::default();
        assert_eq!(
            ["patrol", "patrol", "chase", "patrol"].map(|goal| detector.adopt(goal)),
            [false, false, true, true]
        );
    }
}
