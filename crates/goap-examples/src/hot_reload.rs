//! A designer edits the guards' file while a hundred of them are ringing the bell. The first edit has a typo, and
//! changes nothing. The second teaches them to throw spears, and nobody drops the bell rope.

use std::fs;
use std::time::Duration;

use goap_core::{Archetype, Crowd, Event, Game, Mind, Status, Step};
use goap_validate::{Memory, load_with};

use crate::stage::done_if;
use crate::{Result, Stage, fixture};

const AT_FIRST: &str = r#"{ "extends": "base.goap.json" }"#;
const WITH_SPEAR: &str = r#"{
  "extends": "base.goap.json",
  "actions": { "throw_spear": { "requires": { "armed": true }, "effects": { "intruder": false }, "cost": 3 } }
}"#;

struct Castle<'a> {
    stage: &'a mut Stage,
    /// Stands in for the disk. A game would call `load` when its file watcher fires.
    files: Memory,
}

impl Game for Castle<'_> {
    fn tick(&mut self, _: &mut (), _: Step<'_>, elapsed: Duration) -> Status {
        done_if(elapsed.as_secs() >= 1)
    }

    fn event(&mut self, _: &mut (), mind: &Mind, event: Event<'_>) {
        if mind.id().index() == 0 {
            self.stage.tell(mind, event);
        }
    }
}

impl Castle<'_> {
    fn play(&mut self, guards: &mut Crowd, end: f64) {
        while let Some(now) = self.stage.frame_before(end) {
            guards.tick(now, self);
        }
    }

    fn save_file(&mut self, text: &str) {
        self.files = std::mem::take(&mut self.files).with("guard.goap.json", text);
    }

    fn reload(&mut self, guards: &mut Crowd, archetype: &mut Archetype) {
        match load_with(&self.files, "guard.goap.json") {
            Ok(new) => {
                let interrupted = guards.reload(archetype, &new, self).interrupted.len();
                *archetype = new;
                self.stage.say(format!("Reloaded {} guards, and interrupted {interrupted}.", guards.len()));
            }
            Err(error) => self.stage.say(format!("The old archetype stays:\n{error}")),
        }
    }
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    stage.scene("A hundred guards cannot reach an intruder. This is the first of them");
    let files = Memory::new().with("base.goap.json", fs::read(fixture("guard.goap.json"))?);
    let mut castle = Castle { stage, files };
    castle.save_file(AT_FIRST);

    let mut guard = load_with(&castle.files, "guard.goap.json")?;
    let intruder = guard.fact::<bool>("intruder")?;
    let mut guards = Crowd::new();
    for _ in 0..100 {
        let id = guards.spawn(&guard, ());
        guards.agent_mut(id)?.set(intruder, true)?;
    }

    for (time, text) in [(0.3, &*WITH_SPEAR.replace("armed", "armde")), (0.6, WITH_SPEAR)] {
        castle.play(&mut guards, time);
        castle.save_file(text);
        castle.reload(&mut guards, &mut guard);
    }
    castle.play(&mut guards, 4.0);

    // A handle outlives a reload.
    let victors = guards.agents().filter(|guard| guard.get(intruder) == Some(false)).count();
    castle.stage.print(format!("{victors} guards have dealt with the intruder."));
    Ok(())
}
