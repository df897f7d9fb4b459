//! Says what a person did wrong, where the parser knows only which token it did not expect.

use std::ops::Range;
use std::sync::Arc;

use jsonc_parser::ParseStringErrorKind;
use jsonc_parser::errors::{ParseError, ParseErrorKind};

use super::Tree;
use crate::{Fix, Kind, Problem, Source, Span, quoted};

type Bytes = Range<usize>;

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

fn syntax(source: &Arc<Source>, range: Bytes, message: impl Into<String>, help: impl Into<String>) -> Box<Problem> {
    Box::new(Problem::new(Kind::Syntax, source.span(range), message).with_help(help))
}

pub(super) fn encoding(span: Span) -> Problem {
    Problem::new(Kind::Syntax, span, "the file is not UTF-8: these bytes are not a character")
        .with_help("save the file with the encoding UTF-8")
}

pub(super) fn empty(source: &Arc<Source>) -> Box<Problem> {
    let message = if source.text().trim().is_empty() { "the file is empty" } else { "the file holds only comments" };
    syntax(source, 0..0, message, "write a JSON object, such as { \"facts\": {}, \"actions\": {}, \"goals\": {} }")
}

pub(super) fn after_the_end(source: &Arc<Source>, found: Bytes, root: Bytes) -> Box<Problem> {
    let help = "remove it, or look for a closing bracket too many before it, or an opening one too few";
    let problem = syntax(source, found, "there is more after the end of the file's value", help);
    Box::new(problem.with_related(source.span(root.end - 1..root.end), "the value ends here"))
}

pub(super) fn unclosed(source: &Arc<Source>, open: usize) -> Box<Problem> {
    let (bracket, end) = (&source.text()[open..=open], source.text().trim_end().len());
    let help = format!("add the missing `{}`, here or further up", closer(bracket));
    let problem = syntax(source, end - 1..end, format!("the file ends before a `{bracket}` is closed"), help);
    Box::new(problem.with_related(source.span(open..open + 1), "still open"))
}

fn closer(bracket: &str) -> &'static str {
    if bracket == "{" { "}" } else { "]" }
}

pub(super) fn too_deep(source: &Arc<Source>, found: Bytes) -> Box<Problem> {
    let message = format!("the nesting is over the limit of {} levels", Tree::MOST_NESTING);
    let problem = Problem::new(Kind::LimitExceeded, source.span(found), message);
    Box::new(problem.with_help("flatten it: one \"$all\" or \"$any\" takes any number of conditions"))
}

pub(super) fn no_value(source: &Arc<Source>, found: Bytes) -> Box<Problem> {
    let text = &source.text()[found.clone()];
    match text {
        "," | ":" | "}" | "]" => {
            syntax(source, found, format!("expected a value, found `{text}`"), "add the value, or remove what is extra")
        }
        _ => bare_word(source, found),
    }
}

fn bare_word(source: &Arc<Source>, found: Bytes) -> Box<Problem> {
    let word = &source.text()[found.clone()];
    if source.text()[..found.start].ends_with(|it: char| it.is_ascii_digit()) {
        let help = "a number has no unit or suffix; times are in seconds";
        return syntax(source, found, format!("unexpected {} after a number", quoted(word)), help);
    }
    let json = match word.to_lowercase().as_str() {
        "true" => "true".into(),
        "false" => "false".into(),
        "null" | "none" | "nil" => "null".into(),
        "nan" | "inf" | "infinity" => {
            return syntax(source, found, format!("JSON has no number {word}"), "write a finite number");
        }
        _ => quoted(word),
    };
    let problem = syntax(source, found, format!("the word {} is not in quotes", quoted(word)), format!("write {json}"));
    if json.starts_with('"') {
        return problem;
    }
    Box::new(Problem {
        message: format!("JSON does not know the word `{word}`"),
        ..problem.with_fix(Fix::Replace(json))
    })
}

pub(super) fn no_key(source: &Arc<Source>, found: Bytes, value_before: Option<Bytes>) -> Box<Problem> {
    let text = source.text();
    let token = &text[found.clone()];
    let is_number = |range: &Bytes| text[range.clone()].bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    match value_before.filter(|before| before.end + 1 == found.start && is_number(before) && is_number(&found)) {
        Some(before) => {
            syntax(source, before.start..found.end, "a number cannot have a decimal comma", "write a point, as in 0.25")
        }
        None if token.starts_with([',', ':', '{', '[', ']']) => {
            syntax(source, found, format!("expected a key, found `{token}`"), "an object holds \"key\": value pairs")
        }
        None => syntax(source, found, "a key must be in double quotes", format!("write {}", quoted(token))),
    }
}

pub(super) fn no_colon(source: &Arc<Source>, key: Bytes) -> Box<Problem> {
    if source.text()[key.clone()].contains(':') {
        return open_string(source, key.start);
    }
    syntax(source, key, "expected `:` after this key", "an object holds \"key\": value pairs; a list is in `[ ]`")
}

pub(super) fn no_comma(source: &Arc<Source>, value: Bytes, found: Bytes, open: usize) -> Box<Problem> {
    let text = source.text();
    let (token, bracket) = (&text[found.clone()], &text[open..=open]);
    let touching = value.end == found.start;
    if matches!(token, "}" | "]" | ":") {
        let help = format!("close the `{bracket}` with `{}`, or check the brackets before this", closer(bracket));
        let problem = syntax(source, found, format!("expected `,` or `{}`, found `{token}`", closer(bracket)), help);
        Box::new(problem.with_related(source.span(open..open + 1), "still open"))
    } else if touching
        && text[value.clone()].starts_with(['-', '0'])
        && token.starts_with(|it: char| it.is_ascii_digit())
    {
        syntax(source, value.start..found.end, "a number cannot start with 0", "remove the leading zeros")
    } else if touching && text[value.clone()].starts_with('"') && !token.starts_with('"') {
        open_string(source, value.start)
    } else if touching && token.starts_with(char::is_alphabetic) && !matches!(token, "true" | "false" | "null") {
        bare_word(source, found)
    } else {
        let problem = syntax(source, found, "a comma is missing before this", "put `,` between entries");
        Box::new(problem.with_related(source.span(value.end - 1..value.end), "add it after this"))
    }
}

pub(super) fn open_string(source: &Arc<Source>, start: usize) -> Box<Problem> {
    let line = source.text()[start..].split(['\n', '\r']).next().unwrap_or_default();
    let string = line[1..].split('"').next().unwrap_or_default();
    match string.find(CURLY_QUOTES) {
        Some(at) => curly(source, start + 1 + at),
        None => {
            let help =
                "end it with `\"` on the same line; inside it, write `\\\"` for a quote and `\\n` for a new line";
            syntax(source, start..start + 1 + string.len(), "this text has no closing quote", help)
        }
    }
}

fn curly(source: &Arc<Source>, at: usize) -> Box<Problem> {
    let help = "replace curly quotes with straight ones (\"), and edit the file as plain text";
    syntax(source, at..at + 1, "a curly quote cannot start or end text", help)
}

/// The scanner could not make a token at `start`.
pub(super) fn token(source: &Arc<Source>, start: usize, error: &ParseError) -> Box<Problem> {
    let range = error.range().start..error.range().end;
    let rest = &source.text()[start..];
    // A quote that seems to close a string, with a word straight after it, really opens the next one.
    let string_before = source.text()[..start].strip_suffix('"').and_then(|before| before.rfind('"'));
    if let Some(opening) = string_before.filter(|_| rest.starts_with(char::is_alphanumeric)) {
        return open_string(source, opening);
    }
    let (message, help) = match error.kind() {
        ParseErrorKind::String(ParseStringErrorKind::UnterminatedStringLiteral) => return open_string(source, start),
        ParseErrorKind::String(_)
            if source.text()[start..source.span(range.clone()).range().start.max(start)].contains('\n') =>
        {
            return open_string(source, start);
        }
        ParseErrorKind::String(_) => {
            ("this is not an escape that JSON has", "write `\\\\` for a backslash; a path may use `/`")
        }
        ParseErrorKind::SingleQuotedStringsNotAllowed => ("text cannot be in single quotes", "use double quotes (\")"),
        ParseErrorKind::UnterminatedCommentBlock => {
            return syntax(source, start..start + 2, "this comment is never closed", "end it with `*/`");
        }
        ParseErrorKind::UnexpectedToken if rest.starts_with(char::is_alphabetic) => {
            let length =
                rest.find(|it: char| !it.is_alphanumeric() && !matches!(it, '_' | '-' | '$')).unwrap_or(rest.len());
            return bare_word(source, start..start + length);
        }
        ParseErrorKind::UnexpectedToken => return character(source, start),
        _ => ("this is not a number as JSON writes it", "write numbers like 3, -0.5 or 1e6"),
    };
    syntax(source, range, message, help)
}

fn character(source: &Arc<Source>, at: usize) -> Box<Problem> {
    let found = source.text()[at..].chars().next().unwrap_or_default();
    let help = match found {
        _ if CURLY_QUOTES.contains(&found) => return curly(source, at),
        '\0' => "the file may be UTF-16 without a byte-order mark, or not text; save it as UTF-8",
        '`' => "remove the Markdown code fence around the JSON",
        '#' => "a comment starts with `//`",
        '=' => "put `:` between a key and its value",
        ';' => "put `,` between entries",
        '−' | '–' | '—' => "write a plain minus sign (-)",
        '<' | '>' if source.text()[at..].starts_with("<<<<<<<") => "resolve the merge conflict",
        '<' | '>' | '!' => "write a comparison as { \">=\": 2 }",
        _ => "remove it, or put the text in double quotes",
    };
    let shown =
        if found.is_ascii_graphic() { quoted(&found.to_string()) } else { format!("U+{:04X}", u32::from(found)) };
    syntax(source, at..at + 1, format!("unexpected character {shown}"), help)
}
