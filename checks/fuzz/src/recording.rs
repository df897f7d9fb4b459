//! From a recording's bytes to its page and its replay.

use goap_inspect::{Recording, Selection};
use goap_record::{Tape, Trace, Verbosity};

use crate::examples::Examples;
use crate::skirmish::{Dice, SOLDIER, VETERAN};

pub(crate) fn seeds(_: &Examples) -> Vec<Vec<u8>> {
    (0..16).map(record).collect()
}

fn record(seed: u64) -> Vec<u8> {
    let (tape, mut dice) = (Tape::default(), Dice::new(seed));
    let trace = Trace::new(tape.clone(), if seed == 0 { Verbosity::Events } else { Verbosity::Full });
    let mut crowd = dice.muster(|| trace.recorder());
    (0..9 / crowd.len()).for_each(|_| dice.play(&mut crowd));
    let first = crowd.agents().next().unwrap().id();
    match seed % 4 {
        1 => drop(crowd.reload(&SOLDIER, &VETERAN, &mut dice)),
        2 => crowd.stop(first, &mut dice).unwrap(),
        _ => crowd.agent_mut(first).unwrap().observer_mut().note("</script>"),
    }
    dice.play(&mut crowd);
    drop(crowd);
    trace.finish().unwrap();
    tape.take()
}

pub(crate) fn check(input: &[u8]) -> bool {
    let recording = match Recording::read(input) {
        Ok(recording) => recording,
        Err(error) => {
            assert!(!error.to_string().is_empty());
            return false;
        }
    };
    check_page(&recording);
    let [is_replayed, _] = [&*SOLDIER, &*VETERAN].map(|archetype| {
        let replay = recording.replay(archetype, Selection::default());
        for difference in replay.iter().flat_map(|replay| &replay.agents).flat_map(|agent| &agent.difference) {
            assert_ne!(difference.recorded.deeds, difference.replayed.deeds, "a difference is none");
        }
        replay.is_ok()
    });
    is_replayed
}

/// The page's data is JSON, and none of the recording's text can end its element.
pub(crate) fn check_page(recording: &Recording) {
    let page = recording.page("fuzz");
    let (_, rest) = page.split_once(r#"type="application/json">"#).expect("the page has data");
    let (data, rest) = rest.split_once('<').unwrap();
    assert!(rest.starts_with("/script>"), "the data has markup");
    serde_json::from_str::<serde_json::Value>(data).expect("the data is JSON");
}
