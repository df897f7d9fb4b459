//! The command line, run as its users run it.

mod fixtures;
mod tutorial;
