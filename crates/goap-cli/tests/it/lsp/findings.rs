use std::fs;

use serde_json::json;

use super::Editor;

const FED: &str = r#"{ "allow": ["unused-fact"], "facts": { "fed": { "type": "bool" } } }"#;
const SCENARIO: &str = r#"{ "archetype": "cat.goap.json", "duration": 1, "initial": { "fed": true } }"#;

#[test]
fn the_files_of_these_tests_are_sound() {
    let mut editor = super::family();
    for (name, text) in super::FAMILY.into_iter().rev() {
        editor.set(name, text);
        editor.shows(name, &[]);
    }
}

#[test]
fn a_finding_has_its_place_in_utf16_its_related_places_and_a_page() {
    let mut editor = Editor::new(&[]);
    editor.set("cät 🐈.goap.json", "{\r\n  \"name\": \"🐈🐈\", /* é */ \"name\": \"b\"\r\n}");
    let finding = &editor.shows("cät 🐈.goap.json", &["duplicate-key"])[0];
    assert_eq!(
        finding["range"],
        json!({ "start": { "line": 1, "character": 26 }, "end": { "line": 1, "character": 32 } })
    );
    assert_eq!(finding["severity"], 1);
    assert_eq!(editor.place(&finding["relatedInformation"][0]["location"]), "cät 🐈.goap.json:2 \"name\"");
    let page = editor.text(&editor.name(finding["codeDescription"]["href"].as_str().unwrap()));
    assert!(page.starts_with("# duplicate-key (error)\n") && page.contains("Mended:"), "{page}");
}

#[test]
fn changes_count_utf16_units_and_stop_at_the_ends() {
    let mut editor = Editor::new(&[]);
    let change = |[a, b, c, d]: [u32; 4], text: &str| json!({ "range": { "start": { "line": a, "character": b }, "end": { "line": c, "character": d } }, "text": text });
    editor.set("a.goap.json", "\u{feff}{ \"description\": \"🐈\", \"nam\": \"a\"\r\n");
    editor.shows("a.goap.json", &["syntax"]);
    editor.change("a.goap.json", json!([change([0, 999, 0, 999], ","), change([9, 0, u32::MAX, 0], "}")]));
    assert_eq!(editor.shows("a.goap.json", &["unknown-key"])[0]["range"]["start"]["character"], 24);
    editor.change("a.goap.json", json!([change([0, 28, 0, 28], "e")]));
    editor.shows("a.goap.json", &[]);
}

#[test]
fn a_scenario_follows_its_archetype_saved_or_not() {
    let mut editor = Editor::new(&[("cat.goap.json", FED)]);
    editor.set("cat.scenario.json", SCENARIO);
    editor.shows("cat.scenario.json", &[]);
    editor.set("cat.goap.json", "{}");
    editor.shows("cat.scenario.json", &["unknown-fact"]);
    editor.close("cat.goap.json");
    editor.shows("cat.scenario.json", &[]);
}

#[test]
fn files_that_change_on_disk_are_noticed_with_or_without_word_from_the_editor() {
    let mut editor = Editor::new(&[]);
    editor.set("cat.scenario.json", SCENARIO);
    editor.shows("cat.scenario.json", &["missing-file"]);
    editor.write("cat.goap.json", FED);
    editor.shows("cat.scenario.json", &[]);
    fs::remove_file(editor.path("cat.goap.json")).unwrap();
    let changes = json!({ "changes": [{ "uri": editor.uri("cat.goap.json"), "type": 3 }] });
    editor.client.notify("workspace/didChangeWatchedFiles", changes);
    editor.shows("cat.scenario.json", &["missing-file"]);
}

#[test]
fn findings_in_a_parent_show_there_once_and_go_with_the_last_child() {
    let mut editor = Editor::new(&[("base/cat.goap.json", r#"{ "name": 7 }"#)]);
    for child in ["kits/a.goap.json", "kits/b.goap.json"] {
        editor.write(child, "{}");
        editor.set(child, r#"{ "extends": "../base/cat.goap.json" }"#);
        editor.shows(child, &[]);
    }
    let finding = &editor.shows("base/cat.goap.json", &["invalid-shape"])[0];
    assert_eq!(editor.covered("base/cat.goap.json", &finding["range"]), "7");
    editor.close("kits/a.goap.json");
    editor.shows("kits/a.goap.json", &[]);
    editor.shows("base/cat.goap.json", &["invalid-shape"]);
    editor.set("kits/b.goap.json", "{}");
    editor.shows("base/cat.goap.json", &[]);
}

#[test]
fn an_untitled_file_is_checked_as_if_it_lay_in_the_folder() {
    let mut editor = Editor::new(&[("cat.goap.json", "{}")]);
    editor.set("untitled:Untitled-1", SCENARIO);
    editor.shows("untitled:Untitled-1", &["unknown-fact"]);
}

#[test]
fn an_inline_archetype_and_a_variants_patch_are_checked() {
    let mut editor = Editor::new(&[]);
    let variants = r#"{ "v": { "patch": { "goals": { "g": { "wants": { "fedd": true } } } } } }"#;
    editor.set("a.scenario.json", &format!(r#"{{ "archetype": {FED}, "duration": 1, "variants": {variants} }}"#));
    let finding = &editor.shows("a.scenario.json", &["unknown-fact"])[0];
    assert_eq!(editor.covered("a.scenario.json", &finding["range"]), "\"fedd\"");
}

#[cfg(unix)]
#[test]
fn a_parent_that_is_a_pipe_is_not_read() {
    let mut editor = Editor::new(&[]);
    assert!(std::process::Command::new("mkfifo").arg(editor.path("pipe")).status().unwrap().success());
    editor.set("a.goap.json", r#"{ "extends": "pipe" }"#);
    editor.shows("a.goap.json", &["missing-file"]);
}

#[cfg(unix)]
#[test]
fn unsaved_text_counts_by_whatever_link_it_is_reached() {
    let mut editor = Editor::new(&[("real/cat.goap.json", FED)]);
    std::os::unix::fs::symlink(editor.path("real/cat.goap.json"), editor.path("cat.goap.json")).unwrap();
    editor.set("cat.scenario.json", SCENARIO);
    editor.shows("cat.scenario.json", &[]);
    editor.set("real/cat.goap.json", "{}");
    editor.shows("cat.scenario.json", &["unknown-fact"]);
}

#[test]
fn a_burst_of_edits_is_not_checked_one_by_one() {
    let mut editor = Editor::new(&[]);
    editor.set("a.goap.json", "{}");
    (0..200).for_each(|_| editor.change("a.goap.json", json!([{ "text": "{}" }])));
    let versions = std::iter::from_fn(|| editor.client.next()).map(|message| message["params"]["version"].clone());
    assert!(versions.take_while(|version| *version != 201).count() < 100);
}

#[test]
fn a_flood_of_findings_is_cut_short_and_says_so() {
    let mut editor = Editor::new(&[]);
    let facts = Vec::from_iter((0..1005).map(|it| format!(r#""f{it}": {{ "type": "bool" }}"#))).join(",");
    editor.set("a.goap.json", &format!(r#"{{ "facts": {{ {facts} }} }}"#));
    let shown = editor.shows("a.goap.json", &[vec!["unused-fact"; 1000], vec![""]].concat());
    assert!(shown[1000]["message"].as_str().unwrap().starts_with("5 more findings"));
}

#[test]
fn a_parents_errors_stay_when_it_is_opened_and_closed_however_its_address_is_spelt() {
    for folder in ["Game (copy)", "C++", "a,b=c@d"] {
        let [base, child] = ["base", "child"].map(|name| format!("{folder}/{name}.goap.json"));
        let mut editor = Editor::new(&[(&base, r#"{ "nope": 1 }"#)]);
        let in_child = editor.set(&child, r#"{ "extends": "base.goap.json" }"#);
        // Code actions wait for every check that is due, so what is shown after them is final.
        let settle = |editor: &mut Editor| {
            let range = json!({ "start": in_child["position"], "end": in_child["position"] });
            let params =
                json!({ "textDocument": in_child["textDocument"], "range": range, "context": { "diagnostics": [] } });
            editor.ask("textDocument/codeAction", params);
            editor.shows(&base, &["unknown-key"]);
        };
        settle(&mut editor);
        editor.set(&base, r#"{ "nope": 1 }"#);
        settle(&mut editor);
        editor.close(&base);
        settle(&mut editor);
    }
}
