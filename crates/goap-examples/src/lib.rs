//! Runnable stories, each a small piece of game code: `cargo run -p goap-examples -- NAME`.
//!
//! A story is one module with a `run` function, and one line in [`STORIES`]. Its archetypes are in `fixtures/`.

mod stage;

pub mod ball_game;
pub mod berries;
pub mod crowd;
pub mod grenade;
pub mod guards;
pub mod hot_reload;
pub mod key_search;
pub mod locked_door;
pub mod patrol_chase;
pub mod rpcs;
pub mod saves;
pub mod squad;
pub mod state_machine;
pub mod toggles;
pub mod udp;
pub mod woodsman;

#[cfg(doctest)]
mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}

use std::path::{Path, PathBuf};

pub use stage::{FRAME, Stage};

/// What a story returns.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Plays a story.
pub type Run = fn(&mut Stage) -> Result;

/// Each story's name, what it shows, and its code.
pub const STORIES: &[(&str, &str, Run)] = &[
    ("patrol-chase", "a guard that flaps, and three layers that each stop it", patrol_chase::run),
    ("woodsman", "needs that drift: chop, light, cook, eat", woodsman::run),
    ("locked-door", "a seven-step plan, and keys behind other locked doors", locked_door::run),
    ("ball-game", "curves choose what to do, and the planner how", ball_game::run),
    ("guards", "tiers, cheapest first, no plan, and archetypes that extend another", guards::run),
    ("berries", "a hook picks the nearest of 200 bushes for the executor", berries::run),
    ("key-search", "periodic and lazy sensors, and a blinded agent", key_search::run),
    ("grenade", "waiting for a late sensor, and effects that land at the start", grenade::run),
    ("squad", "shared facts, cover spots and two attack tokens", squad::run),
    ("toggles", "turning a goal or an action off for one agent", toggles::run),
    ("state-machine", "the game's own state machine runs the steps", state_machine::run),
    ("rpcs", "events as cosmetic calls to clients", rpcs::run),
    ("udp", "a server and a client's read-only mirror over loopback UDP", udp::run),
    ("saves", "save in mid-action, update the game, and load", saves::run),
    ("hot-reload", "a running crowd takes an edited file, unless it has errors", hot_reload::run),
    ("crowd", "2,000 villagers under a frame budget", crowd::run),
];

/// The path of a file in the project's `fixtures` folder.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(name)
}
