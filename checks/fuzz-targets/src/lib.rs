//! What the targets share. Their harnesses are in goap-fuzz, where `cargo test` reaches them.

pub mod json;

use std::env;
use std::sync::LazyLock;

use libfuzzer_sys::Corpus;

/// Mistakes are easier to come upon than new sound inputs. Left alone they fill the corpus, and little is ever run.
static ACCEPTED_ONLY: LazyLock<bool> = LazyLock::new(|| env::var("FUZZ_FROM").is_ok_and(|it| it == "accepted"));

/// Runs the harness of a name, and says whether the input may be mutated further.
pub fn run(name: &str, input: &[u8]) -> Corpus {
    let is_accepted = (goap_fuzz::target(name).expect("there is such a harness").check)(input);
    if is_accepted || !*ACCEPTED_ONLY { Corpus::Keep } else { Corpus::Reject }
}

/// Makes a program fuzz the harness of a name. With `json`, most mutations leave JSON as JSON.
#[macro_export]
macro_rules! target {
    ($name:literal) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| -> libfuzzer_sys::Corpus { $crate::run($name, input) });
    };
    ($name:literal, json) => {
        $crate::target!($name);

        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            match $crate::json::mutate(&data[..size], seed).filter(|mutant| mutant.len() <= most) {
                Some(mutant) => {
                    data[..mutant.len()].copy_from_slice(&mutant);
                    mutant.len()
                }
                None => libfuzzer_sys::fuzzer_mutate(data, size, most),
            }
        });
    };
}
