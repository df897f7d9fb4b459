//! The little of an engine that the stories need: a clock and a log.

use std::fmt::Display;
use std::time::Duration;

use goap_core::{Agent, Event, Game, Mind, Outcome, Planner, Status, Step, seconds};

/// The time from one frame to the next.
pub const FRAME: Duration = Duration::from_millis(100);

/// A clock and a log. It is also the simplest [`Game`]: every action takes a second, and events are told.
#[derive(Debug, Default)]
pub struct Stage {
    now: Duration,
    next_frame: Duration,
    log: String,
}

impl Stage {
    /// Writes a heading, and sets the clock to zero.
    pub fn scene(&mut self, title: impl Display) {
        if !self.log.is_empty() {
            self.print("");
        }
        self.print(title);
        self.set_clock(Duration::ZERO);
    }

    /// Makes `time` that of the next frame.
    pub fn set_clock(&mut self, time: Duration) {
        (self.now, self.next_frame) = (time, time);
    }

    /// Begins the next frame and gives its time, unless the clock has reached `end` seconds.
    pub fn frame_before(&mut self, end: f64) -> Option<Duration> {
        self.now = self.next_frame;
        (self.now < seconds(end)).then(|| {
            self.next_frame += FRAME;
            self.now
        })
    }

    /// Ticks an agent, with the stage as its game, until the clock reaches `end` seconds.
    pub fn play(&mut self, agent: &mut Agent, end: f64) {
        let mut planner = Planner::new();
        while let Some(now) = self.frame_before(end) {
            agent.tick(now, &mut planner, self);
        }
    }

    /// The time of this frame.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Writes a line.
    pub fn print(&mut self, line: impl Display) {
        self.log += &format!("{line}\n");
    }

    /// Writes a line with the time.
    pub fn say(&mut self, line: impl Display) {
        self.print(format!("{:6.1} s  {line}", self.now.as_secs_f64()));
    }

    /// Tells of plans, and of how actions end.
    pub fn tell(&mut self, mind: &Mind, event: Event<'_>) {
        match event {
            Event::PlanMade { goal, plan } => {
                let steps: Vec<_> = mind.plan().map(|action| action.name.as_str()).collect();
                self.say(format!("plan for {}: {} (cost {})", goal.name, steps.join(", "), plan.cost()));
            }
            Event::ActionEnded { step, outcome } => {
                let ending = if outcome == Outcome::Succeeded { "done" } else { outcome.name() };
                self.say(format!("  {} {ending}", step.action().name));
            }
            Event::NoPlan { reason } => self.say(format!("waits: {reason}")),
            _ => {}
        }
    }

    /// All that has been written.
    pub fn log(&self) -> &str {
        &self.log
    }
}

impl Game for Stage {
    fn tick(&mut self, _: &mut (), _: Step<'_>, elapsed: Duration) -> Status {
        done_if(elapsed >= Duration::from_secs(1))
    }

    fn event(&mut self, _: &mut (), mind: &Mind, event: Event<'_>) {
        self.tell(mind, event);
    }
}

/// The status of an action that cannot fail.
pub(crate) fn done_if(done: bool) -> Status {
    if done { Status::Succeeded } else { Status::Running }
}
