//! Aligned columns for a terminal.

use std::fmt::Display;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::{FAINT, PLAIN, paint};
use super::text::safe;
use super::{Out, Outcome};

/// A line of text in several styles, which knows its width. Whatever is added is made safe for a terminal.
#[derive(Clone, Default)]
pub(crate) struct Cell {
    painted: String,
    width: usize,
}

impl Cell {
    pub(crate) fn new(style: Style, text: impl Display) -> Self {
        Self::default().and(style, text)
    }

    pub(crate) fn plain(text: impl Display) -> Self {
        Self::new(PLAIN, text)
    }

    pub(crate) fn and(mut self, style: Style, text: impl Display) -> Self {
        let text = safe(text);
        if !text.is_empty() {
            self.width += text.width();
            self.painted += &paint(style, text).to_string();
        }
        self
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Rows of cells, indented, under faint headings.
pub(crate) struct Table {
    columns: Vec<(Align, usize)>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    const GAP: usize = 2;
    /// A longer cell pushes its own row out of line, rather than padding every other row to its length.
    const WIDEST_COLUMN: usize = 60;

    pub(crate) fn new(headings: &[(&str, Align)]) -> Self {
        let mut table = Self { columns: headings.iter().map(|&(_, align)| (align, 0)).collect(), rows: Vec::new() };
        table.row(headings.iter().map(|&(heading, _)| Cell::new(FAINT, heading)));
        table
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let cells: Vec<Cell> = cells.into_iter().collect();
        for ((_, width), cell) in self.columns.iter_mut().zip(&cells) {
            *width = cell.width.min(Self::WIDEST_COLUMN).max(*width);
        }
        self.rows.push(cells);
    }

    /// Adds a column on the right, with a cell for each row. It is never padded.
    pub(crate) fn add_column(&mut self, heading: &str, cells: impl IntoIterator<Item = Cell>) {
        self.columns.push((Align::Left, 0));
        let cells = [Cell::new(FAINT, heading)].into_iter().chain(cells);
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }

    /// How many characters from the left edge another column would start.
    pub(crate) fn next_column_start(&self) -> usize {
        self.columns.iter().map(|(_, width)| Self::GAP + width).sum::<usize>() + Self::GAP
    }

    pub(crate) fn write(&self, out: &mut Out) -> Outcome<()> {
        for row in &self.rows {
            let mut line = String::new();
            let mut spaces = 0;
            for (cell, &(align, width)) in row.iter().zip(&self.columns) {
                let padding = width.saturating_sub(cell.width);
                let (before, after) = if align == Align::Right { (padding, 0) } else { (0, padding) };
                spaces += Self::GAP + before;
                if cell.width > 0 {
                    line += &" ".repeat(std::mem::take(&mut spaces));
                    line += &cell.painted;
                }
                spaces += after;
            }
            writeln!(out, "{line}")?;
        }
        Ok(())
    }
}
