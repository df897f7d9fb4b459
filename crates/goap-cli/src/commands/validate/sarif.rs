//! Findings as a SARIF 2.1.0 log.

use std::path::Path;

use goap_validate::{Finding, Rule, Severity, Span, rules};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use crate::kit::Streamed;
use crate::kit::repository::Repository;

/// A colon is encoded too, since in a relative path it would end a scheme.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

#[derive(Serialize)]
struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<R>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<R> {
    tool: Value,
    column_kind: &'static str,
    results: R,
}

pub(super) fn log(findings: &[Finding], repository: &Repository) -> impl Serialize {
    let tool = json!({ "driver": {
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Vec::from_iter(rules().iter().map(|rule| descriptor(rule))),
    } });
    let run = Run {
        tool,
        column_kind: "unicodeCodePoints",
        results: Streamed(findings.iter().map(|finding| result(finding, repository))),
    };
    Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.code(),
        "shortDescription": message(rule.summary()),
        "fullDescription": message(rule.why()),
        "help": { "text": message(rule.why())["text"], "markdown": rule.explanation() },
        "defaultConfiguration": { "level": level(rule.severity()) },
    })
}

fn result(finding: &Finding, repository: &Repository) -> Value {
    let location = |span: &Span| location(span, &repository.path(span.path()));
    let related = finding.related().iter().enumerate().map(
        |(id, label)| json!({ "id": id, "physicalLocation": location(&label.span), "message": message(&label.text) }),
    );
    json!({
        "ruleId": finding.code(),
        "ruleIndex": rules().iter().position(|rule| rule.code() == finding.code()),
        "level": level(finding.severity()),
        "message": message(&format!("{}\nhelp: {}", finding.message(), finding.help())),
        "locations": [{ "physicalLocation": location(finding.span()) }],
        "relatedLocations": Vec::from_iter(related),
    })
}

/// In SARIF's plain text, `{0}` is a placeholder and `[text](target)` is a link, so a name must not spell either.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    json!({ "text": text })
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Info { "note" } else { severity.name() }
}

fn location(span: &Span, path: &str) -> Value {
    let (start, end) = (span.position(), span.end());
    json!({
        "artifactLocation": { "uri": uri(path) },
        "region": { "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column },
    })
}

fn uri(path: &str) -> String {
    let encoded = utf8_percent_encode(path, ENCODED).to_string();
    if Path::new(path).is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}
