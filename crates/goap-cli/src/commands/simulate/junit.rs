//! The results as JUnit XML: a suite for each scenario, and a case for each run.

use std::fmt::Display;

use goap_sim::{Count, Miss, Report, RunReport};

use crate::kit::facts::state_json;
use crate::kit::files::SCENARIO;
use crate::kit::repository::Repository;
use crate::kit::text::safe;

pub(super) fn document(report: &Report) -> String {
    let repository = Repository::current();
    let scenarios = report.runs().chunk_by(|one, next| one.run().path() == next.run().path());
    let mut suites: String = scenarios.map(|runs| suite(runs, &repository.path(runs[0].run().path()))).collect();
    let mut tally = tally(report.runs());
    // Jenkins fails a build whose report has no case, as that of a shard may be.
    if suites.is_empty() {
        tally = r#"tests="1" failures="0" errors="0" skipped="1""#.into();
        let case = r#"<testcase classname="goap-cli" name="no run falls to this shard"><skipped/></testcase>"#;
        suites = format!("  <testsuite name=\"goap-cli\" {tally}>{case}</testsuite>\n");
    }
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"goap-cli\" {tally}>\n{suites}</testsuites>\n"
    )
}

fn tally(runs: &[RunReport]) -> String {
    format!(r#"tests="{}" failures="{}" errors="0""#, runs.len(), runs.iter().filter(|run| !run.passed()).count())
}

fn suite(runs: &[RunReport], file: &str) -> String {
    let cases: String = runs.iter().map(|run| case(run, file)).collect();
    format!("  <testsuite name=\"{}\" {}>\n{cases}  </testsuite>\n", text(file), tally(runs))
}

fn case(report: &RunReport, file: &str) -> String {
    let (class, file) = (text(class_name(file)), text(file));
    let name = report.run().variant().map_or_else(|| file.clone(), text);
    let detail =
        |miss: &Miss| format!("{}\nstate: {}\n", text(miss), text(serde_json::Value::from(state_json(&miss.state))));
    let failure = report.misses().first().map(|first| {
        let details: String = report.misses().iter().map(detail).collect();
        format!("      <failure type=\"expectation\" message=\"{}\">{details}</failure>\n", text(first))
    });
    let counts = Vec::from_iter(Count::ALL.iter().map(|&count| format!("{}={}", count.name(), report.count(count))));
    let body = format!("{}      <system-out>{}</system-out>\n", failure.unwrap_or_default(), counts.join(" "));
    format!("    <testcase classname=\"{class}\" name=\"{name}\" file=\"{file}\">\n{body}    </testcase>\n")
}

/// `ai/guard.scenario.json` is `ai.guard`. Jenkins shows what follows the last dot as the class, and the rest as its package.
fn class_name(file: &str) -> String {
    let ending = [SCENARIO, ".json"].into_iter().find(|ending| file.to_ascii_lowercase().ends_with(ending));
    file[..file.len() - ending.map_or(0, str::len)].trim_start_matches('/').replace('.', "_").replace('/', ".")
}

/// XML cannot hold most control characters even as references, so they are spelt out as on a terminal.
fn text(text: impl Display) -> String {
    let escapes = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
        ('\u{fffe}', r"\u{fffe}"),
        ('\u{ffff}', r"\u{ffff}"),
    ];
    escapes.into_iter().fold(safe(text), |text, (character, escape)| text.replace(character, escape))
}
