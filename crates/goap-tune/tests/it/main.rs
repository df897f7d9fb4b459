//! Tuning small scenarios from end to end.

use std::path::Path;

use goap_sim::{Count, Memory, Scenario, Simulator};
use goap_tune::{Change, Error, Options, Switch, Tuner, Tuning};

const SCENARIO: &str = "guard.scenario.json";

/// Patrols or chases by a latch whose band is far narrower than the noise, with no commit time to damp that.
const LATCHED: &str = r#"{
  "facts": {
    "distance": { "type": "scalar", "min": 0, "max": 50, "initial": 50 }, // metres
    "near": { "type": "bool" },
    "done": { "type": "bool", "sensed": true }
  },
  "latches": [{ "source": "distance", "output": "near", "enter": 4.95, "exit": 5.05, "initial": false }],
  "actions": {
    "walk": { "requires": { "near": false }, "effects": { "done": true } },
    "run": { "requires": { "near": true }, "effects": { "done": true } }
  },
  "goals": {
    "patrol": { "when": { "near": false }, "wants": { "done": true } },
    "chase": { "when": { "near": true }, "wants": { "done": true } }
  },
  "settings": { "min_commit_time": 0 }
}"#;
const APPROACH: &str = r#""points": [[0, 6], [1, 5.1], [4, 5.1], [5, 2]], "noise": { "uniform": 0.4 }"#;

fn files(archetype: &str, signal: &str) -> Memory {
    let scenario = format!(
        r#"{{ "archetype": {archetype}, "duration": 7, "action_duration": 60, "agents": 3,
             "sensors": [{{ "fact": "distance", {signal} }}] }}"#
    );
    let child = r#"{ "extends": "guard.goap.json" }"#;
    Memory::new().with(SCENARIO, scenario).with("guard.goap.json", LATCHED).with("child.goap.json", child)
}

fn options(switches: &[(f64, &str)]) -> Options {
    let mut options = Options::default();
    options.seeds = 6;
    options.switches = switches.iter().map(|&(at, goal)| Switch::new(at, goal)).collect();
    options
}

fn tune(files: &Memory, options: Options) -> Result<Tuning, Error> {
    Tuner::load_with(files, SCENARIO, options)?.run()
}

#[test]
fn one_knob_stops_the_flaps_and_the_written_file_does_what_the_patch_did() {
    let places =
        [(r#""guard.goap.json""#, "guard.goap.json"), (r#""child.goap.json""#, "child.goap.json"), (LATCHED, SCENARIO)];
    for (archetype, edited_file) in places {
        let files = files(archetype, APPROACH);
        let tuner = Tuner::load_with(&files, SCENARIO, options(&[])).unwrap();
        let tuning = tuner.run().unwrap();
        let best = tuning.recommended.unwrap();
        assert!(tuning.before.flaps > 2.0 && best.score.flaps == 0.0 && best.score.worst_delay < 1.0, "{best:?}");
        assert_eq!((best.changes.len(), best.score.seeds, tuning.switches), (1, 24, vec![Switch::new(4.1, "chase")]));

        // Every point of the front is written too, so that each kind of change is.
        for setting in tuning.front.iter().chain([&best]) {
            let edited = tuner.edited(setting).unwrap();
            assert_eq!(edited.path, Path::new(edited_file));
            assert!(
                edited_file == "child.goap.json" || str::from_utf8(&edited.bytes).unwrap().contains("}, // metres\n")
            );
            let written =
                Scenario::load_with(&self::files(archetype, APPROACH).with(edited_file, edited.bytes), SCENARIO);
            let patched = Scenario::load_patched(&files, SCENARIO, &setting.patch);
            let [written, patched] = [written, patched].map(|it| it.unwrap().runs()[0].definition().to_draft());
            assert_eq!(written, patched);
            assert_eq!(written.latches[0].initial, Some(false));
        }
    }
}

#[test]
fn the_front_trades_flaps_for_delay_on_any_number_of_threads() {
    let files = files(r#""guard.goap.json""#, APPROACH);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| tune(&files, options(&[]))).unwrap()
    });
    assert_eq!(format!("{one:?}"), format!("{three:?}"));
    assert!(one.front.len() > 1);
    assert!(
        one.front.windows(2).all(|it| it[0].score.flaps < it[1].score.flaps && it[0].score.delay > it[1].score.delay)
    );
}

#[test]
fn a_setting_that_misses_a_real_switch_is_never_offered() {
    // A visit of half a second, which a wide band or a slow filter would sleep through.
    let visit = r#""points": [[0, 5.3], [3, 5.3], [3.1, 4.4], [3.6, 4.4], [3.7, 6]], "noise": { "uniform": 0.4 }"#;
    let files = files(r#""guard.goap.json""#, visit);
    let tuning = tune(&files, options(&[])).unwrap();
    assert_eq!(tuning.switches.len(), 2);
    assert!(!tuning.front.is_empty());
    for setting in tuning.front.iter().chain(&tuning.recommended) {
        let scenario = Scenario::load_patched(&files, SCENARIO, &setting.patch).unwrap();
        let report = Simulator::new().run(scenario.runs());
        assert!(report.runs()[0].timeline().iter().any(|it| it.goal.as_deref() == Some("chase")), "{setting:?}");
        assert!(report.runs()[0].count(Count::GoalSwitches) >= 2);
    }
}

#[test]
fn a_setting_that_the_validator_warns_of_is_never_offered() {
    // With this bound, a band that reaches past 5.2 could never be left, which would stop every flap.
    let bounded = LATCHED.replace(r#""max": 50, "initial": 50"#, r#""max": 5.2, "initial": 5.2"#);
    let tuning = tune(&files(&bounded, APPROACH), options(&[])).unwrap();
    let changes: Vec<_> = tuning.front.iter().chain(&tuning.recommended).flat_map(|it| &it.changes).collect();
    assert!(!changes.is_empty());
    assert!(changes.iter().all(|change| !matches!(change, Change::Band { exit, .. } if *exit >= 5.2)), "{changes:?}");
}

#[test]
fn a_recorded_signal_is_tuned_against_the_switches_that_the_user_states() {
    let samples = [["5.4", "5.4", "5.4", "4.8", "4.8", "4.8"].repeat(7), ["2"].repeat(20)].concat().join(", ");
    let files = files(r#""guard.goap.json""#, &format!(r#""samples": [{samples}]"#));
    assert!(matches!(tune(&files, options(&[])), Err(Error::NeedsSwitches)));
    assert!(matches!(tune(&files, options(&[(4.2, "chace")])), Err(Error::UnknownGoal(_))));
    assert!(matches!(tune(&files, options(&[(7.0, "chase")])), Err(Error::SwitchOutside(_))));

    let tuning = tune(&files, options(&[(4.2, "chase")])).unwrap();
    let best = tuning.recommended.unwrap();
    assert!(tuning.before.flaps > 5.0 && best.score.flaps == 0.0 && !tuning.confirmed, "{best:?}");
}

#[test]
fn an_archetype_that_does_not_flap_is_left_alone_and_an_impossible_demand_gets_no_offer() {
    let files = files(r#""guard.goap.json""#, r#""points": [[0, 9], [5, 2]]"#);
    assert_eq!(tune(&files, options(&[])).unwrap().recommended.unwrap().changes, []);
    assert!(tune(&files, options(&[(6.0, "patrol")])).unwrap().recommended.is_none());
}

/// Tunes a guard whose round takes him out of cover, with more keys for his patrol and for the scenario.
fn tune_cover(patrol: &str, scenario: &str) -> Tuning {
    let scenario = format!(
        r#"{{ "archetype": {{
              "facts": {{ "in_cover": {{ "type": "bool" }}, "walked": {{ "type": "bool", "sensed": true }},
                          "calm": {{ "type": "scalar", "min": 0, "max": 1 }} }},
              "actions": {{ "duck": {{ "effects": {{ "in_cover": true }} }},
                            "walk": {{ "effects": {{ "walked": true, "in_cover": false }} }} }},
              "goals": {{ "hide": {{ "wants": {{ "in_cover": true }} }},
                          "patrol": {{ "wants": {{ "walked": true }}, {patrol} }} }} }},
            "duration": 12, {scenario} }}"#
    );
    tune(&Memory::new().with(SCENARIO, scenario), options(&[])).unwrap()
}

#[test]
fn a_loop_that_no_setting_stops_is_not_steady_even_where_noise_hides_it() {
    let noisy_score = r#""score": { "considerations": [{ "fact": "calm" }] }"#;
    let noise = r#""sensors": [{ "fact": "calm", "points": [[0, 0.2]], "noise": { "uniform": 0.1 } }]"#;
    for tuning in [tune_cover(r#""score": 0.2"#, ""), tune_cover(noisy_score, noise)] {
        assert!(tuning.before.loops > 2.0 && !tuning.steady, "{tuning:?}");
    }
}

#[test]
fn work_that_is_always_dropped_is_a_livelock_only_if_it_could_have_ended() {
    for (seconds, loops) in [(4, 5.0), (60, 0.0)] {
        let scenario = format!(
            r#"{{ "archetype": "guard.goap.json", "duration": 18, "action_duration": {seconds},
                  "sensors": [{{ "fact": "distance", "every": 3, "samples": [9, 2, 9, 2, 9, 2] }}] }}"#
        );
        let files = Memory::new().with(SCENARIO, scenario).with("guard.goap.json", LATCHED);
        let tuning = tune(&files, options(&[])).unwrap();
        assert_eq!((tuning.before.flaps, tuning.before.loops), (0.0, loops), "{tuning:?}");
    }
}

#[test]
fn an_early_success_does_not_hide_a_livelock() {
    let archetype = r#"{
        "facts": { "armed": { "type": "bool" }, "noise": { "type": "bool" },
                   "built": { "type": "bool" }, "looked": { "type": "bool" } },
        "actions": { "draw": { "effects": { "armed": true } }, "look": { "effects": { "looked": true } },
                     "build": { "requires": { "armed": true }, "effects": { "built": true } } },
        "goals": { "work": { "wants": { "built": true } },
                   "check": { "when": { "noise": true }, "wants": { "looked": true }, "score": 2 } } }"#;
    let scenario = r#"{ "archetype": "guard.goap.json", "duration": 21, "action_duration": 5,
        "actions": { "draw": { "duration": 0.5 } },
        "sensors": [{ "fact": "noise", "every": 3, "samples": [false, true, false, true, false, true, false] }] }"#;
    let files = Memory::new().with(SCENARIO, scenario).with("guard.goap.json", archetype);
    assert_eq!(tune(&files, options(&[])).unwrap().before.loops, 6.0);
}
