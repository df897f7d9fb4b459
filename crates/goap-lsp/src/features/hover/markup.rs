//! A hover's text, as Markdown or plain. Users' text goes only into code spans, or is escaped.

use goap_validate::printable;
use lsp_types::{MarkupContent, MarkupKind};

/// How many names a list shows.
const MOST_LISTED: usize = 12;
/// How many characters of one piece of text are shown.
const LONGEST: usize = 1000;

pub(super) struct Markup {
    is_markdown: bool,
    paragraphs: Vec<String>,
}

impl Markup {
    pub(super) fn new(is_markdown: bool) -> Self {
        Self { is_markdown, paragraphs: Vec::new() }
    }

    /// Adds a paragraph, in which users' text has gone through [`Self::code`].
    pub(super) fn say(&mut self, paragraph: impl Into<String>) {
        self.paragraphs.push(paragraph.into());
    }

    /// Adds a paragraph of any text.
    pub(super) fn prose(&mut self, text: &str) {
        let text = shown(&Vec::from_iter(text.split_whitespace()).join(" "));
        self.say(if self.is_markdown { escaped(&text) } else { text });
    }

    /// Adds lines that keep their indentation.
    pub(super) fn block(&mut self, lines: &[String]) {
        let text = Vec::from_iter(lines.iter().map(|line| shown(line))).join("\n");
        let fence = fence(&text, 3);
        self.say(if self.is_markdown { format!("{fence}text\n{text}\n{fence}") } else { text });
    }

    pub(super) fn code(&self, text: &str) -> String {
        let text = shown(if text.is_empty() { "\"\"" } else { text });
        let (fence, pad) = (fence(&text, 1), if text.contains('`') { " " } else { "" });
        if self.is_markdown { format!("{fence}{pad}{text}{pad}{fence}") } else { text }
    }

    /// `a, b and 3 more`
    pub(super) fn list(&self, names: &[impl AsRef<str>]) -> String {
        let more = (names.len() > MOST_LISTED).then(|| format!("{} more", names.len() - MOST_LISTED));
        goap_explain::words::list(names.iter().take(MOST_LISTED).map(|it| self.code(it.as_ref())).chain(more), "and")
    }

    pub(super) fn finish(self) -> Option<MarkupContent> {
        let kind = if self.is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        (!self.paragraphs.is_empty()).then(|| MarkupContent { kind, value: self.paragraphs.join("\n\n") })
    }
}

fn shown(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into(),
    }
}

/// More backticks than the text has in a row.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|it| it != '`').map(|run| run.len() + 1).max().unwrap_or_default().max(least))
}

/// Escapes no more than it must, since some editors show the backslashes.
fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    let first_word = text.find(|it: char| !it.is_ascii_digit()).unwrap_or_default();
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '&' | '~' | '|' | '$' | '@' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            // Addresses become links.
            ':' if after.starts_with("//") => true,
            '.' if before.ends_with("www") => true,
            // Headings, quotations and lists.
            '#' | '>' | '-' | '+' | '.' | ')' => at == first_word,
            _ => false,
        };
        markdown.extend(is_markup.then_some('\\').into_iter().chain([character]));
    }
    markdown
}
