//! A woodsman's hunger and fatigue creep up. Latches turn them into needs, and each plan uses what the last one left.

use std::time::Duration;

use goap_core::{Agent, Event, Game, Mind, Planner, Status, Step};
use goap_validate::load;

use crate::stage::done_if;
use crate::{FRAME, Result, Stage, fixture};

const RAIN: Duration = Duration::from_secs(50);

/// The executors. The agent itself writes an action's effects when it succeeds.
struct Camp<'a> {
    stage: &'a mut Stage,
}

impl Game for Camp<'_> {
    fn tick(&mut self, _: &mut (), step: Step<'_>, elapsed: Duration) -> Status {
        let takes = if step.kind() == "sleep" { 5 } else { 1 };
        done_if(elapsed.as_secs() >= takes)
    }

    fn event(&mut self, _: &mut (), mind: &Mind, event: Event<'_>) {
        self.stage.tell(mind, event);
    }
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let woodsman = load(fixture("woodsman.goap.json"))?;
    let fire = woodsman.fact::<bool>("fire")?;
    let rise_per_second = [(woodsman.fact::<f64>("hunger")?, 0.02), (woodsman.fact("fatigue")?, 0.015)];
    let (mut agent, mut planner) = (Agent::new(&woodsman), Planner::new());

    stage.scene("A day in the woods");
    let mut frames = 0;
    while let Some(now) = stage.frame_before(75.0) {
        for (need, rate) in rise_per_second {
            agent.set(need, agent.get(need).unwrap_or_default() + rate * FRAME.as_secs_f64())?;
        }
        if now == RAIN {
            stage.say("Rain puts the fire out.");
            agent.set(fire, false)?;
        }
        agent.tick(now, &mut planner, &mut Camp { stage });
        frames += 1;
    }
    stage.print(format!("He made {} decisions in {frames} frames.", agent.decisions()));
    Ok(())
}
