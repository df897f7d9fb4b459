use goap_inspect::{ReadError, Recording, Selection};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::skirmish::soldier;
use crate::{VERSION_1, shown};

fn text() -> &'static str {
    str::from_utf8(VERSION_1).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Recording::read(bytes.as_ref()).unwrap_err().to_string()
}

#[test]
fn a_version_1_recording_opens_and_replays() {
    let recording = Recording::read(VERSION_1).unwrap();
    assert!(recording.is_whole());
    let replay = recording.replay(&soldier(), Selection::default()).unwrap();
    assert!(replay.agents.len() == 2 && replay.agents.iter().all(|agent| agent.stopped.is_none()));
    let (_, difference) = replay.first_difference().expect("its agents never confirmed a change of mind");
    assert_eq!((difference.tick, &*difference.replayed.decision.as_ref().unwrap().reasons[0].rule), (10, "confirming"));
    let started = text().matches(r#""event":"action_started""#).count();
    assert_eq!(shown(VERSION_1)["runs"][0]["totals"]["actions_started"], json!(started));
}

#[test]
fn a_later_version_is_refused_by_name() {
    let later = text().replacen(r#""version":1"#, r#""version":2"#, 1);
    assert_eq!(refusal(later), "it is a version 2 recording, and this release reads up to version 1");
}

#[test]
fn later_keys_and_kinds_of_line_are_passed_over() {
    let dream = r#"{"run":0,"agent":0,"tick":0,"event":"dreamt","time":0}"#;
    let grown = text().replacen('\n', &format!("\n{dream}\n"), 1).replace(r#""ruling""#, r#""mood":[1],"ruling""#);
    assert_eq!(shown(grown.as_bytes()), shown(VERSION_1));
}

#[test]
fn a_recording_cut_anywhere_opens_and_says_so() {
    let last = VERSION_1.len() - 1;
    for end in (0..100).chain((100..last).step_by(997)).chain(last - 80..last).step_by(3) {
        assert!(!Recording::read(&VERSION_1[..end]).unwrap().is_whole(), "cut at {end}");
    }
    assert!(Recording::read(&VERSION_1[..last]).unwrap().is_whole());
}

#[test]
fn other_line_endings_and_encodings_read_the_same() {
    let marked = format!("\u{feff}{}", text().replace('\n', "\r\n\r\n"));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes(), &wide, text().replace('\n', "\r").as_bytes()] {
        assert_eq!(shown(bytes), shown(VERSION_1));
    }
}

#[test]
fn damage_is_placed() {
    let without = |number: usize| {
        Vec::from_iter(text().lines().enumerate().filter(|it| it.0 + 1 != number).map(|it| it.1)).join("\n")
    };
    assert!(refusal(without(2)).starts_with("line 2 is damaged: archetype "));
    assert_eq!(refusal(without(3)), r#"line 3 is damaged: agent 0 has no "state" line before it"#);
    assert_eq!(
        refusal(text().replacen('\n', "\n{\"run\":0,]\n", 1)),
        "line 2 is damaged: key must be a string at column 10"
    );
    assert!(refusal(text().repeat(2)).contains("a second recording begins here"));
}

#[test]
fn a_recording_that_was_edited_or_reformatted_is_told_what_is_wrong() {
    for (edited, words) in [
        (format!("// run 4\n{}", text()), r#"line 1 is damaged: "// run 4" is not a recording's header"#),
        (format!("[{}]", text().trim().replace('\n', ",")), "as one JSON object on one line"),
        ("{\n  \"event\": \"recording\",\n  \"version\": 1\n}\n".into(), "as one JSON object on one line"),
        (text().replacen(r#""version":1"#, r#""version":"1""#, 1), r#"line 1 is damaged: invalid type: string "1""#),
        (text().replacen('\n', "\r\n\r\n?\r\n", 1), "line 3 is damaged"),
    ] {
        assert!(refusal(&edited).contains(words), "{}", refusal(&edited));
    }
}

#[test]
fn an_error_puts_no_escape_codes_on_a_terminal() {
    let stray = r#"{"run":0,"agent":9,"tick":0,"event":"state","time":0,"archetype":"\u001b[2J","verbosity":"full"}"#;
    assert!(refusal(format!("{}{stray}\n", text())).ends_with(r"archetype \u{1b}[2J has not been described"));
}

#[test]
fn scores_that_overflow_are_recorded_and_read() {
    let text = r#"{ "duration": 3, "archetype": {
        "facts": { "fed": { "type": "bool", "sensed": true } },
        "actions": { "eat": { "effects": { "fed": true } } },
        "goals": { "feast": { "wants": { "fed": true }, "score": 1.7e308 },
                   "gorge": { "wants": { "fed": true },
                              "score": { "base": 1e308, "considerations": [{ "fact": "fed", "points": [[0, 9], [1, 9]] }] } } } } }"#;
    let report = goap_sim::Scenario::load_str("glutton.scenario.json", text).unwrap().run();
    let page = Recording::of_simulation(&report, goap_sim::Simulator::new()).page("");
    assert!(page.contains(r#""boosted":1.7976931348623157e+308"#));
}

#[test]
fn other_files_are_not_recordings() {
    assert!(refusal(include_bytes!("soldier.goap.json")).starts_with("it is not a recording"));
    assert!(matches!(Recording::read(std::io::repeat(0)), Err(ReadError::NotARecording)));
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_values_give_an_error_or_a_page(
        place in 0..400_usize,
        value in prop::sample::select(&["null", "-1", "1e308", "18446744073709551615", "\"x\"", "[]", "{}", "true"][..]),
    ) {
        let text = &text()[..12_000];
        let start = text.rmatch_indices("\":").nth(place).unwrap().0 + 2;
        let end = start + text[start..].find([',', '}']).unwrap_or_default();
        match Recording::read([&text[..start], value, &text[end..]].concat().as_bytes()) {
            Ok(recording) => {
                prop_assert!(recording.page("").ends_with("</html>\n"));
                drop(recording.replay(&soldier(), Selection::default()));
            }
            Err(error) => prop_assert!(matches!(error, ReadError::Damaged { .. }), "{error}"),
        }
    }
}
