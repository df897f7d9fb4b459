//! The declarations of a crate, as the `public-api` library words them.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::Api;
use crate::Result;

/// Traits that users cannot name, or have no use for.
const NO_PROMISE: [&str; 4] = ["Drop", "Freeze", "StructuralPartialEq", "UnsafeUnpin"];

/// Reads rustdoc's JSON file.
pub(super) fn list(json: &Path) -> Result<Api> {
    let docs: Value = serde_json::from_slice(&fs::read(json)?)?;
    let item = |id: u32| &docs["index"][id.to_string()];
    let (mut api, own) = (Api::new(), json.file_stem().unwrap_or_default().to_string_lossy());
    for public in public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?.items() {
        let (line, item, parent) =
            (shorten(&public.to_string(), &own), item(public.id().0), public.parent_id().map(|id| item(id.0)));
        let (inner, block) = (&item["inner"], &item["inner"]["impl"]);
        let is_promised = match block["trait"]["path"].as_str() {
            Some(path) => block["is_negative"] == false && !NO_PROMISE.iter().any(|name| path.ends_with(name)),
            None if block.is_object() => line.contains(": "),
            // The methods of a trait's impl follow from the trait.
            None => inner["assoc_type"].is_object() || parent.is_none_or(|it| it["inner"]["impl"]["trait"].is_null()),
        };
        api.extend((inner["trait"]["is_dyn_compatible"] == true).then(|| format!("dyn {line}")));
        api.extend(is_promised.then(|| line + &closed_set(item, &docs["index"]).unwrap_or_default()));
    }
    Ok(api)
}

/// Drops the modules from each path into another crate, where rustdoc names even private ones.
fn shorten(line: &str, own: &str) -> String {
    let ends_path = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | ':');
    let pieces = line.split_inclusive(ends_path).map(|piece| match *Vec::from_iter(piece.split("::")) {
        [other, _, .., name] if other != own && !other.is_empty() => format!("{other}::{name}"),
        _ => piece.to_owned(),
    });
    pieces.collect()
}

/// The members that users must name in full, so that adding one is a break: the variants of an exhaustive enum, the
/// fields of a struct or variant that they can build, and what a trait requires.
fn closed_set(item: &Value, index: &Value) -> Option<String> {
    if item["attrs"].as_array()?.iter().any(|attribute| attribute == "non_exhaustive") {
        return None;
    }
    let (kind, inner) = item["inner"].as_object()?.iter().next()?;
    let members = match (kind.as_str(), &inner["kind"]) {
        ("enum", _) if inner["has_stripped_variants"] == false => &inner["variants"],
        ("struct", shape) if shape == "unit" => return Some(";".to_owned()),
        ("struct", shape) if shape["plain"]["has_stripped_fields"] == false => &shape["plain"]["fields"],
        ("variant", shape) if shape["struct"]["has_stripped_fields"] == false => &shape["struct"]["fields"],
        ("trait", _) => &inner["items"],
        _ => return None,
    };
    let members = members.as_array()?.iter().map(|id| &index[id.to_string()]).filter(|it| !has_default(&it["inner"]));
    let mut names: Vec<_> = members.filter_map(|member| member["name"].as_str()).collect();
    names.sort_unstable();
    Some(format!(" {{{}}}", names.join(", ")))
}

fn has_default(member: &Value) -> bool {
    member["function"]["has_body"] == true
        || !member["assoc_const"]["value"].is_null()
        || !member["assoc_type"]["type"].is_null()
}

#[test]
#[ignore = "`cargo xtask api` runs it, since public-api may not read the JSON of the newest rustdoc"]
fn breaks_are_told_from_additions_and_private_changes() {
    let before = "
        #![no_std]
        pub enum Closed { A, }
        #[non_exhaustive] pub enum Open { B, }
        #[derive(Clone)] pub struct Built { pub c: u8, }
        pub struct Opaque { d: u8, }
        pub trait Game { fn e(&self); }
        pub fn plan(depth: u8) {}
    ";
    let folder = tempfile::tempdir().unwrap();
    let api = |source: &str| {
        fs::write(folder.path().join("tiny.rs"), source).unwrap();
        let arguments = ["-Zunstable-options", "--output-format=json", "--edition=2024", "--out-dir=.", "tiny.rs"];
        super::rustdoc().folder(&folder).args(arguments).output().unwrap();
        list(&folder.path().join("tiny.json")).unwrap()
    };
    let released = api(before);
    for (from, to, breaks) in [
        ("pub fn plan", "fn plan", true),
        ("depth: u8", "depth: u16", true),
        ("A,", "A, Z", true),
        ("c: u8,", "c: u8, pub z: u8", true),
        ("c: u8,", "c: u8, z: u8", true),
        ("#[derive(Clone)]", "", true),
        ("d: u8", "d: *const u8", true),
        ("fn e(&self);", "fn e(&self); fn z(&self);", true),
        ("fn e(&self);", "fn e(&self); fn z<T>(&self) {}", true),
        ("B,", "B, Z", false),
        ("derive(Clone)", "derive(Clone, Debug)", false),
        ("fn e(&self);", "fn e(&self); fn z(&self) {}", false),
        ("depth: u8", "steps: u8", false),
        ("d: u8,", "d: u8, z: u16", false),
    ] {
        assert_eq!(!released.is_subset(&api(&before.replace(from, to))), breaks, "{from} to {to}");
    }
}
