//! One crowd, run in two ways, and a hash of each. `hashes.txt` holds what every platform must get.
//!
//! The crowd has noise, filters, a latch, every curve, weighted costs, failures and a frame budget. It runs as a
//! scenario, for its trace with every decision, and as a game would run it, split over threads, for the bits of its
//! facts and scores at every event.

mod crowd;

use std::num::NonZeroUsize;

use goap_core::StableHash;
use goap_sim::{Memory, Scenario, Simulator, Verbosity};

fn files() -> Memory {
    Memory::new()
        .with("raider.goap.json", include_str!("../raider.goap.json"))
        .with("raid.scenario.json", include_str!("../raid.scenario.json"))
}

/// The contents of `hashes.txt`, as this build computes them on so many threads.
pub fn hashes(threads: NonZeroUsize) -> String {
    format!("simulator {:016x}\ncrowd {:016x}\n", simulator_hash(threads), crowd::hash(threads, crowd::WORK))
}

/// The hash of the trace that `goap-cli simulate --verbosity decisions` writes for the scenario.
fn simulator_hash(threads: NonZeroUsize) -> u64 {
    let scenario = Scenario::load_with(&files(), "raid.scenario.json").expect("the scenario is valid");
    let mut trace = Vec::new();
    let simulator = Simulator::new().jobs(threads).verbosity(Verbosity::Decisions);
    let report = simulator.run_traced(scenario.runs(), &mut trace).expect("memory takes writes");
    assert!(report.passed(), "{report}");
    StableHash::new().bytes(&trace).finish()
}

/// What `run.mjs` calls, since WebAssembly has no terminal.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "exports need fixed names, and nothing else in the module has these")]
mod exports {
    use std::num::NonZeroUsize;

    #[unsafe(no_mangle)]
    extern "C" fn simulator_hash() -> u64 {
        super::simulator_hash(NonZeroUsize::MIN)
    }

    #[unsafe(no_mangle)]
    extern "C" fn crowd_hash() -> u64 {
        super::crowd::hash(NonZeroUsize::MIN, super::crowd::WORK)
    }
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use super::*;

    #[test]
    fn any_number_of_threads_gives_the_committed_hashes() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/hashes.txt");
        if env::var_os("UPDATE_GENERATED").is_some() {
            fs::write(path, hashes(NonZeroUsize::MIN)).unwrap();
        }
        let committed = fs::read_to_string(path).unwrap().replace('\r', "");
        for threads in [1, 2, 5] {
            let advice = "if the search or the trace was meant to change, run with UPDATE_GENERATED=1";
            assert_eq!(hashes(NonZeroUsize::new(threads).unwrap()), committed, "on {threads} threads; {advice}");
        }
    }

    #[test]
    fn the_budget_has_a_say_in_the_hash() {
        assert_ne!(crowd::hash(NonZeroUsize::MIN, crowd::WORK), crowd::hash(NonZeroUsize::MIN, crowd::WORK + 1));
    }
}
