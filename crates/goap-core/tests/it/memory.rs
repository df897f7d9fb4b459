use std::time::Duration;

use goap_core::definition::{FactDef, Sensor};
use goap_core::draft::{Action, Fact, Hook};
use goap_core::{Budget, Capacity, Crowd, Game, Mind, Status, Step, Value};

use crate::stage::TICK;

/// Ends actions and flips a sensor, without allocating.
struct Busy;

impl Game<u32> for Busy {
    fn tick(&mut self, calls: &mut u32, _: Step<'_>, _: Duration) -> Status {
        *calls += 1;
        match *calls % 11 {
            0 => Status::Failed,
            3 | 7 => Status::Succeeded,
            _ => Status::Running,
        }
    }

    fn sense(&mut self, calls: &mut u32, _: &Mind, fact: &FactDef) -> Option<Value> {
        *calls += 1;
        Some(if fact.name == "ammo" { 9.into() } else { calls.is_multiple_of(3).into() })
    }
}

#[test]
fn a_tick_allocates_nothing_after_warm_up() {
    let mut draft = crate::squads::attacker(2)
        .action(Action::new("sneak").sets("attack", true).cost(4).hook(Hook::new().reads("ammo")));
    draft.facts[1].sensor = Some(Sensor::Every(2.0));
    for (index, name) in [(0, "alarm"), (2, "attack"), (3, "patrol")] {
        draft.facts[index] = Fact::bool(name).sensor(Sensor::Every(0.7));
    }
    let archetype = draft.build().unwrap();

    for budget in [None, Some(Budget::new(60))] {
        let mut capacity = Capacity::for_agents(80);
        capacity.failed_actions = 3;
        let mut crowd = Crowd::<u32>::with_capacity(capacity);
        crowd.set_budget(budget);
        let squads = [(); 8].map(|()| crowd.add_squad());
        for index in 0..80 {
            let id = crowd.spawn(&archetype, index as u32);
            crowd.set_squad(id, squads.get(index / 8).copied(), &mut ()).unwrap();
        }
        (0..100).for_each(|tick| crowd.tick(TICK * tick, &mut Busy));

        let searches = |crowd: &Crowd<u32>| crowd.agents().map(Mind::searches).sum::<u64>();
        let before = searches(&crowd);
        let counted = allocation_counter::measure(|| (100..200).for_each(|tick| crowd.tick(TICK * tick, &mut Busy)));
        assert_eq!(counted.count_total, 0, "with {budget:?}");
        assert!(searches(&crowd) > before + 200);
    }
}
