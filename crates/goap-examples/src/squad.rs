//! One member sees the enemy and all five know. Two may fire at a time, and each cover spot holds one. There is no
//! squad leader: each member plans around what the others have claimed.

use std::time::Duration;

use goap_core::{Crowd, Game, Mind, Status, Step};
use goap_validate::load;

use crate::stage::done_if;
use crate::{Result, Stage, fixture};

const SIGHTING: Duration = Duration::from_millis(500);
const CASUALTY: Duration = Duration::from_millis(2900);

/// The actor is how long a member's burst lasts.
struct Street;

impl Game<Duration> for Street {
    fn tick(&mut self, burst: &mut Duration, step: Step<'_>, elapsed: Duration) -> Status {
        match step.kind() {
            "hide" => Status::Running,
            "fire" => done_if(elapsed >= *burst),
            _ => done_if(elapsed >= Duration::from_millis(1200)),
        }
    }
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let rifleman = load(fixture("rifleman.goap.json"))?;
    let gunner = load(fixture("gunner.goap.json"))?;

    let mut crowd = Crowd::new();
    let squad = crowd.add_squad();
    let mut members = Vec::new();
    for (archetype, burst) in [(&gunner, 1100), (&rifleman, 600), (&rifleman, 800), (&rifleman, 700), (&rifleman, 900)]
    {
        let id = crowd.spawn(archetype, Duration::from_millis(burst));
        crowd.set_squad(id, Some(squad), &mut Street)?;
        members.push((id, format!("{:10}", archetype.name())));
    }

    stage.scene("The last rifleman sees the enemy at 0.5 s. At 2.9 s, the second falls.");
    while let Some(now) = stage.frame_before(7.0) {
        if now == SIGHTING {
            crowd.agent_mut(members[4].0)?.set(rifleman.fact("enemy_seen")?, true)?;
        }
        if now == CASUALTY {
            crowd.despawn(members[2].0, &mut Street)?;
        }
        crowd.tick(now, &mut Street);
        for (id, timeline) in &mut members {
            timeline.extend(crowd.agent(*id).map(symbol));
        }
    }

    stage.print("█ firing   - reloading or setting up   c p w behind the crate, pillar or wall\n");
    for (_, timeline) in members {
        stage.print(timeline);
    }
    Ok(())
}

fn symbol(member: &Mind) -> char {
    match member.step().map(|step| step.action().name.as_str()) {
        Some("fire") => '█',
        Some("hide_behind_crate") => 'c',
        Some("hide_behind_pillar") => 'p',
        Some("hide_behind_wall") => 'w',
        Some(_) => '-',
        None => '·',
    }
}
