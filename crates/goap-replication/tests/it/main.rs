//! A server and its mirrors, joined by links that are perfect, lossy or hostile.

mod bad_bytes;
mod clocks;
mod fingerprint;
mod format;
mod lifecycle;
mod lossy;
mod memory;
mod pacing;
mod privacy;
mod recording;
mod rig;
mod size;
mod values;
