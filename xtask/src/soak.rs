//! goap-core's soak test, at its full length.
//!
//! It plays a lone agent, a crowd, and a crowd on a budget, while a referee checks executors, commitment, rests, claims
//! and plans. Every game is played from time zero with restores from saves, and a year in without: the two must agree,
//! and memory must stay flat. A third game repeats one stretch, so that buffers stop growing and a leak of one byte a
//! tick shows. `cargo test` plays 6,000 ticks.

use crate::Result;
use crate::tool::cargo;

pub(crate) fn run(arguments: &[String]) -> Result {
    let [ticks, seed] = [(0, "1000000"), (1, "1")].map(|(nth, usual)| arguments.get(nth).map_or(usual, String::as_str));
    // Only goap-core is built again, and it keeps its overflow checks.
    let optimised = ["opt-level=1", "debug=false", "incremental=false"]
        .map(|setting| format!("--config=profile.test.package.goap-core.{setting}"));
    let test = cargo().args(["test", "--locked", "--package", "goap-core", "--test", "soak"]).args(optimised);
    test.args(["--", "--nocapture"]).env("SOAK_TICKS", ticks).env("SOAK_SEED", seed).run()
}
