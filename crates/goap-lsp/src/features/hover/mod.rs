//! What a name or a key means.

mod fact;
mod markup;
mod plan;

use std::collections::HashSet;
use std::path::PathBuf;

use goap_core::Definition;
use goap_explain::words;
use goap_schema::Node;
use goap_schema::format::Shape;
use lsp_types::{Hover, HoverContents};

use super::{EditorSupport, Place};
use crate::names::{Declaration, Kind, Mention, Scope};
use crate::text::Site;
use markup::Markup;
use plan::Planning;

/// An archetype's file, and the patches on it.
type Origin = (PathBuf, Vec<usize>);

/// Keeps what one hover has worked out for the next.
#[derive(Default)]
pub(crate) struct Hovers {
    /// The last archetype, unless it had errors.
    checked: Option<(Origin, Option<Definition>)>,
    /// How many archetypes have been checked.
    serial: u64,
    planning: Planning,
}

impl Hovers {
    /// Call it when any file changes.
    pub(crate) fn forget(&mut self) {
        self.checked = None;
    }

    pub(crate) fn hover(&mut self, place: &Place<'_>, editor: EditorSupport) -> Option<Hover> {
        let (site, scope, mentions) = (place.site(), place.scope(), place.mentions());
        let mut markup = Markup::new(editor.shows_markdown);
        let mut seen = HashSet::new();
        let names: Vec<&str> = mentions.iter().map(|it| &*it.name).filter(|name| seen.insert(*name)).collect();
        match mentions.first() {
            Some(first) if names.len() > 1 => {
                markup.say(format!("The table makes the {}s {}.", first.kind.noun(), markup.list(&names)));
            }
            Some(mention) => self.name(&mut markup, place, &scope, mention),
            None => {
                self.filter(&mut markup, place, &scope, &site);
                if !editor.has_schemas {
                    key_or_word(&mut markup, place, &site);
                }
            }
        }
        let range = mentions.first().map_or_else(|| place.file.range(site.node), Mention::range);
        Some(Hover { contents: HoverContents::Markup(markup.finish()?), range: Some(place.file.editor_range(range)) })
    }

    fn definition(&mut self, place: &Place<'_>, scope: &Scope<'_>) -> Option<Definition> {
        let key = (place.file.identity.clone(), scope.patches());
        if self.checked.as_ref().is_none_or(|(known, _)| *known != key) {
            self.checked = Some((key, scope.definition(place.workspace)));
            self.serial += 1;
        }
        self.checked.as_ref()?.1.clone()
    }

    fn name(&mut self, markup: &mut Markup, place: &Place<'_>, scope: &Scope<'_>, mention: &Mention<'_>) {
        let (name, declaration) = (&*mention.name, scope.find(mention.kind, &mention.name));
        let description = declaration.as_ref().and_then(|it| it.text("description"));
        let is_checked = matches!(mention.kind, Kind::Fact | Kind::Goal | Kind::Action | Kind::Resource);
        let Some(definition) = is_checked.then(|| self.definition(place, scope)).flatten() else {
            as_written(markup, scope, mention, declaration.as_ref());
            if is_checked && declaration.is_some() {
                markup.say("There is more to see here once the archetype has no errors.");
            }
            return;
        };
        match (mention.kind, definition.fact_id(name), definition.goal(name)) {
            (Kind::Fact, Ok(id), _) => fact::describe(markup, &definition, &definition[id], description),
            (Kind::Goal, _, Ok(id)) => {
                let wants = markup.code(&words::need(&definition, &definition[id].wants));
                markup.say(format!("goal {}: wants {wants}", markup.code(name)));
                description.into_iter().for_each(|text| markup.prose(text));
                self.planning.describe(markup, self.serial, &definition, id);
            }
            (Kind::Action, ..) => action(markup, &definition, name, description),
            _ => as_written(markup, scope, mention, declaration.as_ref()),
        }
    }

    fn filter(&mut self, markup: &mut Markup, place: &Place<'_>, scope: &Scope<'_>, site: &Site<'_>) -> Option<()> {
        let [facts, fact, filter, ..] = site.below(scope.layer_of(site.node)?.root) else { return None };
        let name = fact.key.filter(|_| (facts.key, filter.key) == (Some("facts"), Some("filter")))?;
        let definition = self.definition(place, scope)?;
        let fact = &definition[definition.fact_id(name).ok()?];
        fact.filter.map(|_| fact::filter(markup, fact))
    }
}

/// What can be said without a checked archetype.
fn as_written(markup: &mut Markup, scope: &Scope<'_>, mention: &Mention<'_>, declaration: Option<&Declaration<'_>>) {
    let (name, owner) = (markup.code(&mention.name), mention.owner().unwrap_or_default());
    match (mention.kind, declaration) {
        (Kind::Code, _) => {
            let rule = goap_validate::rule(&mention.name);
            rule.iter().flat_map(|rule| [rule.summary(), rule.why()]).for_each(|text| markup.prose(text));
        }
        (Kind::Value, _) => {
            let choices = scope.find(Kind::Fact, owner).map(|fact| fact.choices()).unwrap_or_default();
            if !choices.is_empty() {
                markup.say(format!("{} has the values {}.", markup.code(owner), markup.list(&choices)));
            }
        }
        (Kind::Column, _) => {
            let (Some(table), mut seen) = (scope.find(Kind::Table, owner), HashSet::new()) else { return };
            let cells = table.rows().filter_map(|row| row.get(&mention.name)).map(Node::describe);
            let cells = Vec::from_iter(cells.filter(|cell| seen.insert(cell.clone())));
            if !cells.is_empty() {
                markup.say(format!("column {name} of {}: {}", markup.code(owner), markup.list(&cells)));
            }
        }
        (Kind::Table, Some(table)) => {
            let columns = Vec::from_iter(table.rows().take(1).flat_map(Node::entries).map(|cell| cell.name()));
            markup.say(match table.rows().count() {
                0 => format!("table {name}: no rows"),
                1 => format!("table {name}: 1 row of {}", markup.list(&columns)),
                rows => format!("table {name}: {rows} rows of {}", markup.list(&columns)),
            });
        }
        (kind, Some(declaration)) => {
            let of_type = declaration.text("type").map(|it| format!(": {}", markup.code(it))).unwrap_or_default();
            markup.say(format!("{} {name}{of_type}", kind.noun()));
            declaration.text("description").into_iter().for_each(|text| markup.prose(text));
        }
        (_, None) => {}
    }
}

fn action(markup: &mut Markup, definition: &Definition, name: &str, description: Option<&str>) {
    let copies = Vec::from_iter(definition.actions().iter().filter(|it| it.kind() == name || it.name == name));
    match copies[..] {
        [] => return,
        [action] => {
            let varies = if action.cost.per.is_empty() { "" } else { " and a part that follows facts" };
            markup.say(format!(
                "action {}: costs {}{varies}",
                markup.code(&action.name),
                words::number(action.cost.base)
            ));
            if !goap_logic::conjuncts(&action.requires).is_empty() {
                markup.say(format!("Needs {}.", markup.code(&words::need(definition, &action.requires))));
            }
            if !action.effects.is_empty() {
                let effects = Vec::from_iter(action.effects.iter().map(|effect| words::effect(definition, effect)));
                markup.say(format!("Effects: {}.", markup.list(&effects)));
            }
        }
        _ => {
            let names = Vec::from_iter(copies.iter().map(|copy| &copy.name));
            markup.say(format!("action {}, with {} copies: {}", markup.code(name), names.len(), markup.list(&names)));
        }
    }
    description.into_iter().for_each(|text| markup.prose(text));
}

fn key_or_word(markup: &mut Markup, place: &Place<'_>, site: &Site<'_>) {
    let Some(shape) = site.shape(&place.file) else { return };
    match (site.is_key, site.key(&place.file)) {
        (true, Some(key)) => {
            markup.prose(&key.about());
            key.default.into_iter().for_each(|it| markup.say(format!("Default: {}", markup.code(it))));
        }
        (true, None) => {
            shape.objects().map(|it| it.about()).filter(|it| !it.is_empty()).for_each(|it| markup.prose(&it));
        }
        (false, _) => {
            let words =
                shape.alternatives().iter().flat_map(|it| if let Shape::Words(words) = it { *words } else { &[] });
            words.filter(|(word, _)| site.node.text() == Some(word)).for_each(|(_, meaning)| markup.prose(meaning));
        }
    }
}
