//! Follows pages of the manual as a reader would. With `UPDATE_GENERATED=1`, writes the real output into them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

struct Reader<'a> {
    folder: &'a Path,
    /// The file that the page last showed.
    file: PathBuf,
}

impl Reader<'_> {
    /// Does what a block says, and gives the block as it ought to be.
    fn follow(&mut self, block: &str) -> String {
        match block.split_once('\n').unwrap() {
            ("console", body) => {
                let commands = body.lines().filter_map(|line| line.strip_prefix("$ goap-cli "));
                return commands.fold("console\n".into(), |block, command| block + &self.run(command));
            }
            ("jsonc", body) => {
                self.file = self.folder.join(body.lines().next().unwrap().strip_prefix("// ").unwrap());
                fs::write(&self.file, body).unwrap();
            }
            ("diff", body) => {
                let [old, new] = ['-', '+'].map(|sign| body.lines().find_map(|line| line.strip_prefix(sign)).unwrap());
                fs::write(&self.file, fs::read_to_string(&self.file).unwrap().replace(old, new)).unwrap();
            }
            _ => {}
        }
        block.into()
    }

    fn run(&self, command: &str) -> String {
        let mut cli = Command::new(env!("CARGO_BIN_EXE_goap-cli"));
        cli.args(command.split(' ')).current_dir(self.folder).env_remove("CLICOLOR_FORCE");
        let done = cli.output().unwrap();
        assert_ne!(done.status.code(), Some(2), "{command}: {}", String::from_utf8_lossy(&done.stderr));
        let lines = str::from_utf8(&done.stdout).unwrap().lines();
        lines.fold(format!("$ goap-cli {command}\n"), |text, line| text + line.trim_end() + "\n")
    }
}

#[test]
fn the_tutorial_shows_what_its_commands_print() {
    let last_file = follow_page("docs/tutorial.md");
    assert_eq!(last_file, read(&root().join("fixtures/veteran.goap.json")), "the page's Rust loads the fixture");
}

#[test]
fn the_pages_on_explain_and_survey_show_what_their_commands_print() {
    follow_page("docs/analysis.md");
}

#[test]
fn the_page_on_tuning_shows_what_its_commands_print() {
    follow_page("docs/stability.md");
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Checks a page's output, and returns what the file that it last showed has come to.
fn follow_page(page: &str) -> String {
    let (path, folder) = (root().join(page), tempfile::tempdir().unwrap());
    let page = read(&path);

    let mut reader = Reader { folder: folder.path(), file: PathBuf::new() };
    // Between fences, prose and blocks take turns.
    let parts = page.split("```").enumerate();
    let real: Vec<_> = parts.map(|(at, part)| if at % 2 == 1 { reader.follow(part) } else { part.into() }).collect();

    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(path, real.join("```")).unwrap();
        return read(&reader.file);
    }
    for (shown, real) in page.split("```").zip(&real) {
        assert!(shown == real, "run this test with UPDATE_GENERATED=1. The page shows\n{shown}\nin place of\n{real}");
    }
    read(&reader.file)
}
