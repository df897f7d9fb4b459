//! Runs the rules that find warnings and infos.

use std::path::Path;

use goap_core::draft::Segment;
use goap_logic::Analysis;
use goap_schema::{Document, Fields, Files, Fix, Layers, ReadError, Report, Span, label};

use crate::finding::findings;
use crate::rules::Check;
use crate::{Finding, Rule, rules};

/// Every finding in an archetype file and in what it extends. Only a file that cannot be read at all is an `Err`.
pub fn validate_archetype(files: &dyn Files, path: &Path) -> Result<Vec<Finding>, ReadError> {
    let mut report = Report::new();
    let layers = Layers::read(files, path, &mut report)?;
    let warnings = lint(&layers.document(&mut report));
    Ok(findings(report, warnings))
}

/// The warnings and infos in an archetype that no `allow` silences. The reasoning rules run only if it has no errors.
pub fn lint(document: &Document<'_>) -> Vec<Finding> {
    let analysis = document.definition().map(Analysis::new);
    let mut found = Vec::new();
    for rule in rules().iter().filter(|rule| !allows(document.declaration(&[]), rule)) {
        let lint = &mut Lint { document, rule, found: &mut found };
        match (rule.check, &analysis) {
            (Check::Draft(_, check), _) => check(lint),
            (Check::Proof(_, check), Some(analysis)) => check(lint, analysis),
            _ => {}
        }
    }
    point_at_extends(document, &mut found);
    found
}

/// A finding in a parent may be this file's doing alone, so it says whose it is.
fn point_at_extends(document: &Document<'_>, found: &mut [Finding]) {
    let extends = document.declaration(&[]).and_then(|file| file.get("extends")).map(|parents| parents.span());
    // Under a scenario's patch, the last layer extends nothing.
    let Some(extends) = extends.filter(|it| document.span(&[]).is_some_and(|last| last.path() == it.path())) else {
        return;
    };
    for finding in found.iter_mut().filter(|finding| finding.span.path() != extends.path()) {
        finding.related.push(label(extends.clone(), "as this file extends it"));
    }
}

pub(crate) fn allows(declaration: Option<&Fields<'_>>, rule: &Rule) -> bool {
    let list = declaration.and_then(|fields| fields.get("allow"));
    list.is_some_and(|list| list.items().any(|code| code.text() == Some(rule.code())))
}

/// One rule's run over one archetype.
pub(crate) struct Lint<'l> {
    pub(crate) document: &'l Document<'l>,
    rule: &'static Rule,
    found: &'l mut Vec<Finding>,
}

/// A finding that a rule may add to. If it is allowed, there is nothing to add to.
pub(crate) struct Found<'l> {
    document: &'l Document<'l>,
    finding: Option<&'l mut Finding>,
}

impl Lint<'_> {
    /// Whether the declaration that a path starts with allows this rule.
    pub(crate) fn is_allowed(&self, path: &[Segment]) -> bool {
        allows(self.document.declaration(path), self.rule)
    }

    /// Whether a rule that runs earlier has found something.
    pub(crate) fn has_found(&self, rule: &Rule) -> bool {
        self.found.iter().any(|finding| finding.rule == rule)
    }

    /// Reports a finding at a path in the draft, unless it is allowed there.
    pub(crate) fn report(&mut self, path: &[Segment], message: String) -> Found<'_> {
        match self.document.span(path).filter(|_| !self.is_allowed(path)) {
            Some(span) => self.report_at(span, message),
            None => Found { document: self.document, finding: None },
        }
    }

    pub(crate) fn report_at(&mut self, span: Span, message: String) -> Found<'_> {
        self.found.push(Finding { rule: self.rule, span, message, help: None, related: Vec::new(), fix: None });
        Found { document: self.document, finding: self.found.last_mut() }
    }
}

impl Found<'_> {
    fn edit(mut self, edit: impl FnOnce(&mut Finding)) -> Self {
        self.finding.as_deref_mut().map(edit);
        self
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        self.edit(|finding| finding.help = Some(help.into()))
    }

    pub(crate) fn fix(self, fix: Option<Fix>) -> Self {
        self.edit(|finding| finding.fix = fix)
    }

    pub(crate) fn related(self, path: &[Segment], text: &str) -> Self {
        let span = self.document.span(path);
        self.label(span, text)
    }

    /// Points at an action's table row, if it has one.
    pub(crate) fn row(self, action: usize) -> Self {
        let span = self.document.row(action).map(|row| row.span());
        self.label(span, "for this row")
    }

    fn label(self, span: Option<Span>, text: &str) -> Self {
        self.edit(|finding| finding.related.extend(span.map(|span| label(span, text))))
    }
}

/// A path in the draft: `at!["actions", [index], "requires"]`.
macro_rules! at {
    (@step [$index:expr]) => { goap_core::draft::Segment::Index($index) };
    (@step $key:expr) => { goap_core::draft::Segment::Key($key) };
    ($($step:tt),*) => { &[$(at!(@step $step)),*] };
}
pub(crate) use at;
