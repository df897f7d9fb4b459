//! What the runtime works out once per archetype. All of it takes time and room in step with the archetype's size.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Index;

use super::common::{Common, Keyed};
use crate::definition::{Condition, FactDef, Field, GoalDef, Layout, Place, Sensor};
use crate::hash::StableHash;
use crate::time::{micros, seconds};
use crate::{Definition, FactId, GoalId, Level};

pub(crate) struct Wiring {
    facts: Box<[FactWiring]>,
    goals: Box<[GoalWiring]>,
    pub(crate) min_commit_time: u64,
    pub(crate) retry_delay: u64,
    /// Each with its interval.
    pub(crate) periodic: Box<[(FactId, u64)]>,
    pub(crate) lazy: Box<[FactId]>,
    pub(crate) filters: Box<[Filter]>,
    /// The facts that have a [`Trail`].
    pub(crate) trailed: Box<[FactId]>,
    /// The words that the fields of filters and trails lie in.
    pub(crate) history_words: usize,
    pub(crate) shared_sensors: Keyed<FactId>,
    pub(crate) squad_facts: Keyed<FactId>,
    pub(crate) resources: Keyed<u32>,
    /// Per resource: its key, and the actions that claim it.
    pub(crate) claims: Box<[(u64, Vec<u32>)]>,
    pub(crate) most_claims: usize,
    pub(crate) most_computed: usize,
    pub(crate) lagging: usize,
}

#[derive(Default)]
pub(crate) struct FactWiring {
    /// If a change wakes the agent: the highest level of a goal that reads it.
    pub(crate) wakes: Option<Level>,
    /// A position in [`Wiring::filters`].
    filter: Option<u32>,
    pub(crate) trail: Option<Trail>,
    /// The actions that set it, and the goals that read it.
    pub(crate) setters: Vec<u32>,
    pub(crate) readers: Vec<u16>,
}

pub(crate) struct GoalWiring {
    pub(crate) highest_score: f64,
    /// Whether its score reads no number, so that it has no noise for momentum to ride out.
    pub(crate) is_constant: bool,
    /// Whether its `when` reads a fact that some action sets.
    pub(crate) can_end_own_when: bool,
    /// The facts that it both wants and is scored by.
    pub(crate) scored_wants: Vec<FactId>,
    /// The facts that it guards against lower levels while it is met: none, unless it has a raised level and a `when`.
    pub(crate) guarded: Vec<FactId>,
}

/// A filter that is on.
pub(crate) struct Filter {
    pub(crate) fact: FactId,
    pub(crate) alpha: f64,
    /// The natural logarithm of `1 - alpha`.
    pub(crate) log_kept: f64,
    /// Where an agent keeps its flags, its latest sample and the time of its latest step.
    pub(crate) fields: [Field; 3],
}

/// Where an agent keeps what its own steps have done to a fact.
#[derive(Clone, Copy)]
pub(crate) struct Trail {
    pub(crate) role: Field,
    pub(crate) before: Place,
    pub(crate) after: Place,
}

impl Wiring {
    pub(crate) fn new(definition: &Definition) -> Self {
        let (facts, actions) = (definition.facts(), definition.actions());
        let with_sensor = |wanted| facts.iter().filter(move |fact| fact.sensor == Some(wanted));
        let keyed = |fact: &FactDef| (Common::key(fact), fact.id);
        let periodic = |fact: &FactDef| match fact.sensor? {
            Sensor::Every(interval) => Some((fact.id, micros(interval))),
            _ => None,
        };

        let key = |name| StableHash::new().text(name).finish();
        let mut claims: Box<[_]> = definition.resources().iter().map(|it| (key(&it.name), Vec::new())).collect();
        for action in actions {
            action.claims.iter().for_each(|resource| claims[resource.index()].1.push(action.id.index));
        }

        let (mut layout, mut wired) = (Layout::default(), wire_facts(definition));
        Self {
            filters: place_filters(definition, &mut wired, &mut layout),
            trailed: place_trails(definition, &mut wired, &mut layout),
            history_words: layout.words(),
            goals: definition.goals().iter().map(|goal| GoalWiring::new(definition, goal, &wired)).collect(),
            facts: wired,
            min_commit_time: micros(seconds(definition.settings().min_commit_time)),
            retry_delay: micros(seconds(definition.settings().retry_delay)),
            periodic: facts.iter().filter_map(periodic).collect(),
            lazy: with_sensor(Sensor::Lazy).map(|fact| fact.id).collect(),
            shared_sensors: Keyed::new(with_sensor(Sensor::Shared).map(keyed)),
            squad_facts: Keyed::new(facts.iter().filter(|fact| fact.squad).map(keyed)),
            resources: Keyed::new(claims.iter().zip(0..).map(|(&(key, _), index)| (key, index))),
            claims,
            most_claims: actions.iter().map(|action| action.claims.len()).max().unwrap_or(0),
            most_computed: actions.iter().flat_map(|it| &it.hook).map(|hook| hook.writes.len()).max().unwrap_or(0),
            lagging: facts.iter().filter(|fact| !fact.lag.is_zero()).count(),
        }
    }

    #[inline]
    pub(crate) fn filter(&self, fact: FactId) -> Option<&Filter> {
        self[fact].filter.map(|position| &self.filters[position as usize])
    }
}

impl Index<FactId> for Wiring {
    type Output = FactWiring;

    #[inline]
    fn index(&self, fact: FactId) -> &FactWiring {
        &self.facts[fact.index()]
    }
}

impl Index<GoalId> for Wiring {
    type Output = GoalWiring;

    #[inline]
    fn index(&self, goal: GoalId) -> &GoalWiring {
        &self.goals[goal.index()]
    }
}

fn wire_facts(definition: &Definition) -> Box<[FactWiring]> {
    let mut facts: Box<[_]> = definition.facts().iter().map(|_| FactWiring::default()).collect();
    let wake = |wired: &mut FactWiring, fact: FactId, level| {
        wired.wakes = wired.wakes.max(Some(level)).filter(|_| definition[fact].triggers_replan);
    };
    for action in definition.actions() {
        action.for_each_read(&mut |fact| wake(&mut facts[fact.index()], fact, Level::Normal));
        action.set_facts().for_each(|fact| facts[fact.index()].setters.push(action.id.index));
    }
    for (goal, index) in definition.goals().iter().zip(0..=u16::MAX) {
        goal.for_each_read(&mut |fact| {
            let wired = &mut facts[fact.index()];
            wake(wired, fact, goal.level);
            if wired.readers.last() != Some(&index) {
                wired.readers.push(index);
            }
        });
    }
    facts
}

fn place_filters(definition: &Definition, facts: &mut [FactWiring], layout: &mut Layout) -> Box<[Filter]> {
    // An `alpha` of 1 keeps nothing of the past, so there is nothing to filter.
    let filtered =
        definition.facts().iter().filter_map(|fact| Some((fact.id, fact.smoothing().filter(|&it| it < 1.0)?)));
    let place = |((fact, alpha), position): ((FactId, f64), u32)| {
        facts[fact.index()].filter = Some(position);
        let fields = [7, u64::MAX, u64::MAX].map(|largest| layout.field(largest));
        Filter { fact, alpha, log_kept: libm::log1p(-alpha), fields }
    };
    filtered.zip(0..).map(place).collect()
}

fn place_trails(definition: &Definition, facts: &mut [FactWiring], layout: &mut Layout) -> Box<[FactId]> {
    let written = definition.actions().iter().flat_map(|action| action.written_facts());
    for fact in written.flat_map(|fact| definition.with_latches(fact)) {
        facts[fact.index()].trail.get_or_insert_with(|| {
            let [before, after] = [(); 2].map(|()| definition[fact].kind.place(layout));
            Trail { role: layout.field(3), before, after }
        });
    }
    definition.facts().iter().map(|fact| fact.id).filter(|fact| facts[fact.index()].trail.is_some()).collect()
}

impl GoalWiring {
    fn new(definition: &Definition, goal: &GoalDef, facts: &[FactWiring]) -> Self {
        let (when, wants) = (sources(definition, &goal.when), sources(definition, &goal.wants));
        let scored = goal.score.considerations.iter().flat_map(|it| definition.with_source(it.fact));
        Self {
            highest_score: goal.score.highest(definition),
            is_constant: goal.score.considerations.iter().all(|it| definition[it.fact].kind.bounds().is_none()),
            can_end_own_when: when.iter().any(|fact| !facts[fact.index()].setters.is_empty()),
            scored_wants: scored.filter(|fact| wants.binary_search(fact).is_ok()).collect(),
            guarded: if goal.level > Level::Normal && !when.is_empty() { wants } else { Vec::new() },
        }
    }
}

/// Ascending: the facts that a condition reads, directly or through a latch.
fn sources(definition: &Definition, condition: &Condition) -> Vec<FactId> {
    let mut facts = Vec::new();
    condition.for_each_fact(&mut |fact| facts.extend(definition.with_source(fact)));
    facts.sort_unstable();
    facts.dedup();
    facts
}
