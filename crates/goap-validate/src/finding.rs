//! What the validator says, as data.

use std::borrow::Cow;
use std::fmt;

use goap_schema::{Fix, Label, Problem, Report, Span};

use crate::Rule;

/// How much a finding matters. Errors are the greatest, and there will be no other severities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Legal, and worth a second look.
    Info,
    /// The file loads, and probably does not do what was meant.
    Warning,
    /// The file does not load.
    Error,
}

impl Severity {
    /// `"info"`, `"warning"` or `"error"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One thing that is wrong or doubtful in a file. It displays as one line that is safe for a terminal.
///
/// ```
/// use goap_validate::{Memory, validate};
///
/// let files = Memory::new().with("guard.goap.json", r#"{ "Facts": {} }"#);
/// let found = validate(&files, "guard.goap.json")?;
/// assert_eq!(found[0].code(), "unknown-key");
/// assert_eq!(found[0].span().position().column, 3);
/// assert_eq!(found[0].help(), r#"did you mean "facts"?"#);
/// # Ok::<(), goap_validate::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub(crate) rule: &'static Rule,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) related: Vec<Label>,
    pub(crate) fix: Option<Fix>,
}

impl Finding {
    /// The rule that found it.
    pub fn rule(&self) -> &'static Rule {
        self.rule
    }

    /// The rule's code, such as `"unknown-fact"`.
    pub fn code(&self) -> &'static str {
        self.rule.code()
    }

    /// The rule's severity.
    pub fn severity(&self) -> Severity {
        self.rule.severity()
    }

    /// The key or value at fault.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do.
    pub fn help(&self) -> &str {
        self.help.as_deref().unwrap_or(self.rule.advice)
    }

    /// Other places that have a part in it, which may be in other files.
    pub fn related(&self) -> &[Label] {
        &self.related
    }

    /// An edit that would probably mend it.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }

    fn of(problem: Problem) -> Self {
        let Problem { kind, span, message, help, related, fix, .. } = problem;
        Self { rule: Rule::for_error(kind), span, message, help, related, fix }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = format!("{}: {}[{}]: {} ({})", self.span, self.severity(), self.code(), self.message, self.help());
        f.write_str(&printable(&line))
    }
}

/// A report's errors and other findings as one list: by file, then by place, and each once.
pub fn findings(report: Report, others: impl IntoIterator<Item = Finding>) -> Vec<Finding> {
    let mut all: Vec<_> = report.into_problems().into_iter().map(Finding::of).chain(others).collect();
    fn key(finding: &Finding) -> impl Ord {
        (finding.span.path().as_os_str(), finding.span.range().start, finding.code(), &finding.message)
    }
    all.sort_by(|a, b| key(a).cmp(&key(b)));
    all.dedup_by(|a, b| key(a) == key(b));
    all
}

/// Text that a terminal shows as it is: control characters, and those that reorder text, become escapes like `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    text.chars().for_each(|it| if is_unsafe(it) { shown.extend(it.escape_default()) } else { shown.push(it) });
    shown.into()
}

fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
