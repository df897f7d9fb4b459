//! The reasoning rules against plain enumeration of every state.

use goap_core::definition::{ActionDef, Condition, Effect, FactDef, FactType};
use goap_core::{Cost, Definition, FactId, Value};
use goap_validate::{Finding, Memory, load_definition};
use serde_json::json;

use crate::random::Random;
use crate::support::{GUARD, validate};

const CASES: u64 = 500;

type State = Vec<Value>;

struct World {
    definition: Definition,
    values: Vec<Vec<Value>>,
    states: Vec<State>,
}

/// A scalar's thresholds and steps are quarters, so these stand for all its values.
fn values(fact: &FactDef) -> Vec<Value> {
    match &fact.kind {
        FactType::Int { min, max, .. } => (*min..=*max).map(Value::Int).collect(),
        FactType::Enum { values } => (0..values.len() as u32).map(Value::Enum).collect(),
        FactType::Scalar { .. } => {
            let near = [0.0, 0.25, 0.5, 0.75, 1.0_f64]
                .into_iter()
                .flat_map(|it| [it.next_down(), it, it.next_up(), it + 0.125]);
            near.filter(|it| (0.0..=1.0).contains(it)).map(Value::Scalar).collect()
        }
        _ => vec![Value::Bool(false), Value::Bool(true)],
    }
}

fn holds(condition: &Condition, state: &State) -> bool {
    condition.holds_for(&|fact| state[fact.index()])
}

impl World {
    fn new(text: &str) -> Self {
        let definition = load_definition(&Memory::new().with(GUARD, text), GUARD).unwrap();
        let values: Vec<_> = definition.facts().iter().map(values).collect();
        let extend = |states: Vec<State>, values: &Vec<Value>| {
            states.iter().flat_map(|state| values.iter().map(move |value| [state, &[*value][..]].concat())).collect()
        };
        Self { states: values.iter().fold(vec![Vec::new()], extend), values, definition }
    }

    fn position(&self, state: &State) -> usize {
        let digits = self.values.iter().zip(state);
        digits.fold(0, |sum, (values, value)| sum * values.len() + values.iter().position(|it| it == value).unwrap())
    }

    fn write(&self, state: &State, effects: &[Effect], hooked: Option<(FactId, Value)>) -> Option<State> {
        let read = |fact: FactId| state[fact.index()];
        let writes: Vec<_> =
            effects.iter().map(|it| (it.fact, it.result(read(it.fact), &read))).chain(hooked).collect();
        let mut next = state.clone();
        for &(fact, value) in &writes {
            next[fact.index()] = Some(&self.definition[fact]).filter(|fact| !fact.blocks(value))?.bounded(value);
        }
        for latch in self.definition.latches().iter().filter(|it| writes.iter().any(|&(fact, _)| fact == it.source)) {
            let (output, source) = (next[latch.output.index()], next[latch.source.index()]);
            next[latch.output.index()] = Value::Bool(latch.next(output == Value::Bool(true), source.number()?));
        }
        Some(next)
    }

    fn successors(&self, action: &ActionDef, state: &State) -> Vec<State> {
        if !holds(&action.requires, state) {
            return Vec::new();
        }
        let hooked = action.hook.iter().flat_map(|hook| &hook.writes);
        let choices = hooked.flat_map(|&fact| self.values[fact.index()].iter().map(move |&value| Some((fact, value))));
        choices.chain([None]).filter_map(|choice| self.write(state, &action.effects, choice)).collect()
    }

    fn is_achievable(&self, wants: &Condition) -> bool {
        self.states.iter().filter(|state| !holds(wants, state)).any(|state| {
            self.definition.actions().iter().any(|action| {
                let ended = self.successors(action, state);
                let started = self.write(state, &action.on_start, None).filter(|_| !ended.is_empty());
                ended.iter().chain(&started).any(|next| holds(wants, next))
            })
        })
    }

    /// The cost of the cheapest plan from each state.
    fn cheapest(&self, wants: &Condition, may_use: impl Fn(&ActionDef) -> bool) -> Vec<Option<Cost>> {
        let mut edges = Vec::new();
        for (from, state) in self.states.iter().enumerate() {
            for action in self.definition.actions().iter().filter(|action| may_use(action)) {
                let cost = action.cost.for_numbers(|fact| state[fact.index()].number().unwrap());
                edges.extend(self.successors(action, state).iter().map(|next| (from, self.position(next), cost)));
            }
        }
        let mut best: Vec<_> = self.states.iter().map(|state| holds(wants, state).then_some(Cost::ZERO)).collect();
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for &(from, to, cost) in &edges {
                if let Some(total) =
                    best[to].map(|rest| rest + cost).filter(|&it| best[from].is_none_or(|old| it < old))
                {
                    (best[from], improved) = (Some(total), true);
                }
            }
        }
        best
    }

    fn contradictions(&self) -> usize {
        let never = |test: &dyn Fn(&State) -> bool| usize::from(!self.states.iter().any(test));
        let goal = &self.definition.goals()[0];
        let in_goal = match never(&|it| holds(&goal.when, it)) + never(&|it| holds(&goal.wants, it)) {
            0 => never(&|it| holds(&goal.when, it) && !holds(&goal.wants, it)),
            impossible => impossible,
        };
        in_goal + self.definition.actions().iter().map(|action| never(&|it| holds(&action.requires, it))).sum::<usize>()
    }

    /// The actions that write nothing which the goal reads, even through other actions and the latch.
    fn unconnected(&self) -> impl Iterator<Item = &ActionDef> {
        let (mut read, latch) = (Vec::new(), self.definition.latches()[0]);
        self.definition.goals()[0].wants.for_each_fact(&mut |fact| read.push(fact));
        let feeds = move |action: &ActionDef, read: &[FactId]| {
            action.written_facts().any(|it| read.contains(&it) || (it == latch.source && read.contains(&latch.output)))
        };
        for action in self.definition.actions().iter().cycle().take(self.definition.actions().len().pow(2)) {
            if feeds(action, &read) {
                action.for_each_read(&mut |fact| read.push(fact));
            }
        }
        self.definition.actions().iter().filter(move |action| !feeds(action, &read))
    }
}

fn count(findings: &[Finding], code: &str) -> usize {
    findings.iter().filter(|finding| finding.code() == code).count()
}

/// Runs a check on many archetypes. It says whether its rule fired, and both answers must be common.
fn for_each_archetype(check: impl Fn(&World, &[Finding], &str) -> bool, allow: &[&str]) {
    let fired = (0..CASES).filter(|&seed| {
        let mut file = Random::archetype(seed, seed.is_multiple_of(2));
        file["allow"] = json!(allow);
        let text = file.to_string();
        check(&World::new(&text), &validate(&text), &text)
    });
    assert!((CASES / 10..CASES * 9 / 10).contains(&(fired.count() as u64)));
}

#[test]
fn exactly_the_conditions_that_no_state_meets_are_contradictory() {
    let check = |world: &World, findings: &[Finding], text: &str| {
        assert_eq!(count(findings, "contradictory-condition"), world.contradictions(), "{text}");
        world.contradictions() > 0
    };
    for_each_archetype(check, &[]);
}

#[test]
fn exactly_the_goals_that_no_step_achieves_are_unachievable() {
    let check = |world: &World, findings: &[Finding], text: &str| {
        let (fired, achievable) =
            (count(findings, "unachievable-goal") > 0, world.is_achievable(&world.definition.goals()[0].wants));
        let has_another_cause = count(findings, "contradictory-condition") + count(findings, "latch-never-flips") > 0;
        assert!(!(fired && achievable), "unsound: {text}");
        assert!(fired || achievable || has_another_cause, "missed: {text}");
        fired
    };
    for_each_archetype(check, &[]);
}

#[test]
fn every_plan_is_as_cheap_without_the_useless_actions() {
    let check = |world: &World, findings: &[Finding], text: &str| {
        let is_useless = |action: &ActionDef| {
            findings.iter().any(|it| it.code() == "useless-action" && it.span().text().trim_matches('"') == action.name)
        };
        let (wants, fired) = (&world.definition.goals()[0].wants, count(findings, "useless-action") > 0);
        assert!(
            !fired || world.cheapest(wants, |_| true) == world.cheapest(wants, |it| !is_useless(it)),
            "unsound: {text}"
        );
        assert!(world.contradictions() > 0 || world.unconnected().all(is_useless), "missed: {text}");
        fired
    };
    for_each_archetype(check, &["unachievable-goal"]);
}
