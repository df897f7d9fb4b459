//! Numbers as spreadsheets write them: `1.5`, `1,5`, `1,234.5`, `1.234,5`, `1 234,5`.

use goap_core::draft::Literal;

/// How to read a number like `1.250` or `1,250`, which may have a decimal mark or a thousands separator.
#[derive(Clone, Copy)]
pub(super) enum Decimal {
    /// The sensor names the decimal mark, so the other one separates thousands.
    Stated(char),
    /// This mark is decimal, and the other is an error. Nothing is ever assumed to separate thousands.
    Assumed(char),
    /// Both are errors.
    Unknown,
}

/// A number's two readings: with a decimal point, and with a decimal comma.
pub(super) struct Ambiguous(pub(super) [Literal; 2]);

const MARKS: [char; 2] = ['.', ','];

impl Decimal {
    /// How to read the times and the values. Without a stated mark, cells decide only whether a number is refused, and
    /// never what it is.
    pub(super) fn of_columns<'a>(
        stated: Option<char>,
        separator: u8,
        rows: impl Iterator<Item = [&'a str; 2]>,
    ) -> [Self; 2] {
        // For each column, whether some cell can only have a decimal point, and whether some can only have a comma.
        let mut shown = [[false; 2]; 2];
        for (cell, column) in rows.flat_map(|row| row.into_iter().zip(0..2)) {
            let [point, comma] = MARKS.map(|mark| with_mark(cell, mark).is_some());
            shown[column] = [shown[column][0] || (point && !comma), shown[column][1] || (comma && !point)];
        }
        let assumed = |own: [bool; 2], other| match (if own == [false; 2] { other } else { own }, separator) {
            ([true, true], _) | ([_, true], b',') => Self::Unknown,
            // Semicolons are what spreadsheets use where the comma is the decimal mark.
            ([false, true], _) | ([false, false], b';') => Self::Assumed(','),
            _ => Self::Assumed('.'),
        };
        let [times, values] = [assumed(shown[0], shown[1]), assumed(shown[1], shown[0])];
        match stated {
            // A logger often writes its clock with a point whatever the language, and 1.000 s is then no thousand.
            Some(',') if shown[0] == [true, false] => [times, Self::Stated(',')],
            Some(mark) => [Self::Stated(mark); 2],
            None => [times, values],
        }
    }

    pub(super) fn parse(self, cell: &str) -> Result<Option<Literal>, Ambiguous> {
        match MARKS.map(|mark| with_mark(cell, mark)) {
            [Some(point), Some(comma)] if point != comma => match self {
                Self::Unknown => Err(Ambiguous([point, comma])),
                Self::Assumed(mark) if !cell.contains(mark) => Err(Ambiguous([point, comma])),
                Self::Stated(mark) | Self::Assumed(mark) => Ok(Some(if mark == '.' { point } else { comma })),
            },
            [point, comma] => Ok(point.or(comma)),
        }
    }
}

/// Whether a cell is a number with either mark.
pub(super) fn is_number(cell: &str) -> bool {
    MARKS.iter().any(|&mark| with_mark(cell, mark).is_some())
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
