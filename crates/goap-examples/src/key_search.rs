//! An agent plans with what it has sensed, not with what is so. It has no way out until it has seen the key, so it
//! searches. A periodic sensor is its eyes, and a lazy one is a path query.

use std::time::Duration;

use goap_core::definition::FactDef;
use goap_core::{Agent, Event, Game, Mind, Planner, Status, Step, Value};
use goap_validate::load;

use crate::stage::done_if;
use crate::{FRAME, Result, Stage, fixture};

const KEY_HANDLE: u64 = 7;
/// Metres along the corridor.
const KEY_AT: f64 = 8.0;
const CORRIDOR_METRES: f64 = 14.0;
const SIGHT_METRES: f64 = 2.1;
const METRES_PER_SECOND: f64 = 2.0;

struct Body {
    walked: f64,
    blind_until: Duration,
}

impl Body {
    /// It walks to the corridor's end, and back.
    fn position(&self) -> f64 {
        CORRIDOR_METRES - (self.walked % (2.0 * CORRIDOR_METRES) - CORRIDOR_METRES).abs()
    }
}

struct Corridor<'a> {
    stage: &'a mut Stage,
    looks: u32,
    path_queries: u32,
}

impl Game<Body> for Corridor<'_> {
    fn sense(&mut self, body: &mut Body, _: &Mind, fact: &FactDef) -> Option<Value> {
        match fact.name.as_str() {
            "key" => {
                self.looks += 1;
                let sees = self.stage.now() >= body.blind_until && (body.position() - KEY_AT).abs() <= SIGHT_METRES;
                // `None` leaves the fact alone, so a key that was seen is remembered.
                sees.then_some(Some(KEY_HANDLE).into())
            }
            "has_path" => {
                self.path_queries += 1;
                Some(true.into())
            }
            _ => None,
        }
    }

    fn tick(&mut self, body: &mut Body, step: Step<'_>, elapsed: Duration) -> Status {
        if step.kind() == "search" {
            body.walked += METRES_PER_SECOND * FRAME.as_secs_f64();
            return Status::Running;
        }
        done_if(elapsed.as_secs() >= 1)
    }

    fn event(&mut self, _: &mut Body, mind: &Mind, event: Event<'_>) {
        self.stage.tell(mind, event);
    }
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let seeker = load(fixture("seeker.goap.json"))?;
    let mut planner = Planner::new();

    for (title, blind_seconds) in [
        ("The key lies 8 m down a corridor", 0),
        ("Blinded for 6 s, it walks past the key and finds it on the way back", 6),
    ] {
        stage.scene(title);
        let body = Body { walked: 0.0, blind_until: Duration::from_secs(blind_seconds) };
        let mut agent = Agent::with(&seeker, body, ());
        let mut corridor = Corridor { stage, looks: 0, path_queries: 0 };
        while let Some(now) = corridor.stage.frame_before(12.0) {
            agent.tick(now, &mut planner, &mut corridor);
        }
        let Corridor { looks, path_queries, .. } = corridor;
        stage.print(format!("In 120 frames it looked {looks} times, and asked for a path {path_queries} times."));
    }
    Ok(())
}
