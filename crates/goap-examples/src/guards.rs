//! Three enemies meet the same trouble. The archer and the brute are a few lines each on top of the guard's file.

use goap_core::Agent;
use goap_validate::load;

use crate::{Result, Stage, fixture};

/// When, the fact that turns true, and what that is in the game.
const TROUBLE: [(f64, &str, &str); 3] = [
    (1.0, "intruder", "An intruder appears behind the shut gate."),
    (5.0, "gate_open", "The gate opens."),
    (6.5, "wounded", "A stone hits home."),
];

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    for enemy in ["guard", "archer", "brute"] {
        let archetype = load(fixture(&format!("{enemy}.goap.json")))?;
        let mut agent = Agent::new(&archetype);

        stage.scene(format!("The {enemy}"));
        for (time, fact, news) in TROUBLE {
            stage.play(&mut agent, time);
            stage.say(news);
            agent.set(archetype.fact(fact)?, true)?;
        }
        stage.play(&mut agent, 12.0);
    }
    Ok(())
}
