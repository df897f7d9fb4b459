//! From jsonc-parser's tokens to a tree. Its own tree is several times larger, and borrows the text.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{Arena, Content, Slot, Tree, mistakes};
use crate::{Kind, Problem, Report, Source, quoted};

const STRICT: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Up to this many keys, comparing each pair is quicker than hashing.
const FEW_KEYS: usize = 12;

/// Room for more items than this is not set aside ahead, and is given back after use.
const LONG_LIST: u32 = 1 << 20;

type Parsed<T> = Result<T, Box<Problem>>;

struct Parser<'a> {
    source: &'a Arc<Source>,
    scanner: Scanner<'a>,
    arena: Arena,
    /// The children of the containers that are still open.
    pending: Vec<Slot>,
    repeated: Report,
}

pub(super) fn parse(source: Arc<Source>, report: &mut Report) -> Option<Arena> {
    // UTF-16 within the limit can grow by half as UTF-8.
    if source.text().len() > Source::MOST_BYTES / 2 * 3 {
        return report.refuse(super::too_large(&source));
    }
    if let Some(span) = source.malformed() {
        return report.refuse(mistakes::encoding(span));
    }
    let arena =
        Arena { source: Arc::clone(&source), slots: vec![], unescaped: vec![], repeats: vec![], comments: vec![] };
    let scanner = Scanner::new(source.text(), &STRICT);
    let mut parser = Parser { source: &source, scanner, arena, pending: Vec::new(), repeated: Report::new() };
    if let Err(problem) = parser.file() {
        return report.refuse(*problem);
    }
    parser.repeated.into_problems().into_iter().for_each(|problem| report.add(problem));
    parser.arena.slots.shrink_to_fit();
    Some(parser.arena)
}

impl<'a> Parser<'a> {
    fn file(&mut self) -> Parsed<()> {
        let first = self.next()?.ok_or_else(|| mistakes::empty(self.source))?;
        let root = self.value(first, 0)?;
        self.arena.slots.push(root);
        match self.next()? {
            None => Ok(()),
            Some(_) => Err(mistakes::after_the_end(self.source, self.here(), root.range())),
        }
    }

    /// The next token that is not a comment.
    #[inline]
    fn next(&mut self) -> Parsed<Option<Token<'a>>> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => self.arena.comments.push(self.here()),
                Ok(token) => return Ok(token),
                Err(error) => return Err(mistakes::token(self.source, self.scanner.token_start(), &error)),
            }
        }
    }

    /// The next token inside the container that opens at `open`.
    #[inline]
    fn inside(&mut self, open: usize) -> Parsed<Token<'a>> {
        self.next()?.ok_or_else(|| mistakes::unclosed(self.source, open))
    }

    fn here(&self) -> Range<usize> {
        self.scanner.token_start()..self.scanner.token_end()
    }

    fn value(&mut self, token: Token<'a>, depth: usize) -> Parsed<Slot> {
        let start = self.scanner.token_start();
        let content = match token {
            Token::Null => Content::Null,
            Token::Boolean(value) => Content::Bool(value),
            Token::Number(_) => Content::Number,
            Token::String(text) => self.string(text)?,
            Token::OpenBrace | Token::OpenBracket if depth == Tree::MOST_NESTING => {
                return Err(mistakes::too_deep(self.source, self.here()));
            }
            Token::OpenBrace => self.object(start, depth + 1)?,
            Token::OpenBracket => self.list(start, depth + 1)?,
            _ => return Err(mistakes::no_value(self.source, self.here())),
        };
        Ok(Slot { start: start as u32, end: self.scanner.token_end() as u32, content })
    }

    fn string(&mut self, text: Cow<'_, str>) -> Parsed<Content> {
        // The scanner lets a string run over lines, which would put the blame for a lost quote far from it.
        // A fold has no early exit, so it is vectorised.
        if self.source.text().as_bytes()[self.here()]
            .iter()
            .fold(false, |seen, &it| seen | (it == b'\n') | (it == b'\r'))
        {
            return Err(mistakes::open_string(self.source, self.scanner.token_start()));
        }
        let Cow::Owned(text) = text else { return Ok(Content::Text) };
        self.arena.unescaped.push(text);
        Ok(Content::Unescaped(self.arena.unescaped.len() as u32 - 1))
    }

    fn list(&mut self, open: usize, depth: usize) -> Parsed<Content> {
        let base = self.pending.len();
        let mut token = self.inside(open)?;
        while !matches!(token, Token::CloseBracket) {
            let item = self.value(token, depth)?;
            self.pending.push(item);
            token = self.after(item, open, Token::CloseBracket)?;
        }
        let (first, count) = (self.arena.slots.len() as u32, (self.pending.len() - base) as u32);
        self.arena.slots.extend(self.pending.drain(base..));
        if count > LONG_LIST {
            self.pending.shrink_to_fit();
        }
        Ok(Content::List { first, count })
    }

    fn object(&mut self, open: usize, depth: usize) -> Parsed<Content> {
        let base = self.pending.len();
        let mut token = self.inside(open)?;
        while !matches!(token, Token::CloseBrace) {
            if !matches!(token, Token::String(_)) {
                return Err(mistakes::no_key(
                    self.source,
                    self.here(),
                    self.pending[base..].last().map(|it| it.range()),
                ));
            }
            let key = self.value(token, depth)?;
            if !matches!(self.inside(open)?, Token::Colon) {
                return Err(mistakes::no_colon(self.source, key.range()));
            }
            let first = self.inside(open)?;
            let value = self.value(first, depth)?;
            self.pending.extend([key, value]);
            token = self.after(value, open, Token::CloseBrace)?;
        }
        Ok(self.close_object(base))
    }

    /// Steps over the comma after a value, to the start of the next one or to the closing bracket.
    #[inline]
    fn after(&mut self, value: Slot, open: usize, close: Token<'static>) -> Parsed<Token<'a>> {
        match self.inside(open)? {
            Token::Comma => self.inside(open),
            token if token == close => Ok(token),
            _ => Err(mistakes::no_comma(self.source, value.range(), self.here(), open)),
        }
    }

    /// Moves an object's entries into the arena, with those that repeat a key behind the others.
    fn close_object(&mut self, base: usize) -> Content {
        let Arena { slots, unescaped, repeats, .. } = &mut self.arena;
        let name = |key: Slot| key.text(self.source.text(), unescaped).unwrap_or_default();
        let (entries, first) = (self.pending[base..].as_chunks::<2>().0, slots.len());
        let mut by_name =
            (entries.len() > FEW_KEYS).then(|| HashMap::with_capacity(entries.len().min(LONG_LIST as usize)));
        let mut set_aside = Vec::new();
        for (position, &[key, value]) in entries.iter().enumerate() {
            let text = name(key);
            let earliest = match &mut by_name {
                Some(by_name) => *by_name.entry(text).or_insert(position),
                None => entries[..position].iter().position(|&[other, _]| name(other) == text).unwrap_or(position),
            };
            if earliest == position {
                slots.extend([key, value]);
                continue;
            }
            set_aside.push(position);
            if self.repeated.skips_part() {
                continue;
            }
            let message = format!("the key {} appears twice in one object", quoted(text));
            let problem = Problem::new(Kind::DuplicateKey, self.source.span(key.range()), message);
            self.repeated.add(problem.with_related(self.source.span(entries[earliest][0].range()), "first here"));
        }
        let count = (slots.len() - first) / 2;
        for position in set_aside {
            repeats.push(slots.len() as u32);
            slots.extend(entries[position]);
        }
        self.pending.truncate(base);
        Content::Object { first: first as u32, count: count as u32 }
    }
}
