//! Conditions without negation, as they stand before an action or after it.

use goap_core::definition::{ActionDef, Comparison, Condition, Effect, FactType, Operand};
use goap_core::{Definition, FactId, Value};

use crate::condition::fold;
use crate::latch::{can_turn, threshold};
use crate::set::{self, Code, Run, Set};
use crate::term::{Role, Term, Variable};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula {
    All(Vec<Formula>),
    Any(Vec<Formula>),
    /// The set is neither empty nor all that the variable can hold.
    Member(Variable, Set),
    Order(Order),
}

/// `low <= high`, or `low < high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Order {
    pub(crate) low: Term,
    pub(crate) high: Term,
    pub(crate) strict: bool,
}

impl Formula {
    pub(crate) fn truth(holds: bool) -> Self {
        if holds { Self::All(Vec::new()) } else { Self::Any(Vec::new()) }
    }

    pub(crate) fn is(&self, truth: bool) -> bool {
        matches!((self, truth), (Self::All(parts), true) | (Self::Any(parts), false) if parts.is_empty())
    }

    /// The variable of a `Member`, by which the parts of a list are sorted.
    fn variable(&self) -> Option<Variable> {
        if let Self::Member(variable, _) = self { Some(*variable) } else { None }
    }

    /// All of the parts, or else any of them. Tests of one variable become one.
    fn join(all: bool, parts: Vec<Self>, definition: &Definition) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match (part, all) {
                (Self::All(inner), true) | (Self::Any(inner), false) => flat.extend(inner),
                (part, _) if part.is(!all) => return part,
                (part, _) => flat.push(part),
            }
        }
        flat.sort_unstable_by_key(Self::variable);
        let are_alike = |a: &Self, b: &Self| a.variable().is_some() && a.variable() == b.variable();
        if flat.windows(2).any(|pair| are_alike(&pair[0], &pair[1])) {
            let merged = flat.chunk_by(are_alike).map(|group| Self::merge(all, group, definition));
            return Self::join(all, merged.collect(), definition);
        }
        match (flat.len(), all) {
            (1, _) => flat.remove(0),
            (_, true) => Self::All(flat),
            (_, false) => Self::Any(flat),
        }
    }

    /// An intersection is taken as what no part excludes, so that many parts cost only a sort.
    fn merge(all: bool, group: &[Self], definition: &Definition) -> Self {
        let [Self::Member(variable, _), _, ..] = *group else { return group[0].clone() };
        let flip = |set: &Set| if all { set.complement(set::domain(&definition[variable.fact])) } else { set.clone() };
        let mut runs = Vec::new();
        for part in group {
            let Self::Member(_, set) = part else { continue };
            runs.extend_from_slice(flip(set).runs());
        }
        Self::member(variable, flip(&Set::of(runs)), definition)
    }

    fn member(variable: Variable, set: Set, definition: &Definition) -> Self {
        match set.runs() {
            [] => Self::truth(false),
            [run] if *run == set::domain(&definition[variable.fact]) => Self::truth(true),
            _ => Self::Member(variable, set),
        }
    }

    /// Visits each `Member` and `Order`.
    pub(crate) fn for_each_test(&self, visit: &mut dyn FnMut(&Self)) {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.for_each_test(visit)),
            test => visit(test),
        }
    }

    /// Whether it holds, where `test` says so of each `Member` and `Order`.
    pub(crate) fn holds_for(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.holds_for(test)),
            Self::Any(parts) => parts.iter().any(|part| part.holds_for(test)),
            _ => test(self),
        }
    }

    /// The values that a test at the top level leaves a variable, if there is such a test.
    pub(crate) fn allowed(&self, variable: Variable) -> Option<&Set> {
        let parts = if let Self::All(parts) = self { &parts[..] } else { std::slice::from_ref(self) };
        let found = parts.binary_search_by_key(&Some(variable), Self::variable).ok().map(|at| &parts[at]);
        if let Some(Self::Member(_, set)) = found { Some(set) } else { None }
    }

    /// The least and greatest code that a test at the top level leaves a variable.
    pub(crate) fn hull(&self, variable: Variable, definition: &Definition) -> Run {
        self.allowed(variable).and_then(Set::hull).unwrap_or(set::domain(&definition[variable.fact]))
    }
}

/// A moment at which conditions are read: before an action, or after some effects.
pub(crate) struct Moment<'d> {
    definition: &'d Definition,
    /// What each written fact has become, sorted by fact.
    pub(crate) written: Vec<(FactId, Term)>,
}

impl<'d> Moment<'d> {
    pub(crate) fn after(definition: &'d Definition, effects: &[Effect], hooked: &[FactId]) -> Self {
        let stored = effects.iter().map(|&effect| (effect.fact, Term::stored(effect, definition)));
        let free = hooked.iter().map(|&fact| (fact, Term::Variable(Variable { fact, role: Role::Hooked })));
        let mut written: Vec<_> = stored.chain(free).collect();
        written.sort_unstable_by_key(|&(fact, _)| fact);
        Self { definition, written }
    }

    /// After an action has succeeded, and after it has only started, since `on_start` lands even if it is interrupted.
    pub(crate) fn outcomes(definition: &'d Definition, action: &ActionDef) -> impl Iterator<Item = Self> {
        let hooked = action.hook.as_ref().map_or(&[][..], |hook| &hook.writes);
        let started = (!action.on_start.is_empty()).then(|| Self::after(definition, &action.on_start, &[]));
        [Self::after(definition, &action.effects, hooked)].into_iter().chain(started)
    }

    fn write(&self, fact: FactId) -> Option<Term> {
        self.written.binary_search_by_key(&fact, |&(fact, _)| fact).ok().map(|at| self.written[at].1)
    }

    /// A fact's value before latches run.
    fn term(&self, fact: FactId) -> Term {
        self.write(fact).unwrap_or(Term::Variable(fact.into()))
    }

    pub(crate) fn all(&self, parts: Vec<Formula>) -> Formula {
        Formula::join(true, parts, self.definition)
    }

    fn any(&self, parts: Vec<Formula>) -> Formula {
        Formula::join(false, parts, self.definition)
    }

    /// That a condition holds at this moment, or that it does not.
    pub(crate) fn formula(&self, condition: &Condition, holds: bool) -> Formula {
        let join = |all, parts: &mut dyn Iterator<Item = Formula>| Formula::join(all, parts.collect(), self.definition);
        fold(condition, holds, &|fact, comparison, operand| self.test(fact, comparison, operand), None, &join)
    }

    fn test(&self, fact: FactId, comparison: Comparison, operand: Operand) -> Formula {
        if self.written.is_empty() || self.definition[fact].kind != FactType::Bool {
            let other = operand.fact().map_or(Term::before(operand), |other| self.term(other));
            return self.compare(self.term(fact), comparison, other);
        }
        // A latch may have run, so a bool is no single term.
        let same = comparison == Comparison::Equal;
        match operand {
            Operand::Value(value) => self.flag(fact, (value == Value::Bool(true)) == same),
            Operand::Fact(other) => {
                let both = |value| self.all(vec![self.flag(fact, value), self.flag(other, value == same)]);
                self.any(vec![both(false), both(true)])
            }
        }
    }

    /// That a bool has a value, once latches have run.
    fn flag(&self, fact: FactId, value: bool) -> Formula {
        let is = |term, value| self.compare(term, Comparison::Equal, Term::Constant(Value::Bool(value)));
        let unlatched = is(self.term(fact), value);
        let latch = self.definition.latch_for(&self.definition[fact]);
        let Some((latch, source)) = latch.and_then(|latch| Some((latch, self.write(latch.source)?))) else {
            return unlatched;
        };
        // A latch that cannot flip is reported as that, and not again through what depends on it.
        if !can_turn(latch, value, self.definition) {
            return Formula::truth(true);
        }
        let passes = |towards: bool, holds: bool| {
            let (how, threshold) = threshold(latch, towards);
            self.compare(source, if holds { how } else { how.negated() }, Term::Constant(threshold.into()))
        };
        let latched = self.any(vec![passes(value, true), self.all(vec![unlatched.clone(), passes(!value, false)])]);
        if !matches!(source, Term::Variable(Variable { role: Role::Hooked, .. })) {
            return latched;
        }
        let skipped = Term::Variable(Variable { fact, role: Role::Skipped });
        let untouched = self.compare(source, Comparison::Equal, Term::Variable(latch.source.into()));
        let skips = self.all(vec![is(skipped, true), untouched, unlatched]);
        self.any(vec![self.all(vec![is(skipped, false), latched]), skips])
    }

    /// That no effect takes an int out of its range, which would make the action inapplicable.
    pub(crate) fn within_range(&self, effects: &[Effect]) -> Formula {
        let mut parts = Vec::new();
        for &effect in effects {
            let FactType::Int { min, max, clamp: false } = self.definition[effect.fact].kind else { continue };
            parts.push(self.order(Term::Constant(Value::Int(min)), Term::Raw(effect), false));
            parts.push(self.order(Term::Raw(effect), Term::Constant(Value::Int(max)), false));
        }
        self.all(parts)
    }

    fn compare(&self, left: Term, comparison: Comparison, right: Term) -> Formula {
        if let (Term::Variable(variable), Comparison::Equal | Comparison::NotEqual, Term::Constant(value)) =
            (left, comparison, right)
            && !matches!(value, Value::Int(_) | Value::Scalar(_))
        {
            let (only, whole) = (Set::only(set::code(value)), set::domain(&self.definition[variable.fact]));
            let set = if comparison == Comparison::Equal { only } else { only.complement(whole) };
            return Formula::member(variable, set, self.definition);
        }
        match comparison {
            Comparison::Equal => self.all(vec![self.order(left, right, false), self.order(right, left, false)]),
            Comparison::NotEqual => self.any(vec![self.order(left, right, true), self.order(right, left, true)]),
            Comparison::Less | Comparison::AtMost => self.order(left, right, comparison == Comparison::Less),
            Comparison::Greater | Comparison::AtLeast => self.order(right, left, comparison == Comparison::Greater),
        }
    }

    /// Between one variable and a constant, an order is a run of the variable's values.
    fn order(&self, low: Term, high: Term, strict: bool) -> Formula {
        let order = Order { low, high, strict };
        let mut variables = order.variables();
        let whole = |variable: Variable| set::domain(&self.definition[variable.fact]);
        match (variables.next(), variables.next()) {
            _ if low == high => Formula::truth(!strict),
            (None, _) => Formula::truth(order.is_possible(self.definition, &whole)),
            (Some((variable, is_low)), None) => {
                let run = order.allows(variable, is_low, self.definition, &whole);
                Formula::member(variable, Set::of(vec![run]), self.definition)
            }
            _ => Formula::Order(order),
        }
    }
}

impl Order {
    /// Its variables, each with whether it stands on the low side.
    pub(crate) fn variables(self) -> impl Iterator<Item = (Variable, bool)> {
        self.low.variables().map(|it| (it, true)).chain(self.high.variables().map(|it| (it, false)))
    }

    /// Whether it holds with each side at its best.
    pub(crate) fn is_possible(self, definition: &Definition, hull: &dyn Fn(Variable) -> Run) -> bool {
        let ([low, _], [_, high]) = (self.low.extremes(definition, hull), self.high.extremes(definition, hull));
        set::rank(low) + Code::from(self.strict) <= set::rank(high)
    }

    /// The values that are left to a variable on one side, with every other variable at its best.
    pub(crate) fn allows(
        self,
        variable: Variable,
        is_low: bool,
        definition: &Definition,
        hull: &dyn Fn(Variable) -> Run,
    ) -> Run {
        let (least, most) = hull(variable);
        let best = |it| if is_low { hull(it).0 } else { hull(it).1 };
        let first_reaching = |term: Term, rank: Code| match term {
            Term::Variable(_) => set::code_from_rank(&definition[variable.fact], rank),
            _ => set::first_where((least, most), |code| {
                set::rank(term.value(definition, &|it| if it == variable { code } else { best(it) })) >= rank
            }),
        };
        let gap = Code::from(self.strict);
        if is_low {
            let ceiling = set::rank(self.high.value(definition, &|it| hull(it).1)) - gap;
            (least, most.min(first_reaching(self.low, ceiling + 1) - 1))
        } else {
            let floor = set::rank(self.low.value(definition, &|it| hull(it).0)) + gap;
            (least.max(first_reaching(self.high, floor)), most)
        }
    }
}
