//! Rain wakes a whole village on one frame. A budget spreads the deciding over several, villagers who wait their turn
//! go on with their work, and one who meets a wolf goes to the head of the queue.

use std::time::Duration;

use goap_core::definition::FactDef;
use goap_core::{Budget, Capacity, Crowd, Fact, Game, Value};
use goap_validate::load;

use crate::{Result, Stage, fixture};

/// How many there are.
pub const VILLAGERS: usize = 2000;
/// The units of deciding that one frame may spend.
pub const WORK_PER_FRAME: u64 = 1000;
const RAIN: Duration = Duration::from_secs(2);

struct Weather {
    raining: Fact<bool>,
    now: Duration,
}

impl Game for Weather {
    /// Asked once per frame, however many agents there are.
    fn sense_shared(&mut self, fact: &FactDef) -> Option<Value> {
        fact.is(self.raining).then(|| (self.now >= RAIN).into())
    }
}

/// Plays the story.
pub fn run(stage: &mut Stage) -> Result {
    let villager = load(fixture("villager.goap.json"))?;
    let raining = villager.fact("raining")?;
    let goals = [villager.goal("work")?, villager.goal("shelter")?, villager.goal("flee")?];

    let mut village: Crowd = Crowd::with_capacity(Capacity::for_agents(VILLAGERS));
    village.set_budget(Some(Budget::new(WORK_PER_FRAME)));
    let ids: Vec<_> = (0..VILLAGERS).map(|_| village.spawn(&villager, ())).collect();

    stage.scene(format!("At 2 s it rains on {VILLAGERS} villagers, and the last of them meets a wolf\n"));
    stage.print("          work spent   working   going home   fleeing");
    while let Some(now) = stage.frame_before(5.0) {
        if now == RAIN {
            village.agent_mut(ids[VILLAGERS - 1])?.set(villager.fact("wolf_near")?, true)?;
        }
        village.tick(now, &mut Weather { raining, now });

        if now >= RAIN && village.work_spent() > 0 {
            let pursuing = |goal| village.agents().filter(|it| it.goal().is_some_and(|it| it.id == goal)).count();
            let [working, going_home, fleeing] = goals.map(pursuing);
            stage.say(format!("{:10}{working:10}{going_home:13}{fleeing:10}", village.work_spent()));
        }
    }
    Ok(())
}
