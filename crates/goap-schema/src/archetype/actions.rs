//! Actions, with one copy for each row of their table.

use std::collections::{BTreeMap, HashMap};

use goap_core::draft::{Action, Limit, Literal, Problems};
use goap_core::{Definition, Draft};

use super::merge::{Merge, Section};
use super::tables::{Row, Table, in_every_row, whole_placeholder};
use super::{explain, keys};
use crate::fill::Fill;
use crate::format::Key;
use crate::{Fields, Json, Node, Problem, Report, footprint, table};

/// An action as the file states it.
pub(super) struct Template<'a> {
    pub(super) fields: Fields<'a>,
    rows: Rows,
    /// The position of its first copy in the draft.
    pub(super) first: usize,
}

#[derive(Clone, Copy)]
enum Rows {
    Plain,
    Unknown,
    Table(usize),
}

/// Every action as the file states it, and the tables.
#[derive(Default)]
pub(super) struct Templates<'a> {
    pub(super) all: Vec<Template<'a>>,
    tables: Vec<Table<'a>>,
}

impl<'a> Templates<'a> {
    pub(super) fn read(file: &Fields<'a>, merge: &Merge<'a>, report: &mut Report) -> Self {
        let mut templates = Self::default();
        let declared = merge.section(file, "tables", "table", report);
        let mut by_name = HashMap::new();
        for named in &declared.names {
            let table = Table::read(named.entry.value, report);
            by_name.insert(
                named.entry.name(),
                table.as_ref().map_or(Rows::Unknown, |_| Rows::Table(templates.tables.len())),
            );
            templates.tables.extend(table);
        }
        let mut first = 0;
        for named in &merge.section(file, "actions", "action", report).names {
            let Some(fields) = merge.item(named, &keys::ACTION, report) else { continue };
            let template = Template { rows: rows(&fields, &by_name, &declared, report), fields, first };
            first += templates.copies(&template);
            templates.all.push(template);
        }
        templates
    }

    pub(super) fn copies(&self, template: &Template<'a>) -> usize {
        if let Rows::Table(table) = template.rows { self.tables[table].len() } else { 1 }
    }

    /// The template of the draft's action at `index`.
    pub(super) fn of(&self, index: usize) -> Option<&Template<'a>> {
        self.all[..self.all.partition_point(|template| template.first <= index)].last()
    }

    pub(super) fn row(&self, template: &Template<'a>, copy: usize) -> Row<'_, 'a> {
        match template.rows {
            Rows::Plain => Row::Plain,
            Rows::Unknown => Row::Unknown,
            Rows::Table(at) => {
                self.tables[at].rows.item(copy).map_or(Row::Unknown, |row| Row::Of(&self.tables[at], row))
            }
        }
    }

    /// About how many bytes the actions will take, or the limit that they pass. No table is multiplied out for this.
    pub(super) fn measure(&self) -> Result<u64, Box<Problem>> {
        let past = |template: &Template<'a>, limit| Box::new(explain::limit(template.fields.at.span(), limit));
        if let Some(template) = self.all.iter().find(|it| it.first + self.copies(it) > Limit::Actions.most()) {
            return Err(past(template, Limit::Actions));
        }
        let (mut entries, mut bytes, mut too_large) = (0_usize, 0_u64, None);
        for template in &self.all {
            bytes = bytes.saturating_add(self.footprint(template));
            too_large = too_large.or((bytes > footprint::MOST).then_some(template));
            // Unless a cell holds a whole condition, every copy is the size of the first. If one does, counting takes
            // as long as the footprint is large.
            let (sizes, each) = match template.rows {
                Rows::Table(table) if self.tables[table].nested && too_large.is_some() => (0, 0),
                Rows::Table(table) if self.tables[table].nested => (self.copies(template), 1),
                _ => (1, self.copies(template)),
            };
            for copy in 0..sizes {
                entries = entries.saturating_add(size(&template.fields, self.row(template, copy)).saturating_mul(each));
                if entries > Limit::Entries.most() {
                    return Err(past(template, Limit::Entries));
                }
            }
        }
        if let Some(template) = too_large {
            let problem =
                footprint::too_much(template.fields.at.span(), "the actions, counting each row's copy,", bytes);
            return Err(Box::new(problem.with_help("use fewer rows, or shorter lists and names in each copy")));
        }
        let actions = self.all.last().map_or(0, |last| last.first + self.copies(last));
        Ok(bytes + footprint::VALUE * entries as u64 + footprint::DECLARATION * actions as u64)
    }

    /// The lists and the text of all of an action's copies.
    fn footprint(&self, template: &Template<'a>) -> u64 {
        let table = if let Rows::Table(table) = template.rows { Some(&self.tables[table]) } else { None };
        let (copies, column) = (self.copies(template) as u64, |name: &str| table.map_or(0, |it| it.footprint_of(name)));
        let copied = keys::ACTION.names().filter(|key| table::fills(key));
        let stated = copied.filter_map(|key| template.fields.get(key)).chain([template.fields.at]);
        footprint::sum(
            stated.map(|node| footprint::of_copies(node, copies, &column)).chain(table.map(|table| table.footprint)),
        )
    }

    /// Checks a draft together with these actions. Each copy is read only when its turn comes.
    pub(super) fn check(&self, draft: &Draft, report: &mut Report) -> Result<Definition, Problems> {
        let mut names = Vec::with_capacity(self.all.last().map_or(0, |last| last.first + self.copies(last)));
        for template in &self.all {
            let (fields, copies) = (&template.fields, self.copies(template));
            names.extend((0..copies).map(|copy| name(fields, self.row(template, copy), report)));
            if copies == 0 {
                // Without a copy, its shape is all that can be checked.
                name(fields, Row::Unknown, report);
                action(fields, Row::Unknown, report);
            }
        }
        let mut each = self.all.iter().flat_map(|it| (0..self.copies(it)).map(move |copy| (it, copy)));
        let mut in_cells = InCells::new();
        draft.check_with_actions(names, |_| match each.next() {
            Some((template, _)) if self.copies(template) == 1 => {
                action(&template.fields, self.row(template, 0), report)
            }
            Some((template, copy)) => self.one_of_many(template, copy, &mut in_cells, report),
            None => Action::new(""),
        })
    }

    /// Problems in cells wait for the last row, since a column that is wrong in every row is one mistake.
    fn one_of_many(
        &self,
        template: &Template<'a>,
        copy: usize,
        in_cells: &mut InCells<'a>,
        report: &mut Report,
    ) -> Action {
        let (row, mut own) = (self.row(template, copy), Report::new());
        let action = action(&template.fields, row, &mut own);
        for problem in own.into_problems() {
            match row.object().and_then(|cells| cells.entries().find(|cell| cell.value.span() == problem.span)) {
                Some(cell) => in_cells.entry(cell.name()).or_default().push(problem),
                None => report.add(problem),
            }
        }
        let copies = self.copies(template);
        while let Some((column, mut problems)) = (copy + 1 == copies).then(|| in_cells.pop_first()).flatten() {
            let mut stated = keys::ACTION.names().filter_map(|key| template.fields.get(key));
            match stated.find_map(|node| placeholder(node, column)).filter(|_| problems.len() == copies) {
                Some(node) => report.add(in_every_row(problems.swap_remove(0), node)),
                None => problems.into_iter().for_each(|problem| report.add(problem)),
            }
        }
        action
    }

    /// Reads one action again.
    pub(super) fn action(&self, index: usize) -> Option<Action> {
        let template = self.of(index).filter(|it| index < it.first + self.copies(it))?;
        let (row, scratch) = (self.row(template, index - template.first), &mut Report::new());
        let mut action = action(&template.fields, row, scratch);
        action.name = name(&template.fields, row, scratch);
        Some(action)
    }
}

/// The problems in one action's cells, by column.
type InCells<'a> = BTreeMap<&'a str, Vec<Problem>>;

fn placeholder<'a>(node: Node<'a>, column: &str) -> Option<Node<'a>> {
    if whole_placeholder(node) == Some(column) {
        return Some(node);
    }
    node.items().chain(node.entries().map(|entry| entry.value)).find_map(|inner| placeholder(inner, column))
}

fn rows(fields: &Fields<'_>, tables: &HashMap<&str, Rows>, declared: &Section<'_>, report: &mut Report) -> Rows {
    let Some(node) = fields.get("for") else {
        return match fields.entry("as") {
            _ if fields.misspelt("for") => Rows::Unknown,
            None => Rows::Plain,
            Some(_) => fields.require("for", report).map_or(Rows::Unknown, |_| Rows::Plain),
        };
    };
    let Some(name) = report.text(node) else { return Rows::Unknown };
    if !tables.contains_key(name) && !declared.incomplete {
        report.unknown_name(node, "table", declared.names.iter().map(|named| named.entry.name()));
    }
    tables.get(name).copied().unwrap_or(Rows::Unknown)
}

/// How many condition and effect entries one copy has.
fn size<'a>(fields: &Fields<'a>, row: Row<'_, 'a>) -> usize {
    let scratch = &mut Report::new();
    let entries = |key: &Key| match fields.get(key.name)? {
        node if key.shape.is_condition() => Some(row.count_comparisons(node, scratch)),
        node if key.shape.is_effects() => Some(row.value(node, scratch)?.entries().len()),
        _ => None,
    };
    keys::ACTION.keys.iter().filter_map(entries).sum()
}

/// All of an action but its name.
fn action<'a>(fields: &Fields<'a>, row: Row<'_, 'a>, report: &mut Report) -> Action {
    let mut action = Action::new("");
    if let Some(cells) = row.object() {
        let literal = |cell: Node<'_>| cell.literal().unwrap_or_else(|| Literal::Text(cell.written().into()));
        action.parameters = cells.entries().map(|cell| (cell.name().into(), literal(cell.value))).collect();
        action.kind = fields.at.text().map(String::from);
    }
    action.fill(fields, row, report);
    if let Some(node) = fields.get("cost").and_then(|node| row.value(node, report)) {
        cost(node, row, &mut action, report);
    }
    action
}

fn name<'a>(fields: &Fields<'a>, row: Row<'_, 'a>, report: &mut Report) -> String {
    let kind = fields.at.text().unwrap_or_default();
    match (fields.get("as").and_then(|pattern| row.text(pattern, report)), row.object()) {
        (_, None) => kind.into(),
        (Some(stated), _) => stated.into(),
        (None, Some(cells)) => table::copy_name(kind, cells),
    }
}

fn cost<'a>(node: Node<'a>, row: Row<'_, 'a>, action: &mut Action, report: &mut Report) {
    let fields = (node.json() == Json::Object).then(|| report.fields(node, &keys::COST)).flatten();
    let base = fields.as_ref().map_or(Some(node), |fields| row.value(fields.get("base")?, report));
    action.cost = base.and_then(|base| row.number(base, report)).unwrap_or(action.cost);
    let per = fields.and_then(|fields| row.value(fields.get("per")?, report));
    for entry in per.and_then(|per| report.object(per)).into_iter().flatten() {
        let weight = row.value(entry.value, report).and_then(|weight| row.number(weight, report));
        action.per.push((row.name(entry.key, report), weight.unwrap_or_default()));
    }
}
