//! A crate's public items, as promises.

use std::error::Error;
use std::fs;
use std::path::Path;

use goap_listing::Listing;
use serde_json::Value;

use crate::paths::shorten;

/// The format of Rust 1.95. Another release may word the same item in another way.
const FORMAT: u64 = 57;

/// Traits that users cannot name, or have no use for.
const NO_PROMISE: [&str; 4] = ["Drop", "Freeze", "StructuralPartialEq", "UnsafeUnpin"];

pub(crate) fn list(json: &Path) -> Result<Listing, Box<dyn Error>> {
    let docs = Docs(serde_json::from_slice(&fs::read(json)?)?);
    let format = &docs.0["format_version"];
    if *format != FORMAT {
        let advice = "run `cargo +1.95.0 xtask api`";
        return Err(format!("this rustdoc writes format {format}, and the listings need {FORMAT}: {advice}").into());
    }
    let own = docs.item(&docs.0["root"])["name"].as_str().ok_or("the crate has no name")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;

    let mut listing = Listing::default();
    for public in api.items() {
        let item = docs.item(&public.id().0.into());
        let line = shorten(&public.to_string(), own);
        let parent = public.parent_id().map(|id| docs.item(&id.0.into()));
        let implements_trait = parent.is_some_and(|parent| parent["inner"]["impl"]["trait"].is_object());
        if item["inner"]["impl"].is_object() {
            list_impl(&mut listing, &line, &item["inner"]["impl"]);
        } else if !implements_trait || item["inner"]["assoc_type"].is_object() {
            listing.promise(line.replacen("pub ", "", 1) + &docs.closed_set(item).unwrap_or_default());
        }
        if item["inner"]["trait"]["is_dyn_compatible"] == true {
            listing.promise(format!("dyn {}", item["name"].as_str().unwrap_or_default()));
        }
    }
    Ok(listing)
}

/// The traits of a type share a line, unless they have arguments.
fn list_impl(listing: &mut Listing, line: &str, block: &Value) {
    match block["trait"]["path"].as_str().and_then(|path| path.rsplit("::").next()) {
        None if line.contains(": ") => listing.promise(line),
        None => {}
        Some(name) if block["is_negative"] == true || NO_PROMISE.contains(&name) => {}
        Some(name) => match line.split_once(&format!(" {name} for ")) {
            Some((start, rest)) => {
                listing.member(format!("{start} _ for {}", rest.replace(&format!(": {name}"), ": _")), name)
            }
            None => listing.promise(line),
        },
    }
}

/// Rustdoc's JSON, for what `public_api` does not tell.
struct Docs(Value);

impl Docs {
    fn item(&self, id: &Value) -> &Value {
        &self.0["index"][id.to_string()]
    }

    /// The members that users must name in full, so that adding one is a break: the variants of an exhaustive enum,
    /// the fields of a struct or variant that they can build, and what a trait requires.
    fn closed_set(&self, item: &Value) -> Option<String> {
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
        let members = members.as_array()?.iter().map(|id| self.item(id)).filter(|member| !has_default(member));
        let mut names: Vec<_> = members.filter_map(|member| member["name"].as_str()).collect();
        names.sort_unstable();
        Some(if names.is_empty() { " {}".to_owned() } else { format!(" {{ {} }}", names.join(", ")) })
    }
}

fn has_default(member: &Value) -> bool {
    let inner = &member["inner"];
    inner["function"]["has_body"] == true
        || !inner["assoc_const"]["value"].is_null()
        || !inner["assoc_type"]["type"].is_null()
}
