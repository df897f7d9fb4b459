//! Nobody tells a thief to fetch a key: it follows from the goal. One executor serves every row of a table.

use std::time::Duration;

use goap_core::{Agent, Event, Game, Mind, Planner, State, Status, Step};
use goap_validate::load;

use crate::stage::done_if;
use crate::{Result, Stage, fixture};

const METRES_PER_SECOND: f64 = 2.0;

struct Level<'a> {
    stage: &'a mut Stage,
}

impl Game for Level<'_> {
    fn tick(&mut self, _: &mut (), step: Step<'_>, elapsed: Duration) -> Status {
        let length = step.parameter("length").and_then(|length| length.number());
        done_if(elapsed.as_secs_f64() >= length.map_or(1.0, |length| length / METRES_PER_SECOND))
    }

    fn event(&mut self, _: &mut (), mind: &Mind, event: Event<'_>) {
        self.stage.tell(mind, event);
    }
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let mut planner = Planner::new();

    stage.scene("The gold is in the vault, and its key is in the store");
    let mut thief = Agent::new(&load(fixture("locked-door.goap.json"))?);
    while let Some(now) = stage.frame_before(10.0) {
        thief.tick(now, &mut planner, &mut Level { stage });
    }

    // The planner also works without an agent: to check that a level can be won, say.
    stage.scene("A dungeon whose keys lie behind other locked doors");
    let dungeon = load(fixture("dungeon.goap.json"))?;
    let plan = planner.plan(&dungeon, &State::new(&dungeon), dungeon.goal("be_crowned")?)?;
    for (number, step) in (1..).zip(plan.steps()) {
        stage.print(format!("{number:8}  {}", dungeon[step].name));
    }
    Ok(())
}
