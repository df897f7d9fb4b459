//! A condition as alternatives, each of which is a list of key ranges.

use alloc::vec;
use alloc::vec::Vec;

use super::keys::{self, Span};
use crate::definition::{Comparison, Condition, FactDef, FactType, Operand};
use crate::{Definition, Value};

/// Alternatives with more ranges than this are not multiplied out.
const LONGEST_COPIED_TERM: usize = 32;

/// A fact's key lies in a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bound {
    pub(super) fact: u32,
    pub(super) span: Span,
}

/// Bounds that all hold: sorted, and at most one for each fact.
pub(super) type Term = Vec<Bound>;

/// Wherever the condition holds, one of the terms does.
pub(super) struct Terms {
    pub(super) any: Vec<Term>,
    /// Whether the reverse is true too. If not, a search asks the condition itself as well.
    pub(super) exact: bool,
}

impl Terms {
    const NEVER: Self = Self { any: Vec::new(), exact: true };

    fn always(exact: bool) -> Self {
        Self { any: vec![Vec::new()], exact }
    }

    /// Adds bounds to every alternative.
    pub(super) fn restrict(&mut self, bounds: &[Bound]) {
        self.any.retain_mut(|term| restrict(term, bounds));
    }
}

/// Adds bounds to a term, and says whether it can still hold.
pub(super) fn restrict(term: &mut Term, bounds: &[Bound]) -> bool {
    term.extend_from_slice(bounds);
    term.sort_unstable();
    let mut possible = true;
    term.dedup_by(|next, kept| {
        if next.fact == kept.fact {
            possible &= kept.span.meet(next.span).map(|both| kept.span = both).is_some();
        }
        next.fact == kept.fact
    });
    possible
}

pub(super) struct Splitter<'a> {
    pub(super) definition: &'a Definition,
    pub(super) most_terms: usize,
    /// Whether a fact can change without an action listing it, so that no bound on it may be relied on.
    pub(super) untracked: &'a dyn Fn(&FactDef) -> bool,
}

impl Splitter<'_> {
    /// The terms for where a condition comes out as `wanted`.
    pub(super) fn split(&self, condition: &Condition, wanted: bool) -> Terms {
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                let every = matches!(condition, Condition::All(_)) == wanted;
                self.join(every, parts.iter().map(|part| self.split(part, wanted)))
            }
            Condition::Not(part) => self.split(part, !wanted),
            Condition::Compare(_, _, Operand::Fact(_)) => Terms::always(false),
            &Condition::Compare(fact, comparison, Operand::Value(value)) => {
                self.compare(&self.definition[fact], if wanted { comparison } else { comparison.negated() }, value)
            }
            Condition::In(fact, values) => {
                let comparison = if wanted { Comparison::Equal } else { Comparison::NotEqual };
                self.join(!wanted, values.iter().map(|&value| self.compare(&self.definition[*fact], comparison, value)))
            }
        }
    }

    fn join(&self, every: bool, parts: impl Iterator<Item = Terms>) -> Terms {
        if every { self.all(parts) } else { self.any(parts) }
    }

    fn all(&self, parts: impl Iterator<Item = Terms>) -> Terms {
        let (mut common, mut product) = (Vec::new(), Terms::always(true));
        for part in parts {
            product.exact &= part.exact;
            let short = part.any.iter().all(|term| term.len() <= LONGEST_COPIED_TERM);
            match &part.any[..] {
                [] => return Terms::NEVER,
                [only] => common.extend_from_slice(only),
                several if short && several.len() * product.any.len() <= self.most_terms => {
                    let pairs = product.any.iter().flat_map(|old| several.iter().map(move |new| (old.clone(), new)));
                    product.any = pairs.filter_map(|(mut old, new)| restrict(&mut old, new).then_some(old)).collect();
                }
                _ => product.exact = false,
            }
        }
        if product.any.len() > 1 && common.len() > LONGEST_COPIED_TERM {
            product = Terms::always(false);
        }
        product.restrict(&common);
        product
    }

    fn any(&self, parts: impl Iterator<Item = Terms>) -> Terms {
        let mut union = Terms::NEVER;
        for part in parts {
            if part.any.iter().any(Vec::is_empty) {
                return Terms::always(part.exact);
            }
            union.exact &= part.exact;
            union.any.extend(part.any);
        }
        if union.any.len() > self.most_terms { Terms::always(false) } else { union }
    }

    fn compare(&self, fact: &FactDef, comparison: Comparison, value: Value) -> Terms {
        let (top, handle) = (keys::top(fact), matches!(value, Value::Object(Some(_))));
        if (self.untracked)(fact) || handle && comparison == Comparison::NotEqual {
            return Terms::always(false);
        }
        // The keys below `equal` are less than the value, and those from `greater` on are greater.
        let [equal, greater] = match fact.kind {
            FactType::Int { .. } | FactType::Scalar { .. } => [Comparison::AtLeast, Comparison::Greater]
                .map(|test| keys::first(top, |key| test.holds(keys::number(fact, key), value))),
            _ => [keys::key(fact, value), keys::key(fact, value) + 1],
        };
        let ranges = match comparison {
            Comparison::Equal => [equal..greater, 0..0],
            Comparison::NotEqual if equal == greater => return Terms::always(true),
            Comparison::NotEqual => [0..equal, greater..top + 1],
            Comparison::Less => [0..equal, 0..0],
            Comparison::AtMost => [0..greater, 0..0],
            Comparison::Greater => [greater..top + 1, 0..0],
            Comparison::AtLeast => [equal..top + 1, 0..0],
        };
        self.any(ranges.into_iter().filter(|range| !range.is_empty()).map(|range| {
            let bound = Bound { fact: fact.id.index, span: Span { low: range.start, high: range.end - 1 } };
            Terms { any: vec![if bound.span == Span::up_to(top) { Vec::new() } else { vec![bound] }], exact: !handle }
        }))
    }
}
