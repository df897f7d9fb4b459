//! Saves that were made by earlier releases, and must open for ever. The files are never written again.

use std::time::Duration;

use goap_core::definition::Sensor;
use goap_core::draft::{Action, Draft, Fact, Goal, Hook, Latch, Resource, fact};
use goap_core::{Agent, AgentId, Answer, Budget, Crowd, Game, Planner, Question, SaveError, Status, Value};

use crate::stage::TICK;

const V1_AGENT: &[u8] = include_bytes!("saves/v1-agent.save");
const V1_CROWD: &[u8] = include_bytes!("saves/v1-crowd.save");

/// The archetype that the saves were made with. It uses everything that a save holds.
fn miner() -> Draft {
    Draft::new("miner")
        .fact(Fact::scalar("air").range(0, 1).initial(1).filter(0.5))
        .fact(Fact::bool("stale"))
        .fact(Fact::int("ore").range(0, 9).squad())
        .fact(Fact::enumeration("shift", ["day", "night"]).squad())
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

/// Has failed at the drill, and has turned to digging.
fn save_agent() -> Vec<u8> {
    let (archetype, mut planner) = (miner().build().unwrap(), Planner::new());
    let mut agent = Agent::with(&archetype, "pit 3".to_owned(), ());
    [0.25, 0.75].into_iter().for_each(|air| agent.set(archetype.fact("air").unwrap(), air).unwrap());
    agent.disable(archetype.goals()[1].id).unwrap();
    agent.tick(Duration::ZERO, &mut planner, &mut ());
    agent.report(agent.step().unwrap().ticket(), Status::Failed);
    agent.set(archetype.fact("seam").unwrap(), Some(u64::MAX)).unwrap();
    agent.tick(TICK, &mut planner, &mut ());
    agent.save().unwrap()
}

/// Finds the drill a seam.
struct Surveyor;

impl Game<u8> for Surveyor {
    fn ask(&mut self, _: &u8, question: &mut Question<'_>) -> Answer {
        let seam = question.action().hook.as_ref().unwrap().writes[0];
        question.set_value(seam, Value::Object(Some(42))).unwrap();
        Answer::Possible
    }
}

/// A squad with one drill between two, an empty slot, and an agent that waits for a sensed result.
fn save_crowd() -> Vec<u8> {
    let (archetype, mut crowd) = (miner().build().unwrap(), Crowd::new());
    let [driller, gone, digger, blaster] = [10_u8, 11, 12, 13].map(|actor| crowd.spawn(&archetype, actor));
    crowd.despawn(gone, &mut Surveyor).unwrap();
    let (squad, shift) = (crowd.add_squad(), archetype.fact("shift").unwrap());
    [driller, digger].into_iter().for_each(|id| crowd.set_squad(id, Some(squad), &mut Surveyor).unwrap());
    crowd.agent_mut(driller).unwrap().set(shift, archetype.choice(shift, "night").unwrap()).unwrap();
    crowd.agent_mut(blaster).unwrap().disable(archetype.goals()[0].id).unwrap();
    crowd.tick(Duration::ZERO, &mut Surveyor);
    let blast = crowd.agent(blaster).unwrap().step().unwrap().ticket();
    crowd.agent_mut(blaster).unwrap().report(blast, Status::Succeeded);
    (1..3).for_each(|tick| crowd.tick(TICK * tick, &mut Surveyor));
    crowd.set_budget(Some(Budget::new(2)));
    crowd.save().unwrap()
}

#[test]
fn version_1_saves_open_as_whole_as_this_releases() {
    agent_opens_whole(&save_agent());
    crowd_opens_whole(&save_crowd());
    agent_opens_whole(V1_AGENT);
    crowd_opens_whole(V1_CROWD);
}

#[test]
fn a_migrated_save_decides_again_and_saves_in_this_version() {
    let (archetypes, mut crowd) = ([miner().build().unwrap()], Crowd::<u8>::new());
    crowd.restore(V1_CROWD, &archetypes, &mut ()).unwrap();
    assert!(crowd.agents().all(|mind| mind.is_awake()));
    crowd_opens_whole(&crowd.save().unwrap());
    assert_eq!(Crowd::<String>::new().restore(V1_CROWD, &archetypes, &mut ()), Err(SaveError::Actor));
}

#[test]
fn a_version_1_save_tells_apart_archetypes_that_differ_only_in_a_number() {
    let foreman = |cost: u8| {
        let draft = miner().fact(Fact::scalar("wage").private()).fact(Fact::bool("rich"));
        draft.latch(Latch::new("wage", "rich", 9.0, 5.0)).action(Action::new("shout").sets("ore", 4).cost(cost))
    };
    let (archetypes, mut crowd) = ([8, 7].map(|cost| foreman(cost).build().unwrap()), Crowd::<u8>::new());
    crowd.restore(include_bytes!("saves/v1-namesakes.save"), &archetypes, &mut ()).unwrap();
    let kinds = crowd.agents().map(|mind| archetypes.iter().position(|it| mind.definition().is(it)));
    assert_eq!(kinds.collect::<Vec<_>>(), [Some(1), Some(0)]);
}

fn agent_opens_whole(save: &[u8]) {
    let archetype = miner().build().unwrap();
    let mut agent = Agent::with(&archetype, String::new(), ());
    assert!(agent.restore(save, &mut ()).unwrap().is_empty());

    let (air, seam) = (archetype.fact("air").unwrap(), archetype.fact("seam").unwrap());
    assert_eq!((agent.actor().as_str(), agent.now().tick(), agent.now().time()), ("pit 3", 2, TICK));
    assert_eq!((agent.get(air), agent.get(archetype.fact("stale").unwrap())), (Some(0.5), Some(true)));
    assert_eq!(agent.get(seam), Some(Some(u64::MAX)));
    assert_eq!(agent.plan().map(|action| action.kind()).collect::<Vec<_>>(), ["dig"; 4]);
    agent.set(air, 1.0).unwrap();
    agent.tick(TICK * 2, &mut Planner::new(), &mut ());
    assert_eq!(agent.get(air), Some(0.75), "the filter has had its first sample");

    // The drill has failed once, and rests until 1.1 s.
    agent.report(agent.step().unwrap().ticket(), Status::Failed);
    agent.tick(TICK * 10, &mut Planner::new(), &mut ());
    assert!(agent.step().is_none(), "the other goal is still disabled");
    agent.tick(TICK * 11, &mut Planner::new(), &mut ());
    assert_eq!(agent.step().map(|step| step.kind()), Some("drill"));
}

fn crowd_opens_whole(save: &[u8]) {
    let archetype = miner().build().unwrap();
    let mut crowd = Crowd::<u8>::new();
    let losses = crowd.restore(save, std::slice::from_ref(&archetype), &mut ());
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
