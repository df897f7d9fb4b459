//! Follows each page of the manual as a reader would. With `UPDATE_GENERATED=1`, writes the real output into it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::Folder;

/// Someone who starts each page in an empty folder.
struct Reader {
    folder: Folder,
    /// The file that the page last showed.
    file: PathBuf,
}

impl Reader {
    /// Does what a block says, and gives the block as it ought to be.
    fn follow(&mut self, block: &str) -> String {
        match block.split_once('\n').unwrap() {
            ("console", body) if body.starts_with("$ goap-cli ") => {
                let commands = body.lines().filter_map(|line| line.strip_prefix("$ goap-cli "));
                return commands.fold("console\n".into(), |block, command| block + &self.transcript(command));
            }
            // What needs a game's own repository has only its flags checked.
            ("sh", body) if !body.contains("git ") => {
                for command in body.lines().filter_map(|line| line.strip_prefix("goap-cli ")) {
                    self.folder.run(command.split(['#', '|', '>']).next().unwrap()).exits(0);
                }
            }
            ("jsonc", body) if body.starts_with("// ") => {
                self.file = self.folder.path(&body.lines().next().unwrap()[3..]);
                fs::write(&self.file, body).unwrap();
            }
            ("diff", body) => {
                let [old, new] = ['-', '+'].map(|sign| body.lines().find_map(|line| line.strip_prefix(sign)).unwrap());
                fs::write(&self.file, read(&self.file).replace(old, new)).unwrap();
            }
            _ => {}
        }
        block.into()
    }

    fn transcript(&self, command: &str) -> String {
        let ran = self.folder.run(command);
        assert_ne!(ran.status, Some(2), "{command}: {}", ran.stderr);
        ran.stdout.lines().fold(format!("$ goap-cli {command}\n"), |text, line| text + line.trim_end() + "\n")
    }
}

#[test]
fn every_page_shows_what_its_commands_print() {
    for page in pages() {
        let last_file = follow_page(&page);
        if page.ends_with("tutorial.md") {
            assert_eq!(read(&root().join("fixtures/veteran.goap.json")), last_file.unwrap(), "its Rust loads this");
        }
    }
}

#[test]
fn every_command_and_flag_that_a_page_names_exists() {
    let (folder, mut helps) = (Folder::new(), HashMap::new());
    for page in pages() {
        // A synopsis goes on in lines that start with a bracket.
        let text = read(&page).lines().map(str::trim).collect::<Vec<_>>().join("\n").replace("\n[--", " [--");
        for usage in text.split("goap-cli ").skip(1).filter(|rest| rest.starts_with(|it: char| it.is_lowercase())) {
            let mut words = usage.split(['`', '\n']).next().unwrap().split([' ', '[', ']', '(', ')']);
            let command = words.next().unwrap().to_owned();
            let help = helps.entry(command).or_insert_with_key(|it| folder.run_args(&[it, "--help"]).exits(0).stdout);
            for flag in words.filter(|word| word.starts_with("--")) {
                assert!(help.split([' ', '\n']).any(|it| it == flag), "{}: no {flag} in {help}", page.display());
            }
        }
    }
    assert!(helps.len() > 10, "{:?}", helps.keys());
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The README, and then each page under docs/.
pub(crate) fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|it| it == "md"));
    [root().join("README.md")].into_iter().chain(pages).collect()
}

pub(crate) fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Checks a page's output, and returns what the file that it last showed has come to.
fn follow_page(path: &Path) -> Option<String> {
    let (page, mut reader) = (read(path), Reader { folder: Folder::new(), file: PathBuf::new() });
    // Between fences, prose and blocks take turns.
    let parts = page.split("```").enumerate();
    let real: Vec<_> = parts.map(|(at, part)| if at % 2 == 1 { reader.follow(part) } else { part.into() }).collect();

    if let Some((shown, fresh)) = page.split("```").zip(&real).find(|(shown, real)| shown != real) {
        let update = env::var_os("UPDATE_GENERATED").is_some();
        assert!(update, "run this test with UPDATE_GENERATED=1. The page shows\n{shown}\nin place of\n{fresh}");
        fs::write(path, real.join("```")).unwrap();
    }
    reader.file.is_file().then(|| read(&reader.file))
}
