//! Walks files along their format, and through tables, to each name in them.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use goap_schema::format::{Role, Shape};
use goap_schema::{Entry, Node, table};

use super::{Kind, Scope, Usage};
use crate::text::File;

/// One place where a name stands.
#[derive(Clone)]
pub(crate) struct Mention<'a> {
    pub(crate) kind: Kind,
    pub(crate) usage: Usage,
    pub(crate) name: Cow<'a, str>,
    /// The fact that a value or an operand is for, or a column's table.
    pub(crate) subject: Option<Cow<'a, str>>,
    /// Whether a table has a part in it, so that its text may mean other things too.
    pub(crate) is_built: bool,
    pub(crate) file: &'a Rc<File>,
    pub(crate) node: Node<'a>,
    /// The bytes of the node's text that it takes, if not all.
    part: Option<Range<usize>>,
}

/// What mentions have in common if they mean the same thing.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Symbol {
    pub(crate) kind: Kind,
    pub(crate) name: String,
    /// A value's fact, or a column's table.
    pub(crate) owner: Option<String>,
}

impl Mention<'_> {
    /// Its bytes in the file, without quotes.
    pub(crate) fn range(&self) -> Range<usize> {
        let whole = 0..self.node.text().unwrap_or_default().len();
        self.file.range_within(self.node, self.part.clone().unwrap_or(whole))
    }

    pub(crate) fn owner(&self) -> Option<&str> {
        self.subject.as_deref().filter(|_| matches!(self.kind, Kind::Value | Kind::Column))
    }

    pub(crate) fn symbol(&self) -> Symbol {
        Symbol { kind: self.kind, name: self.name.to_string(), owner: self.owner().map(String::from) }
    }
}

impl<'a> Scope<'a> {
    /// The mentions that `keep` accepts, in all the scope's files, parents first.
    pub(crate) fn mentions(&self, keep: impl Fn(&Mention<'a>) -> bool) -> Vec<Mention<'a>> {
        let mut walker = Walker { tables: Tables::new(self), keep: &keep, found: Vec::new() };
        for file in self.files {
            let context = Context { file, fill: Fill::Plain, subject: None, subject_is_built: false };
            walker.value(file.root(), file.format(), &context);
        }
        walker.found
    }

    /// What is meant at an offset in a string: one name, or all that a table builds from the string.
    pub(crate) fn mentions_at(&self, node: Node<'_>, offset: usize) -> Vec<Mention<'a>> {
        let touches = |range: Range<usize>| (range.start..=range.end).contains(&offset);
        let mut found = self.mentions(|it| node.contains(it.node) && (it.part.is_none() || touches(it.range())));
        let rank = |mention: &Mention<'_>| (mention.part.is_none(), mention.is_built);
        let best = found.iter().map(rank).min();
        found.retain(|mention| Some(rank(mention)) == best);
        found
    }
}

/// What patches may have put in different files.
#[derive(Default)]
struct Tables<'a> {
    /// Every version of each table.
    rows: HashMap<&'a str, Vec<(&'a Rc<File>, Node<'a>)>>,
    of_action: HashMap<&'a str, &'a str>,
    /// The actions that have an `as`.
    named_copies: HashSet<&'a str>,
    actions: HashSet<&'a str>,
}

impl<'a> Tables<'a> {
    fn new(scope: &Scope<'a>) -> Self {
        let mut tables = Self::default();
        for (layer, table) in scope.entries(Kind::Table) {
            tables.rows.entry(table.name()).or_default().extend(table.value.items().map(|row| (layer.file, row)));
        }
        for (_, action) in scope.entries(Kind::Action) {
            let text = |key| action.value.get(key).and_then(Node::text);
            tables.of_action.extend(text("for").map(|table| (action.name(), table)));
            tables.named_copies.extend(text("as").map(|_| action.name()));
            tables.actions.insert(action.name());
        }
        tables
    }

    /// The `walk` in `walk(hall,store)`.
    fn action_of_copy(&self, name: &'a str) -> Option<&'a str> {
        let mut prefixes = name.match_indices('(').map(|(at, _)| &name[..at]);
        let found = prefixes.find(|it| self.of_action.contains_key(it) && !self.named_copies.contains(it));
        found.filter(|_| !self.actions.contains(name))
    }
}

/// What a placeholder stands for.
#[derive(Clone, Copy)]
enum Fill<'a> {
    /// Itself, outside table actions.
    Plain,
    /// Nothing yet: this pass finds the names that are the same in every row.
    Pattern,
    /// This pass finds the others.
    Row(&'a Rc<File>, Node<'a>),
    /// Itself, inside a cell that an action takes whole.
    Cell,
}

#[derive(Clone)]
struct Context<'a> {
    file: &'a Rc<File>,
    fill: Fill<'a>,
    subject: Option<Cow<'a, str>>,
    subject_is_built: bool,
}

impl<'a> Context<'a> {
    /// The cell and its context, if the node is exactly one placeholder.
    fn cell(&self, node: Node<'a>) -> Option<(Node<'a>, Self)> {
        let (Fill::Row(file, row), text) = (self.fill, node.text()?) else { return None };
        let column = table::placeholders(text).next().filter(|column| column.len() + 2 == text.len())?;
        Some((row.get(&text[column])?, Self { file, fill: Fill::Cell, ..self.clone() }))
    }

    /// The name that a string spells, and whether a table has a part in it.
    fn spell(&self, node: Node<'a>) -> Option<(Cow<'a, str>, bool)> {
        let text = node.text()?;
        let is_pattern = || table::placeholders(text).next().is_some();
        match self.fill {
            Fill::Pattern if is_pattern() => None,
            Fill::Row(_, row) if is_pattern() => Some((table::filled(text, row)?.into(), true)),
            fill => Some((text.into(), matches!(fill, Fill::Cell))),
        }
    }

    fn mention(&self, Role(kind, usage): Role, node: Node<'a>, name: Cow<'a, str>) -> Mention<'a> {
        Mention { kind, usage, name, subject: self.subject.clone(), is_built: false, file: self.file, node, part: None }
    }
}

struct Walker<'a, 'k> {
    tables: Tables<'a>,
    keep: &'k dyn Fn(&Mention<'a>) -> bool,
    found: Vec<Mention<'a>>,
}

impl<'a> Walker<'a, '_> {
    fn value(&mut self, node: Node<'a>, shape: &Shape, context: &Context<'a>) {
        if let Some((cell, context)) = context.cell(node) {
            return self.value(cell, shape, &context);
        }
        if let Some(role) = shape.role() {
            self.name(node, role, context);
        }
        if let Some(item) = shape.item() {
            node.items().for_each(|node| self.value(node, item, context));
        }
        // A sensor's samples are values of the fact that is named beside them.
        let beside = shape.key("samples").and_then(|_| node.get("fact")?.text());
        let context = &Context { subject: beside.map(Cow::from).or(context.subject.clone()), ..context.clone() };
        for entry in node.entries() {
            match (shape.key(entry.name()), shape.map()) {
                (Some(key), _) => self.value(entry.value, &key.shape, context),
                (None, Some((Some(role), value))) => self.named(entry, role, value, context),
                (None, Some((None, value))) => self.value(entry.value, value, context),
                (None, None) => {}
            }
        }
    }

    /// An entry whose key is a name.
    fn named(&mut self, entry: Entry<'a>, role: Role, shape: &Shape, context: &Context<'a>) {
        let Role(kind, usage) = role;
        let removes = usage == Usage::Declares && kind != Kind::Column && entry.value.is_null();
        let role = if removes { Role(kind, Usage::Removes) } else { role };
        match context.cell(entry.key) {
            Some((cell, context)) => self.name(cell, role, &context),
            None => self.name(entry.key, role, context),
        }
        match kind {
            Kind::Action if usage == Usage::Declares => self.action(entry, shape, context),
            Kind::Fact | Kind::Table => {
                let (subject, is_built) = context.spell(entry.key).unzip();
                let context = Context { subject, subject_is_built: is_built == Some(true), ..context.clone() };
                self.value(entry.value, shape, &context);
            }
            _ => self.value(entry.value, shape, context),
        }
    }

    fn name(&mut self, node: Node<'a>, role: Role, context: &Context<'a>) {
        let Some((name, is_built)) = context.spell(node) else { return };
        let is_value = role.0 == Kind::Value;
        let is_built = is_built || (is_value && context.subject_is_built);
        if (is_value && context.subject.is_none()) || (matches!(context.fill, Fill::Row(..)) && !is_built) {
            return;
        }
        self.add(Mention { is_built, ..context.mention(role, node, name) });
        if matches!(role, Role(Kind::Action, Usage::Uses(_)))
            && let Some(action) = node.text().and_then(|name| self.tables.action_of_copy(name))
        {
            self.add(Mention { part: Some(0..action.len()), ..context.mention(role, node, action.into()) });
        }
    }

    fn action(&mut self, action: Entry<'a>, shape: &Shape, context: &Context<'a>) {
        let inherited = || self.tables.of_action.get(action.name()).copied();
        let Some(table) = action.value.get("for").map_or_else(inherited, Node::text) else {
            return self.value(action.value, shape, context);
        };
        self.value(action.value, shape, &Context { fill: Fill::Pattern, ..context.clone() });
        for field in action.value.entries().filter(|it| table::fills(it.name())) {
            self.columns(field.value, &Context { subject: Some(table.into()), ..context.clone() });
        }
        for (file, row) in self.tables.rows.get(table).cloned().unwrap_or_default() {
            self.value(action.value, shape, &Context { fill: Fill::Row(file, row), ..context.clone() });
            if !self.tables.named_copies.contains(action.name()) && !action.value.is_null() {
                let name = table::copy_name(action.name(), row).into();
                let copy = context.mention(Kind::Action.declared(), action.key, name);
                self.add(Mention { is_built: true, ..copy });
            }
        }
    }

    /// The placeholders in every key and string below a node.
    fn columns(&mut self, node: Node<'a>, context: &Context<'a>) {
        let text = node.text().unwrap_or_default();
        for part in table::placeholders(text) {
            let column = context.mention(Kind::Column.used(), node, text[part.clone()].into());
            self.add(Mention { part: Some(part), ..column });
        }
        let inside = node.items().chain(node.entries().flat_map(|entry| [entry.key, entry.value]));
        inside.for_each(|node| self.columns(node, context));
    }

    fn add(&mut self, mention: Mention<'a>) {
        if (self.keep)(&mention) {
            self.found.push(mention);
        }
    }
}
