//! A file's text, and places in it.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::{Files, ReadError};

/// The text of one file, without its byte-order mark.
pub struct Source {
    path: PathBuf,
    text: String,
    malformed: bool,
    /// The encoding that its byte-order mark names, if it has one.
    mark: Option<&'static Encoding>,
    index: OnceLock<Index>,
}

/// Finds a position in constant time, also in a file that is one long line.
struct Index {
    line_starts: Vec<usize>,
    /// The [`lengths`] of the text before each block of bytes.
    lengths_before: Vec<[usize; 2]>,
}

const BLOCK: usize = 256;

/// A place in a file, whose text it keeps alive. Spans are equal if their paths and ranges are.
#[derive(Clone)]
pub struct Span {
    source: Arc<Source>,
    range: Range<usize>,
}

/// A place as people count it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
}

impl Source {
    /// The size of the largest file that is read: 64 MiB.
    pub const MOST_BYTES: usize = 64 << 20;

    /// Text that is already in memory. The path names it in messages, and other files are found from its folder.
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Arc<Self> {
        let mark = Encoding::for_bom(text.as_bytes()).map(|(encoding, _)| encoding);
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).to_owned();
        Arc::new(Self { path: path.into(), text, malformed: false, mark, index: OnceLock::new() })
    }

    /// Reads a file as UTF-8, or as UTF-16 if its byte-order mark says so.
    pub fn read(files: &dyn Files, path: &Path) -> Result<Arc<Self>, ReadError> {
        let failed = |cause| ReadError { path: path.into(), cause };
        let bytes = files.read(path).map_err(failed)?;
        if bytes.len() > Self::MOST_BYTES {
            return Err(failed(io::Error::new(io::ErrorKind::FileTooLarge, "it is over the limit of 64 MiB")));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let mark = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        Ok(Arc::new(Self { path: path.into(), text: text.into_owned(), malformed, mark, index: OnceLock::new() }))
    }

    /// The file that a span is in.
    pub fn of(span: &Span) -> &Arc<Self> {
        &span.source
    }

    /// The same file with other text, unless some of its bytes were not text and would be lost.
    pub(crate) fn with_text(&self, text: String) -> Option<Arc<Self>> {
        let (path, mark) = (self.path.clone(), self.mark);
        (!self.malformed).then(|| Arc::new(Self { path, text, malformed: false, mark, index: OnceLock::new() }))
    }

    /// The text in the encoding that it was read in, with the byte-order mark if it had one.
    pub fn bytes(&self) -> Vec<u8> {
        let parts = [if self.mark.is_some() { "\u{feff}" } else { "" }, &self.text];
        let units = parts.iter().flat_map(|part| part.encode_utf16());
        match self.mark {
            Some(encoding) if encoding == UTF_16LE => units.flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => units.flat_map(u16::to_be_bytes).collect(),
            _ => parts.concat().into_bytes(),
        }
    }

    /// The path that it was read by.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text. Bytes that were not text have become U+FFFD: see [`Self::malformed`].
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The first place where the bytes were not text, if there is one.
    pub fn malformed(self: &Arc<Self>) -> Option<Span> {
        let start = self.malformed.then(|| self.text.find(char::REPLACEMENT_CHARACTER))??;
        Some(self.span(start..start + char::REPLACEMENT_CHARACTER.len_utf8()))
    }

    /// The file that this one means by `path`: from its own folder, with either kind of slash.
    pub fn resolve(&self, path: &str) -> PathBuf {
        let joined = self.path.parent().unwrap_or(Path::new("")).join(path.replace('\\', "/"));
        joined.components().filter(|part| *part != Component::CurDir).collect()
    }

    /// The span of a range of bytes, widened to whole characters and cut off at the end of the text.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        Span { source: Arc::clone(self), range: start..self.text.ceil_char_boundary(range.end).max(start) }
    }

    /// The line and column of a byte offset. A line ends with LF, CRLF or CR.
    pub fn position(&self, offset: usize) -> Position {
        self.positions(offset)[0]
    }

    /// The same with the column in UTF-16 units, as editors count.
    pub fn utf16_position(&self, offset: usize) -> Position {
        self.positions(offset)[1]
    }

    fn positions(&self, offset: usize) -> [Position; 2] {
        let (index, offset) = (self.index(), offset.min(self.text.len()));
        let line = index.line_starts.partition_point(|&start| start <= offset);
        let before = |at: usize| lengths(index.lengths_before[at / BLOCK], &self.text.as_bytes()[at - at % BLOCK..at]);
        let (start, end) = (before(index.line_starts[line - 1]), before(offset));
        [0, 1].map(|unit| Position { line, column: end[unit] - start[unit] + 1 })
    }

    /// The bytes of a line, counted from 1, without its ending.
    pub fn line(&self, line: usize) -> Option<Range<usize>> {
        let starts = &self.index().line_starts;
        let start = *starts.get(line.checked_sub(1)?)?;
        let whole = &self.text[start..starts.get(line).copied().unwrap_or(self.text.len())];
        Some(start..start + whole.trim_end_matches(['\r', '\n']).len())
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line =
                |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            let running = bytes.chunks(BLOCK).scan([0, 0], |total, block| {
                *total = lengths(*total, block);
                Some(*total)
            });
            Index {
                line_starts: [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect(),
                lengths_before: [[0, 0]].into_iter().chain(running).collect(),
            }
        })
    }
}

/// Adds the characters that start in these bytes of UTF-8, and their UTF-16 units, to a count of each.
fn lengths([characters, units]: [usize; 2], bytes: &[u8]) -> [usize; 2] {
    let starts = bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
    [characters + starts, units + starts + bytes.iter().filter(|&&byte| byte >= 0xf0).count()]
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.path).finish()
    }
}

impl Span {
    /// The file that it is in.
    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// Its bytes in the file's text, as UTF-8 without a byte-order mark.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The text that it covers.
    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// Where it starts.
    pub fn position(&self) -> Position {
        self.source.position(self.range.start)
    }

    /// The position just after it.
    pub fn end(&self) -> Position {
        self.source.position(self.range.end)
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && (Arc::ptr_eq(&self.source, &other.source) || self.path() == other.path())
    }
}

impl Eq for Span {}

impl Hash for Span {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.range, self.path().file_name()).hash(state);
    }
}

/// `file:line:column`
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column } = self.position();
        write!(f, "{}:{line}:{column}", self.path().display())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
