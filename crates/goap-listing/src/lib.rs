//! The listings in api/, which hold what a release promises.
//!
//! A line is one promise, and `subject => a, b` is one for each of `a` and `b`. A promise that is gone is a break. So a
//! set that may not grow, such as the variants of an exhaustive enum, is written on one plain line.

use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind;
use std::path::Path;
use std::{env, fmt, fs};

const EACH: &str = " => ";

/// Promises, in the order in which they were made.
#[derive(Default)]
pub struct Listing {
    lines: Vec<(String, BTreeSet<String>)>,
    places: HashMap<String, usize>,
}

/// Which differences are written to the committed listing.
#[derive(Clone, Copy, PartialEq)]
enum Accept {
    Nothing,
    Additions,
    Breaks,
}

impl Listing {
    /// Adds a promise.
    pub fn promise(&mut self, line: impl Into<String>) {
        self.members(line.into());
    }

    /// Adds a member to a set that may grow.
    pub fn member(&mut self, subject: impl Into<String>, member: impl Into<String>) {
        self.members(subject.into()).insert(member.into());
    }

    fn members(&mut self, subject: String) -> &mut BTreeSet<String> {
        let place = *self.places.entry(subject).or_insert_with_key(|subject| {
            self.lines.push((subject.clone(), BTreeSet::new()));
            self.lines.len() - 1
        });
        &mut self.lines[place].1
    }

    /// Compares with api/`name`.txt. `UPDATE_GENERATED` writes additions to it, and with `ALLOW_BREAKS`, breaks too.
    pub fn check(&self, name: &str) -> Result<(), String> {
        let accept = match ["UPDATE_GENERATED", "ALLOW_BREAKS"].map(|name| env::var_os(name).is_some()) {
            [false, _] => Accept::Nothing,
            [true, false] => Accept::Additions,
            [true, true] => Accept::Breaks,
        };
        let file = format!("api/{name}.txt");
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(&file);
        let committed = match fs::read_to_string(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(format!("{file}: {error}")),
            text => text.unwrap_or_default(),
        };
        let current = self.to_string();
        compare(&committed, &current, accept).map_err(|difference| format!("{file}: {difference}"))?;
        if accept != Accept::Nothing {
            fs::write(path, current).map_err(|error| format!("{file}: {error}"))?;
        }
        Ok(())
    }

    /// [`check`](Self::check), for a test.
    #[track_caller]
    pub fn assert_kept(&self, name: &str) {
        if let Err(difference) = self.check(name) {
            panic!("{difference}");
        }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|(subject, members)| match members.is_empty() {
            true => writeln!(out, "{subject}"),
            false => writeln!(out, "{subject}{EACH}{}", Vec::from_iter(members.iter().map(String::as_str)).join(", ")),
        })
    }
}

/// A file that a release has stored, and that every later one must open. It is never written again: `make` is only
/// called with `UPDATE_GENERATED`, for a file that is missing.
pub fn frozen(path: impl AsRef<Path>, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let path = path.as_ref();
    if !path.exists() && env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(path, make()).unwrap();
    }
    fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn promises(text: &str) -> BTreeSet<String> {
    let expand = |line: &str| match line.split_once(EACH) {
        Some((subject, members)) => members.split(", ").map(|member| format!("{subject}{EACH}{member}")).collect(),
        None => vec![line.to_owned()],
    };
    text.lines().flat_map(expand).collect()
}

/// How two listings differ, a promise to a line.
pub struct Difference {
    /// What was removed or changed.
    pub gone: String,
    /// What was added.
    pub new: String,
}

impl Difference {
    /// Compares the texts of two listings.
    pub fn between(before: &str, after: &str) -> Self {
        let (before, after) = (promises(before), promises(after));
        Self {
            gone: before.difference(&after).map(|line| format!("- {line}\n")).collect(),
            new: after.difference(&before).map(|line| format!("+ {line}\n")).collect(),
        }
    }
}

fn compare(committed: &str, current: &str, accept: Accept) -> Result<(), String> {
    let Difference { gone, new } = Difference::between(committed, current);
    if !gone.is_empty() && accept != Accept::Breaks {
        let advice = "Put them back. If no user can notice, run `cargo xtask api --update --allow-breaks`.";
        Err(format!("a break: the lines with - were removed or changed\n{gone}{new}{advice}"))
    } else if !new.is_empty() && accept == Accept::Nothing {
        Err(format!("additions only\n{new}Run `cargo xtask api --update` to promise them."))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMMITTED: &str = "fn plan(u8)\nPlan => Clone, Send\n";

    #[test]
    fn members_share_a_line_and_order_is_no_promise() {
        let mut listing = Listing::default();
        listing.member("Plan", "Send");
        listing.promise("fn plan(u8)");
        listing.member("Plan", "Clone");
        assert_eq!(listing.to_string(), "Plan => Clone, Send\nfn plan(u8)\n");
        assert_eq!(compare(COMMITTED, &listing.to_string(), Accept::Nothing), Ok(()));
    }

    #[test]
    fn an_addition_needs_only_a_refresh() {
        let current = "fn plan(u8)\nPlan => Clone, Copy, Send\n";
        let difference = compare(COMMITTED, current, Accept::Nothing).unwrap_err();
        assert!(difference.starts_with("additions only\n+ Plan => Copy\nRun"), "{difference}");
        assert_eq!(compare(COMMITTED, current, Accept::Additions), Ok(()));
    }

    #[test]
    fn a_refresh_does_not_swallow_a_break() {
        for (current, gone) in [
            ("Plan => Clone, Send\n", "- fn plan(u8)\n"),
            ("fn plan(u16)\nPlan => Clone, Send\n", "- fn plan(u8)\n+ fn plan(u16)\n"),
            ("fn plan(u8)\nPlan => Clone\n", "- Plan => Send\n"),
        ] {
            for accept in [Accept::Nothing, Accept::Additions] {
                let difference = compare(COMMITTED, current, accept).unwrap_err();
                assert!(difference.starts_with("a break") && difference.contains(gone), "{difference}");
            }
            assert_eq!(compare(COMMITTED, current, Accept::Breaks), Ok(()));
        }
    }
}
