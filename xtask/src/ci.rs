//! Every check that needs only Rust.

use crate::tool::cargo;
use crate::{Result, lint};

pub(crate) fn run(arguments: &[String]) -> Result {
    lint::run(arguments)?;
    cargo().args(["test"]).run()
}
