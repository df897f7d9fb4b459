use std::path::Path;
use std::{env, fs};

use goap_core::Definition;
use goap_schema::format::{Object, Shape};
use goap_schema::scenario::{Scenario, Script};
use goap_schema::{Files, Kind, Layers, Memory, Problem, Report, Tree};

pub(crate) const MAIN: &str = "main.goap.json";

/// Uses every key of the format.
pub(crate) const EVERYTHING: &str = include_str!("everything.goap.json");
/// Likewise. It calls that archetype `post`.
pub(crate) const SCENARIO: &str = include_str!("everything.scenario.json");

pub(crate) fn read_from(files: &dyn Files, path: impl AsRef<Path>) -> Result<Definition, Vec<Problem>> {
    let mut report = Report::new();
    let layers = Layers::read(files, path.as_ref(), &mut report).unwrap();
    let definition = layers.document(&mut report).into_definition();
    assert_eq!(definition.is_some(), report.is_empty(), "a file either loads or says why not");
    definition.ok_or_else(|| report.into_problems())
}

pub(crate) fn read(contents: impl Into<Vec<u8>>) -> Result<Definition, Vec<Problem>> {
    read_from(&Memory::new().with(MAIN, contents), MAIN)
}

pub(crate) fn read_scenario(files: &Memory) -> Result<Scenario, Vec<Problem>> {
    let (files, mut report) = (files.clone().with("run.csv", "t,health\n0,1\n1,\"0,250\"\n2,\"1,000\""), Report::new());
    let tree = Tree::read(&files, MAIN.as_ref(), &mut report).unwrap().unwrap();
    let scenario = Script::read(&files, tree.root(), &mut report).and_then(|it| it.bind(&mut report, |_, _| {}));
    assert_eq!(scenario.is_some(), report.is_empty(), "a file either loads or says why not");
    scenario.ok_or_else(|| report.into_problems())
}

/// Holds a file of the repository to what `generate` makes of it.
pub(crate) fn assert_generated(path: &str, generate: impl Fn(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let fresh = generate(&committed);
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, fresh).unwrap();
    } else {
        assert!(committed == fresh, "{} is stale: run `UPDATE_GENERATED=1 cargo test`", path.display());
    }
}

/// Every object that can stand in a place of this shape, at any depth.
pub(crate) fn objects(shape: &Shape) -> Vec<&'static Object> {
    let (mut found, mut pending) = (Vec::<&Object>::new(), vec![shape]);
    while let Some(shape) = pending.pop() {
        pending.extend(shape.item().into_iter().chain(shape.map().map(|(_, value)| value)));
        for object in shape.objects() {
            if found.iter().all(|known| known.name != object.name) {
                found.push(object);
                pending.extend(object.keys.iter().map(|key| &key.shape));
            }
        }
    }
    found
}

/// All that a definition says.
pub(crate) fn contents(it: &Definition) -> String {
    format!("{:?}", (it.name(), it.facts(), it.latches(), it.resources(), it.actions(), it.goals(), it.settings()))
}

/// Reads a file in which `⟦` and `⟧` mark the span of each problem, in order, and returns the problems.
#[track_caller]
pub(crate) fn assert_marks(marked: &str, kinds: &[Kind]) -> Vec<Problem> {
    let text = marked.replace(['⟦', '⟧'], "");
    let mut problems = read(text.as_str()).err().unwrap_or_default();
    problems.sort_by_key(|problem| problem.span.range().start);
    let mut found = text;
    for range in problems.iter().rev().map(|problem| problem.span.range()) {
        found.insert(found.ceil_char_boundary(range.end), '⟧');
        found.insert(range.start, '⟦');
    }
    assert_eq!(found, marked, "{problems:#?}");
    assert_eq!(problems.iter().map(|problem| problem.kind).collect::<Vec<_>>(), kinds, "{marked}");
    problems
}

/// Like [`assert_marks`], for one problem whose message or help has some words.
#[track_caller]
pub(crate) fn assert_one(marked: &str, kind: Kind, words: &str) {
    let problem = assert_marks(marked, &[kind]).remove(0);
    let said = format!("{} / {}", problem.message, problem.help.unwrap_or_default());
    assert!(said.contains(words), "{marked}\nsaid: {said}");
}

/// A file with one fact of each type, and whatever else is given.
pub(crate) fn with_facts(rest: &str) -> String {
    let facts = r#""armed": {"type": "bool"}, "ammo": {"type": "int"}, "health": {"type": "scalar"},
        "at": {"type": "enum", "values": ["post", "armory"]}, "target": {"type": "object"}"#;
    format!(r#"{{"facts": {{{facts}}}, {rest}}}"#)
}
