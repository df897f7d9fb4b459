//! A folder, and an editor that has it open. In a test's text, `‸` is the cursor.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::client::Client;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub(super) struct Editor {
    pub(super) client: Client,
    folder: TempDir,
    /// Each open file's version and text.
    open: BTreeMap<String, (u32, String)>,
    /// The latest findings of each file.
    published: BTreeMap<String, Value>,
}

impl Editor {
    /// An editor that takes plain text.
    pub(super) fn new(files: &[(&str, &str)]) -> Self {
        Self::able_to(json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } }), files)
    }

    pub(super) fn able_to(capabilities: Value, files: &[(&str, &str)]) -> Self {
        Self::starting_with(json!({ "capabilities": { "textDocument": capabilities } }), files)
    }

    pub(super) fn starting_with(start: Value, files: &[(&str, &str)]) -> Self {
        let folder = tempfile::Builder::new().prefix("my gäme #1 100%").tempdir().unwrap();
        let client = Client::start(&folder.path().join(".cache"));
        let mut editor = Self { client, folder, open: BTreeMap::new(), published: BTreeMap::new() };
        files.iter().for_each(|(name, text)| editor.write(name, text));
        let start = with(start, json!({ "rootUri": editor.uri("") }));
        assert_eq!(editor.ask("initialize", start)["capabilities"]["hoverProvider"], true);
        editor.client.notify("initialized", json!({}));
        editor
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(super) fn uri(&self, name: &str) -> String {
        if name.starts_with("untitled:") {
            return name.into();
        }
        let path = self.path(name).to_string_lossy().replace('\\', "/");
        format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
    }

    pub(super) fn name(&self, uri: &str) -> String {
        let [uri, root] = [uri, &self.uri("")].map(|uri| percent_decode_str(uri).decode_utf8().unwrap().into_owned());
        uri.strip_prefix(&root).unwrap_or(&uri).into()
    }

    pub(super) fn text(&self, name: &str) -> String {
        self.open.get(name).map_or_else(|| fs::read_to_string(self.path(name)).unwrap(), |(_, text)| text.clone())
    }

    /// Opens a file with this text, or replaces the text, without saving. Gives the cursor's place.
    pub(super) fn set(&mut self, name: &str, marked: &str) -> Value {
        let (uri, text) = (self.uri(name), marked.replace('‸', ""));
        if self.open.contains_key(name) {
            self.change(name, json!([{ "text": text }]));
        } else {
            let document = json!({ "uri": uri, "languageId": "jsonc", "version": 1, "text": text });
            self.client.notify("textDocument/didOpen", json!({ "textDocument": document }));
        }
        self.open.entry(name.into()).or_insert((1, String::new())).1 = text;
        json!({ "textDocument": { "uri": uri }, "position": position(marked.split('‸').next().unwrap()) })
    }

    /// Opens a file, with the cursor where it is in the first occurrence of a piece of the file's text.
    pub(super) fn at(&mut self, name: &str, piece: &str) -> Value {
        let (text, plain) = (self.text(name), piece.replace('‸', ""));
        assert!(text.contains(&plain), "{name} has no {plain}");
        self.set(name, &text.replacen(&plain, piece, 1))
    }

    pub(super) fn change(&mut self, name: &str, changes: Value) {
        let (uri, (version, _)) = (self.uri(name), self.open.get_mut(name).unwrap());
        *version += 1;
        let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": changes });
        self.client.notify("textDocument/didChange", params);
    }

    pub(super) fn close(&mut self, name: &str) {
        self.open.remove(name);
        self.client.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// The result of a request that must succeed.
    #[track_caller]
    pub(super) fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.client.ask(method, params);
        assert!(response.get("error").is_none(), "{method}: {response}");
        response["result"].take()
    }

    /// Waits until a file's current text has findings of these codes, and gives them.
    #[track_caller]
    pub(super) fn shows(&mut self, name: &str, codes: &[&str]) -> Vec<Value> {
        loop {
            for message in std::mem::take(&mut self.client.notifications) {
                assert_eq!(message["method"], "textDocument/publishDiagnostics", "{message}");
                self.published.insert(self.name(message["params"]["uri"].as_str().unwrap()), message["params"].clone());
            }
            let version = json!(self.open.get(name).map(|(version, _)| version));
            let latest = self.published.get(name).filter(|it| it["version"] == version).map(|it| &it["diagnostics"]);
            let latest = latest.map(|findings| findings.as_array().unwrap().clone());
            if let Some(found) = latest
                .as_ref()
                .filter(|it| it.iter().map(|it| it["code"].as_str().unwrap_or("")).eq(codes.iter().copied()))
            {
                return found.clone();
            }
            let Some(message) = self.client.next() else {
                panic!("{name} should show {codes:?}, and shows {latest:#?}")
            };
            self.client.notifications.push(message);
        }
    }

    /// The text in a range of a file.
    pub(super) fn covered(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].into()
    }

    /// `file:line text`, with lines from 1.
    pub(super) fn place(&self, location: &Value) -> String {
        let (name, range) = (self.name(location["uri"].as_str().unwrap()), &location["range"]);
        format!("{name}:{} {}", range["start"]["line"].as_u64().unwrap() + 1, self.covered(&name, range))
    }

    /// The new text of each file that a workspace edit changes.
    pub(super) fn edited(&self, edit: &Value) -> BTreeMap<String, String> {
        let files = edit["changes"].as_object().unwrap().iter().map(|(uri, edits)| (self.name(uri), edits));
        files.map(|(name, edits)| (name.clone(), apply(&self.text(&name), edits.as_array().unwrap()))).collect()
    }
}

pub(super) fn apply(text: &str, edits: &[Value]) -> String {
    let bytes = |edit: &Value| offset(text, &edit["range"]["start"])..offset(text, &edit["range"]["end"]);
    let (mut edits, mut edited) = (edits.to_vec(), text.to_owned());
    edits.sort_by_key(|edit| bytes(edit).start);
    edits.iter().rev().for_each(|edit| edited.replace_range(bytes(edit), edit["newText"].as_str().unwrap()));
    edited
}

/// The position at the end of a text.
pub(super) fn position(before: &str) -> Value {
    let line = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset(text: &str, position: &Value) -> usize {
    let [line, character] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    start + String::from_utf16(&Vec::from_iter(text[start..].encode_utf16().take(character))).unwrap().len()
}

/// An object with more keys.
pub(super) fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}
