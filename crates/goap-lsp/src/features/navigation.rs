//! Go to definition, and references.

use std::collections::HashSet;

use lsp_types::{Location, Range};

use super::Place;
use crate::names::{Kind, Mention, Usage, occurrences};

/// The first declaration of each name at the place. From a patch, that is the parent's.
pub(crate) fn definition(place: &Place<'_>) -> Vec<Location> {
    let meant = place.mentions();
    if let Some(path) = meant.first().filter(|it| it.kind == Kind::File) {
        let (workspace, path) = (place.workspace, place.file.source.resolve(&path.name));
        let uri = workspace.uri_of(&path).filter(|uri| path.is_file() || workspace.document(uri).is_some());
        return Vec::from_iter(uri.map(|uri| Location::new(uri, Range::default())));
    }
    let mut wanted: HashSet<_> = meant.iter().map(Mention::symbol).collect();
    let declares = |it: &Mention<'_>| it.usage == Usage::Declares && meant.first().is_some_and(|at| at.kind == it.kind);
    let declarations = place.scope().mentions(declares).into_iter();
    declarations.filter(|it| wanted.remove(&it.symbol())).map(|it| it.file.location(it.range())).collect()
}

pub(crate) fn references(place: &Place<'_>, with_declarations: bool) -> Vec<Location> {
    let Some(symbol) = place.mentions().first().map(Mention::symbol) else { return Vec::new() };
    let family = place.family();
    let mentions = occurrences(&family, &symbol).mentions.into_iter();
    let wanted = mentions.filter(|it| with_declarations || it.usage != Usage::Declares);
    wanted.map(|it| it.file.location(it.range())).collect()
}
