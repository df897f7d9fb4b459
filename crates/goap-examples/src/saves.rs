//! A save is keyed by name. It goes on exactly where it left off, and still loads once the archetype has changed.

use goap_core::Agent;
use goap_validate::load;

use crate::{Result, Stage, fixture};

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let woodsman = load(fixture("woodsman.goap.json"))?;
    let mut agent = Agent::new(&woodsman);

    stage.scene("The woodsman is saved while he lights the fire");
    agent.set(woodsman.fact("hunger")?, 0.7)?;
    stage.play(&mut agent, 1.5);
    // The game saves its own clock beside the agent.
    let (save, saved_at) = (agent.save()?, stage.now());
    stage.say("Saved.");
    stage.play(&mut agent, 6.0);

    let updated = load(fixture("patches/woodsman-update.goap.json"))?;
    for (title, archetype) in
        [("Loaded", &woodsman), ("Loaded after an update that replaces meals with stew", &updated)]
    {
        stage.scene(title);
        stage.set_clock(saved_at);
        let mut agent = Agent::new(archetype);
        for dropped in agent.restore(&save, stage)?.dropped {
            stage.say(format!("Dropped {dropped}."));
        }
        stage.play(&mut agent, 6.0);
    }

    stage.scene("Half a save");
    if let Err(error) = agent.restore(&save[..save.len() / 2], stage) {
        stage.print(format!("Refused, and nothing has changed: {error}."));
    }
    Ok(())
}
