//! The game reports a kill two frames after the throw. A `lag` on the fact makes the agent wait for the report, and an
//! `on_start` effect makes it know that it has left its post, however the throw ends.

use goap_core::Agent;
use goap_validate::load;

use crate::{Result, Stage, fixture};

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let kill = (1.2, "enemy_down", true, "The kill is reported.");
    let escape = (0.5, "enemy_seen", false, "The enemy ducks out of sight.");

    for (title, file, (time, fact, value, news)) in [
        ("Without a lag", "patches/grenadier-no-lag.goap.json", kill),
        ("With a lag of 0.5 s", "grenadier.goap.json", kill),
        ("Interrupted in mid-throw", "grenadier.goap.json", escape),
    ] {
        let grenadier = load(fixture(file))?;
        let mut agent = Agent::new(&grenadier);

        stage.scene(title);
        agent.set(grenadier.fact("enemy_seen")?, true)?;
        stage.play(&mut agent, time);
        stage.say(news);
        agent.set(grenadier.fact(fact)?, value)?;
        stage.play(&mut agent, 4.0);

        let left: i64 = agent.get(grenadier.fact("grenades")?).unwrap_or_default();
        stage.print(format!("Grenades left: {left} of 3."));
    }
    Ok(())
}
