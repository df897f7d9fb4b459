//! What the commands share.

pub(crate) mod atomic;
pub(crate) mod facts;
pub(crate) mod files;
pub(crate) mod inputs;
pub(crate) mod jobs;
pub(crate) mod load;
mod out;
mod outcome;
pub(crate) mod plans;
pub(crate) mod progress;
pub(crate) mod queries;
pub(crate) mod repository;
pub(crate) mod scope;
pub(crate) mod shell;
pub(crate) mod style;
pub(crate) mod table;
pub(crate) mod text;

pub(crate) use out::{Format, Out, Streamed, note, warn};
pub(crate) use outcome::{Answer, Failure, Outcome};
