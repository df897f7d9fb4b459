//! Makes a doc test of every Rust block in README.md and docs/*.md.
//!
//! Pages are read on the web, where rustdoc's hidden lines would show, so what a block needs in order to run is added
//! here: a `main` in which `?` works, and fixtures/ as the working folder. A block that is marked `rust,continued`
//! goes on from the one before it.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// Pages whose own crate tests them, because it is too slow to build by default.
const TESTED_ELSEWHERE: &[&str] = &["engines"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../../README.md");
    println!("cargo::rerun-if-changed=../../docs");
    let mut pages = vec!["../../README.md".into()];
    for entry in fs::read_dir("../../docs")? {
        pages.push(entry?.path());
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
            let test = format!("```{}\n{}\n```", block.attributes, program(&block.code));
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
}

fn rust_blocks(page: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut lines = (1..).zip(page.lines());
    while let Some((line, text)) = lines.next() {
        let Some(info) = text.trim_start().strip_prefix("```") else { continue };
        let body = lines.by_ref().map(|(_, text)| text).take_while(|text| text.trim() != "```");
        let mut code: String = body.flat_map(|text| [text, "\n"]).collect();
        let (continued, words): (Vec<_>, Vec<_>) = info.split([',', ' ']).partition(|&word| word == "continued");
        if words.first() != Some(&"rust") {
            continue;
        }
        if let Some(previous) = blocks.last().filter(|_| !continued.is_empty()) {
            code.insert_str(0, &previous.code);
        }
        blocks.push(Block { line, attributes: words.join(","), code });
    }
    blocks
}

fn program(code: &str) -> String {
    let items = if code.contains("fn main(") {
        code.to_owned()
    } else {
        format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{code}Ok(())\n}}")
    };
    format!(
        "mod page {{\n{items}\npub fn run_page() -> impl std::process::Termination {{ main() }}\n}}\n\
         fn main() -> std::process::ExitCode {{\n\
             std::env::set_current_dir(goap_examples::fixture(\"\")).unwrap();\n\
             std::process::Termination::report(page::run_page())\n\
         }}"
    )
}
