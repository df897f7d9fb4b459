//! A value that depends on the state before an action.

use goap_core::definition::{Change, Effect, FactDef, Operand};
use goap_core::{Definition, FactId, Value};

use crate::amounts;
use crate::set::{self, Code, Run};

/// Something unknown, which has the values of its fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Variable {
    pub(crate) fact: FactId,
    pub(crate) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    /// The fact before the action.
    Before,
    /// What a hook makes of it.
    Hooked,
    /// For a latch's output: whether the hook leaves the source alone, so that the latch does not run.
    Skipped,
}

impl From<FactId> for Variable {
    fn from(fact: FactId) -> Self {
        Self { fact, role: Role::Before }
    }
}

/// No term falls when one of its variables rises. The solver leans on that throughout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Term {
    Constant(Value),
    Variable(Variable),
    /// What an effect comes to, before bounds.
    Raw(Effect),
    /// What an effect stores.
    Stored(Effect),
}

/// A scalar's sum is rounded to nine decimals, so adding less than this may move it either way.
const SMALLEST_STEP: f64 = 1e-8;

impl Term {
    pub(crate) fn before(operand: Operand) -> Self {
        match operand {
            Operand::Value(value) => Self::Constant(value),
            Operand::Fact(fact) => Self::Variable(fact.into()),
        }
    }

    /// What an effect stores, as simply as it can be said.
    pub(crate) fn stored(effect: Effect, definition: &Definition) -> Self {
        let target = &definition[effect.fact];
        match (effect.change, effect.operand) {
            (Change::Set, Operand::Value(value)) => Self::Constant(target.bounded(value)),
            (Change::Set, Operand::Fact(source)) if holds_all_of(target, &definition[source]) => {
                Self::Variable(source.into())
            }
            _ => Self::Stored(effect),
        }
    }

    /// Its variables, each once.
    pub(crate) fn variables(self) -> impl Iterator<Item = Variable> {
        let pair = match self {
            Self::Constant(_) => [None, None],
            Self::Variable(variable) => [Some(variable), None],
            Self::Raw(effect) | Self::Stored(effect) => {
                let own = (effect.change == Change::Add).then_some(effect.fact);
                [own, effect.operand.fact().filter(|&fact| Some(fact) != own)].map(|fact| fact.map(Variable::from))
            }
        };
        pair.into_iter().flatten()
    }

    pub(crate) fn value(self, definition: &Definition, code: &dyn Fn(Variable) -> Code) -> Value {
        let read = |fact: FactId| set::value(&definition[fact], code(fact.into()));
        match self {
            Self::Constant(value) => value,
            Self::Variable(variable) => set::value(&definition[variable.fact], code(variable)),
            Self::Raw(effect) => effect.result(read(effect.fact), &read),
            Self::Stored(effect) => definition[effect.fact].bounded(effect.result(read(effect.fact), &read)),
        }
    }

    /// Its least and greatest value.
    pub(crate) fn extremes(self, definition: &Definition, hull: &dyn Fn(Variable) -> Run) -> [Value; 2] {
        [self.value(definition, &|it| hull(it).0), self.value(definition, &|it| hull(it).1)]
    }

    /// Whether it can be below a fact, and above it.
    pub(crate) fn moves(self, fact: FactId, definition: &Definition) -> [bool; 2] {
        self.follows(definition).filter(|(variable, _)| *variable == fact.into()).map_or([true; 2], |(_, moves)| moves)
    }

    /// The variable that it follows, and whether it can be below it and above it.
    pub(crate) fn follows(self, definition: &Definition) -> Option<(Variable, [bool; 2])> {
        match self {
            Self::Variable(variable) => Some((variable, [false, false])),
            Self::Raw(effect) | Self::Stored(effect) if effect.change == Change::Add => {
                let (least, most) = amounts(&effect, definition);
                let slack = if definition[effect.fact].kind.name() == "scalar" { SMALLEST_STEP } else { 0.0 };
                Some((effect.fact.into(), [least < slack, most > -slack]))
            }
            _ => None,
        }
    }
}

fn holds_all_of(target: &FactDef, source: &FactDef) -> bool {
    target.kind.bounds().zip(source.kind.bounds()).is_none_or(|(outer, inner)| outer.0 <= inner.0 && inner.1 <= outer.1)
}
