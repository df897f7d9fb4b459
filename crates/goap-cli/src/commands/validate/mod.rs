mod fix;
mod github;
mod sarif;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use goap_validate::{Finding, Severity, Span};
use serde_json::json;

use crate::kit::files::{self, ARCHETYPE, SCENARIO};
use crate::kit::inputs::Inputs;
use crate::kit::progress::Progress;
use crate::kit::repository::Repository;
use crate::kit::style::{self, BAD, GOOD, paint};
use crate::kit::text::count;
use crate::kit::{Answer, Out, Outcome, Streamed, plans};

/// Check archetypes and scenarios for mistakes
#[derive(clap::Args)]
#[command(after_long_help = include_str!("../../help/validate.txt"))]
pub(crate) struct Args {
    /// Files, or folders to search for *.goap.json and *.scenario.json
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Exit with 1 on warnings too
    #[arg(long, value_name = "WHAT")]
    deny: Option<Deny>,

    /// First apply the fixes that cannot change behaviour, such as "Requires" to "requires"
    #[arg(long)]
    fix: bool,

    /// How to show the findings
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Deny {
    Warnings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people, with the source lines
    Human,
    /// One JSON document
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

pub(crate) fn run(args: Args, out: &mut Out) -> Outcome {
    let paths = files::find(&args.paths, &[ARCHETYPE, SCENARIO])?;
    if args.fix {
        fix::apply(&paths)?;
    }
    let findings = check(&paths)?;
    let fatal = args.deny.map_or(Severity::Error, |Deny::Warnings| Severity::Warning);
    let answer = Answer::yes_if(findings.iter().all(|finding| finding.severity() < fatal));
    match args.format {
        Format::Human => describe(&findings, paths.len(), answer, out)?,
        Format::Json => out.json(&BTreeMap::from([("diagnostics", Streamed(findings.iter().map(diagnostic)))]))?,
        Format::Github => out.verbatim(github::annotations(&findings).as_bytes())?,
        Format::Sarif => out.json(&sarif::log(&findings, &Repository::current()))?,
    }
    Ok(answer)
}

/// A file that several others extend or name, by whatever paths, has its findings reported once.
fn check(paths: &[PathBuf]) -> Outcome<Vec<Finding>> {
    let progress = Progress::new("checking", paths.len() as u64);
    let (inputs, mut all) = (Inputs::new(paths)?, Vec::new());
    let (mut seen, mut files, mut numbers) = (HashSet::new(), HashMap::new(), HashMap::new());
    for path in paths {
        let mut found = goap_validate::validate(&inputs, path)?;
        found.retain(|finding| {
            let (span, next) = (finding.span(), files.len());
            let identify = || *files.entry(files::identity(span.path())).or_insert(next);
            let file = *numbers.entry(span.path().to_owned()).or_insert_with(identify);
            seen.insert((file, span.range(), finding.code(), finding.message().to_owned()))
        });
        all.append(&mut found);
        progress.advance(1);
    }
    Ok(all)
}

fn describe(findings: &[Finding], files: usize, answer: Answer, out: &mut Out) -> Outcome<()> {
    const DRAWN_AT_ONCE: usize = 256;
    let width = out.width();
    findings.chunks(DRAWN_AT_ONCE).try_for_each(|some| write!(out, "{}", style::rendered(some, width)))?;
    let tally = |severity: Severity| {
        let number = findings.iter().filter(|finding| finding.severity() == severity).count();
        (number > 0).then(|| paint(style::severity(severity), count(number, severity.name())).to_string())
    };
    let tallies = Vec::from_iter([Severity::Error, Severity::Warning, Severity::Info].into_iter().filter_map(tally));
    let found = if tallies.is_empty() { "no findings".into() } else { tallies.join(", ") };
    let mark = if answer == Answer::Yes { paint(GOOD, "✓") } else { paint(BAD, "✗") };
    writeln!(out, "{mark} {} checked: {found}", count(files, "file"))?;
    match findings.iter().find(|finding| finding.severity() < Severity::Error) {
        Some(example) => writeln!(out, "  `goap-cli rules {}` explains that rule and its cure.", example.code()),
        None => Ok(()),
    }
}

fn diagnostic(finding: &Finding) -> serde_json::Value {
    let related = finding.related().iter().map(|label| at(&label.span, json!({ "message": label.text })));
    let details = json!({
        "code": finding.code(),
        "severity": finding.severity().name(),
        "message": finding.message(),
        "help": finding.help(),
        "related": Vec::from_iter(related),
    });
    at(finding.span(), details)
}

/// A span's keys, and then those of `details`.
fn at(span: &Span, details: serde_json::Value) -> serde_json::Value {
    let (start, end) = (span.position(), span.end());
    let place = json!({
        "file": span.path().to_string_lossy(),
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
    });
    plans::joined(place, details)
}
