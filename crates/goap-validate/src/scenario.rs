//! Scenarios, checked against their archetypes.

use std::path::Path;

use goap_schema::scenario::{Scenario, Script, is_scenario};
use goap_schema::{Files, Layers, Node, ReadError, Report, Source, Span, Tree};

use crate::finding::findings;
use crate::lint::{lint, validate_archetype};
use crate::{Finding, LoadError};

/// Every finding in an archetype or a scenario, and in the files that it names. Only a file that cannot be read at all
/// is an `Err`.
///
/// ```
/// let files = goap_validate::Memory::new()
///     .with("cat.goap.json", "{}")
///     .with("cat.scenario.json", r#"{ "archetype": "cat.goap.json", "duration": 1, "initial": { "fed": true } }"#);
/// let found = goap_validate::validate(&files, "cat.scenario.json")?;
/// assert_eq!(found[0].code(), "unknown-fact");
/// # Ok::<(), goap_validate::ReadError>(())
/// ```
pub fn validate(files: &dyn Files, path: impl AsRef<Path>) -> Result<Vec<Finding>, ReadError> {
    let (path, mut report) = (path.as_ref(), Report::new());
    let warnings = match Tree::read(files, path, &mut report)? {
        Some(tree) if is_scenario(tree.root()) => lint_scenario(files, tree.root(), &mut report),
        // The reasoning rules must not run on a file with a repeated key, and only the archetype's reader holds them back.
        Some(_) if !report.is_empty() => return validate_archetype(files, path),
        Some(tree) => lint(&Layers::from_node(files, tree.root(), &mut report).document(&mut report)),
        None => Vec::new(),
    };
    Ok(findings(report, warnings))
}

/// The warnings of the archetype as it is written, and those that involve a patch's own text. A variant that takes a
/// goal away is not told that this leaves actions useless.
fn lint_scenario(files: &dyn Files, root: Node<'_>, report: &mut Report) -> Vec<Finding> {
    let Some(script) = Script::read(files, root, report) else { return Vec::new() };
    // Its errors count only as far as the variants keep them.
    let mut warnings = script.archetype().map(|base| lint(&base.document(&mut Report::new()))).unwrap_or_default();
    script.bind(report, |document, patch| {
        let Some(patch) = patch.filter(|patch| patch.entries().len() > 0).map(Node::span) else { return };
        let within = |span: &Span| span.path() == patch.path() && patch.range().contains(&span.range().start);
        let involves_patch = |it: &Finding| within(it.span()) || it.related().iter().any(|label| within(&label.span));
        warnings.extend(lint(document).into_iter().filter(involves_patch));
    });
    warnings
}

/// Reads a scenario for goap-sim to run. `patch` is JSON text that is applied to the archetype, beneath the variants.
pub fn load_scenario(files: &dyn Files, path: &Path, patch: Option<&str>) -> Result<Scenario, LoadError> {
    let mut report = Report::new();
    let tree = Tree::read(files, path, &mut report)?;
    let patch = patch.and_then(|text| Tree::parse(Source::new("patch", text), &mut report));
    let scenario = tree.as_ref().and_then(|tree| {
        let mut script = Script::read(files, tree.root(), &mut report)?;
        patch.iter().for_each(|patch| script.patch(patch.root(), &mut report));
        script.bind(&mut report, |_, _| {})
    });
    scenario.filter(|_| report.is_empty()).ok_or_else(|| LoadError::Invalid(findings(report, [])))
}
