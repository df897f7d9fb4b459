//! Reads what `goap-record` writes, to show it as a web page or to replay it against an edited archetype.
//!
//! ```no_run
//! let recording = goap_inspect::Recording::read(std::fs::File::open("game.jsonl")?)?;
//! std::fs::write("game.html", recording.page("Tuesday's playtest"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod dot;
mod follow;
mod page;
mod reader;
mod recording;
mod replay;
mod server;
mod simulation;
mod tally;
mod timeline;
#[cfg(test)]
mod typescript;

pub use dot::dot;
pub use goap_record::format::{Candidate, Decision, Reason};
pub use reader::ReadError;
pub use recording::Recording;
pub use replay::{Conduct, Deed, Difference, Gap, Replay, ReplayError, Replayed, Selection};
pub use server::Server;
