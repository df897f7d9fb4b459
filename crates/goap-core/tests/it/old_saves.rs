//! Saves that were made by earlier releases, and must open for ever. The files are never written again.

use goap_core::definition::Sensor;
use goap_core::draft::{Action, Draft, Fact, Goal, Hook, Latch, Resource, fact};
use goap_core::{Agent, AgentId, Budget, Crowd, Planner, Status};

use crate::stage::TICK;

/// The archetype that the saves were made with. It uses everything that a save holds.
fn miner() -> Draft {
    Draft::new("miner")
        .fact(Fact::scalar("air").range(0, 1).initial(1).filter(0.5))
        .fact(Fact::bool("stale"))
        .fact(Fact::int("ore").range(0, 9).squad())
        .fact(Fact::one_of("shift", ["day", "night"]).squad())
        .fact(Fact::object("seam"))
        .fact(Fact::bool("blasted").sensed().lag(5.0).sensor(Sensor::Every(1.0)))
        .latch(Latch::new("air", "stale", 0.3, 0.6))
        .resource(Resource::new("drill", 1))
        .action(Action::new("drill").claims("drill").adds("ore", 1).hook(Hook::new().reads("ore").writes("seam")))
        .action(Action::new("dig").adds("ore", 1).cost(3))
        .action(Action::new("blast").sets("blasted", true))
        .goal(Goal::new("quota", fact("ore").at_least(4)))
        .goal(Goal::new("open_up", fact("blasted").is(true)).score(0.5))
}

#[test]
fn a_version_1_agent_opens_whole() {
    let archetype = miner().build().unwrap();
    let mut agent = Agent::with(&archetype, String::new(), ());
    assert!(agent.restore(include_bytes!("saves/v1-agent.save"), &mut ()).unwrap().is_empty());

    let (air, seam) = (archetype.fact("air").unwrap(), archetype.fact("seam").unwrap());
    assert_eq!((agent.actor().as_str(), agent.now().tick(), agent.now().time()), ("pit 3", 2, TICK));
    assert_eq!((agent.get(air), agent.get(archetype.fact("stale").unwrap())), (Some(0.5), Some(true)));
    assert_eq!(agent.get(seam), Some(Some(u64::MAX)));
    assert_eq!(agent.plan().map(|action| action.kind()).collect::<Vec<_>>(), ["dig"; 4]);
    agent.set(air, 1.0).unwrap();
    assert_eq!(agent.get(air), Some(0.75), "the filter has had its first sample");

    // The drill has failed once, and rests until 1.1 s.
    agent.report(agent.step().unwrap().ticket(), Status::Failed);
    agent.tick(TICK * 10, &mut Planner::new(), &mut ());
    assert!(agent.step().is_none(), "the other goal is still disabled");
    agent.tick(TICK * 11, &mut Planner::new(), &mut ());
    assert_eq!(agent.step().map(|step| step.kind()), Some("drill"));
}

#[test]
fn a_version_1_crowd_opens_whole() {
    let archetype = miner().build().unwrap();
    let mut crowd = Crowd::<u8>::new();
    let losses = crowd.restore(include_bytes!("saves/v1-crowd.save"), std::slice::from_ref(&archetype), &mut ());
    assert!(losses.unwrap().is_empty());

    let ids: Vec<_> = crowd.agents().map(|mind| mind.id()).collect();
    let [driller, digger, blaster] = ids[..] else { panic!("{ids:?}") };
    assert_eq!([driller, digger, blaster].map(|id| *crowd.actor(id).unwrap()), [10, 12, 13]);
    assert_eq!(crowd.budget(), Some(Budget::new(2)));
    assert_eq!(crowd.members(crowd.agent(driller).unwrap().squad().unwrap()).unwrap().collect::<Vec<_>>(), ids[..2]);
    let (seam, shift) = (archetype.fact("seam").unwrap(), archetype.fact("shift").unwrap());
    assert_eq!(crowd.agent(driller).unwrap().step().unwrap().aim(seam), Some(Some(42)));
    assert_eq!(crowd.agent(digger).unwrap().get(shift), archetype.choice(shift, "night").ok());

    // The drill is still held, and the blaster still waits for its result.
    (3..40).for_each(|tick| crowd.tick(TICK * tick, &mut ()));
    let doing: Vec<_> = crowd.agents().map(|mind| mind.step().map(|step| step.kind())).collect();
    assert_eq!(doing, [Some("drill"), Some("dig"), None]);
    assert_eq!(crowd.spawn(&archetype, 0), AgentId::from_bits(2 << 32 | 1), "the empty slot keeps its generation");
}
