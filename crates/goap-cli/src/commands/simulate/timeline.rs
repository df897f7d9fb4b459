//! An agent's goals on one line: `┃patrol━━━━━╋╋╋┃chase━━━━`.

use std::collections::HashMap;

use anstyle::{AnsiColor, Style};
use goap_sim::GoalChange;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::kit::style::{BAD, FAINT};
use crate::kit::table::Cell;
use crate::kit::text::safe;

pub(super) const SEVERAL: &str = "╋";
pub(super) const NO_GOAL: &str = "·";

/// Red is kept for several changes at once.
const COLORS: [AnsiColor; 5] =
    [AnsiColor::Cyan, AnsiColor::Yellow, AnsiColor::Magenta, AnsiColor::Green, AnsiColor::Blue];

/// Draws the timelines of one scenario, in which a goal keeps its colour.
#[derive(Default)]
pub(super) struct Painter<'a> {
    colors: HashMap<&'a str, Style>,
    /// Whether [`SEVERAL`] and [`NO_GOAL`] have been drawn, and so need explaining.
    pub(super) drew_several: bool,
    pub(super) drew_no_goal: bool,
}

impl<'a> Painter<'a> {
    pub(super) fn draw(&mut self, changes: &'a [GoalChange], ticks: u64, width: usize) -> Cell {
        let column = |change: &GoalChange| (change.tick * width as u64 / ticks) as usize;
        let columns: Vec<&[GoalChange]> = changes.chunk_by(|one, next| column(one) == column(next)).collect();
        let start = |position: usize| columns.get(position).map_or(width, |changes| column(&changes[0]));
        let mut line = self.stretch(Cell::default(), None, start(0));
        for (position, changes) in columns.iter().enumerate() {
            let goal = changes.last().and_then(|change| change.goal.as_deref());
            line = match goal {
                _ if changes.len() > 1 => {
                    self.drew_several = true;
                    line.and(BAD, SEVERAL)
                }
                Some(goal) => line.and(self.color(goal), "┃"),
                None => self.stretch(line, None, 1),
            };
            line = self.stretch(line, goal, start(position + 1) - start(position) - 1);
        }
        line
    }

    /// As much of the goal's name as fits, and then a bar.
    fn stretch(&mut self, line: Cell, goal: Option<&'a str>, width: usize) -> Cell {
        let Some(goal) = goal else {
            self.drew_no_goal |= width > 0;
            return line.and(FAINT, NO_GOAL.repeat(width));
        };
        let mut taken = 0;
        let fits = |character: &char| {
            taken += character.width().unwrap_or(0);
            taken <= width
        };
        let label: String = safe(goal).chars().take_while(fits).collect();
        line.and(self.color(goal), format_args!("{label}{}", "━".repeat(width.saturating_sub(label.width()))))
    }

    fn color(&mut self, goal: &'a str) -> Style {
        let next = COLORS[self.colors.len() % COLORS.len()].on_default();
        *self.colors.entry(goal).or_insert(next)
    }
}
