//! A goal or an action is turned off for one agent, for good or for a time, and the rest of its kind are untouched.

use std::time::Duration;

use goap_core::Agent;
use goap_validate::load;

use crate::{Result, Stage, fixture};

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let archer = load(fixture("archer.goap.json"))?;
    let intruder = archer.fact::<bool>("intruder")?;

    let mut coward = Agent::new(&archer);
    coward.disable(archer.goal("fight")?)?;

    let mut unlucky = Agent::new(&archer);
    unlucky.disable_until(archer.action("shoot")?, Duration::from_secs(3))?;

    for (title, mut agent) in [
        ("A coward: the goal `fight` is off for good", coward),
        ("A snapped bowstring: the action `shoot` is off for 3 s", unlucky),
        ("Any other archer", Agent::new(&archer)),
    ] {
        stage.scene(title);
        agent.set(intruder, true)?;
        stage.play(&mut agent, 6.0);
    }
    Ok(())
}
