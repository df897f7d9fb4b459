//! Utility curves choose between attack and defence, and the planner works out how: an attack needs three team-mates
//! to throw, and a tackle needs empty arms.

use std::time::Duration;

use goap_core::{Agent, Event, Game, Mind, Outcome, Planner, Status, Step};
use goap_validate::load;

use crate::stage::done_if;
use crate::{FRAME, Result, Stage, fixture};

const PITCH_METRES: f64 = 40.0;
const BALL_METRES_PER_SECOND: f64 = 4.0;

struct Pitch<'a> {
    stage: &'a mut Stage,
    ball_distance: f64,
    score: u32,
}

impl Game for Pitch<'_> {
    fn tick(&mut self, _: &mut (), _: Step<'_>, elapsed: Duration) -> Status {
        done_if(elapsed.as_secs() >= 1)
    }

    fn exit(&mut self, _: &mut (), step: Step<'_>, outcome: Outcome) {
        match (step.kind(), outcome) {
            ("throw", Outcome::Succeeded) => self.score += 1,
            ("tackle", Outcome::Succeeded) => self.ball_distance = PITCH_METRES,
            _ => {}
        }
    }

    fn event(&mut self, _: &mut (), mind: &Mind, event: Event<'_>) {
        if let Event::GoalChanged { .. } = event {
            let goals = mind.definition().goals().iter();
            let scores: Vec<_> = goals.map(|it| format!("{} {:.2}", it.name, mind.state().score(it.id))).collect();
            self.stage.say(format!("The ball is {:.0} m out: {}.", self.ball_distance, scores.join(", ")));
        }
        self.stage.tell(mind, event);
    }
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let giant = load(fixture("ball-game.goap.json"))?;
    let ball_distance = giant.fact::<f64>("ball_distance")?;
    let (mut agent, mut planner) = (Agent::new(&giant), Planner::new());

    stage.scene("A giant throws team-mates at the goal, while the other side brings the ball up");
    let mut pitch = Pitch { stage, ball_distance: PITCH_METRES, score: 0 };
    while let Some(now) = pitch.stage.frame_before(12.5) {
        agent.set(ball_distance, pitch.ball_distance)?;
        agent.tick(now, &mut planner, &mut pitch);
        pitch.ball_distance -= BALL_METRES_PER_SECOND * FRAME.as_secs_f64();
    }
    pitch.stage.print(format!("The giant scored {} times.", pitch.score));
    Ok(())
}
