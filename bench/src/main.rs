//! Measures every figure in docs/performance.md, each beside a peer in the same run.

mod crowd;
mod planner;
mod scaling;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Section = fn() -> Result;

const SECTIONS: &[(&str, Section)] =
    &[("planner", planner::run), ("crowd", crowd::run), ("burst", crowd::burst::run), ("scaling", scaling::run)];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Result {
    match arguments {
        // Measurements that need a process to themselves.
        [flag, workload] if flag == planner::dogoap::FLAG => return planner::dogoap::run(workload),
        [flag] if flag == crowd::MEMORY_FLAG => return crowd::print_bytes_per_agent(),
        [flag, program, arguments] if flag == scaling::USAGE_FLAG => return scaling::print_usage(program, arguments),
        _ => {}
    }
    if let Some(unknown) = arguments.iter().find(|name| SECTIONS.iter().all(|(known, _)| known != name)) {
        let names: Vec<_> = SECTIONS.iter().map(|(name, _)| *name).collect();
        return Err(format!("no section is named {unknown:?}; there are {}", names.join(", ")).into());
    }
    let wanted = |name: &str| arguments.is_empty() || arguments.iter().any(|argument| argument == name);
    SECTIONS.iter().filter(|(name, _)| wanted(name)).try_for_each(|(name, section)| {
        println!("\n## {name}\n");
        section()
    })
}

fn workload(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("workloads").join(file)
}

fn timed(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

/// The shortest of as many passes as fit in half a second. Whatever else the machine does can only add time.
fn best_pass(mut pass: impl FnMut()) -> Duration {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < Duration::from_millis(500) {
        best = best.min(timed(&mut pass));
    }
    best
}
