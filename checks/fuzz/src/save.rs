//! From a save's bytes to agents that play on.

use std::slice;

use goap_core::{Agent, Archetype, Crowd, Mind, Planner};

use crate::examples::Examples;
use crate::fnv;
use crate::skirmish::{Dice, SOLDIER, TICK, VETERAN, check_state};

const CHECKSUM_BYTES: usize = 8;
const TICKS: u32 = 6;

pub(crate) fn seeds(_: &Examples) -> Vec<Vec<u8>> {
    let seed = |seed| {
        let mut dice = Dice::new(seed);
        let mut crowd = dice.muster(|| ());
        (0..seed).for_each(|_| dice.play(&mut crowd));
        if seed % 4 == 0 {
            let (id, squad) = (crowd.spawn(&SOLDIER, ()), crowd.add_squad());
            crowd.despawn(id, &mut dice).and(crowd.disband(squad)).unwrap();
        }
        let bytes = crowd.save().unwrap();
        bytes[..bytes.len() - CHECKSUM_BYTES].to_vec()
    };
    (0..40).map(seed).collect()
}

/// The input has no checksum, since no fuzzer would get past it.
pub(crate) fn check(input: &[u8]) -> bool {
    let bytes = [input, &fnv(input).to_le_bytes()].concat();
    let [is_restored, _] = [&*SOLDIER, &*VETERAN].map(|archetype| {
        check_lone_agent(&bytes, archetype);
        check_crowd(&bytes, archetype)
    });
    is_restored
}

fn check_crowd(bytes: &[u8], archetype: &Archetype) -> bool {
    let (mut crowd, mut dice, archetypes) = (Crowd::<()>::new(), Dice::new(0), slice::from_ref(archetype));
    let bystander = crowd.spawn(archetype, ());
    if crowd.restore(bytes, archetypes, &mut dice).is_err() {
        assert!(crowd.len() == 1 && crowd.agent(bystander).is_ok(), "a refused save changed the crowd");
        return false;
    }
    for _ in 0..TICKS {
        crowd.agents().for_each(check_mind);
        dice.play(&mut crowd);
    }
    let losses = Crowd::<()>::new().restore(&crowd.save().unwrap(), archetypes, &mut ());
    assert!(losses.as_ref().is_ok_and(|losses| losses.dropped.is_empty()), "its own save gives {losses:?}");

    crowd.reload(archetype, &VETERAN, &mut dice);
    crowd.spawn(archetype, ());
    crowd.add_squad();
    dice.play(&mut crowd);
    for id in Vec::from_iter(crowd.agents().map(Mind::id)) {
        crowd.despawn(id, &mut dice).unwrap();
    }
    assert!(crowd.is_empty());
    true
}

fn check_lone_agent(bytes: &[u8], archetype: &Archetype) {
    let (mut agent, mut planner, mut dice) = (Agent::new(archetype), Planner::new(), Dice::new(0));
    if agent.restore(bytes, &mut dice).is_ok() {
        for _ in 0..TICKS {
            check_mind(&agent);
            agent.tick(agent.now().time() + TICK, &mut planner, &mut dice);
        }
        agent.restore(&agent.save().unwrap(), &mut dice).expect("its own save is sound");
    }
}

fn check_mind(mind: &Mind) {
    check_state(mind.state());
    if let Some(step) = mind.step() {
        assert_eq!(mind.plan().next().map(|first| first.id), Some(step.action().id), "{mind:?}");
        mind.definition().facts().iter().for_each(|fact| _ = step.aim_value(fact.id));
    }
}
