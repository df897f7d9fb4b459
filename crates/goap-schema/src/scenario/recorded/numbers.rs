//! Numbers as spreadsheets write them: `1.5`, `1,5`, `1,234.5`, `1.234,5`, `1 234,5`.

use goap_core::draft::Literal;

/// What a file uses as its decimal mark. It matters only for a number like `1,234`, which can be read both ways.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// Only this character.
    Only(char),
    /// Whichever it has: nothing suggests thousands separators.
    Either,
    /// Both, in one column, so nothing can be told.
    Mixed,
}

pub(super) enum Unreadable {
    NotANumber,
    Ambiguous,
}

const MARKS: [char; 2] = ['.', ','];

impl Mark {
    /// The mark of those cells that can be read in one way only.
    pub(super) fn shown_by<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let shown = cells.filter_map(|cell| match MARKS.map(|mark| with_mark(cell, mark).is_some()) {
            [true, false] => Some(Self::Only('.')),
            [false, true] => Some(Self::Only(',')),
            _ => None,
        });
        shown.reduce(|one, other| if one == other { one } else { Self::Mixed })
    }
}

pub(super) fn parse(cell: &str, mark: Option<Mark>) -> Result<Literal, Unreadable> {
    match (MARKS.map(|mark| with_mark(cell, mark)), mark) {
        ([None, None], _) => Err(Unreadable::NotANumber),
        ([Some(number), None] | [None, Some(number)], _) => Ok(number),
        ([Some(point), Some(comma)], _) if point == comma => Ok(point),
        ([_, Some(comma)], Some(Mark::Only(','))) => Ok(comma),
        ([_, Some(comma)], Some(Mark::Either)) if cell.contains(',') => Ok(comma),
        ([Some(point), _], Some(Mark::Only(_) | Mark::Either)) => Ok(point),
        ([Some(point), _], None) if cell.contains('.') => Ok(point),
        _ => Err(Unreadable::Ambiguous),
    }
}

/// The number that a cell is if `mark` is its decimal mark.
fn with_mark(cell: &str, mark: char) -> Option<Literal> {
    // Nearly every cell is digits with at most a point, which needs no copy.
    if cell.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.')) {
        match cell.rsplit_once('.') {
            Some((_, group)) if mark != '.' && group.len() != 3 => return None,
            Some((whole, _)) if mark != '.' || whole.contains('.') => {}
            _ => return plain(cell),
        }
    }
    let cell = cell.replace('\u{2212}', "-");
    let (whole, fraction) = cell.split_once(mark).map_or((&*cell, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<&str> = whole.split(['.', ',', ' ', '\'', '\u{2019}', '\u{a0}', '\u{202f}']).collect();
    if let [first, rest @ ..] = &groups[..]
        && !rest.is_empty()
    {
        let first = first.trim_start_matches(['-', '+']);
        let is_group = |group: &&str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
        if !(1..=3).contains(&first.len()) || first.starts_with('0') || !rest.iter().all(is_group) {
            return None;
        }
    }
    plain(&fraction.map_or_else(|| groups.concat(), |fraction| format!("{}.{fraction}", groups.concat())))
}

fn plain(text: &str) -> Option<Literal> {
    let real = || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Literal::Real);
    text.parse().ok().map(Literal::Whole).or_else(real)
}
