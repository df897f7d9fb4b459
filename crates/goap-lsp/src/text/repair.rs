//! Makes JSON of half-typed text, so that one parser and one tree serve the validator and the editor.

use std::ops::Range;

use goap_schema::Tree;

use super::tokens::{Kind, Token, tokens};

/// JSON that is as near to a text as may be.
#[derive(Default)]
pub(super) struct Repair {
    pub(super) json: String,
    pub(super) shifts: Shifts,
    /// The offset in the JSON of what stands in for the token at the cursor.
    pub(super) cursor: Option<usize>,
}

/// Each change of length, as its bytes in the JSON and in the text.
#[derive(Default)]
pub(super) struct Shifts(Vec<(Range<usize>, Range<usize>)>);

struct Repairer<'a> {
    text: &'a str,
    repair: Repair,
    /// How much of the text the JSON accounts for.
    done: usize,
    open: Vec<Container>,
    /// Whether brackets were found to be missing, so that the indentation has to say where containers end.
    follows_indentation: bool,
    lacks_brackets: bool,
}

struct Container {
    closer: u8,
    expects: Expect,
    /// The indentation of the line in which it opens.
    indent: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Expect {
    Key,
    Colon,
    Value,
    Item,
    Comma,
}

impl Shifts {
    /// The offset in the text of an offset in the JSON.
    pub(super) fn original(&self, offset: usize) -> usize {
        match self.0[..self.0.partition_point(|(json, _)| json.start < offset)].last() {
            Some((json, text)) => text.end + offset.saturating_sub(json.end),
            None => offset,
        }
    }
}

pub(super) fn repair(text: &str, cursor: Option<usize>) -> Repair {
    let tokens = tokens(text, cursor);
    let attempt = |follows_indentation| {
        let (repair, open) = (Repair::default(), Vec::new());
        let mut repairer = Repairer { text, repair, done: 0, open, follows_indentation, lacks_brackets: false };
        repairer.run(&tokens);
        repairer
    };
    let first = attempt(false);
    if first.lacks_brackets { attempt(true).repair } else { first.repair }
}

impl Repairer<'_> {
    fn run(&mut self, tokens: &[Token]) {
        let Some(root) = tokens.iter().position(|token| token.kind == Kind::Mark(b'{')) else { return self.add("{}") };
        let (mut indent, mut previous_end) = (0, 0);
        for (position, token) in tokens.iter().enumerate().skip(root) {
            let gap = &self.text[previous_end..token.range.start];
            previous_end = token.range.end;
            if let Some(line_end) = gap.rfind(['\r', '\n']) {
                indent = gap.len() - line_end - 1;
                self.outdent(indent, token);
            }
            self.token(token, indent, tokens.get(position + 1).is_some_and(|next| next.kind == Kind::Mark(b':')));
            if self.open.is_empty() {
                return;
            }
        }
        self.close_down_to(0);
    }

    /// Closes the containers that a line with this indentation lies outside of.
    fn outdent(&mut self, indent: usize, first: &Token) {
        if self.follows_indentation && !first.range.is_empty() {
            let deepest = indent + usize::from(matches!(first.kind, Kind::Mark(b'}' | b']')));
            let outside = self.open.iter().position(|it| it.indent >= deepest.max(1)).unwrap_or(self.open.len());
            self.close_down_to(outside.max(1));
        }
    }

    /// A token that has no place is skipped.
    fn token(&mut self, token: &Token, indent: usize, precedes_colon: bool) {
        match (token.kind, self.expects()) {
            (Kind::Mark(b'{' | b'['), _) if self.open.len() == Tree::MOST_NESTING => self.close_down_to(0),
            (Kind::Mark(opener @ (b'{' | b'[')), _) => {
                self.prepare_value();
                self.copy(token);
                let (closer, expects) = if opener == b'{' { (b'}', Expect::Key) } else { (b']', Expect::Item) };
                self.open.push(Container { closer, expects, indent });
            }
            (Kind::Mark(b':'), Expect::Colon) => {
                self.copy(token);
                self.expect(Expect::Value);
            }
            (Kind::Mark(b','), Expect::Colon | Expect::Value | Expect::Comma) => {
                self.finish_entry();
                self.copy(token);
                self.expect_member();
            }
            (Kind::Mark(mark), _) => {
                let Some(depth) = self.open.iter().rposition(|it| it.closer == mark) else { return };
                self.close_down_to(depth + 1);
                self.finish_entry();
                self.copy(token);
                self.open.pop();
            }
            _ => self.atom(token, precedes_colon),
        }
    }

    fn atom(&mut self, token: &Token, precedes_colon: bool) {
        if precedes_colon || self.expects() == Expect::Colon {
            self.finish_entry();
        }
        self.separate();
        let is_key = self.expects() == Expect::Key;
        self.expect(if is_key { Expect::Colon } else { Expect::Comma });
        let Some(json) = token.mended(self.text, is_key) else { return self.copy(token) };
        self.skip_to(token.range.start);
        if token.kind == Kind::Cursor {
            self.repair.cursor = Some(self.repair.json.len());
        }
        self.replace(token.range.end, &json);
    }

    /// Adds whatever is missing before a value.
    fn prepare_value(&mut self) {
        self.separate();
        match self.expects() {
            Expect::Key => self.add("\"\":"),
            Expect::Colon => self.add(":"),
            _ => {}
        }
        self.expect(Expect::Comma);
    }

    fn separate(&mut self) {
        if self.expects() == Expect::Comma {
            self.add(",");
            self.expect_member();
        }
    }

    /// Gives a value to a key that has none.
    fn finish_entry(&mut self) {
        match self.expects() {
            Expect::Colon => self.add(":0"),
            Expect::Value => self.add("0"),
            _ => return,
        }
        self.expect(Expect::Comma);
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.lacks_brackets = true;
            self.finish_entry();
            let is_object = self.open.pop().is_some_and(|it| it.closer == b'}');
            self.add(if is_object { "}" } else { "]" });
        }
    }

    fn expects(&self) -> Expect {
        self.open.last().map_or(Expect::Item, |container| container.expects)
    }

    fn expect(&mut self, next: Expect) {
        if let Some(container) = self.open.last_mut() {
            container.expects = next;
        }
    }

    fn expect_member(&mut self) {
        self.expect(if self.open.last().is_some_and(|it| it.closer == b'}') { Expect::Key } else { Expect::Item });
    }

    fn copy(&mut self, token: &Token) {
        self.skip_to(token.range.start);
        self.repair.json += &self.text[token.range.clone()];
        self.done = token.range.end;
    }

    /// Comments and skipped tokens become as many spaces, and so shift nothing.
    fn skip_to(&mut self, offset: usize) {
        self.repair.json.extend(std::iter::repeat_n(' ', offset - self.done));
        self.done = offset;
    }

    fn add(&mut self, json: &str) {
        self.replace(self.done, json);
    }

    fn replace(&mut self, end: usize, json: &str) {
        let start = self.repair.json.len();
        self.repair.json += json;
        self.repair.shifts.0.push((start..start + json.len(), self.done..end));
        self.done = end;
    }
}

#[cfg(test)]
mod tests {
    use goap_schema::{Report, Source};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::tokens::CURSOR;
    use super::*;

    #[test]
    fn half_typed_text_keeps_what_is_around_the_mistake() {
        for (text, json) in [
            (r#"{ "a": 1 "b": , "c" }"#, r#"{"a":1,"b":0,"c":0}"#),
            (r#"{ a: True, "b": [1,, 2 }"#, r#"{"a":"True","b":[1,2]}"#),
            ("{ \"a\": { \"b },\n \"c\": 1 }", r#"{"a":{"b":0},"c":1}"#),
            (r#"{ "a": { "b| }, "c": 1 }"#, r#"{"a":{|:0},"c":1}"#),
            ("{\n  \"a\": { \"b\": [|\n  \"c\": 1\n}", r#"{"a":{"b":[|]},"c":1}"#),
            (r#"{ "a": | "b": 1 } junk"#, r#"{"a":|,"b":1}"#),
            ("{ // a|\n /* b", "{}"),
        ] {
            let repaired = repair(&text.replace('|', ""), text.find('|')).json;
            assert_eq!(repaired.replace(' ', "").replace(CURSOR, "|"), json, "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_becomes_json(text in r#"\{([\[\]{}:,"\\/*0.eu🐺 \r\n\t\x00-]|"a"|null|\[{40}){0,30}"#, cursor in 0..60_usize) {
            let repaired = repair(&text, Some(text.floor_char_boundary(cursor)));
            prop_assert!(Tree::parse(Source::new("", &repaired.json), &mut Report::new()).is_some(), "{}", repaired.json);
            prop_assert!(text.is_char_boundary(repaired.shifts.original(repaired.json.len())));
        }
    }
}
