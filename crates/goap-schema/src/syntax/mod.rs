//! The syntax tree: JSON with comments and trailing commas, and the place of every key and value.

mod mistakes;
mod parser;

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use goap_core::draft::Literal;

use crate::{Files, Kind, Problem, ReadError, Report, Source, Span, quoted};

/// A parsed file. It is cheap to clone. Comments and layout stay in the [`Source`], so an edit by span keeps them.
///
/// ```
/// use goap_schema::{Report, Source, Tree};
///
/// let source = Source::new("guard.goap.json", "{ /* tuned */ \"cost\": 2, }");
/// let tree = Tree::parse(source, &mut Report::new()).unwrap();
/// let cost = tree.root().get("cost").unwrap();
/// assert_eq!((cost.number(), cost.span().position().column), (Some(2.0), 23));
/// ```
#[derive(Clone)]
pub struct Tree(Arc<Arena>);

struct Arena {
    source: Arc<Source>,
    /// A container's children lie side by side, an object's as key, value, key, value. The root is last.
    slots: Vec<Slot>,
    /// The strings that differ from their source text.
    unescaped: Vec<String>,
    /// The slots of keys that repeat an earlier one.
    repeats: Vec<u32>,
    comments: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
struct Slot {
    start: u32,
    end: u32,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    Null,
    Bool(bool),
    Number,
    Text,
    Unescaped(u32),
    List { first: u32, count: u32 },
    Object { first: u32, count: u32 },
}

/// A key or a value in a [`Tree`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    index: u32,
}

/// What a [`Node`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Json<'a> {
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// A number, as it is written.
    Number(&'a str),
    /// A string, without its quotes and escapes.
    Text(&'a str),
    /// An array: see [`Node::items`].
    List,
    /// An object: see [`Node::entries`].
    Object,
}

/// One key of an object, and its value.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The key, which is a string.
    pub key: Node<'a>,
    /// The value.
    pub value: Node<'a>,
}

impl<'a> Entry<'a> {
    /// The key's text.
    pub fn name(self) -> &'a str {
        self.key.text().unwrap_or_default()
    }
}

impl Tree {
    /// How many objects and lists may lie inside one another.
    pub const MOST_NESTING: usize = 64;

    /// Parses a file. A repeated key is reported and set aside; any other mistake is reported and leaves no tree.
    pub fn parse(source: Arc<Source>, report: &mut Report) -> Option<Self> {
        parser::parse(source, report).map(|arena| Self(Arc::new(arena)))
    }

    /// Reads a file and parses it. Only a file that cannot be read at all is an `Err`; a too large one is reported.
    pub fn read(files: &dyn Files, path: &Path, report: &mut Report) -> Result<Option<Self>, ReadError> {
        match Source::read(files, path) {
            Ok(source) => Ok(Self::parse(source, report)),
            Err(error) if error.is_too_large() => Ok(report.refuse(too_large(&Source::new(path, "")))),
            Err(error) => Err(error),
        }
    }

    /// The outermost value.
    pub fn root(&self) -> Node<'_> {
        self.node(self.0.slots.len() as u32 - 1)
    }

    /// The entries that [`Node::entries`] leaves out because an earlier one has their key.
    pub fn repeats(&self) -> impl Iterator<Item = Entry<'_>> {
        self.0.repeats.iter().map(|&key| self.entry(key))
    }

    /// The comments, in order.
    pub fn comments(&self) -> impl Iterator<Item = Span> {
        self.0.comments.iter().map(|range| self.0.source.span(range.clone()))
    }

    pub(crate) fn node(&self, index: u32) -> Node<'_> {
        Node { tree: self, index }
    }

    fn entry(&self, key: u32) -> Entry<'_> {
        Entry { key: self.node(key), value: self.node(key + 1) }
    }
}

fn too_large(source: &Arc<Source>) -> Problem {
    Problem::new(Kind::LimitExceeded, source.span(0..0), "the file is over the limit of 64 MiB")
        .with_help("state repeated actions once, with a table, or split the file with \"extends\"")
}

impl Slot {
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    fn text<'a>(self, source: &'a str, unescaped: &'a [String]) -> Option<&'a str> {
        match self.content {
            Content::Text => Some(&source[self.start as usize + 1..self.end as usize - 1]),
            Content::Unescaped(index) => Some(&unescaped[index as usize]),
            _ => None,
        }
    }
}

impl<'a> Node<'a> {
    #[inline]
    fn slot(self) -> Slot {
        self.tree.0.slots[self.index as usize]
    }

    /// The file that it is in.
    pub fn source(self) -> &'a Arc<Source> {
        &self.tree.0.source
    }

    /// Its place, with its quotes or brackets.
    pub fn span(self) -> Span {
        self.source().span(self.slot().range())
    }

    /// What it is.
    #[inline]
    pub fn json(self) -> Json<'a> {
        match self.slot().content {
            Content::Null => Json::Null,
            Content::Bool(value) => Json::Bool(value),
            Content::Number => Json::Number(self.written()),
            Content::Text | Content::Unescaped(_) => Json::Text(self.text().unwrap_or_default()),
            Content::List { .. } => Json::List,
            Content::Object { .. } => Json::Object,
        }
    }

    /// Whether it is `null`.
    pub fn is_null(self) -> bool {
        matches!(self.slot().content, Content::Null)
    }

    /// Its text, if it is a string.
    #[inline]
    pub fn text(self) -> Option<&'a str> {
        self.slot().text(self.source().text(), &self.tree.0.unescaped)
    }

    /// Its value, if it is a number. One that is too large is infinite.
    pub fn number(self) -> Option<f64> {
        if let Json::Number(written) = self.json() { written.parse().ok() } else { None }
    }

    /// The constant that it is, unless it is a list or an object. Whole numbers are exact, and `3.0` is one.
    pub fn literal(self) -> Option<Literal> {
        match self.json() {
            Json::Null => Some(Literal::Null),
            Json::Bool(value) => Some(value.into()),
            Json::Number(written) => {
                let digits = written.strip_suffix(".0").filter(|it| it.len() > 15).unwrap_or(written);
                let spelled_otherwise = |number: f64| match number as i64 {
                    whole if whole as f64 == number && whole.unsigned_abs() < 1 << 53 => whole.into(),
                    _ => Literal::Real(number),
                };
                digits.parse().map(Literal::Whole).ok().or_else(|| self.number().map(spelled_otherwise))
            }
            Json::Text(text) => Some(text.into()),
            Json::List | Json::Object => None,
        }
    }

    /// A list's items. Anything else has none.
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let slots = if let Content::List { first, count } = self.slot().content { first..first + count } else { 0..0 };
        slots.map(move |index| self.tree.node(index))
    }

    /// One of a list's items, in constant time.
    pub fn item(self, position: usize) -> Option<Self> {
        let Content::List { first, count } = self.slot().content else { return None };
        (position < count as usize).then(|| self.tree.node(first + position as u32))
    }

    /// An object's entries, each key once. Anything else has none.
    pub fn entries(self) -> impl ExactSizeIterator<Item = Entry<'a>> + Clone {
        let (first, count) =
            if let Content::Object { first, count } = self.slot().content { (first, count) } else { (0, 0) };
        (0..count).map(move |position| self.tree.entry(first + 2 * position))
    }

    /// One of an object's entries, in constant time.
    pub fn entry(self, position: usize) -> Option<Entry<'a>> {
        let Content::Object { first, count } = self.slot().content else { return None };
        (position < count as usize).then(|| self.tree.entry(first + 2 * position as u32))
    }

    /// The value of an object's key. It is searched for.
    pub fn get(self, key: &str) -> Option<Self> {
        self.entries().find(|entry| entry.name() == key).map(|entry| entry.value)
    }

    /// Whether `other` is this node or lies inside it.
    pub fn contains(self, other: Node<'_>) -> bool {
        let (outer, inner) = (self.slot(), other.slot());
        Arc::ptr_eq(&self.tree.0, &other.tree.0) && outer.start <= inner.start && inner.end <= outer.end
    }

    /// The node as a message shows it: a constant as it is written, and a container by its kind.
    pub fn describe(self) -> String {
        match self.json() {
            Json::Text(text) => quoted(text),
            Json::List => "a list".into(),
            Json::Object => "an object".into(),
            _ if self.written().len() > 40 => format!("{}…", &self.written()[..40]),
            _ => self.written().into(),
        }
    }

    pub(crate) fn written(self) -> &'a str {
        &self.source().text()[self.slot().range()]
    }

    /// Where the last token before a container's closing bracket ends. Comments are not tokens.
    pub(crate) fn end_of_last_token(self) -> usize {
        let (text, comments) = (self.source().text(), &self.tree.0.comments);
        let mut end = self.slot().end as usize - 1;
        loop {
            end = text[..end].trim_end().len();
            match comments[..comments.partition_point(|comment| comment.start < end)].last() {
                Some(comment) if comment.end >= end => end = comment.start,
                _ => return end,
            }
        }
    }

    pub(crate) fn is_root(self) -> bool {
        self.index == self.tree.root().index
    }

    /// Tells it from every other node that is alive.
    pub(crate) fn identity(self) -> (usize, u32) {
        (Arc::as_ptr(&self.tree.0).addr(), self.index)
    }

    /// What [`Tree::node`] finds it again by.
    pub(crate) fn detach(self) -> (Tree, u32) {
        (self.tree.clone(), self.index)
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tree").field(&self.0.source.path()).finish()
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.describe(), self.span())
    }
}
