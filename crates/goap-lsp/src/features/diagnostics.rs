//! Keeps the validator's findings up to date, for each open file and the files that it builds on.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use goap_schema::{Files, Source, Span};
use goap_validate::{Finding, Severity, printable, validate};
use lsp_types::{
    CodeDescription, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Location,
    NumberOrString, PublishDiagnosticsParams, Url,
};

use super::rule_pages::RulePages;
use crate::text::positions;
use crate::workspace::Workspace;

/// More in one file would make the editor stall on each keystroke.
const MOST_SHOWN: usize = 1000;
const SOURCE: &str = "goap";

#[derive(Default)]
pub(crate) struct Diagnostics {
    /// The latest check of each open file.
    checks: BTreeMap<Url, Check>,
    /// The open files that are due for a check.
    stale: BTreeSet<Url>,
    /// The files whose findings the editor may not have.
    unsent: BTreeSet<Url>,
    pages: RulePages,
}

#[derive(Default)]
struct Check {
    /// By the file that they lie in.
    found: HashMap<Url, Vec<(Finding, Diagnostic)>>,
    /// Each file that was read, or could not be.
    inputs: Vec<Input>,
}

struct Input {
    path: PathBuf,
    identity: PathBuf,
    on_disk: Option<(SystemTime, u64)>,
}

impl Diagnostics {
    /// Notes that a file has changed, or has been opened or closed.
    pub(crate) fn touch(&mut self, uri: &Url, identity: &Path) {
        self.stale.insert(uri.clone());
        self.mark(|input| input.identity == identity);
    }

    /// Looks for changes on disk, and says whether there were any. Not every editor can watch files, and a check reads few.
    pub(crate) fn poll(&mut self) -> bool {
        self.mark(|input| input.on_disk != stamp(&input.path))
    }

    fn mark(&mut self, has_changed: impl Fn(&Input) -> bool) -> bool {
        let affected = self.checks.iter().filter(|(_, check)| check.inputs.iter().any(&has_changed));
        affected.map(|(uri, _)| self.stale.insert(uri.clone())).count() > 0
    }

    pub(crate) fn is_stale(&self) -> bool {
        !self.stale.is_empty()
    }

    /// Checks one file that is due, the given one first.
    pub(crate) fn check_next(&mut self, workspace: &Workspace, first: Option<&Url>) {
        let Some(uri) = first.and_then(|uri| self.stale.take(uri)).or_else(|| self.stale.pop_first()) else { return };
        self.unsent.extend(self.checks.remove(&uri).into_iter().flat_map(|old| old.found.into_keys()));
        self.unsent.insert(uri.clone());
        let Some(document) = workspace.document(&uri) else { return };
        let reader = TrackedFiles { workspace, inputs: RefCell::default() };
        let findings = validate(&reader, &document.path).unwrap_or_default();
        let mut check = Check { found: HashMap::new(), inputs: reader.inputs.into_inner() };
        let mut converter = Converter { workspace, pages: &mut self.pages, uris: HashMap::new() };
        for finding in findings {
            if let Some((uri, diagnostic)) = converter.diagnostic(&finding) {
                check.found.entry(uri).or_default().push((finding, diagnostic));
            }
        }
        self.unsent.extend(check.found.keys().cloned());
        self.checks.insert(uri, check);
    }

    /// What there is to tell the editor. A file waits while a check that has findings in it is out of date.
    ///
    /// A file's address can change when it is opened or closed, as from `C:/a(1)` to `c%3A/a%281%29`, and an editor may
    /// take the two for one. So whenever an address is cleared, the findings under the file's others follow it.
    pub(crate) fn take_updates(&mut self, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let file = |uri: &Url| uri.to_file_path().ok().map(|path| workspace.identify(&path));
        let with_findings: HashSet<_> = self.checks.values().flat_map(|check| check.found.keys()).collect();
        let cleared: HashSet<_> =
            self.unsent.iter().filter(|uri| !with_findings.contains(uri)).filter_map(file).collect();
        let resent = with_findings.into_iter().filter(|uri| file(uri).is_some_and(|it| cleared.contains(&it)));
        self.unsent.extend(resent.cloned());
        let reports_on = |stale: &Url, uri: &Url| self.checks.get(stale).is_some_and(|it| it.found.contains_key(uri));
        let waits = |uri: &Url| self.stale.iter().any(|stale| stale == uri || reports_on(stale, uri));
        let ready = Vec::from_iter(self.unsent.extract_if(.., |uri| !waits(uri)));
        let publish = |uri: Url| {
            let version = workspace.document(&uri).map(|document| document.version);
            PublishDiagnosticsParams { diagnostics: self.shown(&uri), uri, version }
        };
        let (empty, others): (Vec<_>, Vec<_>) =
            ready.into_iter().map(publish).partition(|it| it.diagnostics.is_empty());
        empty.into_iter().chain(others).collect()
    }

    /// The findings in a file, gravest first and each once, whichever open files have led to them.
    pub(crate) fn in_file<'a>(&'a self, uri: &'a Url) -> impl Iterator<Item = &'a (Finding, Diagnostic)> {
        let mut seen = HashSet::new();
        let found = self.checks.values().filter_map(|check| check.found.get(uri)).flatten();
        let with_severity = move |severity| found.clone().filter(move |(finding, _)| finding.severity() == severity);
        let found = [Severity::Error, Severity::Warning, Severity::Info].into_iter().flat_map(with_severity);
        found.filter(move |(finding, _)| seen.insert((finding.span().range(), finding.code(), finding.message())))
    }

    fn shown(&self, uri: &Url) -> Vec<Diagnostic> {
        let all: Vec<_> = self.in_file(uri).map(|(_, diagnostic)| diagnostic).collect();
        let rest = all.get(MOST_SHOWN).map(|next| Diagnostic {
            message: format!("{} more findings are not shown; `goap-cli validate` lists all", all.len() - MOST_SHOWN),
            range: next.range,
            severity: next.severity,
            source: Some(SOURCE.into()),
            ..Diagnostic::default()
        });
        all.into_iter().take(MOST_SHOWN).cloned().chain(rest).collect()
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Notes which files the validator asks for.
struct TrackedFiles<'w> {
    workspace: &'w Workspace,
    inputs: RefCell<Vec<Input>>,
}

impl Files for TrackedFiles<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.inputs.borrow_mut().push(Input { path: path.into(), identity: self.identify(path), on_disk: stamp(path) });
        self.workspace.read(path)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        self.workspace.identify(path)
    }
}

struct Converter<'a> {
    workspace: &'a Workspace,
    pages: &'a mut RulePages,
    uris: HashMap<PathBuf, Option<Url>>,
}

impl Converter<'_> {
    fn location(&mut self, span: &Span) -> Option<Location> {
        let uri = self.uris.entry(span.path().into()).or_insert_with(|| self.workspace.uri_of(span.path()));
        Some(Location::new(uri.clone()?, positions::range(Source::of(span), span.range())))
    }

    fn diagnostic(&mut self, finding: &Finding) -> Option<(Url, Diagnostic)> {
        let Location { uri, range } = self.location(finding.span())?;
        let related = finding.related().iter().filter_map(|label| {
            let (location, message) = (self.location(&label.span)?, printable(&label.text).into());
            Some(DiagnosticRelatedInformation { location, message })
        });
        let diagnostic = Diagnostic {
            related_information: Some(related.collect()),
            range,
            severity: Some(match finding.severity() {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Info => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(finding.code().into())),
            code_description: self.pages.link(finding.rule()).map(|href| CodeDescription { href }),
            source: Some(SOURCE.into()),
            message: format!("{}\nhelp: {}", printable(finding.message()), printable(finding.help())),
            tags: matches!(finding.code(), "unused-fact" | "useless-action").then(|| vec![DiagnosticTag::UNNECESSARY]),
            data: None,
        };
        Some((uri, diagnostic))
    }
}
