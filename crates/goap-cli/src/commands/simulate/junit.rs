//! The results as JUnit XML: a suite for each scenario, and a case for each run.

use std::fmt::Display;

use goap_sim::{Count, Miss, Report, RunReport};

use crate::kit::facts::state_json;
use crate::kit::text::safe;

pub(super) fn document(report: &Report) -> String {
    let suites: String = report.runs().chunk_by(|one, next| one.run().path() == next.run().path()).map(suite).collect();
    let tally = tally(report.runs());
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"goap-cli\" {tally}>\n{suites}</testsuites>\n"
    )
}

fn tally(runs: &[RunReport]) -> String {
    format!(r#"tests="{}" failures="{}" errors="0""#, runs.len(), runs.iter().filter(|run| !run.passed()).count())
}

fn suite(runs: &[RunReport]) -> String {
    let cases: String = runs.iter().map(case).collect();
    format!("  <testsuite name=\"{}\" {}>\n{cases}  </testsuite>\n", text(runs[0].run().path().display()), tally(runs))
}

fn case(report: &RunReport) -> String {
    let file = text(report.run().path().display());
    let name = report.run().variant().map_or_else(|| file.clone(), text);
    let detail =
        |miss: &Miss| format!("{}\nstate: {}\n", text(miss), text(serde_json::Value::from(state_json(&miss.state))));
    let failure = report.misses().first().map(|first| {
        let details: String = report.misses().iter().map(detail).collect();
        format!("      <failure type=\"expectation\" message=\"{}\">{details}</failure>\n", text(first))
    });
    let counts = Vec::from_iter(Count::ALL.iter().map(|&count| format!("{}={}", count.name(), report.count(count))));
    let body = format!("{}      <system-out>{}</system-out>\n", failure.unwrap_or_default(), counts.join(" "));
    format!("    <testcase classname=\"{file}\" name=\"{name}\" file=\"{file}\">\n{body}    </testcase>\n")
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
