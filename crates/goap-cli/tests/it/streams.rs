//! Colour, closed pipes and full disks.

use crate::support::{Folder, Ran};

const COMMANDS: [&str; 9] = [
    "validate .",
    "validate . --format sarif",
    "plan guard.goap.json --goal attack",
    "simulate .",
    "simulate . --format junit",
    "rules",
    "schema scenario",
    "completions bash",
    "--help",
];

fn command(folder: &Folder, line: &str) -> std::process::Command {
    folder.command(&Vec::from_iter(line.split(' ')))
}

#[test]
fn colour_is_off_unless_it_is_asked_for_and_no_color_outranks_the_environment() {
    let folder = Folder::with_starter().with("bad.json", "{");
    for line in ["simulate .", "validate bad.json", "plan bad.json --goal x", "rules nothing"] {
        let is_coloured = |flags: &str, variables: &[&str]| {
            let mut command = command(&folder, &format!("{line}{flags}"));
            let ran = Ran::from(command.envs(variables.iter().map(|name| (name, "1"))).output().unwrap());
            (ran.stdout + &ran.stderr).contains('\u{1b}')
        };
        assert!(!is_coloured("", &[]), "{line}");
        assert!(is_coloured("", &["CLICOLOR_FORCE"]), "{line}");
        assert!(!is_coloured("", &["CLICOLOR_FORCE", "NO_COLOR"]), "{line}");
        assert!(is_coloured(" --color always", &["NO_COLOR"]), "{line}");
        assert!(!is_coloured(" --color never", &["CLICOLOR_FORCE"]), "{line}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_commands_own_answer() {
    let folder = Folder::with_starter().with("bad.json", "{");
    for (line, status) in COMMANDS.map(|line| (line, 0)).into_iter().chain([("validate bad.json", 1)]) {
        let (_, writer) = std::io::pipe().unwrap();
        let ran = Ran::from(command(&folder, line).stdout(writer).output().unwrap());
        assert_eq!(ran.exits(status).stderr, "", "{line}");
    }
    let (_, writer) = std::io::pipe().unwrap();
    assert_eq!(command(&folder, "rules nothing").stderr(writer).status().unwrap().code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_never_exit_0() {
    let folder = Folder::with_starter();
    for line in COMMANDS {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        Ran::from(command(&folder, line).stdout(full).output().unwrap()).fails_with("No space left");
    }
    folder.run("simulate . --trace /dev/full").fails_with("cannot write /dev/full: No space left");
}
