//! Runs rustdoc with its unstable options allowed, which JSON output needs.
//!
//! Build scripts watch `RUSTC_BOOTSTRAP`, so setting it for all of cargo would rebuild the dependencies.

use std::process::{Command, ExitCode};
use std::{env, io};

fn main() -> io::Result<ExitCode> {
    let status = Command::new("rustdoc").args(env::args_os().skip(1)).env("RUSTC_BOOTSTRAP", "1").status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
