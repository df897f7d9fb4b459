//! From a condition that cannot be reached down to what blocks it.

mod effects;

use std::collections::HashMap;
use std::fmt;

use goap_core::definition::{Condition, GoalDef};
use goap_core::{ActionId, Definition, FactId, NoPlan, Planner, State};
use goap_logic::{Reach, Relaxation, Relevance, conjuncts, facts_in};

use crate::variation::Variation;
use crate::words;

/// How many actions or alternatives are followed under one link.
const MOST_BRANCHES: usize = 8;
/// Past this many links, only the first branch is followed, so that a root cause is still reached.
const BUSHY_LINKS: usize = 30;
const MOST_DEPTH: usize = 200;
/// How many searches one chain may make, in a small archetype, and the budget of each.
const MOST_PROBES: usize = 48;
const PROBE_BUDGET: u64 = 50_000;

/// One line of the chain from what is wanted down to what blocks it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// How many links it stands under.
    pub depth: usize,
    /// What it says: `bake needs flour; flour is false and no action sets it`.
    pub text: String,
}

impl Link {
    pub(crate) fn new(depth: usize, text: String) -> Self {
        Self { depth, text }
    }
}

/// The text, indented by its depth up to a point.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", "  ".repeat(self.depth.min(10)), self.text)
    }
}

pub(crate) struct Tracer<'a> {
    state: &'a State,
    definition: &'a Definition,
    planner: &'a mut Planner,
    relaxation: Relaxation,
    reach: Reach,
    relevance: Relevance,
    probes_left: usize,
    /// The searches made, and the comparisons traced, each by its wording.
    probed: HashMap<String, bool>,
    traced: HashMap<String, Progress>,
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
enum Progress {
    UnderWay,
    Done,
}

impl<'a> Tracer<'a> {
    /// A tracer for these conditions, and for whatever bears on them.
    pub(crate) fn new<const N: usize>(state: &'a State, roots: [&Condition; N], planner: &'a mut Planner) -> Self {
        let definition = state.definition();
        let relevance = Relevance::new(definition, roots.into_iter().flat_map(facts_in));
        let relaxation = Relaxation::new(definition, &relevance);
        Self {
            state,
            definition,
            planner,
            reach: relaxation.reach(state, &mut 0),
            relaxation,
            relevance,
            probes_left: (200_000 / (definition.actions().len() + 1)).clamp(2, MOST_PROBES),
            probed: HashMap::new(),
            traced: HashMap::new(),
            links: Vec::new(),
        }
    }

    pub(crate) fn into_links(self) -> Vec<Link> {
        self.links
    }

    /// Whether the condition can be seen never to hold, without a search.
    pub(crate) fn is_out_of_reach(&self, condition: &Condition) -> bool {
        self.reach.rules_out(condition)
    }

    /// Whether the condition is proved never to hold, by a search if need be.
    pub(crate) fn is_impossible(&mut self, condition: &Condition) -> bool {
        if self.state.holds(condition) || self.is_out_of_reach(condition) {
            return !self.state.holds(condition);
        }
        *self.probed.entry(words::condition(self.definition, condition)).or_insert_with(|| {
            let Some(probes_left) = self.probes_left.checked_sub(1) else { return false };
            self.probes_left = probes_left;
            let mut question = Variation::new(self.state, condition).at_any_depth();
            question.draft.settings.max_expansions = PROBE_BUDGET;
            question.plan(self.planner) == Err(NoPlan::Impossible)
        })
    }

    /// Traces a goal that is known to be impossible.
    pub(crate) fn trace_goal(&mut self, goal: &GoalDef, depth: usize) {
        self.trace(&format!("{} wants", goal.name), &goal.wants, depth);
    }

    /// Traces actions that are known never to apply.
    pub(crate) fn trace_actions(&mut self, actions: &[ActionId], depth: usize) {
        self.branch(actions, depth, |tracer, &action| tracer.trace_needs(action, depth));
    }

    fn trace_needs(&mut self, action: ActionId, depth: usize) {
        let needs = self.relaxation.needs(action).clone();
        self.trace(&format!("{} needs", self.definition[action].name), &needs, depth);
    }

    fn say(&mut self, depth: usize, text: String) {
        self.links.push(Link::new(depth, text));
    }

    /// Follows the first few items, and counts the rest.
    fn branch<T>(&mut self, items: &[T], depth: usize, mut follow: impl FnMut(&mut Self, &T)) {
        for (position, item) in items.iter().enumerate() {
            let crowded = position == MOST_BRANCHES || (position > 0 && self.links.len() > BUSHY_LINKS);
            if crowded || depth > MOST_DEPTH {
                return self.say(depth, format!("({} more not shown)", items.len() - position));
            }
            follow(self, item);
        }
    }

    /// `subject` is who needs the impossible condition, with its verb.
    fn trace(&mut self, subject: &str, condition: &Condition, depth: usize) {
        let parts = conjuncts(condition);
        let mut blocked: Vec<_> = parts.iter().filter(|part| parts.len() == 1 || self.is_out_of_reach(part)).collect();
        if blocked.is_empty() {
            blocked = parts.iter().filter(|part| self.is_impossible(part)).collect();
        }
        if blocked.is_empty() {
            return self.trace_conflict(subject, parts, depth);
        }
        if depth > 0 {
            blocked = self.plainest(blocked);
        }
        self.branch(&blocked, depth, |tracer, &part| {
            let need = format!("{subject} {}", words::need(tracer.definition, part));
            if let Condition::Any(options) = part {
                tracer.say(depth, format!("{need}, and none of these can be reached"));
                tracer.branch(options, depth + 1, |tracer, option| tracer.trace("one way needs", option, depth + 1));
            } else {
                tracer.trace_comparison(need, part, depth);
            }
        });
    }

    /// One unmet need is enough to block an action. These are the ones that no action can help, or else the one that
    /// is quickest to explain.
    fn plainest<'c>(&self, mut blocked: Vec<&'c Condition>) -> Vec<&'c Condition> {
        let effort = |part: &Condition| match self.traced.get(&words::condition(self.definition, part)) {
            Some(Progress::Done) => 1,
            Some(Progress::UnderWay) => usize::MAX,
            None => 2 * self.movers(part).len(),
        };
        blocked.sort_by_cached_key(|part| effort(part));
        blocked.truncate(blocked.partition_point(|part| effort(part) == 0).max(1));
        blocked
    }

    fn trace_comparison(&mut self, need: String, comparison: &Condition, depth: usize) {
        let key = words::condition(self.definition, comparison);
        match self.traced.get(&key) {
            Some(Progress::UnderWay) => return self.say(depth, format!("{need}, which goes in a circle")),
            Some(Progress::Done) => return self.say(depth, format!("{need}, as above")),
            None => self.traced.insert(key.clone(), Progress::UnderWay),
        };
        let opening = format!("{need}; {}", words::values_in(self.state, comparison));
        let movers = self.movers(comparison);
        let by_latch = effects::through_latch(self.definition, comparison);
        let ending = match effects::beyond_bounds(self.definition, comparison) {
            Some(bound) => {
                self.say(depth, format!("{opening} and {bound}"));
                self.traced.insert(key, Progress::Done);
                return;
            }
            None if movers.is_empty() && by_latch.is_some() => " and follows its latch".into(),
            None => self.who_moves(comparison, &movers),
        };
        self.say(depth, opening + &ending);
        self.branch(&movers, depth + 1, |tracer, &action| tracer.trace_mover(action, comparison, depth + 1));
        if let Some(source) = by_latch {
            self.trace_latch(&source, depth + 1);
        }
        self.traced.insert(key, Progress::Done);
    }

    fn trace_latch(&mut self, source: &Condition, depth: usize) {
        let need = format!("the latch needs {}", words::need(self.definition, source));
        if self.state.holds(source) {
            self.say(depth, format!("{need}, which holds, but a latch runs only when its source is written"));
        } else {
            self.trace_comparison(need, source, depth);
        }
    }

    fn writers_of(&self, facts: impl IntoIterator<Item = FactId>) -> Vec<ActionId> {
        let mut writers: Vec<_> = facts.into_iter().flat_map(|fact| self.relevance.writers(fact)).copied().collect();
        writers.sort_unstable();
        writers.dedup();
        writers
    }

    /// The actions that could bring a comparison nearer to holding.
    fn movers(&self, comparison: &Condition) -> Vec<ActionId> {
        let mut movers = self.writers_of(facts_in(comparison));
        movers.retain(|&action| effects::helps(self.state, &self.definition[action], comparison));
        movers
    }

    fn who_moves(&self, comparison: &Condition, movers: &[ActionId]) -> String {
        let name = |action: &ActionId| self.definition[*action].name.as_str();
        let writers = self.writers_of(facts_in(comparison));
        let does = effects::verb(self.state, comparison, !writers.is_empty());
        let facts = facts_in(comparison);
        let computes = |action: &&ActionId| {
            self.definition[**action].hook.iter().flat_map(|hook| &hook.writes).any(|fact| facts.contains(fact))
        };
        match (movers, writers.iter().find(computes)) {
            ([], Some(hooked)) => {
                format!(" and only the hook of {}, which is the game's to answer, {does}", name(hooked))
            }
            ([], None) => format!(" and no action {does}"),
            ([only], _) => format!(" and only {} {does}", name(only)),
            (several, _) => format!(" and {} actions could change that", several.len()),
        }
    }

    fn trace_mover(&mut self, action: ActionId, comparison: &Condition, depth: usize) {
        let needs = self.relaxation.needs(action).clone();
        if self.is_impossible(&needs) {
            return self.trace_needs(action, depth);
        }
        let action = &self.definition[action];
        match effects::through_copy(action, comparison) {
            Some(source) if self.is_impossible(&source) => {
                self.trace(&format!("{} copies a fact, so it needs", action.name), &source, depth);
            }
            _ => self.say(depth, effects::falls_short(self.state, action, &needs, comparison)),
        }
    }

    /// Finds the parts that cannot hold together, and names the actions that gain one at the price of another.
    fn trace_conflict(&mut self, subject: &str, mut parts: Vec<Condition>, depth: usize) {
        let mut position = 0;
        while position < parts.len().min(MOST_PROBES) && parts.len() > 2 {
            let part = parts.remove(position);
            if !self.is_impossible(&Condition::All(parts.as_slice().into())) {
                parts.insert(position, part);
                position += 1;
            }
        }
        let need = words::need(self.definition, &Condition::All(parts.as_slice().into()));
        let alone = if self.probes_left > 0 {
            "each can be reached alone, but not together"
        } else {
            "they never hold together"
        };
        self.say(depth, format!("{subject} {need}; {alone}"));

        parts.truncate(MOST_PROBES);
        let movers: Vec<_> = parts.iter().map(|part| self.movers(part)).collect();
        let mut trades = Vec::new();
        for (gained, gainers) in movers.iter().enumerate() {
            let others = || (0..parts.len()).filter(move |&other| other != gained);
            let needed = others().flat_map(|other| movers[other].iter().take(MOST_BRANCHES));
            let needed: Vec<_> = needed.flat_map(|&action| conjuncts(self.relaxation.needs(action))).collect();
            for action in gainers.iter().take(BUSHY_LINKS).map(|&action| &self.definition[action]) {
                let mut at_stake = others().map(|other| &parts[other]).chain(&needed);
                if let Some(price) = at_stake.find_map(|other| effects::price(self.state, action, other)) {
                    let gain = words::condition(self.definition, &parts[gained]);
                    trades.push(format!("{} works towards \"{gain}\", but {price}", action.name));
                }
            }
        }
        self.branch(&trades, depth + 1, |tracer, trade| tracer.say(depth + 1, trade.clone()));
    }
}
