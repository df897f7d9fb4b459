//! Checks crates against their listings, given rustdoc's JSON file of each.

mod items;
mod paths;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for json in env::args_os().skip(1).map(PathBuf::from) {
        let name = json.file_stem().unwrap_or_default().to_string_lossy().replace('_', "-");
        let listing = items::list(&json).map_err(|error| format!("{}: {error}", json.display()));
        match listing.and_then(|listing| listing.check(&name)) {
            Ok(()) => eprintln!("{name}: as listed"),
            Err(error) => {
                eprintln!("{error}\n");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

#[cfg(test)]
mod tests;
