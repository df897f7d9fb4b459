//! Checks a script against each variant of its archetype, and resolves its names.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use goap_core::definition::{FactDef, FactType};
use goap_core::{ActionId, Definition};

use super::events::WrittenEvent;
use super::script::Variant;
use super::{ActionScript, Answer, Expect, Rates, Run, Scenario, Script, Stage, Writes, names, size};
use crate::{Document, Entry, Kind, Node, Problem, Report, quoted};

impl Script<'_> {
    /// Builds each variant's archetype and checks the script against it. It is `None` if anything has an error.
    ///
    /// `inspect` sees each archetype that is built, with the variant's or the reload's patch that gave it.
    pub fn bind(
        &self,
        report: &mut Report,
        mut inspect: impl FnMut(&Document<'_>, Option<Node<'_>>),
    ) -> Option<Scenario> {
        let before = report.len();
        let mut problems = VariantProblems::default();
        let (mut runs, mut definitions, mut all_built) = (Vec::new(), Vec::new(), true);
        let mut archetypes = size::Archetypes::new(self);
        for variant in &self.variants {
            let mut own = Report::new();
            match self.definitions(variant, &mut archetypes, &mut inspect, &mut own) {
                Some(stages) => {
                    runs.push(self.run(variant, &stages, &mut own));
                    definitions.extend(stages);
                }
                None => all_built = false,
            }
            problems.note(own, variant);
            if let Some(problem) = archetypes.past_limit() {
                report.add(problem);
                all_built = false;
                break;
            }
        }
        problems.report(report);
        if all_built {
            names::check(self, definitions.iter(), report);
            self.check_replaced_expect(&definitions, report);
        }
        let runs = runs.into_iter().collect::<Option<_>>()?;
        let is_sound = all_built && !self.faulty && report.len() == before;
        is_sound.then(|| Scenario {
            description: self.file.get("description").and_then(Node::text).map(String::from),
            runs,
        })
    }

    /// An `expect` that every variant replaces is never used, but must still make sense for one of them.
    fn check_replaced_expect(&self, definitions: &[Definition], report: &mut Report) {
        let Some(expect) = self.root.get("expect") else { return };
        let fits = |definition| {
            let mut trial = Report::new();
            Expect::bind(expect, definition, &mut trial);
            trial.is_empty()
        };
        if self.variants.iter().all(|variant| variant.expect.is_some()) && !definitions.iter().any(fits) {
            Expect::bind(expect, &definitions[0], report);
        }
    }

    /// The variant's archetype, and then what each reload makes of it.
    fn definitions(
        &self,
        variant: &Variant<'_>,
        archetypes: &mut size::Archetypes<'_, '_>,
        inspect: &mut impl FnMut(&Document<'_>, Option<Node<'_>>),
        report: &mut Report,
    ) -> Option<Vec<Definition>> {
        let mut layers = self.archetype.clone().filter(|_| !variant.unknown)?;
        let reloads = self.events.iter().filter_map(|event| event.reload).map(Some);
        let build = |patch: Option<Node<'_>>| {
            if let Some(patch) = patch {
                layers = layers.patched(patch, report);
            }
            let document = layers.document(report);
            inspect(&document, patch);
            archetypes.add(document.footprint);
            document.into_definition().filter(|_| archetypes.past_limit().is_none())
        };
        [variant.patch].into_iter().chain(reloads).map(build).collect()
    }

    fn run(&self, variant: &Variant<'_>, definitions: &[Definition], report: &mut Report) -> Option<Run> {
        let binder = |definition| Binder { definition, all_stages: definitions, copies: OnceCell::new() };
        let reloads = (0..self.events.len()).filter(|&index| self.events[index].reload.is_some());
        let bounds: Vec<usize> = [0].into_iter().chain(reloads).chain([self.events.len()]).collect();
        let mut stages = Vec::new();
        for (definition, range) in definitions.iter().zip(bounds.windows(2)) {
            let (earlier, own) = self.events[..range[1]].split_at(range[0]);
            let mut stage = binder(definition).stage(self, earlier, own, report);
            stage.at = own.first().filter(|_| !stages.is_empty()).map(|reload| reload.at).unwrap_or_default();
            stages.push(stage);
        }
        // A reload after the last tick never happens, so the last state may be of an earlier archetype.
        let is_reached = |stage: &&Stage| self.setup.is_none_or(|setup| stage.at <= setup.last_tick());
        let last = &stages.iter().rfind(is_reached)?.definition;
        let expect = variant.expect.or(self.root.get("expect"));
        let run = Run {
            variant: variant.name.and_then(Node::text).map(String::from),
            initial: binder(definitions.first()?).writes_now(self.root.entries_at("initial"), report),
            expect: expect.map(|expect| Expect::bind(expect, last, report)).unwrap_or_default(),
            stages,
            setup: self.setup?,
        };
        run.past_limit(&self.file).map_or(Some(run), |problem| report.refuse(problem))
    }
}

/// Reports each problem once, and points at the variant if only some have it.
#[derive(Default)]
struct VariantProblems<'a> {
    problems: Vec<(Problem, Option<Node<'a>>, usize)>,
    positions: HashMap<(crate::Span, String), usize>,
    variants: usize,
}

impl<'a> VariantProblems<'a> {
    fn note(&mut self, report: Report, variant: &Variant<'a>) {
        self.variants += 1;
        for problem in report.into_problems() {
            let position =
                *self.positions.entry((problem.span.clone(), problem.message.clone())).or_insert(self.problems.len());
            if position == self.problems.len() {
                let within = |patch: Node<'_>| patch.span().range().contains(&problem.span.range().start);
                let is_in_patch = variant.patch.is_some_and(|it| it.span().path() == problem.span.path() && within(it));
                self.problems.push((problem, variant.name.filter(|_| !is_in_patch), 0));
            }
            self.problems[position].2 += 1;
        }
    }

    fn report(self, report: &mut Report) {
        for (problem, variant, times) in self.problems {
            report.add(match variant.filter(|_| times < self.variants) {
                Some(name) => problem.with_related(name.span(), "in this variant"),
                None => problem,
            });
        }
    }
}

/// Resolves names in one stage's archetype.
pub(super) struct Binder<'d> {
    pub(super) definition: &'d Definition,
    all_stages: &'d [Definition],
    copies: OnceCell<HashMap<&'d str, Arc<[ActionId]>>>,
}

impl<'d> Binder<'d> {
    fn stage(
        &self,
        script: &Script<'_>,
        earlier: &[WrittenEvent<'_>],
        own: &[WrittenEvent<'_>],
        report: &mut Report,
    ) -> Stage {
        let positions: HashMap<_, _> =
            script.root.objects_at("actions").map(|action| action.key.text()).zip(1..).collect();
        let position = |name| positions.get(&Some(name)).copied();
        let actions = self.definition.actions().iter();
        let duration = script.root.seconds_at("action_duration").unwrap_or(Duration::from_secs(1));
        let default = ActionScript { duration, ..ActionScript::default() };
        let scripts = script.root.objects_at("actions").map(|action| self.action(action, &default, report));
        Stage {
            scripts: [default.clone()].into_iter().chain(scripts).collect(),
            script_of: actions.map(|it| position(&it.name).or_else(|| position(it.kind())).unwrap_or(0)).collect(),
            at: Default::default(),
            definition: self.definition.clone(),
            drift: self.rates(script.root, report),
            events: own.iter().map(|event| self.event(event, report)).collect(),
            sensors: script
                .sensors
                .iter()
                .filter_map(|it| it.bind(self.lasting_fact(it.fact, report)?, report))
                .collect(),
            // These were checked in their own stage. What no longer fits is left out, as in any reload.
            inherited_hooks: earlier
                .iter()
                .filter(|event| event.has_hooks)
                .flat_map(|event| self.hook_changes(event.node, &mut Report::new()))
                .collect(),
        }
    }

    fn action(
        &self,
        Entry { key: name, value: node }: Entry<'_>,
        default: &ActionScript,
        report: &mut Report,
    ) -> ActionScript {
        let Some(actions) = self.actions_named(name) else { return default.clone() };
        let write = |entry: Entry<'_>| {
            let fact = self.lasting_fact(entry.key, report)?;
            Some((fact.id, report.value(entry.value, fact)?))
        };
        ActionScript {
            on_start: node.entries_at("on_start").filter_map(write).collect(),
            duration: node.seconds_at("duration").unwrap_or(default.duration),
            successes: node.items_at("outcomes").map(|outcome| outcome.text() == Some("succeed")).collect(),
            drift: self.rates(node, report),
            hook: node.get("hook").map(|answer| self.answer(name, answer, &actions, report)).unwrap_or_default(),
        }
    }

    /// The action of this name, or the copies of the table action.
    pub(super) fn actions_named(&self, name: Node<'_>) -> Option<Arc<[ActionId]>> {
        let copies = self.copies.get_or_init(|| {
            let kinds = self.definition.actions().chunk_by(|one, next| one.kind() == next.kind());
            kinds.map(|copies| (copies[0].kind(), copies.iter().map(|copy| copy.id).collect())).collect()
        });
        let name = name.text()?;
        copies.get(name).cloned().or_else(|| self.definition.action(name).ok().map(|action| [action].into()))
    }

    pub(super) fn answer(&self, name: Node<'_>, node: Node<'_>, actions: &[ActionId], report: &mut Report) -> Answer {
        let hooks = || actions.iter().filter_map(|&action| self.definition[action].hook.as_ref());
        let value = |entry: Entry<'_>| {
            let fact = hooks().next().and_then(|_| self.lasting_fact(entry.key, report))?;
            if !hooks().all(|hook| hook.writes.contains(&fact.id)) {
                let message = format!("the hook of {} does not write {}", name.describe(), quoted(&fact.name));
                report.invalid(entry.key, message, "list the fact in the hook's \"writes\" in the archetype");
            }
            Some((fact.id, report.value(entry.value, fact)?))
        };
        Answer {
            possible: node.bool_at("possible").unwrap_or(true),
            cost: node.number_at("cost").unwrap_or(0.0),
            values: node.entries_at("values").filter_map(value).collect(),
        }
    }

    /// Writes that happen within this stage, and so must all fit it.
    pub(super) fn writes_now<'a>(&self, entries: impl Iterator<Item = Entry<'a>>, report: &mut Report) -> Writes {
        let write = |entry: Entry<'_>| {
            let fact = report.fact(entry.key, self.definition)?;
            Some((fact.id, report.value(entry.value, fact)?))
        };
        entries.filter_map(write).collect()
    }

    /// A fact that is named for the whole run. It is no mistake if only another stage has it.
    fn lasting_fact(&self, node: Node<'_>, report: &mut Report) -> Option<&'d FactDef> {
        let is_in = |definition: &Definition| node.text().is_some_and(|name| definition.fact_id(name).is_ok());
        if !is_in(self.definition) && self.all_stages.iter().any(is_in) {
            return None;
        }
        report.fact(node, self.definition)
    }

    /// The `drift` of a scenario or of one of its actions.
    fn rates(&self, owner: Node<'_>, report: &mut Report) -> Rates {
        let rate = |(name, rate): (Node<'_>, f64)| match self.lasting_fact(name, report)? {
            FactDef { id, kind: FactType::Scalar { .. }, .. } => Some((*id, rate)),
            fact => {
                let message = format!("only a scalar drifts, and {} is of type {}", name.describe(), fact.kind.name());
                let problem = Problem::new(Kind::TypeMismatch, name.span(), message);
                report.refuse(problem.with_help("make the fact a scalar, or write it with a sensor or events"))
            }
        };
        let written =
            owner.entries_at("drift").filter_map(|it| Some((it.key, it.value.number().filter(|it| it.is_finite())?)));
        let mut rates: Rates = written.filter_map(rate).collect();
        rates.sort_by_key(|&(fact, _)| fact);
        rates
    }
}
