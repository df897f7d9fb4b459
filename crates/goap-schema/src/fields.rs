//! Reads nodes as the kinds of value that a format expects.

use goap_core::draft::Literal;

use crate::format::Object;
use crate::suggest::one_of;
use crate::{Entry, Fix, Json, Kind, Node, Problem, Report, nearest, quoted};

/// The version of the file formats that this release reads.
pub const VERSION: u32 = 1;

/// An object whose keys the format fixes, after patches.
#[derive(Clone, Debug)]
pub struct Fields<'a> {
    /// Where a missing key is reported.
    pub(crate) at: Node<'a>,
    pub(crate) object: &'static Object,
    /// A key stands once for each layer of an archetype that states it; the last one counts.
    entries: Vec<(&'static str, Entry<'a>)>,
    /// For each unknown key, the known one that it resembles.
    misspelt: Vec<Option<&'static str>>,
}

/// What other planners and formats call things, and the key that is meant.
const SYNONYMS: &[(&str, &str)] = &[
    ("preconditions", "requires"),
    ("precondition", "requires"),
    ("conditions", "requires"),
    ("postconditions", "effects"),
    ("default", "initial"),
    ("value", "initial"),
    ("minimum", "min"),
    ("maximum", "max"),
    ("kind", "type"),
    ("comment", "description"),
];

impl<'a> Fields<'a> {
    pub(crate) fn new(at: Node<'a>, object: &'static Object) -> Self {
        Self { at, object, entries: Vec::new(), misspelt: Vec::new() }
    }

    /// Takes in an object's entries. In a patch, `null` removes a key.
    pub(crate) fn absorb(&mut self, object: Node<'a>, is_patch: bool, report: &mut Report) {
        self.entries.reserve_exact(object.entries().len());
        for entry in object.entries() {
            match self.object.key(entry.name()).map(|key| key.name) {
                Some(key) if is_patch && entry.value.is_null() => self.remove(key),
                Some("description" | "$schema") if report.text(entry.value).is_none() => {}
                Some(key) => self.entries.push((key, entry)),
                None => self.unknown(entry, object, report),
            }
        }
    }

    fn unknown(&mut self, entry: Entry<'_>, object: Node<'_>, report: &mut Report) {
        let (name, keys) = (entry.name(), self.object.names());
        let synonym =
            SYNONYMS.iter().find(|(word, key)| word.eq_ignore_ascii_case(name) && self.object.key(key).is_some());
        let meant = nearest(name, keys.clone()).or(synonym.map(|&(_, key)| key));
        if !self.misspelt.contains(&meant) {
            self.misspelt.push(meant);
        }
        let message = format!("{} has no key {}", self.object.what, quoted(name));
        let mut problem = Problem::new(Kind::UnknownKey, entry.key.span(), message)
            .with_help(format!("remove it, or use {}", one_of(keys.clone())))
            .with_suggestion(meant);
        // Renaming it would repeat a key. An object this large is not worth searching.
        if object.entries().len() > 4 * keys.count() || meant.is_some_and(|key| object.get(key).is_some()) {
            problem.fix = None;
        }
        report.add(problem);
    }

    /// The key and its value.
    pub fn entry(&self, key: &str) -> Option<Entry<'a>> {
        self.entries.iter().rev().find(|(known, _)| *known == key).map(|&(_, entry)| entry)
    }

    /// The key's value.
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entry(key).map(|entry| entry.value)
    }

    /// Goes on as if the key were not stated.
    pub(crate) fn remove(&mut self, key: &str) {
        self.entries.retain(|&(known, _)| known != key);
    }

    /// The key's value in each layer that states it, earliest first.
    pub(crate) fn layers(&self, key: &str) -> Vec<Node<'a>> {
        self.entries.iter().filter(|(known, _)| *known == key).map(|(_, entry)| entry.value).collect()
    }

    /// Whether an unknown key, which has been reported, was probably meant to be this one.
    pub(crate) fn misspelt(&self, key: &str) -> bool {
        self.misspelt.contains(&Some(key))
    }

    /// Counts every absent key as one that may have been misspelt.
    pub(crate) fn excuse_missing_keys(&mut self) {
        self.misspelt.push(None);
    }

    /// The value of a key that must be there. Its absence is not reported if an unknown key may have been meant for it.
    pub(crate) fn require(&self, key: &str, report: &mut Report) -> Option<Node<'a>> {
        let value = self.get(key);
        if value.is_none() && !self.misspelt(key) && !self.misspelt.contains(&None) {
            let problem =
                Problem::new(Kind::InvalidShape, self.at.span(), format!("{} needs \"{key}\"", self.object.what));
            report.add(problem.with_help(format!("add the key \"{key}\"")));
        }
        value
    }
}

impl Report {
    /// Reports that `node` is not what is `expected`, such as `"a number"`.
    pub(crate) fn wrong_kind<T>(&mut self, node: Node<'_>, expected: &str) -> Option<T> {
        self.refuse(wrong_kind(node, expected))
    }

    /// An object with only the keys that are described. Of their values, only `description` and `$schema` are checked.
    pub(crate) fn fields<'a>(&mut self, node: Node<'a>, object: &'static Object) -> Option<Fields<'a>> {
        if self.skips_part() {
            return None;
        }
        if node.json() != Json::Object {
            let help = format!("write an object whose keys are among {}", one_of(object.names()));
            return self.refuse(wrong_kind(node, &format!("{} in braces", object.what)).with_help(help));
        }
        let mut fields = Fields::new(node, object);
        fields.absorb(node, false, self);
        Some(fields)
    }

    /// The entries of an object whose keys are the user's own names.
    pub fn object<'a>(&mut self, node: Node<'a>) -> Option<impl ExactSizeIterator<Item = Entry<'a>> + Clone + use<'a>> {
        if node.json() == Json::Object { Some(node.entries()) } else { self.wrong_kind(node, "an object in braces") }
    }

    /// The items of a list.
    pub fn list<'a>(&mut self, node: Node<'a>) -> Option<impl ExactSizeIterator<Item = Node<'a>> + Clone + use<'a>> {
        if node.json() == Json::List { Some(node.items()) } else { self.wrong_kind(node, "a list in square brackets") }
    }

    /// A string.
    pub fn text<'a>(&mut self, node: Node<'a>) -> Option<&'a str> {
        node.text().or_else(|| self.wrong_kind(node, "text in double quotes"))
    }

    /// `true` or `false`.
    pub(crate) fn boolean(&mut self, node: Node<'_>) -> Option<bool> {
        if let Json::Bool(value) = node.json() {
            return Some(value);
        }
        self.refuse(advise_unquoting(wrong_kind(node, "true or false"), node, |it| matches!(it, Literal::Bool(_))))
    }

    /// A finite number.
    pub(crate) fn number(&mut self, node: Node<'_>) -> Option<f64> {
        match node.number() {
            Some(number) if number.is_finite() => Some(number),
            Some(_) => {
                self.invalid(node, "the number is too large", "use a number between -1e308 and 1e308");
                None
            }
            None => self.refuse(advise_unquoting(wrong_kind(node, "a number"), node, |it| it.number().is_some())),
        }
    }

    /// A whole number that fits `T`. `3.0` and `3e0` are whole.
    pub(crate) fn whole<T: TryFrom<i128>>(&mut self, node: Node<'_>) -> Option<T> {
        let number = self.number(node)?;
        let (message, help) = match node.literal()?.whole().map(T::try_from) {
            Some(Ok(whole)) => return Some(whole),
            None => ("is not a whole number", "round it"),
            Some(Err(_)) if number < 0.0 && T::try_from(-1).is_err() => ("is negative", "use 0 or more"),
            Some(Err(_)) => ("is out of range", "use a number nearer to 0"),
        };
        self.invalid(node, format!("{} {message}", node.describe()), help);
        None
    }

    /// A list of two numbers.
    pub(crate) fn pair(&mut self, node: Node<'_>) -> Option<[f64; 2]> {
        let [first, second] = self.two(node)?.map(|item| self.number(item));
        Some([first?, second?])
    }

    fn two<'a>(&mut self, node: Node<'a>) -> Option<[Node<'a>; 2]> {
        match (node.item(0), node.item(1), node.item(2)) {
            (Some(first), Some(second), None) => Some([first, second]),
            _ => self.wrong_kind(node, "a list of two numbers"),
        }
    }

    /// What one of a few fixed words stands for.
    pub(crate) fn choice<T: Clone>(&mut self, node: Node<'_>, choices: &[(&str, T)]) -> Option<T> {
        let words = || choices.iter().map(|&(word, _)| word);
        let Some(text) = node.text() else { return self.wrong_kind(node, &one_of(words())) };
        if let Some((_, value)) = choices.iter().find(|(word, _)| *word == text) {
            return Some(value.clone());
        }
        let message = format!("expected {}, found {}", one_of(words()), quoted(text));
        let problem = Problem::new(Kind::InvalidValue, node.span(), message).with_help("use one of those words");
        let completed = || words().find(|word| text.to_lowercase().starts_with(word));
        self.refuse(problem.with_suggestion(nearest(text, words()).or_else(completed)))
    }

    /// Checks the `version` in a file's outermost object. False if it is a later one, of which nothing can be assumed.
    pub(crate) fn version(&mut self, root: Node<'_>) -> bool {
        let Some(node) = root.get("version") else { return true };
        let Some(version) = self.number(node).filter(|&version| version != f64::from(VERSION)) else { return true };
        if version < f64::from(VERSION) {
            self.invalid(node, format!("there is no version {}", node.describe()), format!("write {VERSION}"));
            return true;
        }
        let message = format!("the file is of version {}, and this release reads version {VERSION}", node.describe());
        self.add(Problem::new(Kind::UnsupportedVersion, node.span(), message));
        false
    }
}

fn wrong_kind(node: Node<'_>, expected: &str) -> Problem {
    let found = if node.text().is_some() { format!("the text {}", node.describe()) } else { node.describe() };
    let or_else = if node.is_null() { ", or leave it out" } else { "" };
    Problem::new(Kind::InvalidShape, node.span(), format!("expected {expected}, found {found}"))
        .with_help(format!("write {expected} here{or_else}"))
}

/// Where the text at `node` would fit without its quotes, says so.
pub(crate) fn advise_unquoting(problem: Problem, node: Node<'_>, fits: impl Fn(&Literal) -> bool) -> Problem {
    let Some(bare) =
        node.text().filter(|text| text.len() < 40 && !text.starts_with('+')).map(|text| text.trim().to_lowercase())
    else {
        return problem;
    };
    let literal = match bare.as_str() {
        "true" | "false" => Some(Literal::Bool(bare == "true")),
        "null" => Some(Literal::Null),
        number => number.parse().map(Literal::Whole).ok().or(number.parse().map(Literal::Real).ok()),
    };
    match literal.filter(|it| it.number().is_none_or(f64::is_finite) && fits(it)) {
        Some(it) => {
            let is_respelt = it.number().is_some() && bare != it.to_string();
            let caution =
                if is_respelt { ". In a table, that changes the names which are made from this cell" } else { "" };
            problem.with_help(format!("remove the quotes: write {it}{caution}")).with_fix(Fix::Replace(it.to_string()))
        }
        None => problem,
    }
}
