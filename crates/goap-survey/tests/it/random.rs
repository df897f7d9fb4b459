//! Small random archetypes, and every one of their states.

use goap_core::definition::{Comparison, Curve, FactType, Response, TieBreak};
use goap_core::draft::{Action, Condition, Draft, Fact, Goal, Latch, Literal, Operand, fact};
use goap_core::{Definition, FactId, Level, State, Value};

pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % sides
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.roll(items.len())].clone()
    }

    /// Three bools, and up to two of: an enum, two ints, a latched scalar and two objects.
    pub(crate) fn draft(&mut self) -> Draft {
        let mut draft = Draft::new("random");
        draft.facts.extend(["a", "b", "c"].map(|name| Fact::bool(name).initial(self.roll(3) == 0)));
        let first = self.roll(6);
        for extra in [first, (first + 1 + self.roll(5)) % 6] {
            draft = match extra {
                0 => draft.fact(Fact::enumeration("at", ["x", "y", "z"])),
                1 => draft
                    .fact(Fact::int("n").range(0, 4).initial(self.roll(5) as i32))
                    .fact(Fact::int("m").range(-1, 1).clamp()),
                2 => {
                    let (enter, exit) = self.pick(&[(0.25, 0.75), (0.75, 0.5), (0.5, 0.5)]);
                    let draft = draft.fact(Fact::scalar("level").range(0, 1).initial(1)).fact(Fact::bool("latched"));
                    draft.latch(Latch::new("level", "latched", enter, exit))
                }
                3 => draft.fact(Fact::object("p")).fact(Fact::object("q")),
                _ => draft,
            };
        }
        for number in 0..2 + self.roll(4) {
            let action = self.action(&draft, &format!("action{number}"));
            draft.actions.push(action);
        }
        for number in 0..1 + self.roll(3) {
            let goal = self.goal(&draft, &format!("goal{number}"));
            draft.goals.push(goal);
        }
        if self.roll(3) == 0 {
            draft.goals.push(Goal::new("contrary", !draft.goals[0].wants.clone()));
        }
        draft.settings.max_plan_depth = self.pick(&[2, 5, 5]);
        draft.settings.tie_break = self.pick(&[TieBreak::Order, TieBreak::Cost]);
        draft
    }

    fn literal(&mut self, name: &str) -> Literal {
        match name {
            "at" => self.pick(&["x", "y", "z"]).into(),
            "n" => (self.roll(5) as i32).into(),
            "m" => (self.roll(3) as i32 - 1).into(),
            "level" => (self.roll(5) as f64 / 4.0).into(),
            "p" | "q" => self.pick(&[None, None, Some(2)]).into(),
            _ => (self.roll(2) == 0).into(),
        }
    }

    fn operand(&mut self, name: &str) -> Operand {
        let twin = [("n", "m"), ("m", "n"), ("p", "q"), ("q", "p"), ("a", "b")].into_iter().find(|it| it.0 == name);
        twin.filter(|_| self.roll(4) == 0).map_or_else(|| self.literal(name).into(), |(_, twin)| fact(twin).into())
    }

    pub(crate) fn condition(&mut self, draft: &Draft, depth: u32) -> Condition {
        match self.roll(if depth == 0 { 1 } else { 7 }) {
            1 | 2 => self.condition(draft, depth - 1).and(self.condition(draft, depth - 1)),
            3 => self.condition(draft, depth - 1).or(self.condition(draft, depth - 1)),
            4 => !self.condition(draft, depth - 1),
            _ => {
                let name = self.pick(&draft.facts).name;
                let ordered = ["n", "m", "level"].contains(&name.as_str());
                match Comparison::ALL.get(self.roll(if ordered { 7 } else { 2 })) {
                    Some(&how) => Condition::Compare(name.clone(), how, self.operand(&name)),
                    None => fact(&name).one_of([self.literal(&name), self.literal(&name)]),
                }
            }
        }
    }

    pub(crate) fn action(&mut self, draft: &Draft, name: &str) -> Action {
        let mut action = Action::new(name).cost(self.pick(&[1, 1, 2, 3]));
        if self.roll(4) > 0 {
            action = action.requires(self.condition(draft, 1));
        }
        for _ in 0..1 + self.roll(3) {
            let name = self.pick(&draft.facts).name;
            if action.effects.iter().any(|effect| effect.fact == name) || (name == "latched" && self.roll(4) > 0) {
                continue;
            }
            action = match name.as_str() {
                "n" | "m" if self.roll(2) == 0 => action.adds(name, self.pick(&[-1, 1, 2])),
                _ => action.sets(&name, self.operand(&name)),
            };
        }
        if self.roll(8) == 0 { action.per(self.number(draft), 0.5) } else { action }
    }

    fn number(&mut self, draft: &Draft) -> &'static str {
        if draft.facts.iter().any(|fact| fact.name == "n") { "n" } else { self.pick(&["a", "b"]) }
    }

    pub(crate) fn goal(&mut self, draft: &Draft, name: &str) -> Goal {
        let goal = Goal::new(name, self.condition(draft, 2));
        match self.roll(6) {
            0 | 1 => goal.when(self.condition(draft, 1)),
            2 => goal.considers(self.number(draft), Response::Range([0.0, 3.0], Curve::Linear)),
            3 => goal.level(Level::Urgent),
            _ => goal,
        }
    }
}

/// Each value of a fact; for a scalar, each threshold that is ever drawn and one value between each two.
pub(crate) fn values(kind: &FactType) -> Vec<Value> {
    match kind {
        FactType::Bool => vec![false.into(), true.into()],
        FactType::Int { min, max, .. } => (*min..=*max).map(Value::Int).collect(),
        FactType::Scalar { .. } => (0..=8).map(|eighths| Value::Scalar(f64::from(eighths) / 8.0)).collect(),
        FactType::Enum { values } => (0..values.len() as u32).map(Value::Enum).collect(),
        FactType::Object => [None, Some(2), Some(8), Some(9)].map(Value::Object).into(),
    }
}

/// Every combination of the facts' values.
pub(crate) fn writes(facts: &Definition) -> Vec<Vec<(FactId, Value)>> {
    facts.facts().iter().fold(vec![Vec::new()], |writes, fact| {
        let longer = |write: &Vec<_>, value| [write.clone(), vec![(fact.id, value)]].concat();
        values(&fact.kind).into_iter().flat_map(|value| writes.iter().map(move |write| longer(write, value))).collect()
    })
}

/// The initial state after one write.
pub(crate) fn after(archetype: &Definition, write: &[(FactId, Value)]) -> State {
    let mut state = State::new(archetype);
    state.set_values(write).unwrap();
    state
}

/// The latch's output, if an action writes it, so that it may contradict its source.
pub(crate) fn overwritten(archetype: &Definition) -> Option<FactId> {
    let output = archetype.latches().first()?.output;
    archetype.actions().iter().flat_map(|action| action.written_facts()).find(|&fact| fact == output)
}

/// The state of a write, with an overwritten output put back as it was written.
pub(crate) fn state(archetype: &Definition, write: &[(FactId, Value)]) -> State {
    let mut state = after(archetype, write);
    let output = write.iter().copied().filter(|&(fact, _)| Some(fact) == overwritten(archetype));
    state.set_values(&Vec::from_iter(output)).unwrap();
    state
}
