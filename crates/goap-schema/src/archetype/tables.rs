//! Tables, and the placeholders that their rows fill.

use std::borrow::Cow;
use std::collections::HashMap;

use goap_core::draft::Literal;

use crate::suggest::one_of;
use crate::{Json, Kind, Node, Problem, Report, footprint, quoted};

/// A list of objects.
pub(crate) struct Table<'a> {
    pub(super) rows: Node<'a>,
    /// Every row's keys, in the order in which they first appear.
    columns: Vec<&'a str>,
    /// The footprint of each column's cells.
    column_footprint: HashMap<&'a str, u64>,
    /// The footprint of all rows, as the names and parameters of one action's copies.
    pub(super) footprint: u64,
    /// Whether some cell is a list or an object.
    pub(super) nested: bool,
}

/// What `{column}` stands for, where an action is being read.
#[derive(Clone, Copy)]
pub(crate) enum Row<'t, 'a> {
    /// There is no table, so braces are plain text.
    Plain,
    /// The table is broken or empty, so nothing can be said of a string with a placeholder.
    Unknown,
    /// One row of a table.
    Of(&'t Table<'a>, Node<'a>),
}

impl<'a> Table<'a> {
    pub(super) fn read(rows: Node<'a>, report: &mut Report) -> Option<Self> {
        let mut table =
            Self { rows, columns: Vec::new(), column_footprint: HashMap::new(), footprint: 0, nested: false };
        let before = report.len();
        for row in report.list(rows)? {
            for cell in report.object(row).into_iter().flatten() {
                table.nested |= matches!(cell.value.json(), Json::List | Json::Object);
                let (name, written) = (cell.name(), cell.value.written().len() as u64);
                let column = table.column_footprint.entry(name).or_insert_with(|| {
                    table.columns.push(name);
                    0
                });
                *column += footprint::of(cell.value).max(written);
                table.footprint += footprint::PARAMETER + name.len() as u64 + 2 * written;
            }
        }
        (report.len() == before).then_some(table)
    }

    pub(super) fn len(&self) -> usize {
        self.rows.items().len()
    }

    pub(super) fn footprint_of(&self, column: &str) -> u64 {
        self.column_footprint.get(column).copied().unwrap_or(0)
    }

    /// If other rows have the column, this row is at fault; if none has, the placeholder is.
    fn lacks(&self, row: Node<'a>, column: &str, template: Node<'a>, report: &mut Report) {
        if self.column_footprint.contains_key(column) {
            let meant = report.nearest(column, row.entries().map(|cell| cell.name()));
            let slip = row.entries().find(|cell| Some(cell.name()) == meant);
            let span = slip.map_or(row, |cell| cell.key).span();
            let problem = Problem::new(Kind::UnknownName, span, format!("this row has no column {}", quoted(column)))
                .with_help("give every row each column that an action uses")
                .with_related(template.span(), "used here");
            return report.add(problem.with_suggestion(slip.map(|_| column)));
        }
        // The first row has said it for all.
        if !self.rows.item(0).is_some_and(|first| first.contains(row)) {
            return;
        }
        let columns = self.columns.iter().copied();
        let filled = report.nearest(column, columns.clone()).map(|meant| {
            template.text().unwrap_or_default().replace(&format!("{{{column}}}"), &format!("{{{meant}}}"))
        });
        let help =
            if self.columns.is_empty() { "add it to each row".into() } else { format!("use {}", one_of(columns)) };
        let problem =
            Problem::new(Kind::UnknownName, template.span(), format!("no column is named {}", quoted(column)));
        report.add(problem.with_help(help).with_suggestion(filled.as_deref()));
    }
}

/// Splits text around its first placeholder: what is before it, the column, and what is after it.
pub(crate) fn split(text: &str) -> Option<(&str, &str, &str)> {
    let mut open = None;
    for (at, byte) in text.bytes().enumerate() {
        match (byte, open) {
            (b'{', _) => open = Some(at),
            (b'}', Some(start)) if at > start + 1 => {
                return Some((&text[..start], &text[start + 1..at], &text[at + 1..]));
            }
            (b'}', _) => open = None,
            _ => {}
        }
    }
    None
}

/// The column, if the node is a string that is one placeholder and nothing else.
pub(super) fn whole_placeholder(node: Node<'_>) -> Option<&str> {
    split(node.text()?).filter(|(before, _, after)| before.is_empty() && after.is_empty()).map(|(_, column, _)| column)
}

/// A cell as it appears inside a name.
pub(crate) fn spelled(cell: Node<'_>) -> Cow<'_, str> {
    match (cell.text(), cell.json()) {
        (Some(text), _) => text.into(),
        (_, Json::List) => format!("[{}]", cell.items().map(spelled).collect::<Vec<_>>().join(",")).into(),
        (_, Json::Object) => {
            let entries: Vec<_> = cell.entries().map(|it| format!("{}:{}", it.name(), spelled(it.value))).collect();
            format!("{{{}}}", entries.join(",")).into()
        }
        _ => cell.literal().map(|literal| literal.to_string()).unwrap_or_default().into(),
    }
}

impl<'a> Row<'_, 'a> {
    /// The row in the file, if there is one.
    pub(super) fn object(self) -> Option<Node<'a>> {
        if let Self::Of(_, row) = self { Some(row) } else { None }
    }

    /// Whether placeholders in this node are filled. What came out of a cell is not filled again.
    fn fills(self, node: Node<'a>) -> bool {
        match self {
            Self::Plain => false,
            Self::Unknown => true,
            Self::Of(_, row) => !row.contains(node),
        }
    }

    fn cell(self, column: &str, template: Node<'a>, report: &mut Report) -> Option<Node<'a>> {
        let Self::Of(table, row) = self else { return None };
        let cell = row.get(column);
        if cell.is_none() {
            table.lacks(row, column, template, report);
        }
        cell
    }

    /// The node that a value stands for: the cell, if it is exactly `"{column}"`.
    #[inline]
    pub(crate) fn value(self, node: Node<'a>, report: &mut Report) -> Option<Node<'a>> {
        match self.fills(node).then(|| whole_placeholder(node)).flatten() {
            Some(column) => self.cell(column, node, report),
            None => Some(node),
        }
    }

    /// A key or a string, with its placeholders filled.
    pub(crate) fn text(self, node: Node<'a>, report: &mut Report) -> Option<Cow<'a, str>> {
        let mut rest = report.text(node)?;
        if !self.fills(node) || split(rest).is_none() {
            return Some(rest.into());
        }
        let (mut filled, mut whole) = (String::new(), true);
        while let Some((before, column, after)) = split(rest) {
            filled += before;
            match self.cell(column, node, report) {
                Some(cell) => filled += &spelled(cell),
                None => whole = false,
            }
            rest = after;
        }
        whole.then(|| (filled + rest).into())
    }

    /// Like [`Self::text`], but a mistake leaves a stand-in, so that what follows keeps its position.
    pub(crate) fn name(self, node: Node<'a>, report: &mut Report) -> String {
        self.text(node, report).map_or_else(|| node.written().into(), Cow::into_owned)
    }

    /// A constant, from a node that [`Self::value`] gave.
    pub(crate) fn literal(self, node: Node<'a>, report: &mut Report) -> Option<Literal> {
        match node.json() {
            Json::Text(_) => self.text(node, report).map(|text| Literal::Text(text.into_owned())),
            Json::List | Json::Object => report.wrong_kind(node, "true, false, a number, text or null"),
            _ => node.literal(),
        }
    }

    /// A number in an action, from a node that [`Self::value`] gave.
    pub(crate) fn number(self, node: Node<'a>, report: &mut Report) -> Option<f64> {
        if matches!(self, Self::Plain) && whole_placeholder(node).is_some() {
            let message = format!("{} is a placeholder, but the action has no table", node.describe());
            return report
                .refuse(Problem::new(Kind::InvalidShape, node.span(), message).with_help("add \"for\": TABLE"));
        }
        report.number(node)
    }

    /// The cells that fill a string.
    pub(super) fn cells(self, node: Node<'a>) -> Vec<Node<'a>> {
        let (Self::Of(_, row), true) = (self, self.fills(node)) else { return Vec::new() };
        let parts = std::iter::successors(node.text().and_then(split), |&(_, _, after)| split(after));
        parts.filter_map(|(_, column, _)| row.get(column)).collect()
    }
}

/// Moves a problem that every row has from the first row's cell to the placeholder, which is the likelier mistake.
pub(super) fn in_every_row(mut problem: Problem, template: Node<'_>) -> Problem {
    let cell = std::mem::replace(&mut problem.span, template.span());
    problem.message += ", and likewise for every other row";
    if cell == problem.span {
        return problem;
    }
    problem.fix = None;
    problem.with_related(cell, "the first row's value")
}
