//! What each fuzz target does with its input. A harness panics if the toolkit does, or gives a wrong answer.
//!
//! `checks/fuzz-targets` runs the harnesses under libFuzzer, and this crate's tests run them on the inputs that once
//! found a fault.
//!
//! For half of a target's time, only inputs that the toolkit accepts are mutated. An input that panics, fails a check,
//! takes 10 s or needs 1 GiB is a fault.
//!
//! | target | checks that |
//! |---|---|
//! | `archetype` | spans lie in the text; `--fix` leaves JSON; a plan reaches its goal, and a plain search finds none cheaper |
//! | `scenario` | tracing changes nothing; the trace replays without a difference |
//! | `csv` | validating and loading agree; facts stay within their bounds |
//! | `save` | a refused save changes nothing; a restored crowd ticks, saves again and reloads |
//! | `snapshot` | a refused or repeated packet changes nothing; the changes that are reported are those that happened |
//! | `recording` | it makes a page whose data is JSON, and replays |
//! | `lsp` | edits give the answers that the whole text gives; ranges lie in the text; fixes and renames leave JSON |

mod analysis;
mod archetype;
mod csv;
mod examples;
mod findings;
mod lsp;
mod recording;
mod save;
mod scenario;
mod skirmish;
mod snapshot;

pub use examples::Examples;

/// One way for bytes from outside to get into the toolkit.
pub struct Target {
    /// The name of its program in `checks/fuzz-targets`, and of its folder of kept inputs.
    pub name: &'static str,
    /// Feeds one input to the toolkit, and checks what comes of it. Returns whether the toolkit accepted it.
    pub check: fn(&[u8]) -> bool,
    /// Inputs for a fuzzer to start from.
    pub seeds: fn(&Examples) -> Vec<Vec<u8>>,
}

macro_rules! targets {
    ($($module:ident),*) => {
        [$(Target { name: stringify!($module), check: $module::check, seeds: $module::seeds }),*]
    };
}

/// Every target.
pub static TARGETS: [Target; 7] = targets![archetype, scenario, csv, save, snapshot, recording, lsp];

/// The target of a name.
pub fn target(name: &str) -> Option<&'static Target> {
    TARGETS.iter().find(|target| target.name == name)
}

/// Separates the pieces of an input that has several. It is rare in binary formats, and no part of any text.
const BETWEEN: [u8; 2] = [0xfe, 0xc1];

fn pieces(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(input);
    std::iter::from_fn(move || {
        let bytes = rest?;
        let end = bytes.windows(BETWEEN.len()).position(|window| window == BETWEEN);
        rest = end.map(|end| &bytes[end + BETWEEN.len()..]);
        Some(&bytes[..end.unwrap_or(bytes.len())])
    })
}

/// The 64-bit FNV-1a hash.
fn fnv(bytes: &[u8]) -> u64 {
    goap_core::StableHash::new().bytes(bytes).finish()
}
