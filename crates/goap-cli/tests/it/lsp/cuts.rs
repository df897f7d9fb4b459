use std::path::Path;

use proptest::prelude::any;
use proptest::sample::Index;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::editor::{apply, with};
use super::{Editor, FAMILY};

/// Every fixture, by its path in the folder.
fn fixtures() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures");
    let paths = WalkDir::new(&folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&folder).unwrap().to_string_lossy().into_owned();
        (name, std::fs::read_to_string(path).unwrap().replace('\r', ""))
    };
    let fixtures = paths.filter(|path| path.extension().is_some_and(|it| it == "json")).map(read);
    fixtures.chain(FAMILY.map(|(name, text)| (name.into(), text.into()))).collect()
}

fn key(position: &Value) -> [Option<u64>; 2] {
    [position["line"].as_u64(), position["character"].as_u64()]
}

#[test]
fn every_fixture_cut_anywhere_gets_answers() {
    let fixtures = fixtures();
    let mut editor = Editor::new(&Vec::from_iter(fixtures.iter().map(|(name, text)| (&**name, &**text))));
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() });
    let (mut completions, mut hovers) = (0, 0);
    for (name, text) in &fixtures {
        for round in 0..12 {
            let [start, length] = any::<[Index; 2]>().new_tree(&mut runner).unwrap().current();
            let start = text.floor_char_boundary(start.index(text.len()));
            // The rest of the file is gone, or a piece of it, or a few characters.
            let end =
                text.floor_char_boundary(start + [text.len(), length.index(text.len()), length.index(5)][round % 3]);
            let cut = format!("{}‸{}", &text[..start], &text[end..]);
            let at = editor.set(name, &cut);
            let items = editor.ask("textDocument/completion", at.clone())["items"].take();
            if let Some(edit) = items.get(0).map(|item| &item["textEdit"]) {
                let ([first, last], cursor) =
                    (["start", "end"].map(|it| key(&edit["range"][it])), key(&at["position"]));
                assert!(first <= cursor && cursor <= last && first[0] == last[0], "{edit} in {cut}");
                assert!(
                    apply(&editor.text(name), std::slice::from_ref(edit)).contains(edit["newText"].as_str().unwrap())
                );
                completions += 1;
            }
            hovers += usize::from(editor.ask("textDocument/hover", at.clone()).is_object());
            editor.ask("textDocument/definition", at.clone());
            editor.ask("textDocument/documentSymbol", at.clone());
            let range = json!({ "start": at["position"], "end": at["position"] });
            editor
                .ask("textDocument/codeAction", with(at, json!({ "range": range, "context": { "diagnostics": [] } })));
        }
        editor.close(name);
    }
    assert!(completions > fixtures.len() * 4 && hovers > fixtures.len(), "{completions} completions, {hovers} hovers");
    let faults = Vec::from_iter(editor.client.notifications.iter().filter(|it| it["method"] == "window/logMessage"));
    assert_eq!(faults, [] as [&Value; 0]);
}
