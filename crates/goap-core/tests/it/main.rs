//! The runtime, as a game drives it.

mod actors;
mod agent;
mod budget;
mod chance;
mod crowd;
mod hooks;
mod memory;
mod old_saves;
mod properties;
mod random;
mod reasons;
mod reload;
mod saves;
mod sensors;
mod squads;
mod stage;
mod steadiness;
