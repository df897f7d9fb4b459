//! Prepares for fuzzing, and runs a harness without a fuzzer.

mod dictionary;

use std::path::Path;
use std::{env, fs, io, process};

use goap_fuzz::{Examples, TARGETS, Target, target};

use dictionary::dictionary;

const USAGE: &str =
    "usage: goap-fuzz seed FOLDER [EXAMPLES...]  write FOLDER/TARGET/corpus and FOLDER/TARGET/dictionary
       goap-fuzz check TARGET FILE...       run a harness on each file";

fn main() -> io::Result<()> {
    match Vec::from_iter(env::args().skip(1)).as_slice() {
        [command, folder, more @ ..] if command == "seed" => seed(folder.as_ref(), more),
        [command, name, files @ ..] if command == "check" => check(target(name).unwrap_or_else(|| usage()), files),
        _ => usage(),
    }
}

fn usage() -> ! {
    eprintln!("{USAGE}");
    process::exit(2)
}

/// `more` names folders with archetypes and scenarios to add to the fixtures.
fn seed(folder: &Path, more: &[String]) -> io::Result<()> {
    let mut examples = Examples::fixtures().clone();
    more.iter().try_for_each(|more| examples.add(more.as_ref()))?;
    for target in &TARGETS {
        let (folder, seeds) = (folder.join(target.name), (target.seeds)(&examples));
        fs::create_dir_all(folder.join("corpus"))?;
        for (number, seed) in seeds.iter().enumerate() {
            fs::write(folder.join(format!("corpus/seed-{number}")), seed)?;
        }
        fs::write(folder.join("dictionary"), dictionary(&seeds))?;
    }
    Ok(())
}

fn check(target: &Target, files: &[String]) -> io::Result<()> {
    for file in files {
        println!("{file}");
        println!("  {}", if (target.check)(&fs::read(file)?) { "accepted" } else { "refused" });
    }
    Ok(())
}
