//! From a recorded signal's bytes to the facts that it drives.

use fastrand::Rng;
use goap_sim::Scenario;
use goap_validate::Memory;
use serde_json::json;

use crate::examples::Examples;
use crate::{findings, fnv, skirmish};

const FILE: &str = "signal.scenario.json";

/// One fact of each type. An input drives one of those that it names.
const FACTS: [&str; 5] = ["distance", "ammo", "hit", "at", "target"];

pub(crate) fn seeds(examples: &Examples) -> Vec<Vec<u8>> {
    let written = [
        "time,distance,ammo,hit,at,target\n0,1.5,3,true,post,null\n0.5,\"1,234.25\",-2,0,cover,77\n",
        "\u{feff}sep=;\r\nTIME;\"Distance\";ammo\r\n0;1,5;3,0\r\n\r\n1,5;1.234,25;9e9\r\n",
        "Playtest 7\n\ntime\thit\tdistance\n0\tTRUE\t1 234,25\n1\t\t−2\ntime\thit\tdistance\n2\t1\t+.5\n",
    ];
    let utf16 = written[1].encode_utf16().flat_map(u16::to_le_bytes).collect();
    written.map(Vec::from).into_iter().chain([utf16]).chain(examples.seeds(".csv")).collect()
}

pub(crate) fn check(input: &[u8]) -> bool {
    let is_named = |fact: &&str| input.windows(fact.len()).any(|word| word == fact.as_bytes());
    let fact =
        Rng::with_seed(fnv(input)).choice(Vec::from_iter(FACTS.into_iter().filter(is_named))).unwrap_or(FACTS[0]);
    let scenario = json!({
        "archetype": { "facts": { fact: skirmish::declaration(fact) }, "allow": ["unused-fact"] },
        "duration": 3,
        "dt": 0.5,
        "sensors": [{ "fact": fact, "csv": { "file": "input.csv", "time": "time", "column": fact } }],
    });
    let files = Memory::new().with(FILE, scenario.to_string()).with("input.csv", input);
    let (is_valid, loaded) = (findings::check(&files, FILE), Scenario::load_with(&files, FILE));
    assert_eq!(is_valid, loaded.is_ok(), "validating and loading disagree");
    loaded.iter().for_each(|scenario| skirmish::check_state(scenario.run().runs()[0].final_state()));
    is_valid
}
