//! The arguments of the commands that are printed for the reader to paste.

use std::fmt::Display;
use std::path::Path;

use super::text::safe;

/// A flag with its value. A value that starts with a dash would be taken for the next flag.
pub(crate) fn option(flag: &str, value: impl Display) -> String {
    let value = safe(value);
    format!("{flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, word(&value))
}

/// A file's path as one argument.
pub(crate) fn path(path: &Path) -> String {
    let path = if path.to_string_lossy().starts_with('-') { &Path::new(".").join(path) } else { path };
    match path.to_str() {
        Some(text) if safe(text) == text => word(text),
        // The system will not take a path with its control characters spelt out, so the shell has to restore them.
        _ => format!("$'{}'", path.as_os_str().as_encoded_bytes().escape_ascii()).replace('#', r"\x23"),
    }
}

/// The name that an argument means: itself, or else the one that is printed so, with its control characters spelt out.
pub(crate) fn meant<'a>(typed: &'a str, mut names: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let may_be_spelt_out = typed.contains('\\') && names.clone().all(|name| name != typed);
    names.find(|name| may_be_spelt_out && safe(name) == typed).unwrap_or(typed)
}

fn word(text: &str) -> String {
    let is_bare = |character: char| character.is_alphanumeric() || "_-./=:+".contains(character);
    if !text.is_empty() && !text.starts_with('=') && text.chars().all(is_bare) {
        text.into()
    } else if !cfg!(windows) {
        // Output never holds `##[`, which CI would obey, so the quotes are closed inside it.
        format!("'{}'", text.replace('\'', r"'\''").replace("##[", "##''["))
    } else if text.contains(['"', '$', '`', '%', '!']) || text.ends_with('\\') {
        // No quoting of these suits both cmd and PowerShell. This is PowerShell's.
        format!("'{}'", text.replace('\'', "''"))
    } else {
        format!("\"{text}\"")
    }
}
