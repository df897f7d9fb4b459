//! External dispatch: the agent calls no executor. The game's own state machine reads the running step, carries it
//! out, and reports back with the step's ticket.

use std::time::Duration;

use goap_core::{Agent, Planner, Status, Step, Ticket};
use goap_validate::load;

use crate::{Result, Stage, fixture};

const DOOR_OPENS: Duration = Duration::from_millis(5200);

#[derive(Clone, Copy, Debug)]
enum Motion {
    Idle,
    Walking { metres_left: f64 },
    Animating { frames_left: u32 },
}

struct Body {
    /// The run that `motion` is for.
    ticket: Option<Ticket>,
    motion: Motion,
    clumsy: bool,
}

impl Body {
    fn begin(&mut self, step: Option<Step<'_>>) {
        self.ticket = step.map(Step::ticket);
        self.motion = match step.map(|step| step.parameter("length").and_then(|length| length.number())) {
            Some(Some(metres_left)) => Motion::Walking { metres_left },
            Some(None) => Motion::Animating { frames_left: 8 },
            None => Motion::Idle,
        };
    }

    fn update(&mut self) -> Status {
        match &mut self.motion {
            Motion::Walking { metres_left } if *metres_left > 0.0 => *metres_left -= 0.5,
            Motion::Animating { frames_left } if *frames_left > 0 => *frames_left -= 1,
            Motion::Animating { .. } if std::mem::take(&mut self.clumsy) => return Status::Failed,
            Motion::Walking { .. } | Motion::Animating { .. } => return Status::Succeeded,
            Motion::Idle => {}
        }
        Status::Running
    }
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let thief = load(fixture("locked-door.goap.json"))?;
    let door_open = thief.fact::<bool>("door_open")?;
    let (mut agent, mut planner) = (Agent::new(&thief), Planner::new());
    let mut body = Body { ticket: None, motion: Motion::Idle, clumsy: true };

    stage.scene("A clumsy thief, moved by a state machine");
    while let Some(now) = stage.frame_before(9.0) {
        if now == DOOR_OPENS {
            stage.say("The door is opened from inside.");
            agent.set(door_open, true)?;
        }
        agent.tick(now, &mut planner, &mut ());

        // Another ticket means another run: the last one has ended, or was interrupted.
        let step = agent.step();
        if step.map(Step::ticket) != body.ticket {
            body.begin(step);
            stage.say(format!("{}: {:?}", step.map_or("no step", |step| &step.action().name), body.motion));
        }
        let status = body.update();
        if let Some(ticket) = body.ticket.filter(|_| status != Status::Running) {
            stage.say(format!("  reports {status:?}"));
            agent.report(ticket, status);
        }
    }
    Ok(())
}
