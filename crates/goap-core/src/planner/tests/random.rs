//! Seeded random archetypes, states and hooks that use the whole format.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use crate::definition::{ActionDef, Change, Comparison, FactDef, FactType};
use crate::draft::{self, Action, Condition, Draft, Fact, Goal, Hook, Latch, Literal, Operand};
use crate::hash::StableHash;
use crate::planner::Oracle;
use crate::{Cost, Definition, FactId, State, Value};

const CHOICES: [&str; 4] = ["a", "b", "c", "d"];
const HANDLES: [Option<u64>; 4] = [None, Some(0), Some(7), Some(u64::MAX)];

pub(super) struct Dice(fastrand::Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(super) fn below(&mut self, limit: usize) -> usize {
        self.0.usize(..limit)
    }

    pub(super) fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub(super) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// A value within a fact's bounds, near 0 or at an edge.
    fn value(&mut self, fact: &FactDef) -> Value {
        fact.bounded(match fact.kind {
            FactType::Bool => Value::Bool(self.chance(40)),
            FactType::Int { min, max, .. } => {
                Value::Int(self.pick(&[0, 0, 0, 1, 1, 2, 3, -1, min, min + 1, max - 1, max]))
            }
            FactType::Scalar { .. } => Value::Scalar(self.pick(&[0.0, 0.0, 0.1, 0.5, 1.0, 2.0, -0.5, 1.0 / 3.0])),
            FactType::Enum { ref values } => Value::Enum(self.below(values.len()) as u32),
            FactType::Object => Value::Object(self.pick(&HANDLES)),
        })
    }

    /// Writes some facts one at a time, so that a latch's output may disagree with its source.
    pub(super) fn state(&mut self, definition: &Definition) -> State {
        let (mut state, percent) = (State::new(definition), self.pick(&[0, 15, 30, 80]));
        for fact in definition.facts() {
            if self.chance(percent) {
                fact.store(self.value(fact), &mut state.words);
            }
        }
        state
    }
}

/// Makes one archetype. Each uses its own mix of features, so that plain ones come up as well as tangled ones.
pub(super) struct Author<'a> {
    dice: &'a mut Dice,
    facts: Vec<Fact>,
    /// The chance of each use of a feature beyond plain tests and constant effects.
    exotic: usize,
}

impl<'a> Author<'a> {
    pub(super) fn definition(dice: &'a mut Dice) -> Definition {
        let exotic = dice.pick(&[0, 0, 4, 10, 25]);
        let draft = Self { dice, facts: Vec::new(), exotic }.draft();
        draft.check().unwrap_or_else(|problems| panic!("{problems:?} in {draft:#?}"))
    }

    fn rarely(&mut self) -> bool {
        self.dice.chance(self.exotic)
    }

    fn draft(mut self) -> Draft {
        let kinds = self.dice.pick(&[3, 5, 7, 11, 11]);
        self.facts = (0..3 + self.dice.below(5)).map(|at| self.fact(format!("f{at}"), kinds)).collect();
        let mut draft = Draft::new("random");
        for output in self.facts.clone().iter().filter(|fact| fact.kind == draft::FactType::Bool) {
            if let Some(source) = self.find(is_number).filter(|_| self.dice.chance(2 * self.exotic)) {
                let [enter, exit] = [(); 2].map(|()| self.dice.pick(&[0.0, 0.4, 1.0, 1.5, 2.5]));
                draft = draft.latch(Latch::new(source.name, &output.name, enter, exit));
            }
        }
        let endless =
            self.facts.iter().any(|fact| is_number(fact) && (fact.max.is_none() || fact.kind != draft::FactType::Int));
        // Some have more operators than one word has bits.
        let crowded = !endless && self.facts.len() <= 5 && self.dice.chance(15);
        let actions = if crowded { 100 } else { 4 + self.dice.below(9) };
        draft.actions = (0..actions).map(|at| self.action(format!("a{at}"), if crowded { 2 } else { 0 })).collect();
        draft.settings.max_plan_depth =
            self.dice.pick(if endless { &[3, 4, 5] } else { &[0, 2, 3, 4, 5, 6, 8, 64, 64] });
        draft.facts.clone_from(&self.facts);
        let distant = self.distant(&draft);
        draft.goal(Goal::new("any", self.conjunction(1, 3))).goal(Goal::new("distant", distant))
    }

    /// A part of a state that lies many steps from the initial one, since most random goals are near or impossible.
    fn distant(&mut self, draft: &Draft) -> Condition {
        let definition = draft.check().unwrap_or_else(|problems| panic!("{problems:?} in {draft:#?}"));
        let mut seen = vec![State::new(&definition)];
        for next in 0..40 {
            for action in definition.actions() {
                let Some(mut state) = seen.get(next).cloned() else { break };
                if state.apply(action.id).is_some() && !seen.contains(&state) {
                    seen.push(state);
                }
            }
        }
        let facts = definition.facts().iter().filter(|_| self.dice.chance(75));
        Condition::All(
            facts.map(|it| draft::fact(&it.name).is(it.literal(seen[seen.len() - 1].value(it.id)))).collect(),
        )
    }

    fn fact(&mut self, name: String, kinds: usize) -> Fact {
        match self.dice.below(kinds) {
            0..=2 => Fact::bool(name),
            3 => Fact::enumeration(name, CHOICES),
            4 | 5 => Fact::int(name).range(self.dice.pick(&[0, 0, -1]), self.dice.pick(&[0, 2, 3, 4])),
            6 => Fact::int(name).range(0, 3).clamp(),
            7 => Fact::int(name),
            8 => Fact::scalar(name).range(self.dice.pick(&[0.0, -1.0]), 2.0),
            9 => Fact::scalar(name),
            _ => Fact::object(name),
        }
    }

    fn find(&mut self, fits: impl Fn(&Fact) -> bool) -> Option<Fact> {
        let fitting: Vec<_> = self.facts.iter().filter(|fact| fits(fact)).collect();
        (!fitting.is_empty()).then(|| self.dice.pick(&fitting).clone())
    }

    fn literal(&mut self, fact: &Fact) -> Literal {
        match fact.kind {
            draft::FactType::Bool => self.dice.chance(65).into(),
            draft::FactType::Int => self.dice.pick(&[-1_i64, 0, 0, 1, 1, 2, 2, 3, 4]).into(),
            draft::FactType::Scalar => self.dice.pick(&[-0.5, 0.0, 0.3, 0.5, 1.0, 2.0]).into(),
            draft::FactType::Object => self.dice.pick(&HANDLES).into(),
            _ => self.dice.pick(&CHOICES).into(),
        }
    }

    fn operand(&mut self, fact: &Fact) -> Operand {
        let other = self.find(|it| it.kind == fact.kind || fact.kind == draft::FactType::Scalar && is_number(it));
        match other.filter(|_| self.rarely()) {
            Some(other) => Operand::Fact(other.name),
            None => Operand::Literal(self.literal(fact)),
        }
    }

    fn conjunction(&mut self, fewest: usize, most: usize) -> Condition {
        Condition::All((0..fewest + self.dice.below(most + 1 - fewest)).map(|_| self.condition()).collect())
    }

    fn condition(&mut self) -> Condition {
        let fact = self.dice.pick(&self.facts);
        if self.rarely() {
            return match self.dice.below(4) {
                0 => !self.conjunction(0, 2),
                1 => Condition::In(fact.name.clone(), (0..=self.dice.below(3)).map(|_| self.literal(&fact)).collect()),
                2 if is_number(&fact) => draft::fact(fact.name).less_than(1.5),
                _ => Condition::Any((0..2).map(|_| self.conjunction(1, 2)).collect()),
            };
        }
        let comparison = match is_number(&fact) {
            true if self.dice.chance(40) => Comparison::AtLeast,
            true => self.dice.pick(&Comparison::ALL),
            false if self.dice.chance(15) => Comparison::NotEqual,
            false => Comparison::Equal,
        };
        Condition::Compare(fact.name.clone(), comparison, self.operand(&fact))
    }

    fn action(&mut self, name: String, fewest_needs: usize) -> Action {
        let cost = self.dice.pick(&[0.0, 1.0, 1.0, 1.0, 2.0, 3.0, 7.0, 0.5]);
        let cost = if self.rarely() { self.dice.pick(&[0.000_001, 1.234_567, 5000.0, 1e9]) } else { cost };
        let mut action = Action::new(name).requires(self.conjunction(fewest_needs, fewest_needs + 2)).cost(cost);
        let mut hook = self.rarely().then(Hook::new);
        let written: Vec<_> = (0..=self.dice.below(3)).map(|_| self.dice.below(self.facts.len())).collect();
        for (at, fact) in self.facts.clone().iter().enumerate() {
            if written.contains(&at) {
                action.effects.push(self.effect(fact));
            } else if self.dice.chance(20) {
                hook = hook.map(|hook| hook.writes(&fact.name));
            }
            if self.dice.chance(20) {
                hook = hook.map(|hook| hook.reads(&fact.name));
            }
        }
        while let Some(fact) =
            self.find(|it| is_number(it) || it.kind == draft::FactType::Bool).filter(|_| self.rarely())
        {
            action = action.per(fact.name, self.dice.pick(&[0.0, 0.5, 2.0, -1.0]));
        }
        Action { hook, ..action }
    }

    fn effect(&mut self, fact: &Fact) -> draft::Effect {
        if !is_number(fact) || self.dice.chance(25) {
            return draft::Effect::new(&fact.name, Change::Set, self.operand(fact));
        }
        let amount = match fact.kind {
            _ if self.rarely() => self.operand(fact),
            draft::FactType::Int => self.dice.pick(&[1, 1, 2, -1, -2]).into(),
            _ => self.dice.pick(&[0.1, 0.5, 1.0, -0.5, 1e-12]).into(),
        };
        draft::Effect::new(&fact.name, Change::Add, amount)
    }
}

fn is_number(fact: &Fact) -> bool {
    matches!(fact.kind, draft::FactType::Int | draft::FactType::Scalar)
}

/// Hooks whose answers are an arbitrary function of what they read.
pub(super) struct Whims {
    definition: Definition,
    seed: u64,
    writes: Vec<(FactId, Value)>,
    pub(super) questions: u64,
}

impl Whims {
    pub(super) fn new(definition: &Definition, seed: u64) -> Self {
        Self { definition: definition.clone(), seed, writes: vec![], questions: 0 }
    }
}

impl Oracle for Whims {
    fn ask(&mut self, action: u32, reads: &[Value]) -> Option<(Cost, &[(FactId, Value)])> {
        self.questions += 1;
        let question = StableHash::new().word(self.seed).word(action.into()).text(&format!("{reads:?}"));
        let mut dice = Dice::new(question.finish());
        let ActionDef { hook, .. } = &self.definition.actions()[action as usize];
        self.writes.clear();
        for &fact in &hook.as_ref().expect("only a hook is asked").writes {
            if dice.chance(70) {
                self.writes.push((fact, dice.value(&self.definition[fact])));
            }
        }
        dice.chance(80).then(|| (Cost::of_step(dice.pick(&[0.0, 0.0, 0.25, 4.0])), &self.writes[..]))
    }
}
