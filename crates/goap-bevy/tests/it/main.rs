//! The plugin in a headless app, as a game uses it.

mod actions;
mod answers;
mod assets;
mod crowd;
mod same_trace;
mod saves;
mod squads;
mod support;
