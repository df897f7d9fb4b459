//! Paths, without the modules that are no part of a promise.

/// Shortens each path in a line about the crate `own`.
pub(crate) fn shorten(line: &str, own: &str) -> String {
    let ends_path = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | ':');
    let shortened = line.split_inclusive(ends_path).map(|piece| {
        let path = piece.trim_end_matches(ends_path);
        let short = match *path.split("::").collect::<Vec<_>>() {
            [first, ref rest @ ..] if first == own && !rest.is_empty() => rest.join("::"),
            ["core" | "alloc" | "std", module @ ("fmt" | "io"), .., name @ ("Error" | "Result" | "Write")] => {
                format!("{module}::{name}")
            }
            ["core" | "alloc" | "std", .., name] => name.to_owned(),
            // For another crate, rustdoc names the module that defines an item, though it may be private.
            [other, _, .., name] if !other.is_empty() => format!("{other}::{name}"),
            _ => path.to_owned(),
        };
        short + &piece[path.len()..]
    });
    shortened.collect()
}
