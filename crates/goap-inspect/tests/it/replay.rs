use goap_core::Archetype;
use goap_inspect::{Gap, Recording, Replay, ReplayError, Selection};
use goap_record::Verbosity;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::skirmish::{DUEL, Skirmish, edited_soldier, soldier};

fn replay(recording: &[u8], archetype: &Archetype) -> Result<Replay, ReplayError> {
    Recording::read(recording).unwrap().replay(archetype, Selection::default())
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_same_archetype_does_the_same(seed: u64, squad: bool) {
        let replay = replay(&Skirmish { seed, squad, agents: 3, ticks: 60, ..DUEL }.record(), &soldier()).unwrap();
        for agent in &replay.agents {
            prop_assert!(agent.difference.is_none() && agent.stopped.is_none() && agent.ticks == 60, "{agent:#?}");
        }
        prop_assert!(replay.ignored.is_empty(), "{:?}", replay.ignored);
    }

    #[test]
    fn a_budget_is_followed_or_named_and_never_blamed_on_the_archetype(seed: u64, work in 8..60_u64) {
        let recording = Skirmish { seed, budget: Some(work), agents: 3, ticks: 40, ..DUEL }.record();
        for agent in replay(&recording, &soldier()).unwrap().agents {
            prop_assert!(agent.difference.is_none(), "{agent:#?}");
            prop_assert!(agent.ticks == 40 || matches!(agent.stopped, Some(Gap::Budget(_))), "{agent:#?}");
        }
    }
}

#[test]
fn what_changes_in_the_middle_of_a_budgeted_tick_is_not_blamed_on_the_archetype() {
    let recording = Skirmish { seed: 11, squad: true, budget: Some(19), agents: 3, ticks: 165, ..DUEL }.record();
    let agents = replay(&recording, &soldier()).unwrap().agents;
    assert_eq!((&agents[0].difference, agents[0].stopped), (&None, Some(Gap::Budget(159))), "a slot was freed");
    assert!(agents[2].difference.is_none() && agents[2].ticks > 85, "it woke on tick 84, and had to wait");
}

#[test]
fn squads_under_budgets_do_the_same_again() {
    let seeds = std::env::var("REPLAY_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    let (soldier, mut compared) = (soldier(), 0);
    let mut differences = Vec::new();
    for seed in 0..seeds {
        let (squad, budget) = (seed % 2 == 1, (seed % 3 == 2).then_some(8 + seed % 50));
        let recording = Skirmish { seed, squad, budget, agents: 3, ticks: 200, ..DUEL }.record();
        for agent in replay(&recording, &soldier).unwrap().agents {
            differences.extend(agent.difference.clone().map(|difference| (seed, agent.agent, difference)));
            assert!(agent.stopped.is_none() || squad || budget.is_some(), "seed {seed}: {agent:#?}");
            compared += agent.ticks;
        }
    }
    assert!(differences.is_empty(), "{} false differences: {differences:?}", differences.len());
    assert!(compared > seeds * 3 * 200 / 2, "only {compared} ticks were compared");
}

#[test]
fn an_edit_shows_on_the_first_tick_that_it_matters() {
    let recording = Skirmish { ticks: 500, ..DUEL }.record();
    let replay = replay(&recording, &edited_soldier("0.15", "0")).unwrap();
    let (_, difference) = replay.first_difference().unwrap();
    let [recorded, replayed] = [&difference.recorded, &difference.replayed].map(|it| it.decision.as_ref().unwrap());
    assert!(recorded.momentum);
    assert_eq!(replayed.winner, recorded.runner_up);
    assert_eq!(replay.agents[0].ticks, difference.tick + 1);
}

#[test]
fn raw_values_go_through_the_edited_filter() {
    let replay = replay(&DUEL.record(), &edited_soldier(r#""alpha": 0.5"#, r#""alpha": 0.05"#)).unwrap();
    assert!(replay.first_difference().is_some());
}

#[test]
fn inputs_without_a_place_are_listed() {
    let replay = replay(&DUEL.record(), &edited_soldier(r#""light""#, r#""glare""#)).unwrap();
    assert_eq!(Vec::from_iter(replay.ignored), ["writes to light because the archetype has no such fact"]);
}

#[test]
fn a_new_hook_is_assumed_to_allow_its_action() {
    let replay = replay(&DUEL.record(), &edited_soldier(r#""on_start""#, r#""hook": {}, "on_start""#)).unwrap();
    assert!(replay.assumed.contains("the hook of walk allows it, where the game was never asked"), "{replay:?}");
}

#[test]
fn a_recording_that_lacks_inputs_says_which() {
    let cases = [
        (Skirmish { verbosity: Verbosity::Decisions, ..DUEL }, Gap::Verbosity),
        (Skirmish { ring: 10_000, ..DUEL }, Gap::NoStart),
    ];
    for (skirmish, expected) in cases {
        let error = replay(&skirmish.record(), &soldier()).unwrap_err();
        assert!(matches!(error, ReplayError::Lacking(0, gap) if gap == expected), "{error}");
    }
}

#[test]
fn a_squad_write_between_choice_and_start_is_never_blamed_on_the_archetype() {
    let replay = replay(&Skirmish { seed: 39, agents: 3, squad: true, ..DUEL }.record(), &soldier()).unwrap();
    assert!(replay.first_difference().is_none());
    assert_eq!(replay.agents[0].stopped, Some(Gap::Overtaken(62)));
}

#[test]
fn stopping_an_idle_agent_wakes_its_replay_too() {
    for seed in [100, 140] {
        let replay = replay(&Skirmish { seed, agents: 3, ..DUEL }.record(), &soldier()).unwrap();
        assert!(replay.agents.iter().all(|agent| agent.ticks == 100), "{replay:?}");
    }
}

#[test]
fn a_reload_ends_the_replay() {
    let agent = &replay(&Skirmish { reload_on: Some(30), ..DUEL }.record(), &soldier()).unwrap().agents[0];
    assert_eq!((agent.ticks, agent.stopped), (30, Some(Gap::Reloaded(30))));
}

#[test]
fn a_tick_that_is_cut_off_is_no_difference() {
    let (recording, soldier) = (Skirmish { ticks: 12, ..DUEL }.record(), soldier());
    for (end, _) in recording.iter().enumerate().filter(|(_, byte)| **byte == b'\n').skip(2) {
        assert!(replay(&recording[..end], &soldier).unwrap().first_difference().is_none(), "cut at {end}");
    }
}
