//! What other files say about an archetype's facts: a scenario's conditions and values, or a query's state.

use goap_core::definition::{Condition, FactDef, FactType};
use goap_core::draft::{Cause, Literal};
use goap_core::{Definition, Value};

use super::explain;
use super::tables::Row;
use crate::suggest::one_of;
use crate::{Node, Problem, Report};

impl Report {
    /// A condition on a definition's facts.
    pub fn condition(&mut self, node: Node<'_>, definition: &Definition) -> Option<Condition> {
        let before = self.len();
        let problems = match definition.condition(&Row::Plain.condition(node, self)) {
            Ok(condition) => return (self.len() == before).then_some(condition),
            Err(problems) => problems,
        };
        for problem in problems.iter() {
            let at = Row::Plain.in_condition(node, &problem.path).unwrap_or(node);
            let explained = match &problem.cause {
                Cause::UnknownFact(name) => self.unknown_fact(name, at, definition),
                Cause::NotAValue { fact, found, .. } => {
                    self.not_a_value(&definition[definition.fact_id(fact).ok()?], found, at)
                }
                cause => explain::plain(cause, at),
            };
            self.add(explained);
        }
        None
    }

    /// The fact that a key or a string names.
    pub fn fact<'d>(&mut self, node: Node<'_>, definition: &'d Definition) -> Option<&'d FactDef> {
        let name = self.text(node)?;
        if let Ok(id) = definition.fact_id(name) {
            return Some(&definition[id]);
        }
        let problem = self.unknown_fact(name, node, definition);
        self.refuse(problem)
    }

    /// A value of a fact's type. Bounds are not applied.
    pub fn value(&mut self, node: Node<'_>, fact: &FactDef) -> Option<Value> {
        let literal = Row::Plain.literal(node, self)?;
        fact.parse(&literal).or_else(|| {
            let problem = self.not_a_value(fact, &literal, node);
            self.refuse(problem)
        })
    }

    fn unknown_fact(&mut self, name: &str, node: Node<'_>, definition: &Definition) -> Problem {
        let declared = definition.facts().iter().map(|fact| fact.name.as_str());
        let help = match one_of(declared.clone()) {
            none if none.is_empty() => "the archetype has no facts".into(),
            names => format!("use one of the archetype's facts: {names}"),
        };
        explain::unknown_fact(&Cause::UnknownFact(name.into()), name, node, help, declared, self)
    }

    fn not_a_value(&mut self, fact: &FactDef, found: &Literal, node: Node<'_>) -> Problem {
        let values = if let FactType::Enum { values } = &fact.kind { &values[..] } else { &[] };
        explain::not_a_value(&fact.name, fact.kind.name(), values, found, node, self)
    }
}
