//! Prints the hashes, as computed on the number of threads given.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let threads = std::env::args().nth(1).ok_or("usage: goap-hashes THREADS")?.parse()?;
    print!("{}", goap_determinism::hashes(threads));
    Ok(())
}
