//! The shape of a scenario file, which is checked once, whatever its archetype is.

use std::fmt;
use std::time::Duration;

use super::events::{self, WrittenEvent};
use super::expect::WrittenExpect;
use super::recorded::Shelf;
use super::sensors::WrittenSensor;
use super::setup::{amount, time};
use super::{Setup, keys};
use crate::{Entry, Fields, Files, Json, Kind, Layers, Node, Problem, Report};

/// Whether a file is a scenario: it has an `archetype` key. One that is named `*.scenario.json` and has lost that key
/// is too, unless it has an archetype's `facts`, `goals` or `extends`.
pub fn is_scenario(root: Node<'_>) -> bool {
    let name = root.source().path().to_string_lossy().to_ascii_lowercase();
    root.get("archetype").is_some() || (name.ends_with(".scenario.json") && !declares_an_archetype(root))
}

fn declares_an_archetype(root: Node<'_>) -> bool {
    ["facts", "goals", "extends"].iter().any(|key| root.get(key).is_some())
}

/// What a scenario file says, by name.
///
/// ```
/// use goap_schema::internal::{Report, Source, Tree, scenario::Script};
/// use goap_schema::Memory;
///
/// let files = Memory::new().with("cat.goap.json", r#"{ "facts": { "fed": { "type": "bool" } } }"#);
/// let text = r#"{ "archetype": "cat.goap.json", "duration": 3, "expect": { "final": { "fed": false } } }"#;
/// let mut report = Report::new();
/// let tree = Tree::parse(Source::new("cat.scenario.json", text), &mut report).unwrap();
///
/// let script = Script::read(&files, tree.root(), &mut report).unwrap();
/// let scenario = script.bind(&mut report, |_, _| {}).unwrap();
/// assert_eq!(scenario.runs[0].setup.ticks(), 30);
/// ```
pub struct Script<'a> {
    pub(super) file: Fields<'a>,
    pub(super) description: Option<&'a str>,
    pub(super) archetype: Option<Layers>,
    pub(super) setup: Option<Setup>,
    pub(super) initial: Vec<Entry<'a>>,
    pub(super) drift: Vec<(Node<'a>, f64)>,
    /// In the order in which they happen.
    pub(super) events: Vec<WrittenEvent<'a>>,
    pub(super) sensors: Vec<WrittenSensor<'a>>,
    pub(super) action_duration: Duration,
    pub(super) actions: Vec<WrittenAction<'a>>,
    pub(super) expect: WrittenExpect<'a>,
    /// One without a name stands for a scenario without variants.
    pub(super) variants: Vec<Variant<'a>>,
    /// Whether a problem has been reported already.
    pub(super) faulty: bool,
}

#[derive(Default)]
pub(super) struct Variant<'a> {
    pub(super) name: Option<Node<'a>>,
    pub(super) patch: Option<Node<'a>>,
    pub(super) expect: Option<WrittenExpect<'a>>,
    /// Whether its patch is hidden behind a mistake, so that its archetype is not known.
    pub(super) unknown: bool,
}

pub(super) struct WrittenAction<'a> {
    pub(super) name: Node<'a>,
    pub(super) duration: Option<Duration>,
    pub(super) successes: Vec<bool>,
    pub(super) on_start: Vec<Entry<'a>>,
    pub(super) drift: Vec<(Node<'a>, f64)>,
    pub(super) hook: Option<WrittenAnswer<'a>>,
}

pub(super) struct WrittenAnswer<'a> {
    /// The action's name.
    pub(super) name: Node<'a>,
    pub(super) possible: bool,
    pub(super) cost: f64,
    pub(super) values: Vec<Entry<'a>>,
}

impl<'a> Script<'a> {
    /// Reads a scenario and the files that it names. It is `None` only if nothing in it can be understood; after other
    /// mistakes, [`Self::bind`] can still find more.
    pub fn read(files: &dyn Files, root: Node<'a>, report: &mut Report) -> Option<Self> {
        let before = report.len();
        if root.get("archetype").is_none() && declares_an_archetype(root) {
            let problem =
                Problem::new(Kind::InvalidShape, root.span(), "this is an archetype, and a scenario is needed");
            return report.refuse(problem.with_help("name a *.scenario.json file, which has the key \"archetype\""));
        }
        let file = report.version(root).then(|| report.fields(root, "a scenario", keys::FILE))??;
        let mut variants = Vec::from_iter(entries(&file, "variants", report).into_iter().map(|it| variant(it, report)));
        if variants.is_empty() {
            variants.push(Variant { unknown: file.misspelt("variants"), ..Variant::default() });
        }
        let sensors = items(&file, "sensors", report);
        let setup = Setup::read(&file, variants.len(), report);
        let shelf = Shelf::new(files, &sensors, setup, report);
        let sensors = sensors.into_iter().enumerate();
        Some(Self {
            description: file.get("description").and_then(Node::text),
            archetype: file.require("archetype", report).and_then(|node| archetype(files, node, report)),
            setup,
            initial: entries(&file, "initial", report),
            drift: rates(&file, report),
            events: events::read(&file, report),
            sensors: sensors.filter_map(|(index, node)| WrittenSensor::read(&shelf, index, node, report)).collect(),
            action_duration: (file.get("action_duration").and_then(|node| time(node, report)))
                .unwrap_or(Duration::from_secs(1)),
            actions: entries(&file, "actions", report).into_iter().filter_map(|it| action(it, report)).collect(),
            expect: file.get("expect").and_then(|node| WrittenExpect::read(node, report)).unwrap_or_default(),
            variants,
            faulty: report.len() > before,
            file,
        })
    }

    /// Patches the archetype, beneath each variant's own patch, as if its file had been edited so.
    pub fn patch(&mut self, patch: Node<'_>, report: &mut Report) {
        self.archetype = self.archetype.take().map(|layers| layers.patched(patch, report));
    }

    /// The archetype before any variant's patch, unless the scenario names none.
    pub fn archetype(&self) -> Option<&Layers> {
        self.archetype.as_ref()
    }
}

impl fmt::Debug for Script<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script").field("setup", &self.setup).finish_non_exhaustive()
    }
}

fn archetype(files: &dyn Files, node: Node<'_>, report: &mut Report) -> Option<Layers> {
    match node.json() {
        Json::Text(_) | Json::Object => Some(Layers::from_node(files, node, report)),
        _ => report.wrong_kind(node, "a path in double quotes, or an archetype in braces"),
    }
}

fn variant<'a>(entry: Entry<'a>, report: &mut Report) -> Variant<'a> {
    let before = report.len();
    let fields = report.fields(entry.value, "a variant", keys::VARIANT);
    let get = |key| fields.as_ref().and_then(|fields| fields.get(key));
    Variant {
        name: Some(entry.key),
        patch: get("patch"),
        unknown: report.len() > before && get("patch").is_none(),
        expect: get("expect").map(|node| WrittenExpect::read(node, report).unwrap_or_default()),
    }
}

fn action<'a>(entry: Entry<'a>, report: &mut Report) -> Option<WrittenAction<'a>> {
    let fields = report.fields(entry.value, "an action in a scenario", keys::ACTION)?;
    let outcomes = items(&fields, "outcomes", report).into_iter();
    Some(WrittenAction {
        name: entry.key,
        duration: fields.get("duration").and_then(|node| time(node, report)),
        successes: outcomes.filter_map(|node| report.choice(node, &[("succeed", true), ("fail", false)])).collect(),
        on_start: entries(&fields, "on_start", report),
        drift: rates(&fields, report),
        hook: fields.get("hook").and_then(|value| answer(Entry { key: entry.key, value }, report)),
    })
}

pub(super) fn answer<'a>(entry: Entry<'a>, report: &mut Report) -> Option<WrittenAnswer<'a>> {
    let fields = report.fields(entry.value, "a hook's answer", keys::ANSWER)?;
    Some(WrittenAnswer {
        name: entry.key,
        possible: fields.get("possible").and_then(|node| report.boolean(node)).unwrap_or(true),
        cost: fields.get("cost").and_then(|node| amount(node, "a cost", report)).unwrap_or(0.0),
        values: entries(&fields, "values", report),
    })
}

fn rates<'a>(fields: &Fields<'a>, report: &mut Report) -> Vec<(Node<'a>, f64)> {
    entries(fields, "drift", report).into_iter().filter_map(|it| Some((it.key, report.number(it.value)?))).collect()
}

/// The entries of the object at an optional key.
pub(super) fn entries<'a>(fields: &Fields<'a>, key: &str, report: &mut Report) -> Vec<Entry<'a>> {
    fields.get(key).and_then(|node| report.object(node)).into_iter().flatten().collect()
}

/// The items of the list at an optional key.
pub(super) fn items<'a>(fields: &Fields<'a>, key: &str, report: &mut Report) -> Vec<Node<'a>> {
    fields.get(key).and_then(|node| report.list(node)).into_iter().flatten().collect()
}

/// The strings in the list at an optional key.
pub(super) fn names<'a>(fields: &Fields<'a>, key: &str, report: &mut Report) -> Vec<Node<'a>> {
    items(fields, key, report).into_iter().filter(|&node| report.text(node).is_some()).collect()
}
