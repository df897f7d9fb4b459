use std::fs;
use std::path::{Path, PathBuf};

use crate::kit::files::{ARCHETYPE, SCENARIO};
use crate::kit::style::{GOOD, HINT, paint};
use crate::kit::text::safe;
use crate::kit::{Answer, Failure, Out, Outcome, atomic, shell};

const STARTER_ARCHETYPE: &str = include_str!("../../templates/starter.goap.json");
const STARTER_SCENARIO: &str = include_str!("../../templates/starter.scenario.json");

/// Write a starter archetype and a scenario that it passes
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Gives NAME.goap.json and NAME.scenario.json; it may start with folders
    name: String,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    // An archetype is named with either slash in a scenario, so a backslash cannot be part of its name.
    let name = args.name.replace('\\', "/");
    let name = [ARCHETYPE, SCENARIO].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
    let (folder, stem) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    if matches!(stem.trim(), "" | "." | "..") {
        return Err(
            Failure::new(format_args!("{:?} does not end in a name", args.name)).help("try `goap-cli new guard`")
        );
    }
    let [archetype, scenario] = [ARCHETYPE, SCENARIO].map(|ending| PathBuf::from(format!("{name}{ending}")));
    if let Some(taken) = [&archetype, &scenario].into_iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::new(format_args!("{} exists already, so nothing was written", taken.display()))
            .help("choose another name, or move that file away"));
    }

    let reference = serde_json::Value::from(format!("{stem}{ARCHETYPE}")).to_string();
    let script = STARTER_SCENARIO.replace("\"starter.goap.json\"", &reference);
    let missing_folders = Vec::from_iter(Path::new(folder).ancestors().take_while(|folder| !folder.exists()));
    fs::create_dir_all(folder)
        .map_err(|error| Failure::file("create", Path::new(folder), &error))
        .and_then(|()| atomic::create_all(&[(&archetype, STARTER_ARCHETYPE), (&scenario, &script)]))
        .inspect_err(|_| missing_folders.iter().for_each(|folder| drop(fs::remove_dir(folder))))?;

    for path in [&archetype, &scenario] {
        writeln!(out, "{} {}", paint(GOOD, "created"), safe(path.display()))?;
    }
    let [archetype, scenario] = [archetype, scenario].map(|path| shell::path(&path));
    writeln!(out, "\nTry:")?;
    for command in
        [format!("simulate {scenario}"), format!("plan {archetype} --goal attack"), format!("validate {archetype}")]
    {
        writeln!(out, "  {}", paint(HINT, format_args!("goap-cli {command}")))?;
    }
    Ok(Answer::Yes)
}
