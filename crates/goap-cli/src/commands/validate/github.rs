//! Findings as GitHub Actions' workflow commands.

use goap_validate::{Finding, Severity};

use crate::kit::files::with_forward_slashes;
use crate::kit::text::safe;

pub(super) fn annotation(finding: &Finding) -> String {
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
    let file = data(&with_forward_slashes(finding.span().path())).replace(':', "%3A").replace(',', "%2C");
    let message = data(&format!("{}\nhelp: {}", safe(finding.message()), safe(finding.help())));
    format!("::{command} file={file},line={},{extent},title={}::{message}", start.line, finding.code())
}

fn data(text: &str) -> String {
    safe(text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}
