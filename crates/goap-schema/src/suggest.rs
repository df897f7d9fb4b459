//! Names in messages.

use std::fmt::Write;

/// Nobody mistypes a name that is longer than this; it was generated.
const LONGEST_NAME: usize = 120;

/// The candidate that `name` is most likely a typo for, if any is close. Letter case and separators count least.
///
/// ```
/// assert_eq!(goap_schema::nearest("Requires", ["effects", "requires"]), Some("requires"));
/// assert_eq!(goap_schema::nearest("colour", ["effects", "requires"]), None);
/// ```
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_among(name, &mut candidates.into_iter())
}

/// It takes any iterator as one type, so that it is compiled once.
fn nearest_among<'a>(name: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let wanted = folded(name);
    let length = wanted.chars().count();
    let typos_allowed = if length < 2 { 0 } else { (length / 3).clamp(1, 3) };
    let scored = candidates.filter(|it| it.len() <= LONGEST_NAME && *it != name).filter_map(|candidate| {
        let known = folded(candidate);
        let close = known.chars().count().abs_diff(length) <= typos_allowed;
        let typos = close.then(|| strsim::osa_distance(&wanted, &known)).filter(|&typos| typos <= typos_allowed)?;
        Some((typos, candidate))
    });
    scored.min_by_key(|&(typos, _)| typos).map(|(_, candidate)| candidate)
}

fn folded(name: &str) -> String {
    name.chars().filter(|&it| !it.is_whitespace() && it != '_' && it != '-').flat_map(char::to_lowercase).collect()
}

/// A user's text as a message shows it: in quotes, with control characters escaped, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_NAME) {
        Some((cut, _)) => json_string(&format!("{}…", &text[..cut])),
        None => json_string(text),
    }
}

/// Text as a JSON string, with its quotes and escapes.
pub fn json_string(text: &str) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            '\n' => json.push_str("\\n"),
            '\t' => json.push_str("\\t"),
            _ if character.is_control() => drop(write!(json, "\\u{:04x}", u32::from(character))),
            _ => json.push(character),
        }
    }
    json + "\""
}

/// `"a", "b" or "c"`, with a long list cut short.
pub(crate) fn one_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 20;
    let shown: Vec<String> = names.into_iter().take(MOST + 1).map(quoted).collect();
    listed(shown.len() > MOST, shown)
}

fn listed(cut: bool, mut shown: Vec<String>) -> String {
    match shown.pop() {
        Some(_) if cut => format!("{}, …", shown.join(", ")),
        Some(last) if !shown.is_empty() => format!("{} or {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub(crate) fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}
