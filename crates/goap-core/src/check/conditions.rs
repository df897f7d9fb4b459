use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;

use super::Scope;
use super::enums::LongEnums;
use super::report::{Report, declaration};
use crate::Value;
use crate::definition::{Comparison, Condition, FactDef, FactType, Operand};
use crate::draft::{self, Cause, Limit, Literal, Segment};

/// Counts a condition's comparisons, down to the nesting limit.
pub(super) fn entries(condition: &draft::Condition) -> usize {
    fn count(condition: &draft::Condition, depth_left: usize) -> usize {
        let Some(below) = depth_left.checked_sub(1) else { return 0 };
        match condition {
            draft::Condition::All(parts) | draft::Condition::Any(parts) => {
                parts.iter().map(|it| count(it, below)).sum()
            }
            draft::Condition::Not(part) => count(part, below),
            draft::Condition::Compare(..) | draft::Condition::In(..) => 1,
        }
    }
    count(condition, Limit::Nesting.most())
}

pub(super) fn value_of(fact: &FactDef, literal: &Literal, enums: &LongEnums, report: &mut Report) -> Option<Value> {
    let value = enums.parse(fact, literal);
    // An enum without values has been reported already.
    if value.is_none() && !matches!(&fact.kind, FactType::Enum { values } if values.is_empty()) {
        let cause = Cause::NotAValue { fact: fact.name.clone(), kind: fact.kind.name(), found: literal.clone() };
        report.conflict(declaration(fact), cause);
    }
    value
}

pub(super) fn mismatch<T>(fact: &FactDef, text: String, report: &mut Report) -> Option<T> {
    report.conflict(declaration(fact), Cause::TypeMismatch(text));
    None
}

/// What an operand is for, which decides what fits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Equality,
    Order,
    Effect,
}

impl Scope<'_> {
    pub(super) fn condition(&self, condition: &draft::Condition, report: &mut Report) -> Condition {
        self.nested(condition, 0, report).unwrap_or(Condition::All([].into()))
    }

    fn nested(&self, condition: &draft::Condition, depth: usize, report: &mut Report) -> Option<Condition> {
        if depth >= Limit::Nesting.most() {
            return report.refuse(Cause::LimitExceeded(Limit::Nesting));
        }
        let mut parts = |parts| report.items(parts, |report, _, part| self.nested(part, depth + 1, report)).into();
        Some(match condition {
            draft::Condition::All(all) => Condition::All(parts(all)),
            draft::Condition::Any(any) => Condition::Any(parts(any)),
            draft::Condition::Not(part) => Condition::Not(Box::new(
                report.within(Segment::Index(0), |report| self.nested(part, depth + 1, report))?,
            )),
            draft::Condition::Compare(name, comparison, operand) => self.compare(name, *comparison, operand, report)?,
            draft::Condition::In(name, literals) => {
                let fact = report.at("fact", |report| self.fact(name, report))?;
                Condition::In(
                    fact.id,
                    report.items(literals, |report, _, it| value_of(fact, it, &self.enums, report)).into(),
                )
            }
        })
    }

    fn compare(&self, name: &str, how: Comparison, operand: &draft::Operand, report: &mut Report) -> Option<Condition> {
        let fact = report.at("fact", |report| self.fact(name, report));
        let purpose = if matches!(how, Comparison::Equal | Comparison::NotEqual) { Use::Equality } else { Use::Order };
        if let Some(fact) = fact.filter(|fact| purpose == Use::Order && fact.kind.bounds().is_none()) {
            let text =
                format!("`{}` needs an int or a scalar, and {name:?} is of type {}", how.symbol(), fact.kind.name());
            return report.at("comparison", |report| mismatch(fact, text, report));
        }
        let operand = self.operand(fact, operand, purpose, report)?;
        Some(Condition::Compare(fact?.id, how, operand))
    }

    /// Checks an operand against its fact. Where that fact is unknown, only the operand's own name is checked.
    pub(super) fn operand(
        &self,
        fact: Option<&FactDef>,
        operand: &draft::Operand,
        purpose: Use,
        report: &mut Report,
    ) -> Option<Operand> {
        report.at("operand", |report| match operand {
            // A threshold may lie between two whole numbers.
            draft::Operand::Literal(literal @ Literal::Real(number))
                if purpose == Use::Order && number.is_finite() && literal.whole().is_none() =>
            {
                Some(Operand::Value(Value::Scalar(*number)))
            }
            draft::Operand::Literal(literal) => value_of(fact?, literal, &self.enums, report).map(Operand::Value),
            draft::Operand::Fact(name) => {
                let other = self.fact(name, report)?;
                match misfit(fact?, other, purpose, &self.enums) {
                    None => Some(Operand::Fact(other.id)),
                    Some(text) => mismatch(other, text, report),
                }
            }
        })
    }

    /// A fact that a cost or a score reads as a number.
    pub(super) fn number(&self, name: &str, report: &mut Report) -> Option<&FactDef> {
        let fact = report.at("fact", |report| self.fact(name, report))?;
        if matches!(fact.kind, FactType::Enum { .. } | FactType::Object) {
            let text = format!("a bool, int or scalar is needed here, and {name:?} is of type {}", fact.kind.name());
            return report.at("fact", |report| mismatch(fact, text, report));
        }
        Some(fact)
    }
}

/// Says why one fact cannot be another's operand.
fn misfit(fact: &FactDef, other: &FactDef, purpose: Use, enums: &LongEnums) -> Option<String> {
    use FactType::{Enum, Int, Scalar};
    let (name, other_name) = (&fact.name, &other.name);
    match (&fact.kind, &other.kind) {
        (Int { .. }, Scalar { .. }) if purpose == Use::Effect => {
            Some(format!("the int {name:?} takes only whole numbers, and {other_name:?} is a scalar"))
        }
        (Int { .. } | Scalar { .. }, Int { .. } | Scalar { .. }) => None,
        _ if enums.same_type(fact, other) => None,
        (Enum { .. }, Enum { .. }) => {
            Some(format!("the enums {name:?} and {other_name:?} do not list the same values"))
        }
        (ours, theirs) => {
            Some(format!("{name:?} is of type {}, and {other_name:?} is of type {}", ours.name(), theirs.name()))
        }
    }
}
