//! Conditions and effects.
//!
//! The draft has one part for each entry, also for a broken one, so that a position in it is a position in the file.

use goap_core::definition::{Change, Comparison};
use goap_core::draft::{Condition, Effect, Literal, Operand};

use super::keys;
use super::tables::Row;
use crate::{Entry, Json, Kind, Node, Problem, Report, nearest, quoted};

/// The stand-in for an effect's broken value. No file can state it.
const BROKEN: Literal = Literal::Real(f64::NAN);

pub(super) fn is_stand_in(literal: &Literal) -> bool {
    literal.number().is_some_and(f64::is_nan)
}

impl<'a> Row<'_, 'a> {
    pub(crate) fn condition(self, node: Node<'a>, report: &mut Report) -> Condition {
        let Some(entries) = self.entries(node, "a condition such as { \"armed\": true }", report) else {
            return Condition::ALWAYS;
        };
        Condition::All(entries.map(|entry| self.entry(entry, report).unwrap_or(Condition::ALWAYS)).collect())
    }

    fn entries(
        self,
        node: Node<'a>,
        expected: &str,
        report: &mut Report,
    ) -> Option<impl Iterator<Item = Entry<'a>> + use<'a>> {
        let node = self.value(node, report)?;
        if node.json() == Json::Object { Some(node.entries()) } else { report.wrong_kind(node, expected) }
    }

    fn entry(self, entry: Entry<'a>, report: &mut Report) -> Option<Condition> {
        let (name, value) = (self.text(entry.key, report), self.value(entry.value, report));
        let name = name?;
        let mut parts = |list| Some(report.list(list)?.map(|part| self.condition(part, report)).collect());
        match &*name {
            "$any" => parts(value?).map(Condition::Any),
            "$all" => parts(value?).map(Condition::All),
            "$not" => Some(!self.condition(value?, report)),
            _ if name.starts_with('$') || value.is_some_and(|value| lacks_dollar(&name, value)) => {
                report.refuse(unknown_connective(entry.key, &name))
            }
            _ => Some(value.and_then(|value| self.test(&name, value, report)).unwrap_or_else(|| mention(&name))),
        }
    }

    fn test(self, fact: &str, value: Node<'a>, report: &mut Report) -> Option<Condition> {
        let misshapen =
            |message: &str, help: &str| Problem::new(Kind::InvalidShape, value.span(), message).with_help(help);
        match (value.json(), value.entries().len()) {
            (Json::List, _) => report.refuse(misshapen(
                "expected a value or comparisons, found a list",
                "to accept any of several values, write { \"in\": [...] }",
            )),
            (Json::Object, 0) => report
                .refuse(misshapen("this comparison is empty", "write a value, or comparisons such as { \">=\": 1 }")),
            (Json::Object, 1) => self.comparison(fact, value.entry(0)?, report),
            (Json::Object, _) => {
                let parts =
                    value.entries().map(|it| self.comparison(fact, it, report).unwrap_or_else(|| mention(fact)));
                Some(Condition::All(parts.collect()))
            }
            _ => Some(Condition::Compare(fact.into(), Comparison::Equal, self.literal(value, report)?.into())),
        }
    }

    fn comparison(self, fact: &str, entry: Entry<'a>, report: &mut Report) -> Option<Condition> {
        let symbol = self.text(entry.key, report)?;
        if symbol == "in" {
            let list = self.value(entry.value, report)?;
            let values: Vec<_> = report.list(list)?.map(|it| self.literal(self.value(it, report)?, report)).collect();
            return Some(Condition::In(fact.into(), values.into_iter().collect::<Option<_>>()?));
        }
        let Some(comparison) = Comparison::ALL.into_iter().find(|it| it.symbol() == symbol) else {
            return report.refuse(unknown_comparison(entry.key, &symbol));
        };
        Some(Condition::Compare(fact.into(), comparison, self.operand(entry.value, report)?))
    }

    fn operand(self, node: Node<'a>, report: &mut Report) -> Option<Operand> {
        let node = self.value(node, report)?;
        if node.json() != Json::Object {
            return self.literal(node, report).map(Operand::Literal);
        }
        let name = report.fields(node, &keys::OPERAND)?.require("fact", report)?;
        Some(Operand::Fact(self.text(name, report)?.into_owned()))
    }

    pub(crate) fn effects(self, node: Node<'a>, report: &mut Report) -> Vec<Effect> {
        let Some(entries) = self.entries(node, "effects such as { \"armed\": true }", report) else {
            return Vec::new();
        };
        let effect = |entry: Entry<'a>| {
            let fact = self.name(entry.key, report);
            let (change, operand) = self.change(entry.value, report).unwrap_or((Change::Set, BROKEN.into()));
            Effect::new(fact, change, operand)
        };
        entries.map(effect).collect()
    }

    fn change(self, node: Node<'a>, report: &mut Report) -> Option<(Change, Operand)> {
        let node = self.value(node, report)?;
        if node.json() != Json::Object {
            return Some((Change::Set, self.literal(node, report)?.into()));
        }
        let forms = "write a value, { \"add\": N } (negative to subtract), or { \"fact\": NAME } to copy a fact";
        let mut change = None;
        for entry in node.entries() {
            change = match &*self.text(entry.key, report)? {
                "add" => Some((Change::Add, self.operand(entry.value, report)?)),
                "fact" => Some((Change::Set, Operand::Fact(self.text(entry.value, report)?.into_owned()))),
                key => {
                    let problem = Problem::new(
                        Kind::UnknownKey,
                        entry.key.span(),
                        format!("an effect has no key {}", quoted(key)),
                    );
                    return report.refuse(problem.with_help(forms).with_suggestion(nearest(key, ["add", "fact"])));
                }
            };
        }
        let message = match node.entries().len() {
            0 => "this effect is empty",
            1 => return change,
            _ => "an effect cannot both add and copy; to add a fact, write { \"add\": { \"fact\": NAME } }",
        };
        report.refuse(Problem::new(Kind::InvalidShape, node.span(), message).with_help(forms))
    }

    /// How many comparisons a condition has, without building it.
    pub(super) fn count_comparisons(self, node: Node<'a>, scratch: &mut Report) -> usize {
        let Some(node) = self.value(node, scratch) else { return 0 };
        let count = |entry: Entry<'a>| {
            let value = self.value(entry.value, scratch).unwrap_or(entry.value);
            match entry.name() {
                "$any" | "$all" => value.items().map(|part| self.count_comparisons(part, scratch)).sum(),
                "$not" => self.count_comparisons(value, scratch),
                _ => value.entries().len().max(1),
            }
        };
        node.entries().map(count).sum()
    }
}

/// The stand-in for a broken test, which still has its fact's name checked.
fn mention(fact: &str) -> Condition {
    Condition::In(fact.into(), Vec::new())
}

fn connective(word: &str) -> Option<&'static str> {
    match word.trim_start_matches('$').to_lowercase().as_str() {
        "any" | "or" => Some("$any"),
        "all" | "and" => Some("$all"),
        "not" => Some("$not"),
        _ => None,
    }
}

/// Whether an entry is a connective without its `$`, and cannot be a test of a fact that has such a name.
fn lacks_dollar(name: &str, value: Node<'_>) -> bool {
    let is_comparison = |key: &str| key == "in" || key.starts_with(['=', '!', '<', '>', '{']);
    (value.json() == Json::List || value.entry(0).is_some_and(|first| !is_comparison(first.name())))
        && connective(name).is_some()
}

fn unknown_connective(key: Node<'_>, name: &str) -> Problem {
    Problem::new(Kind::UnknownKey, key.span(), format!("a condition has no key {}", quoted(name)))
        .with_help("use a fact's name, \"$any\", \"$all\" or \"$not\"")
        .with_suggestion(connective(name).or_else(|| nearest(name, keys::CONDITION.names())))
}

fn unknown_comparison(key: Node<'_>, symbol: &str) -> Problem {
    let meant = match symbol.trim().trim_start_matches('$').to_lowercase().as_str() {
        "=" | "==" | "===" | "eq" | "is" => Some("=="),
        "!=" | "<>" | "!==" | "~=" | "≠" | "ne" | "not" => Some("!="),
        "<" | "lt" => Some("<"),
        "<=" | "=<" | "≤" | "le" | "lte" | "max" => Some("<="),
        ">" | "gt" => Some(">"),
        ">=" | "=>" | "≥" | "ge" | "gte" | "min" => Some(">="),
        "in" | "any" | "one_of" => Some("in"),
        _ => None,
    };
    let help = match symbol {
        "fact" => "to compare two facts, write { \"==\": { \"fact\": NAME } }",
        "add" => "\"add\" belongs in \"effects\"; a condition compares, as in { \">=\": 1 }",
        _ => "use \"==\", \"!=\", \"<\", \"<=\", \">\", \">=\" or \"in\"",
    };
    let problem = Problem::new(Kind::UnknownKey, key.span(), format!("{} is not a comparison", quoted(symbol)));
    problem.with_help(help).with_suggestion(meant)
}
