//! The shape of a scenario file, which is checked once, whatever its archetype is.

use std::fmt;

use super::events::{self, WrittenEvent};
use super::recorded::CsvFiles;
use super::sensors::WrittenSensor;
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
/// use goap_schema::{Memory, Report, Source, Tree, scenario::Script};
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
    /// The file's object, whose values have been checked for their shapes.
    pub(super) root: Node<'a>,
    pub(super) archetype: Option<Layers>,
    pub(super) setup: Option<Setup>,
    /// In the order in which they happen.
    pub(super) events: Vec<WrittenEvent<'a>>,
    pub(super) sensors: Vec<WrittenSensor<'a>>,
    /// One without a name stands for a scenario without variants.
    pub(super) variants: Vec<Variant<'a>>,
    /// Whether a problem has been reported already.
    pub(super) faulty: bool,
}

#[derive(Default)]
pub(super) struct Variant<'a> {
    pub(super) name: Option<Node<'a>>,
    pub(super) patch: Option<Node<'a>>,
    pub(super) expect: Option<Node<'a>>,
    /// Whether its patch is hidden behind a mistake, so that its archetype is not known.
    pub(super) unknown: bool,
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
        let mut file = report.version(root).then(|| report.fields(root, &keys::FILE))??;
        let events = events::read(&mut file, report);
        report.check_fields(&file);
        let mut variants = Vec::from_iter(root.entries_at("variants").map(|it| variant(it, report)));
        if variants.is_empty() {
            variants.push(Variant { unknown: file.misspelt("variants"), ..Variant::default() });
        }
        let sensors = Vec::from_iter(root.items_at("sensors"));
        let setup = Setup::read(&file, variants.len(), report);
        let csv_files = CsvFiles::new(files, &sensors, setup, report);
        let sensors = sensors.into_iter().enumerate();
        Some(Self {
            root,
            archetype: file.get("archetype").and_then(|node| archetype(files, node, report)),
            setup,
            events,
            sensors: sensors.filter_map(|(index, node)| WrittenSensor::read(&csv_files, index, node, report)).collect(),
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
    let (before, patch) = (report.len(), entry.value.get("patch"));
    report.fields(entry.value, &keys::VARIANT);
    let unknown = report.len() > before && patch.is_none();
    Variant { name: Some(entry.key), patch, expect: entry.value.get("expect"), unknown }
}
