use goap_core::Archetype;
use goap_inspect::{Gap, Recording, Replay, ReplayError, Replayed, Selection};
use goap_record::Verbosity;
use goap_record::format::{Body, Line};
use goap_sim::{Scenario, Simulator};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::skirmish::{DUEL, Skirmish, edited_soldier, soldier};

fn replay(recording: &[u8], archetype: &Archetype) -> Result<Replay, ReplayError> {
    Recording::read(recording).unwrap().replay(archetype, Selection::default())
}

const FILTERED_SIGHT: (&str, &str) = (r#""lazy""#, r#""lazy", "filter": { "alpha": 0.5 }"#);

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_same_archetype_does_the_same(seed: u64, squad: bool, micros_per_tick in 16_000..150_000_u64) {
        let recording = Skirmish { seed, squad, micros_per_tick, agents: 3, ticks: 60, ..DUEL }.record();
        let replay = replay(&recording, &soldier()).unwrap();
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
    let (mut waited, mut carried_on) = (false, false);
    for seed in 0..12 {
        let recording = Skirmish { seed, squad: true, budget: Some(8 + seed), agents: 3, ..DUEL }.record();
        let lines = Vec::from_iter(str::from_utf8(&recording).unwrap().lines().map(|it| Line::parse(it).unwrap()));
        for it in replay(&recording, &soldier()).unwrap().agents {
            assert_eq!(it.difference, None, "seed {seed}");
            let has = |tick, is: fn(&Body) -> bool| {
                lines.iter().any(|line| (line.agent, line.tick) == (it.agent, tick) && is(&line.body))
            };
            let decided = |tick| has(tick, |body| matches!(body, Body::Decided(_)));
            waited |= (0..it.ticks).any(|tick| has(tick, |body| *body == Body::Queued) && !decided(tick));
            if has(it.ticks, |body| matches!(body, Body::ActionStarted { .. })) && !decided(it.ticks) {
                assert_eq!(it.stopped, Some(Gap::Budget(it.ticks)), "seed {seed}");
                carried_on = true;
            }
        }
    }
    assert!(waited, "no agent was replayed past a tick on which it woke and had to wait");
    assert!(carried_on, "no agent began an action while its decision was pending");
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
fn a_new_goal_whose_claim_falls_through_is_taken_up_as_by_an_agent_alone() {
    for (seed, ticks) in [(7, 56), (23, 39)] {
        let replay = replay(&Skirmish { seed, squad: true, agents: 3, ticks, ..DUEL }.record(), &soldier()).unwrap();
        assert!(replay.agents.iter().all(|it| it.difference.is_none() && it.ticks == ticks), "{replay:?}");
    }
}

#[test]
fn a_wait_that_comes_of_deciding_twice_is_not_blamed_on_the_archetype() {
    let recording = Skirmish { seed: 21, squad: true, agents: 4, ticks: 60, ..DUEL }.record();
    assert_eq!(replay(&recording, &soldier()).unwrap().agents[3].stopped, Some(Gap::SecondChoice(43)));
}

#[test]
fn a_wait_that_a_budget_began_late_is_not_blamed_on_the_archetype() {
    for (seed, work, ticks, agent, cut_short) in [(8, 16, 16, 2, 11), (59, 17, 46, 0, 43)] {
        let recording = Skirmish { seed, squad: true, budget: Some(work), agents: 3, ticks, ..DUEL }.record();
        assert_eq!(replay(&recording, &soldier()).unwrap().agents[agent].stopped, Some(Gap::Budget(cut_short)));
    }
}

#[test]
fn filters_go_on_while_a_budget_puts_decisions_off() {
    for edit in [("", ""), FILTERED_SIGHT] {
        for seed in 0..8 {
            let recording =
                Skirmish { seed, edit, budget: Some(6), micros_per_tick: 33_333, agents: 3, ..DUEL }.record();
            let replay = replay(&recording, &edited_soldier(edit.0, edit.1)).unwrap();
            assert!(replay.first_difference().is_none(), "seed {seed}: {replay:?}");
            assert!(replay.assumed.contains("a frame budget puts off the same decisions as it did"));
        }
    }
}

#[test]
fn an_edit_shows_on_the_first_tick_that_it_matters() {
    let recording = Skirmish { seed: 4, ticks: 500, ..DUEL }.record();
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

/// Two gunners choose to fire on one tick. The first one's round leaves their store before the second starts.
fn second_gunner(attacks_when: serde_json::Value) -> Replayed {
    let gunner = json!({
        "facts": { "ammo": { "type": "int", "min": 0, "max": 9, "initial": 2, "squad": true }, "hit": { "type": "bool" } },
        "resources": { "lane": { "slots": 2 } },
        "actions": {
            "fire": { "on_start": { "ammo": { "add": -1 } }, "effects": { "hit": true }, "claims": ["lane"] },
            "restock": { "effects": { "ammo": 9 } },
        },
        "goals": {
            "attack": { "when": attacks_when, "wants": { "hit": true } },
            "supply": { "when": { "hit": true }, "wants": { "ammo": { ">": 0 } } },
        },
    });
    let scenario = json!({ "archetype": gunner, "duration": 2, "agents": 2, "squad_size": 2 });
    let (scenario, mut trace) = (Scenario::load_str("a.scenario.json", &scenario.to_string()).unwrap(), Vec::new());
    Simulator::new().verbosity(Verbosity::Full).run_traced(scenario.runs(), &mut trace).unwrap();
    let replay = replay(&trace, &goap_validate::load_str("a.goap.json", &gunner.to_string()).unwrap()).unwrap();
    assert!(replay.first_difference().is_none(), "{replay:?}");
    replay.agents[1].clone()
}

#[test]
fn a_squad_write_between_choice_and_start_is_never_blamed_on_the_archetype() {
    assert_eq!(second_gunner(json!({ "ammo": { ">=": 2 } })).stopped, Some(Gap::Overtaken(3)));
}

#[test]
fn an_effect_that_follows_a_squad_write_is_not_undone_by_it() {
    assert_eq!(second_gunner(json!({ "hit": false })).ticks, 20);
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
