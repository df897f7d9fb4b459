//! `goap-cli lsp`, driven over the protocol.

mod client;
mod completion;
mod cuts;
mod editor;
mod findings;
mod hover;
mod navigation;
mod protocol;
mod quick_fixes;
mod rename;

use editor::Editor;

const SOLDIER: &str = "soldier.goap.json";
const SNIPER: &str = "sniper.goap.json";
const DRILL: &str = "tests/drill.scenario.json";

/// An archetype, a child of it, and a scenario for it.
const FAMILY: [(&str, &str); 3] = [
    (SOLDIER, include_str!("soldier.goap.json")),
    (
        SNIPER,
        r#"{ "extends": "soldier.goap.json", "facts": { "ammo": { "max": 5 } }, "actions": { "take": { "cost": 4 } } }"#,
    ),
    (DRILL, include_str!("drill.scenario.json")),
];

const DUNGEON: (&str, &str) = ("dungeon.goap.json", include_str!("../../../../../fixtures/dungeon.goap.json"));

fn family() -> Editor {
    Editor::new(&[&FAMILY[..], &[DUNGEON]].concat())
}
