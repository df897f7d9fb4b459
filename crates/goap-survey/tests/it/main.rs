//! goap-survey's tests, in one binary. Those in `enumeration` hold goap-explain to account too.

mod diffs;
mod enumeration;
mod random;
mod surveys;

use goap_core::{Archetype, Definition};
use goap_explain::words;
use goap_schema::{Report, Source, Tree};
use goap_survey::{ArchetypeRule, Options, Region};
use goap_validate::Memory;

/// An archetype with these bools and the rest of a file's keys.
fn load(bools: &str, other_facts: &str, rest: &str) -> (Archetype, Vec<ArchetypeRule>) {
    let bools: String = bools.split_whitespace().map(|name| format!(r#""{name}": {{ "type": "bool" }},"#)).collect();
    let files = Memory::new().with("it.goap.json", format!(r#"{{ "facts": {{ {bools} {other_facts} }}, {rest} }}"#));
    let (definition, rules) = goap_validate::load_with_rules(&files, "it.goap.json").unwrap();
    (Archetype::new(definition), rules)
}

fn given(facts: &Definition, condition: &str) -> Options<'static> {
    let mut report = Report::new();
    let tree = Tree::parse(Source::new("given", condition), &mut report).unwrap();
    let mut options = Options::default();
    (options.given, options.samples) = (report.condition(tree.root(), facts).unwrap(), 2000);
    options
}

fn conditions(facts: &Definition, regions: &[Region]) -> Vec<String> {
    regions.iter().map(|region| words::condition(facts, &region.condition)).collect()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
