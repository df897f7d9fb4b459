//! goap-schema's tests, in one binary.

mod edits;
mod format;
mod json_schema;
mod limits;
mod manual;
mod mistakes;
mod patches;
mod reading;
mod support;
mod syntax;
mod tables;
