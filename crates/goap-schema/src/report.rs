//! Collects problems.

use std::collections::HashSet;
use std::sync::Arc;

use crate::suggest::{one_of, with_article};
use crate::{Files, Kind, Node, Problem, Source, Span, nearest, quoted};

/// Every problem found so far. Its getters read a [`Node`] as what the format expects there; where it is something
/// else they note why and return `None`, so that the reader can go on.
///
/// ```
/// use goap_schema::{Report, Source, Tree};
///
/// let mut report = Report::new();
/// let tree = Tree::parse(Source::new("a.json", r#"["hall", 2, true]"#), &mut report).unwrap();
/// let names: Vec<_> = report.list(tree.root()).unwrap().filter_map(|item| report.text(item)).collect();
/// assert_eq!((names, report.len()), (vec!["hall"], 2));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Report {
    problems: Vec<Problem>,
    seen: HashSet<(Kind, Span, String)>,
    /// How many times a problem was added, repeats included.
    added: usize,
    suggestion_work: usize,
}

/// Past this many compared pairs of characters, unknown names get no suggestion, so that a file with thousands of
/// names and thousands of mistakes does not cost their product.
const MOST_SUGGESTION_WORK: usize = 300_000_000;

impl Report {
    /// Each problem takes memory, and a file can have tens of millions.
    const MOST_PROBLEMS: usize = 500_000;

    /// A report without problems.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem, unless the same one is already there. After half a million, one more says that the rest are left out.
    pub fn add(&mut self, problem: Problem) {
        self.added += 1;
        if self.is_full() {
            return;
        }
        if !self.seen.insert((problem.kind, problem.span.clone(), problem.message.clone())) {
            return;
        }
        self.problems.push(if self.problems.len() < Self::MOST_PROBLEMS {
            problem
        } else {
            let message =
                format!("the file is over the limit of {} errors, so the rest are left out", Self::MOST_PROBLEMS);
            Problem::new(Kind::LimitExceeded, problem.span, message).with_help("mend those that are shown")
        });
    }

    fn is_full(&self) -> bool {
        self.problems.len() > Self::MOST_PROBLEMS
    }

    /// Whether it is too full for another part of the file to be worth reading. That part then counts as a problem.
    pub(crate) fn skips_part(&mut self) -> bool {
        self.added += usize::from(self.is_full());
        self.is_full()
    }

    /// How many times a problem has been added, repeats included. If it has not grown, what was just read is sound.
    pub fn len(&self) -> usize {
        self.added
    }

    /// Whether there are no problems.
    pub fn is_empty(&self) -> bool {
        self.added == 0
    }

    /// The problems, in the order in which they were found.
    pub fn into_problems(self) -> Vec<Problem> {
        self.problems
    }

    /// Adds a problem, and returns `None`.
    pub fn refuse<T>(&mut self, problem: Problem) -> Option<T> {
        self.add(problem);
        None
    }

    /// Reports a value that is outside what makes sense.
    pub fn invalid(&mut self, node: Node<'_>, message: impl Into<String>, help: impl Into<String>) {
        self.add(Problem::new(Kind::InvalidValue, node.span(), message).with_help(help));
    }

    /// Reports that the text at `node` names no `what`, such as `"action"`, and suggests one of the declared names.
    pub fn unknown_name<'a>(&mut self, node: Node<'_>, what: &str, declared: impl Iterator<Item = &'a str> + Clone) {
        let name = node.text().unwrap_or_default();
        let help = match one_of(declared.clone()) {
            none if none.is_empty() => format!("declare the {what}, or remove this"),
            names => format!("declare the {what}, or use {names}"),
        };
        let problem = Problem::new(Kind::UnknownName, node.span(), format!("no {what} is named {}", quoted(name)));
        let suggestion = self.nearest(name, declared);
        self.add(problem.with_help(help).with_suggestion(suggestion));
    }

    /// Reports a patch's removal of a name that no earlier layer has.
    pub(crate) fn nothing_to_remove<'a>(&mut self, key: Node<'_>, what: &str, declared: impl Iterator<Item = &'a str>) {
        let message = format!("this removes {}, but no earlier file has such {}", key.describe(), with_article(what));
        let suggestion = self.nearest(key.text().unwrap_or_default(), declared);
        let problem = Problem::new(Kind::UnknownName, key.span(), message);
        self.add(problem.with_help("remove this entry, or check \"extends\"").with_suggestion(suggestion));
    }

    /// Reads the file whose path is the text at `node`.
    pub fn source(&mut self, files: &dyn Files, node: Node<'_>) -> Option<Arc<Source>> {
        let written = self.text(node)?;
        let error = match Source::read(files, &node.source().resolve(written)) {
            Ok(source) => return Some(source),
            Err(error) => error,
        };
        let kind = if error.is_too_large() { Kind::LimitExceeded } else { Kind::MissingFile };
        let problem = Problem::new(kind, node.span(), error.to_string());
        if written.contains(char::is_control) {
            return self.refuse(problem.with_help("a single `\\` starts an escape such as `\\t`; write `/` in paths"));
        }
        self.refuse(problem)
    }

    /// Like [`nearest`], within this report's budget.
    pub(crate) fn nearest<'a>(&mut self, name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let affordable = candidates.take_while(|candidate| {
            self.suggestion_work =
                self.suggestion_work.saturating_add(50 + name.len().min(200) * candidate.len().min(200));
            self.suggestion_work < MOST_SUGGESTION_WORK
        });
        nearest(name, affordable).filter(|_| self.suggestion_work < MOST_SUGGESTION_WORK)
    }
}
