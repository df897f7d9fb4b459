//! `validate --fix`

use std::fs;

use crate::support::Folder;

/// A file with these facts.
fn with_facts(facts: &str) -> String {
    format!("{{ // 🐺\r\n\t\"allow\": [\"unused-fact\"],\r\n\t\"facts\": {{ {facts}, }}\r\n}}")
}

#[test]
fn what_has_one_reading_is_fixed_and_said_and_the_rest_of_the_file_is_kept() {
    for (before, after, said) in [
        (r#""a": { "Type": "Bool" }"#, r#""a": { "type": "bool" }"#, r#"a.goap.json:3:20: "Type" is now "type""#),
        (r#""a": { "type": "int", "max": "9" }"#, r#""a": { "type": "int", "max": 9 }"#, r#""9" is now 9"#),
        (
            r#""a": { "type": "bool", "initial": True, "triggersReplan": FALSE }"#,
            r#""a": { "type": "bool", "initial": true, "triggers_replan": false }"#,
            "made 3 changes",
        ),
        (
            r#""a": { "type": "bool", "allow": ["alpha-rnage"] }"#,
            r#""a": { "type": "bool", "allow": ["alpha-range"] }"#,
            "made 1 change",
        ),
    ] {
        let folder = Folder::new().with("a.goap.json", with_facts(before));
        let ran = folder.run("validate --fix --deny warnings --format json .").exits(0);
        assert_eq!(folder.read("a.goap.json"), with_facts(after));
        assert!(ran.stderr.contains(said), "{}", ran.stderr);
        assert_eq!(ran.json()["diagnostics"], serde_json::json!([]));
    }
}

#[test]
fn what_is_a_guess_or_could_change_behaviour_is_left_and_reported() {
    let facts = r#""facts": { "n": { "type": "int" }, "armed": { "type": "bool" } }"#;
    for (rest, code) in [
        (r#""goals": { "g": { "wants": { "armd": true } } }"#, "unknown-fact"),
        (r#""goals": { "g": { "wants": { "Armed": true } } }"#, "unknown-fact"),
        (r#""goals": { "g": { "wants": { "n": { "=>": 1 } } } }"#, "unknown-key"),
        (r#""actions": { "a": { "Cost": 1, "COST": 2 } }"#, "unknown-key"),
        (r#""latches": [{ "source": "n", "output": "armed", "enter": 2, "exit": 1 }]"#, "inverse-band"),
    ] {
        let text = format!("{{ {facts}, {rest} }}");
        let folder = Folder::new().with("a.goap.json", &text);
        let ran = folder.run("validate --fix a.goap.json");
        assert_eq!(folder.read("a.goap.json"), text);
        assert!(ran.stdout.contains(code) && ran.stderr.contains("no file was changed"), "{ran:?}");
    }
}

#[test]
fn a_cell_loses_its_quotes_only_if_names_spell_it_the_same_afterwards() {
    let with_cell = |key: &str, cell: &str| {
        format!(
            r#"{{ "facts": {{ "up": {{ "type": "bool" }}, "to": {{ "type": "object" }} }}, "tables": {{ "t": [{{ "n": {cell} }}] }},
                "actions": {{ "climb": {{ "for": "t", "as": "climb_{{n}}", {key} }} }} }}"#
        )
    };
    let (cost, flag, target) = (r#""cost": "{n}""#, r#""effects": { "up": "{n}" }"#, r#""effects": { "to": "{n}" }"#);
    for (key, before, after) in [
        (cost, r#""1.5""#, "1.5"),
        (flag, r#""true""#, "true"),
        (cost, r#""1.50""#, r#""1.50""#),
        (cost, r#""007""#, r#""007""#),
        (cost, r#""1e3""#, r#""1e3""#),
        (flag, r#""TRUE""#, r#""TRUE""#),
        (target, r#""null""#, r#""null""#),
    ] {
        let folder = Folder::new().with("a.goap.json", with_cell(key, before));
        folder.run("validate --fix .").exits(i32::from(before == after));
        assert_eq!(folder.read("a.goap.json"), with_cell(key, after));
    }
}

#[test]
fn copies_that_tools_keep_are_left_alone_unless_their_folder_is_named() {
    let slip = r#"{ "Name": "a" }"#;
    for (inner, marker, is_searched) in [
        (".git", "", false),
        ("web/node_modules/lib", "", false),
        ("web/out", "web/out/CACHEDIR.TAG", false),
        ("web/out", "web/out/CMakeCache.txt", false),
        ("target/debug", "Cargo.toml", false),
        ("Library/PackageCache", "ProjectSettings/ProjectVersion.txt", false),
        ("Game_Data/StreamingAssets", "Game_Data/boot.config", false),
        ("Saved/Cooked", "Game.uproject", false),
        ("Plugins/Ai/Intermediate", "Plugins/Ai/Ai.uplugin", false),
        ("android/build", "android/.build_version", false),
        ("Game/bin/Debug", "Game/Game.csproj", false),
        ("target", "", false),
        ("build/web", "", false),
        ("game/target/release", "", false),
        ("ai/target", "", true),
        ("ai/build", "", true),
        ("bin", "Cargo.toml", true),
        ("Assets/Library", "ProjectSettings/ProjectVersion.txt", true),
        ("Content/Saved", "Game.uproject", true),
    ] {
        let file = format!("{inner}/a.goap.json");
        let folder = Folder::new().with("own.goap.json", "{}").with("._own.goap.json", [0, 5, 22, 7]).with(&file, slip);
        let folder = if marker.is_empty() { folder } else { folder.with(marker, "") };
        folder.run("validate --fix .").exits(0);
        assert_eq!(folder.read(&file) != slip, is_searched, "{inner}");
        folder.run(&format!("validate --fix . {inner}")).exits(0);
        assert_ne!(folder.read(&file), slip, "{inner}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_the_search_into_copies() {
    let slip = r#"{ "Name": "a" }"#;
    let files = ["node_modules/lib/a.goap.json", ".git/a.goap.json", "ai/a.goap.json"];
    let folder = files.iter().fold(Folder::new(), |folder, file| folder.with(file, slip));
    for (target, link) in [("node_modules/lib", "lib"), (".git/a.goap.json", "link.goap.json")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    folder.run("validate --fix .").exits(0);
    assert_eq!(files.map(|file| folder.read(file) == slip), [true, true, false]);
}

#[test]
fn a_parent_is_changed_only_if_it_is_named_and_then_its_children_are_reached() {
    let (parent, child) = (
        r#"{ "facts": { "a": { "type": "bool", "sensed": True } } }"#,
        r#"{ "archetype": "z.goap.json", "duration": 1, "initial": { "a": "true" } }"#,
    );
    let folder = Folder::new().with("z.goap.json", parent).with("a.scenario.json", child);
    folder.run("validate --fix a.scenario.json").exits(1);
    assert_eq!(folder.read("z.goap.json"), parent);
    folder.run("validate --fix .").exits(0);
    assert_eq!(folder.read("a.scenario.json"), child.replace("\"true\"", "true"));
}

#[test]
fn a_file_keeps_its_encoding_and_one_that_cannot_be_written_is_an_error() {
    let utf16 = |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let folder =
        Folder::new().with("a.goap.json", utf16(r#"{ "Name": "é" }"#)).with("b.goap.json", r#"{ "Name": "b" }"#);
    folder.run("validate --fix a.goap.json").exits(0);
    assert_eq!(fs::read(folder.path("a.goap.json")).unwrap(), utf16(r#"{ "name": "é" }"#));

    let mut permissions = fs::metadata(folder.path("b.goap.json")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("b.goap.json"), permissions).unwrap();
    folder.run("validate --fix b.goap.json").fails_with("cannot write b.goap.json");
}
