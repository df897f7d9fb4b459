//! What holds for the findings and the fixes of any file.

use std::path::Path;

use goap_schema::{Report, Source, Tree};
use goap_validate::{Finding, Fix, Memory, Severity, Span, Style, apply_fixes, printable, render, validate};

/// Validates, draws and mends a file. Returns whether it is free of errors.
pub(crate) fn check(files: &Memory, name: &str) -> bool {
    let path = Path::new(name);
    let findings = validate(files, path).expect("the file is there");
    findings.iter().for_each(check_finding);
    for line in render(&findings[..findings.len().min(8)], Style::default()).split('\n') {
        assert_eq!(printable(line), line, "a terminal would not show this as it is");
    }
    if findings.iter().any(|finding| finding.fix().is_some()) {
        check_mending(files, path);
    }
    findings.iter().all(|finding| finding.severity() != Severity::Error)
}

fn check_finding(finding: &Finding) {
    let is_in_text = |span: &Span| Source::of(span).text().get(span.range()).is_some() && span.position() <= span.end();
    assert!(is_in_text(finding.span()) && finding.related().iter().all(|it| is_in_text(&it.span)), "{finding:?}");
    assert!(!finding.message().is_empty() && !finding.help().is_empty(), "{finding:?}");
    assert!(!matches!(finding.fix(), Some(Fix::Replace(json)) if json == finding.span().text()), "{finding:?}");
    assert!(!finding.to_string().contains(char::is_control), "{finding:?}");
}

fn check_mending(files: &Memory, path: &Path) {
    let (before, after) = (Source::read(files, path).unwrap(), apply_fixes(files, path).unwrap().source);
    let repeats = |source| Tree::parse(source, &mut Report::new()).map(|tree| tree.repeats().count());
    if let Some(repeats_before) = repeats(before) {
        assert!(repeats(after.clone()).is_some_and(|it| it <= repeats_before), "mending broke it: {}", after.text());
    }
    let again = apply_fixes(&files.clone().with(path, after.bytes()), path).unwrap();
    assert!(again.edits.is_empty(), "mending it again changes it again: {}", after.text());
}
