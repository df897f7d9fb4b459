//! Findings for a terminal.
//!
//! miette draws them, but never sees a file: only the few marked lines, cut short and made printable. So a finding
//! costs the same in a file of any size.

use std::fmt;
use std::ops::Range;

use goap_schema::{Position, Source, Span};
use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceCode,
    SourceSpan, SpanContents,
};

use crate::finding::printable;
use crate::{Finding, Severity};

const LONGEST_WHOLE_LINE: usize = 130;
/// Of a longer line, how many characters of a mark are shown, and of the text on each side of it.
const MOST_MARKED: usize = 70;
const MOST_BESIDE: usize = 30;

/// How [`render`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// Whether to use the terminal's colours.
    pub color: bool,
    /// The column at which messages wrap.
    pub width: usize,
}

/// No colour, and 100 columns.
impl Default for Style {
    fn default() -> Self {
        Self { color: false, width: 100 }
    }
}

/// Draws each finding with its source line, its other labels and its help, and a blank line after it.
///
/// ```
/// use goap_validate::{Style, load_str, render};
///
/// let error = load_str("guard.goap.json", r#"{ "Facts": {} }"#).unwrap_err();
/// assert!(render(error.findings(), Style::default()).contains("[guard.goap.json:1:3]"));
/// ```
pub fn render(findings: &[Finding], style: Style) -> String {
    let mut theme = GraphicalTheme::unicode_nocolor();
    if style.color {
        theme.styles = miette::ThemeStyles::ansi();
    }
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_width(style.width.max(40))
        .with_context_lines(0)
        .with_links(false)
        .with_break_words(false)
        .with_show_related_as_nested(true);
    let mut text = String::new();
    for finding in findings {
        let start = text.len();
        if handler.render_report(&mut text, &Drawing::of(finding)).is_err() {
            text.replace_range(start.., &finding.to_string());
        }
        text.truncate(text.trim_end().len());
        text += "\n\n";
    }
    text
}

/// A finding, or the part of one that lies in another file.
#[derive(Debug)]
struct Drawing<'a> {
    finding: Option<&'a Finding>,
    excerpt: Excerpt,
    elsewhere: Vec<Drawing<'a>>,
}

impl<'a> Drawing<'a> {
    fn of(finding: &'a Finding) -> Self {
        let (here, elsewhere): (Vec<_>, Vec<_>) =
            finding.related().iter().partition(|label| label.span.path() == finding.span().path());
        let marks = here.iter().map(|label| (&label.span, Some(label.text.as_str())));
        let elsewhere = elsewhere.iter().map(|label| Self {
            finding: None,
            excerpt: Excerpt::new(vec![(&label.span, Some(&label.text))]),
            elsewhere: Vec::new(),
        });
        let excerpt = Excerpt::new([(finding.span(), None)].into_iter().chain(marks).collect());
        Self { finding: Some(finding), excerpt, elsewhere: elsewhere.collect() }
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(self.finding.map_or("in another file", Finding::message)))
    }
}

impl std::error::Error for Drawing<'_> {}

impl Diagnostic for Drawing<'_> {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.finding.map(|finding| Box::new(format!("{}[{}]", finding.severity(), finding.code())) as _)
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.finding.map(Finding::severity) {
            Some(Severity::Error) => miette::Severity::Error,
            Some(Severity::Warning) => miette::Severity::Warning,
            _ => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        self.finding.map(|finding| Box::new(printable(finding.help())) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels.iter().map(|(label, _)| label.clone())))
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn Diagnostic> + '_>> {
        (!self.elsewhere.is_empty()).then(|| Box::new(self.elsewhere.iter().map(|it| it as &dyn Diagnostic)) as _)
    }
}

/// The marked lines of one file, one after another.
#[derive(Debug, Default)]
struct Excerpt {
    name: String,
    /// Whether there is only one mark, which then needs no word to tell it from the others.
    is_alone: bool,
    /// Whether the line that is being added is too long to show whole.
    is_cutting: bool,
    text: String,
    /// Each line's number in the file, and its bytes in `text`.
    lines: Vec<(usize, Range<usize>)>,
    /// Each mark in `text`, and where it is in the file.
    labels: Vec<(LabeledSpan, Position)>,
}

type Mark<'a> = (&'a Span, Option<&'a str>);

impl Excerpt {
    fn new(mut marks: Vec<Mark<'_>>) -> Self {
        let name = printable(&marks[0].0.path().to_string_lossy()).into();
        let mut excerpt = Self { name, is_alone: marks.len() == 1, ..Self::default() };
        marks.sort_by_key(|(span, _)| span.range().start);
        for on_one_line in marks.chunk_by(|a, b| a.0.position().line == b.0.position().line) {
            excerpt.push_line(on_one_line);
        }
        excerpt
    }

    /// A mark ends at the end of its first line, or where the next one starts.
    fn push_line(&mut self, marks: &[Mark<'_>]) {
        let (source, number, start) = (Source::of(marks[0].0), marks[0].0.position().line, self.text.len());
        let (text, line) = (source.text(), source.line(number).unwrap_or_default());
        self.is_cutting = text[line.clone()].chars().nth(LONGEST_WHOLE_LINE).is_some();
        let mut done = line.start;
        for (index, &(span, label)) in marks.iter().enumerate() {
            let limit = marks.get(index + 1).map_or(line.end, |(next, _)| next.range().start.min(line.end));
            let range = span.range().start.clamp(done, line.end)..span.range().end.min(limit).max(done);
            self.push_cut(&text[done..range.start], if index == 0 { 0 } else { MOST_BESIDE }, MOST_BESIDE);
            let mark_start = self.text.len();
            self.push_cut(&text[range.clone()], MOST_MARKED, 0);
            let shown = label.or((!self.is_alone).then_some("here")).map(|it| printable(it).into_owned());
            let marked = mark_start..self.text.len();
            let labeled = if label.is_none() { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
            self.labels.push((labeled(shown, marked), span.position()));
            done = range.end;
        }
        self.push_cut(&text[done..line.end], MOST_BESIDE, 0);
        self.text.push('\n');
        self.lines.push((number, start..self.text.len()));
    }

    /// Adds text, or if it is long, only so many characters of its start and its end.
    fn push_cut(&mut self, text: &str, head: usize, tail: usize) {
        let shown = |text: &str| printable(&text.replace('\t', "  ")).into_owned();
        if !self.is_cutting || text.chars().nth(head + tail).is_none() {
            return self.text.push_str(&shown(text));
        }
        let head_end = text.char_indices().nth(head).map_or(0, |(at, _)| at);
        let tail_start = text.char_indices().rev().take(tail).last().map_or(text.len(), |(at, _)| at);
        self.text += &format!("{}…{}", shown(&text[..head_end]), shown(&text[tail_start..]));
    }
}

impl SourceCode for Excerpt {
    /// The whole lines that a span touches, numbered as in the file.
    fn read_span(&self, span: &SourceSpan, _: usize, _: usize) -> Result<Box<dyn SpanContents<'_> + '_>, MietteError> {
        let line =
            |offset| self.lines.iter().find(|(_, range)| range.contains(&offset)).ok_or(MietteError::OutOfBounds);
        let (first, last) = (line(span.offset())?, line(span.offset() + span.len().saturating_sub(1))?);
        let label = self.labels.iter().find(|(label, _)| label.offset() == span.offset());
        let bytes = first.1.start..last.1.end;
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text[bytes.clone()].as_bytes(),
            bytes.into(),
            first.0 - 1,
            label.map_or(0, |(_, position)| position.column - 1),
            last.0 - first.0 + 1,
        )))
    }
}
