//! goap-schema's tests, in one binary.

mod edits;
mod json_schema;
mod limits;
mod mistakes;
mod patches;
mod reading;
mod support;
mod syntax;
mod tables;
