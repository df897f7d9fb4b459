use goap_core::{Agent, Crowd, Draft, Planner, SaveError, StableHash};

use crate::chance::Diary;
use crate::properties::World;
use crate::reload::{dropped, patched_smith, smith};
use crate::stage::{Stage, TICK};

#[test]
fn a_crowd_restored_on_every_tick_goes_on_exactly_as_an_unbroken_one() {
    let mut pending = 0;
    for seed in 0..30 {
        let [mut unbroken, mut restored] = [(); 2].map(|()| World::<()>::new(seed, 5, true).sometimes_budgeted());
        for tick in 0..30 {
            let bytes = restored.crowd.save().unwrap();
            restored.crowd = Crowd::new();
            let losses = restored.crowd.restore(&bytes, std::slice::from_ref(&restored.archetype), &mut ()).unwrap();
            assert!(losses.is_empty(), "seed {seed}: {losses:?}");
            unbroken.step();
            restored.step();
            assert_eq!(restored.crowd.work_spent(), unbroken.crowd.work_spent(), "seed {seed}, tick {tick}");
            pending +=
                u32::from(unbroken.crowd.budget().is_some_and(|budget| budget.work == unbroken.crowd.work_spent()));
        }
        assert_eq!(restored.history(), unbroken.history(), "seed {seed}");
    }
    assert!(pending > 200, "only {pending} saves were made with the budget spent");
}

#[test]
fn a_search_goes_on_from_where_it_was_saved() {
    let ticks_to_start = |save_after| {
        let mut stage = Stage::new(crate::stage::walker());
        stage.crowd.set_budget(Some(goap_core::Budget::new(1)));
        let bytes = stage.run(save_after).crowd.save().unwrap();
        stage.crowd.restore(&bytes, std::slice::from_ref(&stage.archetype), &mut ()).unwrap();
        (stage.run(14 - save_after).log(0)[0].to_owned(), stage.game.calls.len())
    };
    assert_eq!(ticks_to_start(6), ticks_to_start(0));
}

#[test]
fn a_wave_that_is_half_queued_goes_on_in_the_same_order() {
    let progress = |restore: bool| {
        let mut stage = Stage::of(400, crate::stage::walker());
        stage.crowd.set_budget(Some(goap_core::Budget::new(2)));
        let tick = |_| {
            if restore {
                let bytes = stage.crowd.save().unwrap();
                stage.crowd.restore(&bytes, std::slice::from_ref(&stage.archetype), &mut ()).unwrap();
            }
            (stage.run(1).crowd.work_spent(), stage.crowd.agents().map(|mind| mind.decisions()).collect::<Vec<_>>())
        };
        (0..30).map(tick).collect::<Vec<_>>()
    };
    assert_eq!(progress(true), progress(false));
}

#[test]
fn a_save_loads_after_a_patch_and_says_what_was_dropped() {
    let (old, mut planner) = (smith().build().unwrap(), Planner::new());
    let mut agent = Agent::with(&old, 41_u32, ());
    agent.set(old.fact("heat").unwrap(), 80.0).unwrap();
    agent.tick(TICK, &mut planner, &mut ());

    let new = patched_smith().build().unwrap();
    let mut loaded = Agent::with(&new, 0_u32, ());
    let losses = loaded.restore(&agent.save().unwrap(), &mut ()).unwrap();
    assert_eq!(dropped(&losses), [r#"a value of the fact "ore" of "smith""#, r#"the action "nap" of "smith""#]);
    assert_eq!((*loaded.actor(), loaded.get(new.fact("hot").unwrap())), (41, Some(true)));
    assert_eq!(
        loaded.step().map(|step| (step.kind(), step.ticket())),
        agent.step().map(|step| ("forge", step.ticket()))
    );
}

#[test]
fn among_archetypes_of_one_name_a_restore_does_not_guess() {
    let saved = smith().build().unwrap();
    let (patched, other) = (patched_smith().build().unwrap(), Draft::new("smith").build().unwrap());
    let mut crowd = Crowd::new();
    let id = crowd.spawn(&saved, ());
    let bytes = crowd.save().unwrap();

    let refused = crowd.restore(&bytes, &[other.clone(), patched.clone()], &mut ());
    assert_eq!(refused, Err(SaveError::AmbiguousArchetype("smith".into())));
    for given in [[other, saved], [patched.clone(), patched]] {
        crowd.restore(&bytes, &given, &mut ()).unwrap();
        assert_eq!(crowd.archetype(id).unwrap().facts().len(), given[1].facts().len());
    }
}

#[test]
fn a_save_that_is_cut_or_altered_is_an_error_and_changes_nothing() {
    let mut stage = Stage::new(smith());
    let (bytes, archetypes) = (stage.run(1).crowd.save().unwrap(), [stage.archetype.clone()]);
    for position in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[position] ^= 0x10;
        for bad in [&bytes[..position], &altered] {
            let error = stage.crowd.restore(bad, &archetypes, &mut stage.game).unwrap_err();
            assert!(error == SaveError::Corrupt || (error == SaveError::NotASave && position < 8), "{error}");
        }
    }
    assert_eq!(stage.crowd.restore(&bytes, &[], &mut stage.game), Err(SaveError::MissingArchetype("smith".into())));
    assert!(matches!(Crowd::<u64>::new().restore(&bytes, &archetypes, &mut ()), Err(SaveError::ChangedActor(_))));
    assert_eq!((stage.crowd.save().unwrap(), stage.log(0)), (bytes, vec!["0 start forge"]));
}

/// Gives altered bytes the checksum that they would have been saved with.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 8);
    bytes.extend(StableHash::new().bytes(&bytes).finish().to_le_bytes());
    bytes
}

#[test]
fn a_later_version_is_refused_by_number() {
    let mut bytes = Stage::new(smith()).crowd.save().unwrap();
    bytes[8] = 3;
    assert_eq!(Crowd::<()>::new().restore(&resealed(bytes), &[], &mut ()), Err(SaveError::UnsupportedVersion(3)));
}

#[test]
fn a_forged_save_is_refused_or_runs() {
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for seed in 0..12 {
        let mut world = World::<()>::new(seed, 3, true).sometimes_budgeted().run(6);
        for id in world.crowd.agents().map(|mind| mind.id()).collect::<Vec<_>>() {
            world.crowd.agent_mut(id).unwrap().actor_mut().lines.clear();
        }
        let (bytes, archetypes) = (world.crowd.save().unwrap(), [world.archetype]);
        for _ in 0..150 {
            let (mut forged, mut crowd) = (bytes.clone(), Crowd::<Diary>::new());
            forged[rng.usize(12..bytes.len())] = [0, 1, 2, 3, 9, 127][rng.usize(..6)];
            if crowd.restore(&resealed(forged), &archetypes, &mut ()).is_ok() {
                (7..10).for_each(|tick| crowd.tick(TICK * tick, &mut ()));
                accepted += 1;
            }
        }
    }
    assert!((200..1700).contains(&accepted), "{accepted} of 1800 were accepted");
}

#[test]
fn a_secret_outlives_its_keeper_and_a_save() {
    use goap_core::draft::{Draft, Fact};
    let code = || Fact::int("code").squad();
    let [spy, clerk] =
        [Draft::new("spy").fact(code().private()), Draft::new("clerk").fact(code())].map(|it| it.build().unwrap());
    let (mut crowd, mut restored) = (Crowd::<()>::new(), Crowd::<()>::new());
    crowd.spawn(&clerk, ());
    assert_eq!(crowd.secrets().private_facts(&clerk), [false]);
    let id = crowd.spawn(&spy, ());
    crowd.despawn(id, &mut ()).unwrap();
    restored.restore(&crowd.save().unwrap(), std::slice::from_ref(&clerk), &mut ()).unwrap();
    assert_eq!(restored.secrets().private_facts(&clerk), [true]);
}
