//! Makes a doc test of every Rust block in README.md and docs/*.md.
//!
//! Pages are read on the web, where rustdoc's hidden lines would show, so what a block needs in order to run is added
//! here: a `main` in which `?` works, and fixtures/ as the working folder. A block that is marked `rust,continued`
//! goes on from the one before it, and one that is marked `rust,prints` must print the block after it.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// Pages whose own crate tests them, because it is too slow to build by default.
const TESTED_ELSEWHERE: &[&str] = &["engines"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../../README.md");
    println!("cargo::rerun-if-changed=../../docs");
    let mut pages = Vec::new();
    // `cargo package --workspace` builds this crate too, away from the manual.
    if !Path::new("Cargo.toml.orig").exists() {
        pages.push("../../README.md".into());
        for entry in fs::read_dir("../../docs")? {
            pages.push(entry?.path());
        }
    }
    pages.sort();

    let mut tests = String::new();
    for page in pages.iter().filter(|page| page.extension().is_some_and(|it| it == "md")) {
        let stem = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        if TESTED_ELSEWHERE.contains(&stem.as_str()) {
            continue;
        }
        let name = stem.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        for block in rust_blocks(&fs::read_to_string(page)?) {
            let test = format!("```{}\n{}\n```", block.attributes, program(&block));
            writeln!(tests, "#[doc = {test:?}]\nmod page_{name}_line_{} {{}}", block.line)?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("manual.rs"), tests)?)
}

struct Block {
    line: usize,
    /// Such as `no_run`, for rustdoc.
    attributes: String,
    code: String,
    prints: Option<String>,
}

fn rust_blocks(page: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut lines = (1..).zip(page.lines());
    while let Some((line, text)) = lines.next() {
        let Some(info) = text.trim_start().strip_prefix("```") else { continue };
        let mut code = rest_of_block(&mut lines);
        let (marks, words): (Vec<_>, Vec<_>) =
            info.split([',', ' ']).partition(|&it| it == "continued" || it == "prints");
        if words.first() != Some(&"rust") {
            continue;
        }
        if let Some(previous) = blocks.last().filter(|_| marks.contains(&"continued")) {
            code.insert_str(0, &previous.code);
        }
        let prints = marks.contains(&"prints").then(|| {
            lines.find(|(_, text)| text.starts_with("```"));
            rest_of_block(&mut lines)
        });
        blocks.push(Block { line, attributes: words.join(","), code, prints });
    }
    blocks
}

fn rest_of_block<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> String {
    lines.map(|(_, text)| text).take_while(|text| text.trim() != "```").flat_map(|text| [text, "\n"]).collect()
}

/// Keeps what the page's code prints.
const CAPTURE: &str = "static PRINTED: std::sync::Mutex<String> = std::sync::Mutex::new(String::new());\n\
    macro_rules! println { ($($it:tt)*) => { crate::PRINTED.lock().unwrap().push_str(&(format!($($it)*) + \"\\n\")) } }\n";

fn program(Block { code, prints, .. }: &Block) -> String {
    let capture = if prints.is_some() { CAPTURE } else { "" };
    let compare =
        prints.as_ref().map(|it| format!("assert_eq!(*PRINTED.lock().unwrap(), {it:?});")).unwrap_or_default();
    let items = if code.contains("fn main(") {
        code.to_owned()
    } else {
        format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{code}Ok(())\n}}")
    };
    format!(
        "{capture}mod page {{\n{items}\npub fn run_page() -> impl std::process::Termination {{ main() }}\n}}\n\
         fn main() -> std::process::ExitCode {{\n\
             std::env::set_current_dir(goap_examples::fixture(\"\")).unwrap();\n\
             let status = std::process::Termination::report(page::run_page());\n\
             {compare}\n\
             status\n\
         }}"
    )
}
