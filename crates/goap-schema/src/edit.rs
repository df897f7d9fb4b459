//! Changes to a file that keep its comments, layout, line endings and encoding.

use std::sync::Arc;

use crate::{Json, Node, Source, Span, json_string};

/// New text for one place in a file. [`Source::edited`] applies it, and [`Source::bytes`] gives what to write.
///
/// Values are given as JSON text: see [`json_string`].
///
/// ```
/// use goap_schema::{Edit, Report, Source, Tree};
///
/// let source = Source::new("guard.goap.json", "{\n\t\"name\": \"guard\" // ours\n}");
/// let tree = Tree::parse(source.clone(), &mut Report::new()).unwrap();
/// let edit = Edit::set(tree.root(), &["settings", "retry_delay"], "2").unwrap();
/// assert_eq!(
///     source.edited([&edit]).unwrap().text(),
///     "{\n\t\"name\": \"guard\", // ours\n\t\"settings\": { \"retry_delay\": 2 }\n}"
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    span: Span,
    text: String,
}

impl Edit {
    /// Puts text in the place of a span.
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    /// Sets the value at a path of keys below `node`. A missing key goes last in its object, with the objects that
    /// lead to the value. `None` if the path goes through something that is not an object.
    pub fn set(node: Node<'_>, keys: &[&str], json: &str) -> Option<Self> {
        let Some((key, rest)) = keys.split_first() else { return Some(Self::replace(node.span(), json)) };
        if let Some(value) = node.get(key) {
            return Self::set(value, rest, json);
        }
        let entry = |key: &str, value: String| format!("{}: {value}", json_string(key));
        let value = rest.iter().rfold(json.to_owned(), |value, key| format!("{{ {} }}", entry(key, value)));
        let last_key = node.entries().last().map(|entry| entry.key);
        (node.json() == Json::Object).then(|| add_member(node, last_key, &entry(key, value)))
    }

    /// Adds an item to the end of a list. `None` if the node is not a list.
    pub fn append(list: Node<'_>, json: &str) -> Option<Self> {
        (list.json() == Json::List).then(|| add_member(list, list.items().last(), json))
    }

    /// The text that goes.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// The text that comes.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Source {
    /// This file with edits applied, in the same encoding.
    ///
    /// `None` if its bytes were not all text, an edit is for another text, or two edits collide. Two additions to one
    /// object or list collide: apply the first, and parse again for the second.
    pub fn edited<'e>(&self, edits: impl IntoIterator<Item = &'e Edit>) -> Option<Arc<Self>> {
        let mut edits: Vec<&Edit> = edits.into_iter().collect();
        edits.sort_by_key(|edit| edit.span.range().start);
        let (mut text, mut copied, mut previous_start) = (String::with_capacity(self.text().len()), 0, None);
        for edit in edits {
            let (range, source) = (edit.span.range(), Self::of(&edit.span));
            let is_ours = std::ptr::eq(self, &**source) || self.text() == source.text();
            if !is_ours || range.start < copied || previous_start.replace(range.start) == Some(range.start) {
                return None;
            }
            text.extend([&self.text()[copied..range.start], &edit.text]);
            copied = range.end;
        }
        self.with_text(text + &self.text()[copied..])
    }
}

/// Adds an entry or an item, on a line of its own if the last one has one, and with a trailing comma if that has one.
fn add_member(container: Node<'_>, last_member: Option<Node<'_>>, member: &str) -> Edit {
    let (source, whole) = (container.source(), container.span().range());
    let (text, close) = (source.text(), whole.end - 1);
    let last_token = container.end_of_last_token();
    let (before, after) = match text.as_bytes()[last_token - 1] {
        b',' => ("", ","),
        b'{' | b'[' => ("", ""),
        _ => (",", ""),
    };
    let closes_on_own_line = text[last_token..close].contains(['\n', '\r']);
    let own_line = last_member.map(|it| it.span().range().start).filter(|&at| starts_line(source, at));
    let indent = match last_member {
        _ if own_line.is_some() => own_line.map(|at| indentation(source, at).to_owned()),
        _ if !closes_on_own_line => None,
        Some(last) if text[whole.start..last.span().range().start].contains(['\n', '\r']) => {
            Some(indentation(source, last.span().range().start).to_owned())
        }
        _ => Some(format!("{}{}", indentation(source, close), one_level(text))),
    };
    if let Some(indent) = indent {
        let comments = text[last_token..close].trim_end();
        let added = format!("{before}{comments}{}{indent}{member}{after}", line_ending(text));
        return Edit::replace(source.span(last_token..last_token + comments.len()), added);
    }
    let added = match (last_member, container.json()) {
        (Some(_), _) => format!("{before} {member}{after}"),
        (None, Json::Object) if last_token == close => format!(" {member} "),
        (None, _) if last_token < close => format!(" {member}"),
        (None, _) => member.to_owned(),
    };
    Edit::replace(source.span(last_token..last_token), added)
}

/// The spaces and tabs that start the line in which an offset lies.
fn indentation(source: &Source, offset: usize) -> &str {
    leading_blanks(&source.text()[source.line(source.position(offset).line).unwrap_or_default()])
}

fn starts_line(source: &Source, offset: usize) -> bool {
    source.position(offset).column == indentation(source, offset).len() + 1
}

fn leading_blanks(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The indentation of the first indented key.
fn one_level(text: &str) -> &str {
    let keys = text.lines().filter(|line| line.trim_start().starts_with('"'));
    keys.map(leading_blanks).find(|blanks| !blanks.is_empty()).unwrap_or("  ")
}

fn line_ending(text: &str) -> &'static str {
    match text.find(['\n', '\r']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}
