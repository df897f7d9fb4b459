//! The file knows of no bush. While planning, a hook picks the nearest that is ripe and prices the walk; the executor
//! then reads that same bush from its step.

use std::time::Duration;

use goap_core::{Agent, Answer, Fact, Game, Planner, Question, Status, Step};
use goap_validate::load;

use crate::stage::done_if;
use crate::{FRAME, Result, Stage, fixture};

/// Metres east and north.
pub type Position = [f64; 2];

/// Where the forager starts.
pub const START: Position = [50.0, 50.0];
const METRES_PER_SECOND: f64 = 2.0;

/// Where the bushes grow. A bush's handle is its place in this list.
pub fn bushes() -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..200).map(|_| [100.0 * random.f64(), 100.0 * random.f64()]).collect()
}

struct Meadow<'a> {
    stage: &'a mut Stage,
    /// `None` once a bush has been picked.
    ripe: Vec<Option<Position>>,
    bush: Fact<Option<u64>>,
}

/// The actor, which is what the game keeps for each agent, is the forager's position.
impl Game<Position> for Meadow<'_> {
    fn ask(&mut self, &at: &Position, question: &mut Question<'_>) -> Answer {
        let distances = (0..).zip(&self.ripe).filter_map(|(handle, &bush)| Some((handle, distance(at, bush?))));
        match distances.min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((handle, metres)) if question.set(self.bush, Some(handle)).is_ok() => Answer::Costs(metres),
            _ => Answer::Impossible,
        }
    }

    fn tick(&mut self, at: &mut Position, step: Step<'_>, _: Duration) -> Status {
        match step.kind() {
            "go_to_bush" => self.walk(at, step),
            _ => self.pick(*at, step),
        }
        .unwrap_or(Status::Failed)
    }
}

impl Meadow<'_> {
    /// Walks towards the bush that the hook chose, unless that is gone.
    fn walk(&self, at: &mut Position, step: Step<'_>) -> Option<Status> {
        let target = self.ripe[step.aim(self.bush)?? as usize]?;
        let share = (METRES_PER_SECOND * FRAME.as_secs_f64() / distance(*at, target)).min(1.0);
        *at = [0, 1].map(|axis| at[axis] + share * (target[axis] - at[axis]));
        Some(done_if(share == 1.0))
    }

    /// The walk's success has written its target to the fact.
    fn pick(&mut self, [east, north]: Position, step: Step<'_>) -> Option<Status> {
        let handle = step.mind().get(self.bush)??;
        self.ripe[handle as usize].take()?;
        self.stage.say(format!("picks bush {handle} at ({east:.1}, {north:.1})"));
        Some(Status::Succeeded)
    }
}

fn distance(from: Position, to: Position) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let forager = load(fixture("forager.goap.json"))?;
    let (mut agent, mut planner) = (Agent::with(&forager, START, ()), Planner::new());

    stage.scene("A forager at (50, 50) wants five handfuls from a meadow of 200 bushes");
    let mut meadow = Meadow { stage, ripe: bushes().into_iter().map(Some).collect(), bush: forager.fact("bush")? };
    while let Some(now) = meadow.stage.frame_before(30.0) {
        agent.tick(now, &mut planner, &mut meadow);
    }
    Ok(())
}
