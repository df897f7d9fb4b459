//! Turns goap-core's problems into problems in a file: each in its place, once, and with what to do.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use goap_core::draft::Segment::{Index, Key};
use goap_core::draft::{self, Cause, FactType, Limit, Literal};

use super::Document;
use super::conditions::is_stand_in;
use super::locate::Place;
use super::tables::{Row, in_every_row, whole_placeholder};
use crate::fields::advise_unquoting;
use crate::suggest::{one_of, with_article};
use crate::{Fix, Kind, Node, Problem, Report, Span, quoted};

pub(super) fn place(document: &Document<'_>, problems: &[draft::Problem], report: &mut Report) {
    let mut groups: Vec<Vec<(&draft::Problem, Place<'_, '_>)>> = Vec::new();
    let (mut positions, mut lacking_a_table) = (HashMap::new(), HashSet::new());
    for problem in problems {
        let Some(place) = document.locate(&problem.path).filter(|&place| !follows_on(document, problem, place)) else {
            continue;
        };
        // A forgotten `for` is one mistake, however many placeholders it leaves unfilled.
        let is_unfilled = matches!(place.row, Row::Plain) && whole_placeholder(place.written).is_some();
        if is_unfilled && !lacking_a_table.insert(problem.path.get(..2)) {
            continue;
        }
        let position =
            *positions.entry((place.written.identity(), discriminant(&problem.cause))).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        // `{ ">": 1, "<": 9 }` names its fact once, although the draft does so twice.
        if groups[position].last().is_none_or(|(last, _)| last.path.get(..2) != problem.path.get(..2)) {
            groups[position].push((problem, place));
        }
    }
    // A misspelt cell is best shown where it stands for a whole value; the names built from it then say nothing new.
    groups.sort_by_key(|group| whole_placeholder(group[0].1.written).is_none());
    let mut blamed = HashSet::new();
    for group in groups {
        let (first, place) = group[0];
        if let (Cause::Duplicate(_), [Key("actions"), _]) = (&first.cause, &first.path[..]) {
            group.iter().for_each(|(problem, place)| report.add(same_name(document, problem, *place)));
        } else if place.copies.1 > 1 && group.len() == place.copies.1 {
            let problem = explain(document, first, place, report);
            let varies = !place.row.cells(place.written).is_empty();
            report.add(if varies { in_every_row(problem, place.written) } else { problem });
        } else {
            for (problem, place) in group {
                let cells = place.row.cells(place.written);
                if !cells.iter().any(|cell| blamed.contains(&cell.identity())) {
                    blamed.extend(cells.first().filter(|_| cells.len() == 1).map(|cell| cell.identity()));
                    let problem = in_one_row(explain(document, problem, place, report), place);
                    report.add(problem);
                }
            }
        }
    }
}

/// Whether a problem only follows from one that the reader has reported.
fn follows_on(document: &Document<'_>, problem: &draft::Problem, place: Place<'_, '_>) -> bool {
    let is_stated = || place.row.text(place.written, &mut Report::new()).is_some();
    match &problem.cause {
        Cause::UnknownFact(name) | Cause::LatchUnknownSource(name) => document.missing_facts.has(name) || !is_stated(),
        Cause::LatchBadOutput(name) => problem.other.is_empty() && document.missing_facts.has(name),
        Cause::UnknownResource(name) => document.missing_resources.has(name) || !is_stated(),
        Cause::NotAValue { found, .. } => is_stand_in(found),
        _ => matches!(problem.path[..], [Key("latches"), _, Key("enter" | "exit")]),
    }
}

fn in_one_row(problem: Problem, place: Place<'_, '_>) -> Problem {
    match place.row.object() {
        Some(_) if problem.span != place.written.span() => problem.with_related(place.written.span(), "used here"),
        Some(cells) if place.copies.1 > 1 && !cells.contains(place.written) => {
            problem.with_related(cells.span(), "for this row")
        }
        _ => problem,
    }
}

/// Two actions have one name, so at least one of them is a copy.
fn same_name(document: &Document<'_>, problem: &draft::Problem, place: Place<'_, '_>) -> Problem {
    let other = document.locate(&problem.other).unwrap_or(place);
    let [first, second] = [other, place].map(|it| it.row.object().unwrap_or(it.written));
    let pattern = document.declaration(&problem.path).and_then(|fields| fields.get("as"));
    let (Cause::Duplicate(name), siblings) = (&problem.cause, other.copies.0 == place.copies.0) else {
        return Problem::new(Kind::DuplicateKey, second.span(), problem.cause.to_string());
    };
    let same_row = siblings
        && first.entries().all(|cell| second.get(cell.name()).map(Node::written) == Some(cell.value.written()));
    match pattern.filter(|_| !same_row) {
        // The message is the same for each pair, so that the pattern is reported once.
        Some(pattern) => {
            let message = if siblings {
                "this pattern gives two copies one name"
            } else {
                "this pattern gives a copy another action's name"
            };
            Problem::new(Kind::DuplicateKey, pattern.span(), message)
                .with_help("use enough columns in \"as\" to tell the copies apart, or remove \"as\"")
                .with_related(first.span(), format!("this is {}", quoted(name)))
                .with_related(second.span(), "and so is this")
        }
        None => Problem::new(Kind::DuplicateKey, second.span(), format!("two actions are named {}", quoted(name)))
            .with_help("remove one of them, or rename it")
            .with_related(first.span(), "first here"),
    }
}

fn explain(document: &Document<'_>, problem: &draft::Problem, place: Place<'_, '_>, report: &mut Report) -> Problem {
    let (draft, node) = (&document.draft, place.value());
    let fact = if let [Key("facts"), Index(index)] = problem.other[..] { draft.facts.get(index) } else { None };
    let mut explained = match (&problem.cause, fact) {
        (Cause::UnknownFact(name) | Cause::LatchUnknownSource(name) | Cause::LatchBadOutput(name), None) => {
            let help = format!("declare {} under \"facts\"", quoted(name));
            unknown_fact(&problem.cause, name, node, help, draft.facts.iter().map(|fact| fact.name.as_str()), report)
        }
        (Cause::UnknownResource(name), _) => {
            let meant = report.nearest(name, draft.resources.iter().map(|resource| resource.name.as_str()));
            plain(&problem.cause, node).with_help("declare it under \"resources\"").with_suggestion(meant)
        }
        (Cause::NotAValue { fact: name, kind, found, .. }, fact) => {
            let values = if let Some(FactType::Enum(values)) = fact.map(|it| &it.kind) { &values[..] } else { &[] };
            not_a_value(name, kind, values, found, node, report)
        }
        (cause, _) => Problem { help: advice(problem).map(String::from), ..plain(cause, node) },
    };
    if let Some(key) = removal(document, &problem.cause) {
        let file = key.source().path().display();
        let help = format!("{file} removes {}: there, remove or replace this too", key.describe());
        explained = Problem { fix: None, ..explained }.with_help(help).with_related(key.span(), "removed here");
    }
    if place.written.identity() == node.identity() && !place.row.cells(node).is_empty() {
        // The suggestion is for the filled text, and the file holds the pattern.
        explained.fix = explained.fix.filter(|fix| !matches!(fix, Fix::Replace(_)));
    }
    let label = match (&problem.cause, fact) {
        (_, Some(_)) => "declared here",
        (Cause::Duplicate(_) | Cause::LatchDuplicateOutput(_), _) => "first here",
        _ => "conflicts with this",
    };
    let own_declaration = fact.is_some() && problem.path.starts_with(&problem.other);
    match document.span(&problem.other).filter(|_| !problem.other.is_empty() && !own_declaration) {
        Some(span) => explained.with_related(span, label),
        None => explained,
    }
}

/// Where a patch took away the name that is missing.
fn removal<'a>(document: &Document<'a>, cause: &Cause) -> Option<Node<'a>> {
    let (missing, name) = match cause {
        Cause::UnknownFact(name) | Cause::LatchUnknownSource(name) | Cause::LatchBadOutput(name) => {
            (&document.missing_facts, name)
        }
        Cause::UnknownResource(name) => (&document.missing_resources, name),
        _ => return None,
    };
    missing.removed.get(name.as_str()).copied()
}

/// What to do about a value that makes no sense, going by the key that it stands under.
fn advice(problem: &draft::Problem) -> Option<&'static str> {
    let key = problem.path.iter().rev().find_map(|step| if let Key(key) = step { Some(*key) } else { None })?;
    Some(match (&problem.cause, key) {
        (Cause::TypeMismatch(_), "min" | "max" | "clamp" | "precision") => "remove the key, or change the fact's type",
        (Cause::TypeMismatch(_), "comparison") => "use \"==\", \"!=\" or \"in\", which fit any type",
        (Cause::TypeMismatch(_), "change") => "set the fact to a value instead",
        (Cause::InvalidValue(_), key) => match key {
            "name" => "rename it: a name is any text that is not empty and does not start with `$`",
            "cost" => "use 0 or more; to favour this action, make the others dearer",
            "score" => "use 0 or more; a goal that scores 0 already ranks last",
            "min" | "max" => "correct the bounds",
            "initial" => "move it inside the range, or widen the range",
            "values" => "list the enum's values, as in [\"post\", \"armory\"]",
            "range" => "give two different numbers: the value that counts as 0, and the one that counts as 1",
            "points" => "list [x, y] pairs, with x ascending and y 0 or more",
            "power" => "use 0 or more; to favour low values, reverse the range",
            "lag" => "give the fact \"sensed\": true and a lag of 0 seconds or more, or remove the lag",
            "sensor" => "write an interval in seconds, as in { \"every\": 0.5 }",
            "on_start" | "writes" => "write the fact in only one of the two places",
            "momentum_bonus" | "min_commit_time" | "retry_delay" => "use 0 to turn it off",
            _ => return None,
        },
        _ => return None,
    })
}

/// A problem in goap-core's own words.
pub(super) fn plain(cause: &Cause, node: Node<'_>) -> Problem {
    let kind = match cause {
        Cause::UnknownFact(_) => Kind::UnknownFact,
        Cause::UnknownResource(_) => Kind::UnknownName,
        Cause::Duplicate(_) => Kind::DuplicateKey,
        Cause::NotAValue { .. } | Cause::TypeMismatch(_) => Kind::TypeMismatch,
        Cause::LatchUnknownSource(_) => Kind::LatchUnknownSource,
        Cause::LatchSourceNotNumeric(_) => Kind::LatchSourceNotNumeric,
        Cause::LatchBadOutput(_) => Kind::LatchBadOutput,
        Cause::LatchDuplicateOutput(_) => Kind::LatchDuplicateOutput,
        Cause::FilterOnNonScalar(_) => Kind::FilterOnNonScalar,
        Cause::LimitExceeded(exceeded) => return limit(node.span(), *exceeded),
        _ => Kind::InvalidValue,
    };
    Problem::new(kind, node.span(), cause.to_string())
}

pub(super) fn limit(span: Span, limit: Limit) -> Problem {
    let counting = if matches!(limit, Limit::Actions | Limit::Entries | Limit::Problems) {
        ", counting each row's copy"
    } else {
        ""
    };
    Problem::new(Kind::LimitExceeded, span, format!("the archetype is over the limit of {limit}{counting}"))
}

pub(super) fn unknown_fact<'n>(
    cause: &Cause,
    name: &str,
    node: Node<'_>,
    help: String,
    declared: impl Iterator<Item = &'n str>,
    report: &mut Report,
) -> Problem {
    let problem = plain(cause, node).with_help(help);
    problem.with_fix(Fix::DeclareFact(name.into())).with_suggestion(report.nearest(name, declared))
}

/// `values` are the fact's, if it is an enum.
pub(super) fn not_a_value(
    fact: &str,
    kind: &str,
    values: &[String],
    found: &Literal,
    node: Node<'_>,
    report: &mut Report,
) -> Problem {
    let shown = found.text().map_or_else(|| node.describe(), quoted);
    let message = format!("{shown} is not a value of the {kind} fact {}", quoted(fact));
    let values = values.iter().map(String::as_str);
    let text = found.text().unwrap_or_default();
    let takes = match kind {
        "int" | "scalar" if text.starts_with(['<', '>', '=', '!']) => {
            "a number; write a comparison as { \">=\": 2 }".into()
        }
        "int" | "scalar" if text.starts_with('+') => "a number; to add in an effect, write { \"add\": 1 }".into(),
        "int" | "scalar" | "object" if text.starts_with(char::is_alphabetic) => {
            "no text; for another fact's value, write { \"fact\": NAME }".into()
        }
        "bool" => "true or false".into(),
        "int" => "whole numbers".into(),
        "scalar" => "finite numbers".into(),
        "object" => "null, or a whole number from 0 to 2^64 - 1".into(),
        _ => format!("one of its values: {}", one_of(values.clone())),
    };
    let help = match whole_placeholder(node) {
        Some(_) => "a placeholder is filled only in an action that has \"for\": TABLE".into(),
        None => format!("{} takes {takes}", with_article(kind)),
    };
    let meant = match found.text() {
        Some(text) => report.nearest(text, values),
        None => values.clone().take(1000).find(|value| *value == shown),
    };
    let problem = Problem::new(Kind::TypeMismatch, node.span(), message).with_help(help).with_suggestion(meant);
    advise_unquoting(problem, node, |bare| match kind {
        "bool" => matches!(bare, Literal::Bool(_)),
        "int" => bare.whole().is_some(),
        "scalar" => bare.number().is_some(),
        "object" => bare.whole().is_some() || *bare == Literal::Null,
        _ => false,
    })
}
