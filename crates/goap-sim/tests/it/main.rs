//! goap-sim's tests, in one binary.

mod actions;
mod csv;
mod expectations;
mod game_features;
mod library;
mod loops;
mod mistakes;
mod signals;
mod stability;
mod support;
