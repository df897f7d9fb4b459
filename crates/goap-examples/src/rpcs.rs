//! Only the server plans. For barks and animations, clients need no more than its events and the goal's name, sent as
//! the engine's ordinary remote calls.

use std::time::Duration;

use goap_core::{Agent, Event, Game, Mind, Planner, Status, Step};
use goap_validate::load;

use crate::stage::done_if;
use crate::{Result, Stage, fixture};

const GATE_OPENS: Duration = Duration::from_secs(3);

/// What crosses the network.
enum Rpc {
    Goal(String),
    Action(String),
    Stumped,
}

#[derive(Default)]
struct Server {
    outbox: Vec<Rpc>,
}

impl Game for Server {
    fn tick(&mut self, _: &mut (), _: Step<'_>, elapsed: Duration) -> Status {
        done_if(elapsed.as_secs() >= 1)
    }

    fn event(&mut self, _: &mut (), _: &Mind, event: Event<'_>) {
        self.outbox.push(match event {
            Event::GoalChanged { to: Some(goal), .. } => Rpc::Goal(goal.name.clone()),
            Event::ActionStarted { step } => Rpc::Action(step.kind().into()),
            Event::NoPlan { .. } => Rpc::Stumped,
            _ => return,
        });
    }
}

/// The client has no archetype and no agent.
fn show(rpc: Rpc) -> String {
    match rpc {
        Rpc::Goal(goal) if goal == "raise_alarm" => "barks \"To arms!\"".into(),
        Rpc::Goal(goal) if goal == "fight" => "barks \"Have at you!\"".into(),
        Rpc::Goal(_) => "barks \"All quiet.\"".into(),
        Rpc::Action(action) => format!("  plays {action}.anim"),
        Rpc::Stumped => "barks \"I can't get at him!\"".into(),
    }
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let guard = load(fixture("guard.goap.json"))?;
    let gate_open = guard.fact::<bool>("gate_open")?;
    let (mut agent, mut planner, mut server) = (Agent::new(&guard), Planner::new(), Server::default());

    stage.scene("What a client shows of a guard who meets an intruder");
    agent.set(guard.fact("intruder")?, true)?;
    while let Some(now) = stage.frame_before(7.0) {
        agent.set(gate_open, now >= GATE_OPENS)?;
        agent.tick(now, &mut planner, &mut server);
        for rpc in server.outbox.drain(..) {
            stage.say(show(rpc));
        }
    }
    Ok(())
}
