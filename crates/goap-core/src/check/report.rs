//! Collects problems, and knows where in the draft the walk is.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::definition::NameIndex;
use crate::draft::{Cause, Limit, Problem, Problems, Segment};

#[derive(Default)]
pub(super) struct Report {
    path: Vec<Segment>,
    problems: Vec<Problem>,
}

impl Report {
    pub(super) fn within<T>(&mut self, segment: Segment, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(segment);
        let result = walk(self);
        self.path.pop();
        result
    }

    pub(super) fn at<T>(&mut self, key: &'static str, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Segment::Key(key), walk)
    }

    /// Converts each item of the list here, leaving out those that cannot be.
    pub(super) fn items<T, U>(&mut self, items: &[T], mut walk: impl FnMut(&mut Self, u32, &T) -> Option<U>) -> Vec<U> {
        let mut converted = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            converted.extend(self.within(Segment::Index(index), |report| walk(report, index as u32, item)));
        }
        converted
    }

    /// Like [`Self::items`], for the list at `key`.
    pub(super) fn each<T, U>(
        &mut self,
        key: &'static str,
        items: &[T],
        walk: impl FnMut(&mut Self, u32, &T) -> Option<U>,
    ) -> Vec<U> {
        self.at(key, |report| report.items(items, walk))
    }

    pub(super) fn add(&mut self, cause: Cause) {
        self.conflict(Vec::new(), cause);
    }

    pub(super) fn refuse<T>(&mut self, cause: Cause) -> Option<T> {
        self.add(cause);
        None
    }

    pub(super) fn conflict(&mut self, other: Vec<Segment>, cause: Cause) {
        self.push(Problem { path: self.path.clone(), other, cause });
    }

    fn push(&mut self, mut problem: Problem) {
        if self.problems.len() == Limit::Problems.most() {
            (problem.other, problem.cause) = (Vec::new(), Cause::LimitExceeded(Limit::Problems));
        }
        if !self.is_full() {
            self.problems.push(problem);
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.problems.len() > Limit::Problems.most()
    }

    /// The path of something inside the place that the walk is at.
    pub(super) fn path_to(&self, rest: &[Segment]) -> Vec<Segment> {
        [&self.path, rest].concat()
    }

    pub(super) fn invalid(&mut self, key: &'static str, text: impl Into<String>) {
        self.at(key, |report| report.add(Cause::InvalidValue(text.into())));
    }

    pub(super) fn finite(&mut self, key: &'static str, number: f64) -> bool {
        if !number.is_finite() {
            self.invalid(key, format!("{key} must be a finite number, not {number}"));
        }
        number.is_finite()
    }

    pub(super) fn not_negative(&mut self, key: &'static str, number: f64) {
        if self.finite(key, number) && number < 0.0 {
            self.invalid(key, format!("{key} must be 0 or more, not {number}"));
        }
    }

    /// Reports each item of the list at `key` whose name an earlier one has.
    pub(super) fn distinct<T>(&mut self, key: &'static str, items: &[T], name_of: impl Fn(&T) -> &str) -> NameIndex {
        let names = NameIndex::new(items, &name_of);
        for (index, item) in items.iter().enumerate() {
            if let Some(first) = names.position(items, &name_of, name_of(item)).filter(|&first| first != index) {
                let [path, other] = [index, first].map(|at| self.path_to(&[Segment::Key(key), Segment::Index(at)]));
                self.push(Problem { path, other, cause: Cause::Duplicate(name_of(item).into()) });
            }
        }
        names
    }

    /// Checks the names of a list of declarations.
    pub(super) fn names<T>(&mut self, key: &'static str, items: &[T], name_of: impl Fn(&T) -> &str) -> NameIndex {
        self.each(key, items, |report, _, item| {
            match name_of(item) {
                "" => report.invalid("name", "a name cannot be empty"),
                name if name.starts_with('$') => report.invalid("name", format!("the name {name:?} starts with `$`")),
                _ => {}
            }
            None::<()>
        });
        self.distinct(key, items, name_of)
    }

    pub(super) fn limit(&mut self, key: &'static str, limit: Limit, size: usize) {
        if size > limit.most() {
            self.at(key, |report| report.add(Cause::LimitExceeded(limit)));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }

    pub(super) fn finish(&mut self) -> Result<(), Problems> {
        if self.problems.is_empty() { Ok(()) } else { Err(Problems(core::mem::take(&mut self.problems))) }
    }
}

/// The path of a fact's declaration.
pub(super) fn declaration(fact: &crate::definition::FactDef) -> Vec<Segment> {
    vec![Segment::Key("facts"), Segment::Index(fact.id.index())]
}
