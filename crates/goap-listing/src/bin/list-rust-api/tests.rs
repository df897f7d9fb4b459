//! Edits to a small crate, through the real rustdoc: which are breaks, and which are not.

use std::fs;
use std::process::Command;

use goap_listing::Difference;

const BEFORE: &str = "
    #![no_std]
    pub enum Closed { A, }
    #[non_exhaustive] pub enum Open { B, }
    #[derive(Clone)] pub struct Built { pub c: u8, }
    pub struct Opaque { d: u8, }
    pub trait Game { fn e(&self); }
    pub fn plan(depth: u8) {}
";

fn listed(source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tiny.rs"), source).unwrap();
    let mut rustdoc = Command::new("rustdoc");
    rustdoc.args(["-Zunstable-options", "--output-format=json", "--edition=2024", "--out-dir=.", "tiny.rs"]);
    assert!(rustdoc.env("RUSTC_BOOTSTRAP", "1").current_dir(&folder).status().unwrap().success());
    crate::items::list(&folder.path().join("tiny.json")).unwrap().to_string()
}

#[test]
fn breaks_are_told_from_additions_and_from_private_changes() {
    let before = listed(BEFORE);
    for (from, to, expected) in [
        ("pub fn plan", "fn plan", "break"),
        ("depth: u8", "depth: u16", "break"),
        ("A,", "A, Z", "break"),
        ("c: u8,", "c: u8, pub z: u8", "break"),
        ("c: u8,", "c: u8, z: u8", "break"),
        ("#[derive(Clone)]", "", "break"),
        ("d: u8", "d: *const u8", "break"),
        ("fn e(&self);", "fn e(&self); fn z(&self);", "break"),
        ("fn e(&self);", "fn e(&self); fn z<T>(&self) {}", "break"),
        ("B,", "B, Z", "addition"),
        ("derive(Clone)", "derive(Clone, Debug)", "addition"),
        ("fn e(&self);", "fn e(&self); fn z(&self) {}", "addition"),
        ("depth: u8", "steps: u8", "nothing"),
        ("d: u8,", "d: u8, z: u16", "nothing"),
    ] {
        let Difference { gone, new } = Difference::between(&before, &listed(&BEFORE.replace(from, to)));
        let kind = if !gone.is_empty() {
            "break"
        } else if !new.is_empty() {
            "addition"
        } else {
            "nothing"
        };
        assert_eq!(kind, expected, "{from} to {to}:\n{gone}{new}");
    }
}
