//! Findings as GitHub Actions' workflow commands.

use goap_validate::{Finding, Severity};

use crate::kit::repository::Repository;
use crate::kit::text::safe;

pub(super) fn annotations(findings: &[Finding]) -> String {
    let repository = Repository::current();
    findings.iter().map(|finding| annotation(finding, &repository.path(finding.span().path()))).collect()
}

fn annotation(finding: &Finding, path: &str) -> String {
    let command = match finding.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "notice",
    };
    let (start, end) = (finding.span().position(), finding.span().end());
    // GitHub takes columns only for an annotation on one line.
    let extent = match start.line == end.line {
        true => format!("col={},endColumn={}", start.column, end.column),
        false => format!("endLine={}", end.line),
    };
    let file = data(path).replace(':', "%3A").replace(',', "%2C");
    // GitHub shows ten annotations of a kind for a step. Of the others, only this text is left, in the log.
    let (place, code) = (format!("{}:{}:{}", safe(path), start.line, start.column), finding.code());
    let message = data(&format!("{place}: {}\nhelp: {}", safe(finding.message()), safe(finding.help())));
    format!("::{command} file={file},line={},{extent},title={code}::{message}\n", start.line)
}

fn data(text: &str) -> String {
    safe(text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}
