//! Names and values from the command line, and values on their way out.

use goap_core::definition::{FactDef, FactType};
use goap_core::draft::Literal;
use goap_core::{Definition, FactId, GoalId, State, Value};
use goap_schema::{Report, Source, Tree, nearest, quoted};

use super::text::json_number;
use super::{Failure, Outcome, shell, warn};

/// `--set FACT=VALUE`, to flatten into a command's arguments.
#[derive(clap::Args)]
pub(crate) struct Assignments {
    /// Write a fact first, as in `ammo=0`, `at=armory` or `target=null`; may be repeated
    #[arg(long, value_name = "FACT=VALUE")]
    set: Vec<String>,
}

impl Assignments {
    /// The archetype's initial state, after the facts are written as one `set`.
    pub(crate) fn state(&self, definition: &Definition) -> Outcome<State> {
        let mut state = State::new(definition);
        state.set_values(&self.values(definition)?).map_err(Failure::new)?;
        Ok(state)
    }

    pub(crate) fn values(&self, definition: &Definition) -> Outcome<Vec<(FactId, Value)>> {
        self.set.iter().map(|text| assignment(definition, text)).collect()
    }
}

fn assignment(definition: &Definition, text: &str) -> Outcome<(FactId, Value)> {
    // A name may hold `=` too.
    let splits = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
    let names = definition.facts().iter().map(|fact| fact.name.as_str());
    let find =
        |name| definition.fact_id(shell::meant(name, names.clone())).or_else(|_| definition.fact_id(name.trim())).ok();
    let Some((id, written)) = splits.rev().find_map(|(name, value)| Some((find(name)?, value))) else {
        return Err(match text.split_once('=') {
            Some((name, _)) => unknown("fact", name, names),
            None => Failure::new(format_args!("--set {text} has no value")).help("write --set FACT=VALUE"),
        });
    };
    let fact = &definition[id];
    let value = value(fact, written)?;
    if fact.bounded(value) != value {
        let stored = shown(fact, fact.bounded(value));
        warn(format_args!("{written} is outside the range of {}, so it is {stored}", quoted(&fact.name)));
    }
    Ok((id, value))
}

/// A value as a file states it, except that an enum's needs no quotes.
fn value(fact: &FactDef, written: &str) -> Outcome<Value> {
    let written = match &fact.kind {
        FactType::Enum { values } => shell::meant(written, values.iter().map(String::as_str)),
        _ => written,
    };
    let as_json = || Tree::parse(Source::new("", written), &mut Report::new())?.root().literal();
    let literals = [Some(written.into()), Some(written.trim().into()), as_json()];
    literals.iter().flatten().find_map(|literal| fact.parse(literal)).ok_or_else(|| {
        let (name, kind) = (quoted(&fact.name), fact.kind.name());
        let failure = Failure::new(format_args!("{} is not a value of the {kind} fact {name}", quoted(written)));
        failure.help(match &fact.kind {
            FactType::Bool => "write true or false".into(),
            FactType::Int { .. } => "write a whole number".into(),
            FactType::Scalar { .. } => "write a number such as 0.5".into(),
            FactType::Enum { values } => advice("value", written, values.iter().map(String::as_str)),
            FactType::Object => "write null, or a whole number that is the game's handle".into(),
        })
    })
}

pub(crate) fn goal(definition: &Definition, name: &str) -> Outcome<GoalId> {
    let names = definition.goals().iter().map(|goal| goal.name.as_str());
    definition.goal(shell::meant(name, names.clone())).map_err(|_| unknown("goal", name, names))
}

/// The failure for a name that is not declared, with the one that was probably meant.
pub(crate) fn unknown<'a>(what: &str, name: &str, declared: impl Iterator<Item = &'a str> + Clone) -> Failure {
    Failure::new(format_args!("no {what} is named {}", quoted(name))).help(advice(what, name, declared))
}

fn advice<'a>(what: &str, name: &str, declared: impl Iterator<Item = &'a str> + Clone) -> String {
    const MOST_LISTED: usize = 30;
    if let Some(meant) = nearest(name, declared.clone()) {
        return format!("did you mean {}?", quoted(meant));
    }
    let listed = Vec::from_iter(declared.clone().take(MOST_LISTED).map(quoted)).join(", ");
    match declared.count() {
        0 => format!("there are no {what}s"),
        1..=MOST_LISTED => format!("the {what}s are {listed}"),
        _ => format!("the {what}s are {listed}, …"),
    }
}

/// A value for people. It is users' text, so it still needs to be made safe.
pub(crate) fn shown(fact: &FactDef, value: Value) -> String {
    match fact.literal(value) {
        Literal::Text(text) => text,
        Literal::Real(number) if number != 0.0 && !(1e-3..1e12).contains(&number.abs()) => format!("{number:.3e}"),
        Literal::Real(number) => ((number * 1e6).round() / 1e6).to_string(),
        literal => literal.to_string(),
    }
}

/// Every fact's value, by name, as a file would state it.
pub(crate) fn state_json(state: &State) -> serde_json::Value {
    state.definition().facts().iter().map(|fact| (fact.name.clone(), value_json(fact, state.value(fact.id)))).collect()
}

/// Some facts' values, by name.
pub(crate) fn values_json(definition: &Definition, values: &[(FactId, Value)]) -> serde_json::Value {
    values.iter().map(|&(fact, value)| (definition[fact].name.clone(), value_json(&definition[fact], value))).collect()
}

/// The `--set` flags that write these values exactly, ready to paste into a shell.
pub(crate) fn flags(definition: &Definition, values: &[(FactId, Value)]) -> String {
    let flag = |&(fact, value): &(FactId, Value)| {
        let fact = &definition[fact];
        shell::option("--set", format_args!("{}={}", fact.name, goap_explain::words::value(fact, value)))
    };
    values.iter().map(flag).collect::<Vec<_>>().join(" ")
}

pub(crate) fn value_json(fact: &FactDef, value: Value) -> serde_json::Value {
    match value {
        Value::Bool(value) => value.into(),
        Value::Int(value) => value.into(),
        Value::Scalar(value) => json_number(value),
        Value::Enum(_) => fact.literal(value).text().into(),
        Value::Object(handle) => handle.into(),
    }
}
